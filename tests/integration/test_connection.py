"""An engine that starts late, dies, misbehaves or needs repair."""

import asyncio
import json

import pytest
from aiohttp import web
from homeassistant.helpers import device_registry as dr

from custom_components.specllm.client import api
from custom_components.specllm.client.exceptions import (
    SpecLLMConnectionError,
    SpecLLMError,
    SpecLLMProtocolError,
)
from custom_components.specllm.coordinator import client_for
from custom_components.specllm.diagnostics import async_get_config_entry_diagnostics
from tests.integration.helpers import act, add_entry, issues, until, until_state
from tests.integration.stand_in import HANG_UP, TOKEN

READY = "binary_sensor.specllm_ready"


def generate(hass):
    return act(hass, "specllm.generate", response=True, prompt="Hi")


async def test_home_assistant_may_start_first(hass, engine, caplog):
    await engine.stop()
    await add_entry(hass, engine)
    assert hass.states.is_state(READY, "unavailable")
    await asyncio.sleep(0.1)  # Room for several more attempts, which must not be logged.
    await engine.start()
    await until_state(hass, READY, "on")
    assert caplog.text.count("SpecLLM is unavailable") == caplog.text.count("SpecLLM is back") == 1


async def test_a_refused_connection_is_a_sentence(hass, engine, entry):
    await engine.stop()
    await until_state(hass, READY, "unavailable")
    with pytest.raises(SpecLLMConnectionError) as refused:
        await generate(hass)
    assert refused.value.detail == "nothing listens at its address and port"


async def test_an_engine_that_dies_mid_reply_is_found_again(hass, engine, entry):
    engine.reply("Half", asyncio.Event())
    reply = asyncio.create_task(generate(hass))
    await until(lambda: not engine.replies)
    await engine.stop()
    with pytest.raises(SpecLLMConnectionError):
        await reply
    await until_state(hass, READY, "unavailable")
    await engine.start()
    await until_state(hass, READY, "on")
    assert (await generate(hass))["text"] == "Hello."
    assert len(engine.sent("/v1/chat/completions")) == 2


async def test_silence_on_the_event_stream_ends_a_waiting_reply(hass, engine, monkeypatch):
    monkeypatch.setattr(api, "HEARTBEAT_SECONDS", 0.3)
    await add_entry(hass, engine)
    engine.reply(asyncio.Event())
    with pytest.raises(SpecLLMConnectionError):
        await asyncio.wait_for(generate(hass), 20)


@pytest.mark.parametrize(("end", "said"), [(HANG_UP, "cut off"), (Exception("No room"), "No room")])
async def test_half_a_reply_is_an_error(hass, engine, entry, end, said):
    engine.reply("Half", end)
    with pytest.raises(SpecLLMError, match=said):
        await generate(hass)


async def test_repairs_come_and_go(hass, engine, entry):
    assert not issues(hass)
    engine.update(state="error", error_code="does_not_fit", error="Too big.", slow_path="No AVX2.")
    await until(lambda: issues(hass) == {"does_not_fit": "Too big.", "slow_path": "No AVX2."})
    engine.update(error_code="load_failed", error="Corrupt.", slow_path=None)
    await until(lambda: issues(hass) == {"no_model": "Corrupt."})
    engine.update(state="ready")
    await until(lambda: not issues(hass))


async def test_another_api_version_is_a_repair_whatever_its_status_holds(hass, engine, entry):
    engine.push("status", {"api_version": 2, "version": "9.0"})
    await until(lambda: issues(hass) == {"version_mismatch": "9.0"})
    assert hass.states.is_state("sensor.specllm_throughput", "unavailable")
    assert not entry.runtime_data.ready
    devices = dr.async_entries_for_config_entry(dr.async_get(hass), entry.entry_id)
    assert "9.0" in [device.sw_version for device in devices]


async def test_removal_leaves_nothing_behind(hass, engine):
    engine.status["slow_path"] = "No AVX2."
    entry = await add_entry(hass, engine, agent={})
    assert issues(hass)
    await hass.config_entries.async_remove(entry.entry_id)
    assert not issues(hass)
    [agent] = entry.subentries
    assert unpinned(engine) >= {f"ha-{agent}{role}" for role in ("", "-speak", "-tools")}


def unpinned(engine):
    return {each["name"] for each in engine.sent("/api/prefixes", "DELETE")}


async def test_the_prefixes_of_release_40af980_are_given_up(hass, engine):
    entry = await add_entry(hass, engine, agent={})
    [agent] = entry.subentries
    shared = {f"ha-{entry.entry_id}-{role}" for role in ("consent", "judge", "topic", "details")}
    await until(lambda: unpinned(engine) == {f"ha-{agent}-routines", *shared})


async def test_an_agent_that_changes_its_model_leaves_no_prefix_on_the_old_one(hass, engine):
    """The engine moves a name that is pinned again, and erases it from the model that had it."""

    def pinned(model):
        sent = engine.sent("/api/prefixes", "POST")
        return {each["name"] for each in sent if each.get("model", "default") == model}

    settings = {"llm_hass_api": ["assist"]}
    entry = await add_entry(hass, engine, agent=settings)
    await until(lambda: len(pinned("default")) == 2)
    [agent] = entry.subentries.values()
    hass.config_entries.async_update_subentry(entry, agent, data=settings | {"model": "a/b"})
    await until(lambda: pinned("a/b") == pinned("default"))


async def test_diagnostics_hold_figures_and_nothing_private(hass, engine):
    entry = await add_entry(hass, engine, agent={"prompt": "The key is under the mat."})
    engine.finish(engine.figures)
    running = await async_get_config_entry_diagnostics(hass, entry)
    assert running["requests"] == [engine.figures]
    await engine.stop()
    stopped = await async_get_config_entry_diagnostics(hass, entry)
    assert stopped["requests_error"] == "cannot_connect"
    for private in (TOKEN, "127.0.0.1", "under the mat"):
        assert private not in json.dumps([running, stopped])


async def test_a_server_that_is_no_engine_is_named_as_such(hass, engine, entry):
    client = entry.runtime_data.client
    engine.answers["/api/status"] = lambda: web.json_response({"detail": "Moved"}, status=302)
    with pytest.raises(SpecLLMProtocolError):
        await client.status()

    async def greet(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"SSH-2.0-Stand-in\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(greet, "127.0.0.1") as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        with pytest.raises(SpecLLMProtocolError):
            await client_for(hass, {"url": url}).status()


async def test_asking_for_an_update_does_no_harm(hass, entry):
    await entry.runtime_data.async_refresh()
    assert entry.runtime_data.last_update_success
    assert hass.states.is_state(READY, "on")
