"""The upstream's dialog, and what tasks, sensors, repairs and diagnostics make of one."""

import json
from base64 import b64encode
from mimetypes import guess_type

import pytest
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component

from custom_components.specllm.agents import attachments
from custom_components.specllm.diagnostics import async_get_config_entry_diagnostics
from tests.integration.helpers import (
    add_entry,
    connect,
    field,
    issues,
    open_option,
    shown,
    submit,
    task,
    until,
    until_state,
)
from tests.integration.stand_in import FIGURES, LARGE, REMOTE, UPSTREAM, UPSTREAM_TOKEN, error

CHAT, WHO = "/v1/chat/completions", "sensor.specllm_answered_by"
TYPED = {"upstream": "gaming-pc.test:11434", "upstream_token": UPSTREAM_TOKEN}


@pytest.fixture
def flows(hass):
    return hass.config_entries.options


@pytest.fixture
async def attach(hass, tmp_path):
    """Gives an attachment for a file in the media folder."""
    hass.config.media_dirs = {"local": str(tmp_path)}
    assert await async_setup_component(hass, "media_source", {})

    def attach(name, content):
        if content is not None:
            (tmp_path / name).write_bytes(content)
        media_id = f"media-source://media_source/local/{name}"
        return {"media_content_id": media_id, "media_content_type": guess_type(name)[0]}

    return attach


async def test_it_is_tested_before_anything_is_stored(hass, flows, engine, entry):
    result = await open_option(hass, entry, "upstream")
    for typed, said in [
        ({"upstream": "asleep.test:11434"}, "The upstream is off."),
        (TYPED | {"upstream_token": "wrong"}, "The upstream needs a token."),
    ]:
        result = await submit(flows, result, typed)
        assert result["errors"] == {"base": "upstream_error"}
        assert result["description_placeholders"]["detail"] == said
        assert shown(result)["upstream"] == typed["upstream"]
    result = await submit(flows, result, TYPED)
    assert field(result, "upstream_model")[1].config["options"] == [REMOTE, "tiny:1b"]
    assert not engine.sent("/api/settings", "PATCH")

    chosen = {"upstream_model": "tiny:1b", "upstream_use": "heavy"}
    assert (await submit(flows, result, chosen))["type"] == "create_entry"
    assert engine.sent("/api/settings", "PATCH") == [TYPED | {"upstream": UPSTREAM} | chosen]
    assert UPSTREAM_TOKEN not in json.dumps(entry.as_dict(), default=str)


async def test_a_stored_token_is_kept_unseen_until_it_is_removed(hass, flows, engine, entry):
    engine.upstream_token, engine.settings["upstream_model"] = UPSTREAM_TOKEN, "tiny:1b"
    engine.give_upstream(use="heavy")
    result = await open_option(hass, entry, "upstream")
    assert shown(result) == {"upstream": UPSTREAM}
    result = await submit(flows, result, shown(result))
    assert shown(result) == {"upstream_model": "tiny:1b"}
    await submit(flows, result, shown(result))
    assert (engine.upstream_token, engine.settings["upstream_use"]) == (UPSTREAM_TOKEN, "heavy")

    removal = {"upstream": UPSTREAM, "remove_token": True, "test": False}
    await submit(flows, await submit(flows, await open_option(hass, entry, "upstream"), removal))
    assert (engine.upstream_token, engine.settings["upstream"]) == (None, UPSTREAM)
    await submit(flows, await open_option(hass, entry, "upstream"))
    assert engine.status["upstream"] is None


async def test_one_that_is_off_can_be_saved_but_not_under_a_bad_address(hass, flows, engine, entry):
    result = await open_option(hass, entry, "upstream")
    result = await submit(flows, await submit(flows, result, {"upstream": "my pc", "test": False}))
    assert (result["step_id"], shown(result)["upstream"]) == ("upstream", "my pc")
    assert "expected an address" in result["description_placeholders"]["detail"]
    result = await submit(flows, result, {"upstream": "asleep.test:11434", "test": False})
    await submit(flows, result, {"upstream_model": "big"})
    assert engine.settings["upstream_model"] == "big"
    assert not engine.sent("/api/upstream/test")


async def test_an_engine_can_be_added_with_no_model_of_its_own(hass, engine):
    engine.empty()
    flows = hass.config_entries.flow
    result = await submit(flows, await connect(flows, engine.url), {"model": "none"})
    result = await submit(flows, result)  # No address leads back.
    result = await submit(flows, result, {"model": "none"})
    result = await submit(flows, await submit(flows, result, TYPED))
    assert result["type"] == "create_entry"
    await until_state(hass, "binary_sensor.specllm_ready", "on")
    assert await task(hass) == "Hello."
    assert not issues(hass) and not engine.sent("/api/models/load")

    engine.give_upstream("down")
    await until(lambda: issues(hass) == {"upstream_down": "The upstream is off."})
    assert hass.states.is_state("sensor.specllm_status", "upstream_down")
    engine.give_upstream(use="heavy")  # That leaves the agent with nobody.
    await until(lambda: issues(hass).keys() == {"no_model"})


