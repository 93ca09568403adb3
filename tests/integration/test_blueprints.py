"""The steady sensors, and the blueprints on the integration's own entities."""

import asyncio
import shutil
from datetime import timedelta
from pathlib import Path

import pytest
from homeassistant.core import CoreState
from homeassistant.setup import async_setup_component
from homeassistant.util.dt import utcnow
from homeassistant.util.yaml import load_yaml
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.specllm.entities.steady import RECENT_REPLIES
from tests.integration.helpers import act, add_entry, notifications, until, until_state
from tests.integration.stand_in import FIGURES, SMALL

FOLDER = Path(__file__).parents[2] / "blueprints"
SPEED, RATE = "sensor.specllm_steady_throughput", "sensor.specllm_steady_acceptance_rate"
MODE, TV = "select.specllm_mode", "media_player.tv"
PRESSURE = "binary_sensor.specllm_memory_pressure"
LOAD, UNLOAD = "/api/models/load", "/api/models/unload"


@pytest.fixture
async def use(hass, tmp_path):
    hass.config.config_dir = str(tmp_path)
    shutil.copytree(FOLDER, tmp_path / "blueprints")

    async def use(name, **inputs):
        automation = {"use_blueprint": {"path": f"specllm/{name}.yaml", "input": inputs}}
        assert await async_setup_component(hass, "persistent_notification", {})
        assert await async_setup_component(hass, "automation", {"automation": automation})
        await until_state(hass, "automation.automation_0", "on")

    yield use
    if "automation" in hass.config.components:
        await act(hass, "automation.turn_off", "all")


def record(engine, speed, tokens=100, drafted=0, accepted=0):
    figures = {"tokens_per_second": speed, "output_tokens": tokens}
    figures |= {"id": f"reply-{len(engine.history)}", "drafted": drafted, "accepted": accepted}
    engine.finish(FIGURES | figures)
    return figures["id"]


async def let_automations_run():
    for _ in range(50):  # An automation that waits never lets `async_block_till_done` return.
        await asyncio.sleep(0)


async def reply(hass, engine, *args):
    latest = record(engine, *args)
    await until(lambda: hass.states.get(SPEED).attributes.get("last_reply") == latest)
    await let_automations_run()


async def bounce(hass, engine, meanwhile=lambda: None):
    await engine.stop()
    await until_state(hass, MODE, "unavailable")
    meanwhile()
    await engine.start()
    await until(lambda: not hass.states.is_state(MODE, "unavailable"))
    await let_automations_run()


async def test_each_token_counts_alike_and_a_restart_loses_none(hass, engine):
    engine.finish(FIGURES | {"finish_reason": "abandoned"})
    record(engine, 10, 198, 100, 80)
    await add_entry(hass, engine)
    record(engine, 500, 1, 4, 4)
    await reply(hass, engine, 100, 2, 4, 0)
    assert [hass.states.get(each).state for each in (SPEED, RATE)] == ["10.09", "76.92"]
    for _ in range(RECENT_REPLIES):
        await reply(hass, engine, 4)
    assert [hass.states.get(each).state for each in (SPEED, RATE)] == ["4.0", "unknown"]


async def test_the_picker_offers_only_the_steady_throughput(hass, entry):
    inputs = load_yaml(FOLDER / "automation/specllm/low_throughput.yaml")["blueprint"]["input"]
    wanted = inputs["throughput"]["selector"]["entity"]["filter"]["device_class"]
    states = hass.states.async_all("sensor")
    assert [s.entity_id for s in states if s.attributes.get("device_class") == wanted] == [SPEED]


async def test_an_engine_that_was_slow_already_is_reported_once(hass, engine, use):
    record(engine, 2)
    await add_entry(hass, engine)
    await use("low_throughput", throughput=SPEED)
    await reply(hass, engine, 2)
    await bounce(hass, engine)  # Its return is no reply.
    await reply(hass, engine, 2)
    assert not notifications(hass)
    await reply(hass, engine, 2)
    await until(lambda: notifications(hass))
    for _ in range(4):
        await reply(hass, engine, 2)
    assert notifications(hass) == [
        "Throughput has stayed under 5 tokens a second for 3 replies. It is now 2.0."
    ]
    await reply(hass, engine, 100, 5000)
    for _ in range(3):
        await reply(hass, engine, 1, 5000)
    await until(lambda: len(notifications(hass)) == 2)


async def test_replies_that_end_together_all_count(hass, engine, entry, use):
    await use("low_throughput", throughput=SPEED)
    for _ in range(5):
        record(engine, 2)
    await reply(hass, engine, 2)
    assert len(notifications(hass)) == 1


async def test_one_short_slow_reply_after_another_raises_no_alarm(hass, engine, entry, use):
    await use("low_throughput", throughput=SPEED)
    await reply(hass, engine, 20, 400)
    for _ in range(5):
        await reply(hass, engine, 2, 3)
    assert not notifications(hass)


@pytest.mark.parametrize("chosen", ["plain", "speculative"])
async def test_a_chosen_mode_outlasts_a_lost_connection(hass, engine, entry, use, chosen):
    hass.states.async_set(TV, "idle")
    await use("plain_while_playing", players=[TV], mode_select=MODE)
    await act(hass, "select.select_option", MODE, option=chosen)
    await bounce(hass, engine)
    await hass.async_block_till_done()
    assert engine.settings["mode"] == chosen


async def test_playback_that_ended_unseen_is_caught_up_on(hass, engine, entry, use):
    await use("plain_while_playing", players=[TV], mode_select=MODE)
    hass.states.async_set(TV, "playing")
    await until_state(hass, MODE, "plain")
    await hass.async_block_till_done()
    await bounce(hass, engine, lambda: hass.states.async_set(TV, "idle"))
    await until_state(hass, MODE, "auto")


async def let_pass(hass, seconds):
    await let_automations_run()
    async_fire_time_changed(hass, utcnow() + timedelta(seconds=seconds))
    await let_automations_run()


async def test_free_memory_loads_the_model_again_after_a_restart(hass, engine, entry, use):
    engine.update(models=[])
    hass.set_state(CoreState.not_running)
    await use("free_memory", pressure=PRESSURE, model=SMALL, clear_for={"seconds": 0})
    await hass.async_start()
    await until(lambda: engine.sent(LOAD))
    assert engine.sent(LOAD) == [{"model": SMALL, "default": False}]


async def test_only_a_shortage_that_lasts_unloads_the_model(hass, engine, entry, use):
    await use("free_memory", pressure=PRESSURE, model=SMALL, short_for={"seconds": 2})
    for is_short in (True, False, True):
        assert not engine.sent(UNLOAD)
        engine.update(memory_pressure=is_short)
        await until_state(hass, PRESSURE, "on" if is_short else "off")
        await let_automations_run()
        if not is_short:
            await let_pass(hass, 3)
    await let_pass(hass, 3)
    await until(lambda: engine.sent(UNLOAD))
    assert engine.sent(UNLOAD) == [{"model": SMALL, "temporary": True}] and not engine.sent(LOAD)