@pytest.mark.parametrize(
    ("use", "route", "who"),
    [("heavy", "auto", "upstream"), ("all", "local", "local"), ("none", "upstream", "upstream")],
)
async def test_a_task_can_override_what_goes_there(hass, engine, entry, use, route, who):
    engine.give_upstream(use=use)
    result = await entry.start_subentry_reconfigure_flow(hass, next(iter(entry.subentries)))
    await submit(hass.config_entries.subentries, result, {"route": route})
    await hass.async_block_till_done()
    await task(hass)
    (request,) = engine.sent(CHAT)
    assert request["specllm"] == {"priority": "background", "route": route, "heavy": True}
    await until_state(hass, WHO, who)


async def test_the_sensor_explains_who_answered(hass, engine, entry):
    engine.finish(FIGURES | {"served_by": "local", "route_text": "The upstream is down."})
    await until_state(hass, WHO, "local")
    assert hass.states.get(WHO).attributes["explanation"] == "The upstream is down."
    engine.finish(FIGURES | {"id": "2", "served_by": "local", "route_text": "It is slow."})
    await until(lambda: hass.states.get(WHO).attributes["explanation"] == "It is slow.")


async def test_images_go_to_the_upstream_whichever_local_model_is_named(hass, engine, attach):
    engine.status["models"].append(LARGE)
    engine.give_upstream(use="heavy")
    await add_entry(hass, engine, task={"model": LARGE})
    assert await task(hass, attachments=[attach("door.png", b"\x89PNG")]) == "Hello."
    url = f"data:image/png;base64,{b64encode(b'\x89PNG').decode()}"
    assert engine.sent(CHAT)[0]["messages"][-1]["content"] == [
        {"type": "text", "text": "Count."},
        {"type": "image_url", "image_url": {"url": url}},
    ]


@pytest.mark.parametrize(("use", "route"), [(None, "auto"), ("none", "auto"), ("all", "local")])
async def test_images_with_nowhere_to_go_are_not_sent(hass, engine, attach, use, route):
    if use:
        engine.give_upstream(use=use)
    await add_entry(hass, engine, task={"route": route})
    with pytest.raises(HomeAssistantError, match="Images need an upstream server"):
        await task(hass, attachments=[attach("door.png", b"\x89PNG")])
    assert not engine.sent(CHAT)


async def test_an_attachment_that_cannot_be_sent_is_named(hass, engine, attach, monkeypatch):
    monkeypatch.setattr(attachments, "MOST_MIB", 1)
    engine.give_upstream()
    await add_entry(hass, engine, task={})
    half = bytes(2**19 + 1)
    for files, said in [
        ([attach("bill.pdf", b"%PDF")], "bill.pdf is application/pdf"),
        ([attach("gone.png", None)], "gone.png cannot be read"),
        ([attach("a.png", half), attach("b.png", half)], "at most 1 MiB"),
    ]:
        with pytest.raises(HomeAssistantError, match=said):
            await task(hass, attachments=files)
    assert not engine.sent(CHAT)


@pytest.mark.parametrize(
    ("status", "code", "said"),
    [
        (503, "upstream_unavailable", "^Its own words"),
        (502, "upstream_failed", "^Its own words"),
        (422, "invalid_reply", "does not fit the structure: Its own words"),
    ],
)
async def test_a_task_blames_the_right_side(hass, engine, entry, status, code, said):
    engine.answers[CHAT] = lambda: error(status, "Its own words.", code)
    with pytest.raises(HomeAssistantError, match=said):
        await task(hass)


async def test_diagnostics_hold_neither_its_address_nor_what_its_errors_quote(hass, engine):
    engine.give_upstream()
    engine.status["upstream"]["error"] = "It cannot parse 'the key is under the mat'."
    engine.finish(FIGURES | {"route_text": engine.status["upstream"]["error"]})
    entry = await add_entry(hass, engine)
    reports = [await async_get_config_entry_diagnostics(hass, entry)]
    engine.give_upstream("down")
    engine.status["upstream"]["error"] = "The name gaming-pc.test is not known."
    engine.update()
    await until(lambda: "not known" in str(entry.runtime_data.data))
    reports.append(await async_get_config_entry_diagnostics(hass, entry))
    assert reports[1]["status"]["upstream"]["error"] == "The name **REDACTED** is not known."
    for private in ("gaming-pc", "11434", "under the mat"):
        assert private not in json.dumps(reports)
