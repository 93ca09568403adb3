"""Sensors, controls and the reply event."""

import pytest
from homeassistant.components import persistent_notification
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.specllm import sensor
from custom_components.specllm.entities.turns import TurnFigures
from tests.integration.helpers import act, add_entry, until, until_state
from tests.integration.stand_in import FIGURES, SMALL, error


def sensors(hass):
    return {
        state.object_id.removeprefix("specllm_"): (
            state.state,
            state.attributes.get("unit_of_measurement"),
        )
        for state in hass.states.async_all("sensor")
    }


async def test_every_sensor_after_a_reply(hass, engine, entry):
    registry = er.async_get(hass)
    assert len(sensors(hass)) == 17
    assert hass.states.is_state("sensor.specllm_throughput", "unknown")
    for entity in er.async_entries_for_config_entry(registry, entry.entry_id):
        registry.async_update_entity(entity.entity_id, disabled_by=None)
    await hass.config_entries.async_reload(entry.entry_id)
    assert hass.states.is_state("sensor.specllm_cache_hit_rate", "unknown")

    engine.push("reply", FIGURES)
    await until_state(hass, "sensor.specllm_throughput", "26.13")
    assert sensors(hass) == {
        "sentences_matched": ("unknown", "%"),
        "no_model_needed": ("unknown", "%"),
        "turns": ("0", "turns"),
        "throughput": ("26.13", "tok/s"),
        "acceptance_rate": ("75.0", "%"),
        "steady_throughput": ("26.13", "tok/s"),
        "next_alarm": ("unknown", None),
        "steady_acceptance_rate": ("75.0", "%"),
        "answered_by": ("local", None),
        "status": ("ready", None),
        "progress": ("100", "%"),
        "accepted_length": ("2.4", "tok"),
        "speed_up": ("1.8", "×"),
        "cache_hit_rate": ("75.0", "%"),
        "queue_length": ("0", "requests"),
        "response_time": ("640.0", "ms"),
        "time_to_first_token": ("180.0", "ms"),
        "draft_time": ("60.0", "ms"),
        "verify_time": ("390.0", "ms"),
        "engine_memory": ("2300", "MiB"),
        "peak_memory": ("2400", "MiB"),
        "free_memory": ("3100", "MiB"),
        "requests": ("3", "requests"),
        "prompt_tokens": ("900", "tokens"),
        "output_tokens": ("40", "tokens"),
        "model": (SMALL, None),
        "decoding_mode": ("speculative", None),
        "decoding_reason": ("faster", None),
    }
    engine.push("reply", FIGURES | {"acceptance_rate": None})
    await until_state(hass, "sensor.specllm_acceptance_rate", "unknown")


async def test_a_one_token_reply_leaves_the_figures_of_decoding_alone(hass, engine, entry):
    engine.push("reply", FIGURES)
    verdict = {"output_tokens": 1, "tokens_per_second": 9, "acceptance_rate": None, "total_ms": 77}
    engine.push("reply", FIGURES | verdict)
    await until_state(hass, "sensor.specllm_response_time", "77")
    assert hass.states.is_state("sensor.specllm_throughput", "26.13")
    assert hass.states.is_state("sensor.specllm_acceptance_rate", "75.0")


async def test_times_are_those_of_whole_turns_and_of_other_clients(hass, engine, entry):
    def times():
        return [float(sensors(hass)[key][0]) for key in ("response_time", "time_to_first_token")]

    er.async_get(hass).async_update_entity("sensor.specllm_time_to_first_token", disabled_by=None)
    engine.finish(FIGURES)
    await hass.config_entries.async_reload(entry.entry_id)
    assert times() == [640, 180]
    entry.runtime_data.async_note_turn(TurnFigures(False, 2, 1.5, 0.9))
    engine.finish(FIGURES | {"priority": "voice", "total_ms": 240, "tokens_per_second": 30})
    engine.update()
    await until_state(hass, "sensor.specllm_throughput", "30")
    assert times() == [1500, 900]
    await act(hass, "specllm.generate", response=True, prompt="Hi")
    await until(lambda: times() == [640, 180])

    engine.finish(FIGURES | {"priority": "voice"})
    await hass.config_entries.async_reload(entry.entry_id)
    assert hass.states.is_state("sensor.specllm_response_time", "unknown")


async def test_turns_count_once_and_their_shares_cover_the_last_hundred(hass, engine, entry):
    await engine.stop()
    await until_state(hass, "sensor.specllm_status", "down")
    for count, matched, requests in (50, False, 1), (20, True, 0), (50, False, 0), (30, False, 2):
        for _ in range(count):
            entry.runtime_data.async_note_turn(TurnFigures(matched, requests, 0.1, 0.1))
    shown = [sensors(hass)[key][0] for key in ("turns", "sentences_matched", "no_model_needed")]
    assert shown == ["150", "20.0", "70.0"]


async def test_drifting_figures_do_not_flood_the_recorder(hass, engine, entry, monkeypatch):
    changes = async_capture_events(hass, "state_changed")
    for used in range(2301, 2341):
        engine.update(memory={"engine_mb": used}, reason_text=f"{used} MB used.")
    engine.update(memory_pressure=True)
    await until_state(hass, "binary_sensor.specllm_memory_pressure", "on")
    assert [change.data["new_state"].state for change in changes] == ["2332", "on"]

    def explanation():
        return hass.states.get("sensor.specllm_decoding_reason").attributes["explanation"]

    engine.update(reason="low_memory", reason_text="610 MB free.")
    await until(lambda: explanation() == "610 MB free.")
    monkeypatch.setattr(sensor, "REWORDING_SECONDS", 0)
    engine.update(reason_text="590 MB free.")
    await until(lambda: explanation() == "590 MB free.")


async def test_binary_sensors(hass, engine, entry):
    assert [state.state for state in hass.states.async_all("binary_sensor")] == ["on", "on", "off"]
    engine.update(state="loading", draft_loaded=False)
    await until_state(hass, "binary_sensor.specllm_ready", "off")
    assert hass.states.is_state("binary_sensor.specllm_draft_loaded", "off")


async def test_an_event_follows_each_reply_without_its_text(hass, engine, entry):
    events = async_capture_events(hass, "specllm_reply")
    await act(hass, "specllm.generate", response=True, prompt="Hi")
    await until(lambda: events)
    assert [event.data for event in events] == [FIGURES | {"config_entry_id": entry.entry_id}]


async def test_the_mode_follows_either_side(hass, engine, entry):
    await act(hass, "select.select_option", "select.specllm_mode", option="plain")
    assert engine.settings["mode"] == hass.states.get("select.specllm_mode").state == "plain"
    engine.settings["mode"] = "speculative"
    engine.update()
    await until_state(hass, "select.specllm_mode", "speculative")


async def test_switches(hass, engine, entry):
    for name, key in {
        "learn_from_replies": "lookup_learning",
        "train_when_idle": "idle_training",
        "train_on_requests": "train_on_requests",
    }.items():
        for state in ("on", "off"):
            await act(hass, f"switch.turn_{state}", f"switch.specllm_{name}")
            assert engine.sent("/api/settings")[-1] == {key: state == "on"}
            await until_state(hass, f"switch.specllm_{name}", state)


async def test_the_warm_up_button_has_the_agent_pin_its_prefix_again(hass, engine):
    await add_entry(hass, engine, agent={})
    await until(lambda: hass.states.get("conversation.specllm_agent").attributes["ready"])
    before = len(engine.sent("/api/prefixes"))
    await act(hass, "button.press", "button.specllm_warm_up")
    await until(lambda: len(engine.sent("/api/prefixes")) > before)


async def test_the_erase_button(hass, engine, entry):
    await act(hass, "button.press", "button.specllm_erase_learned_drafts")
    assert engine.sent("/api/lookup", "DELETE") == [None]


@pytest.mark.parametrize(
    ("state", "message"), [("done", "1.8x as fast."), ("failed", "The benchmark failed: Stopped.")]
)
async def test_the_benchmark_button_reports_when_the_run_ends(hass, engine, entry, state, message):
    notes = persistent_notification._async_get_or_create_notifications(hass).values()
    engine.run["state"] = "running"
    await act(hass, "button.press", "button.specllm_run_benchmark")
    assert "is running" in next(iter(notes))["message"]
    await until(lambda: len(engine.sent("/api/bench/run-1")) > 1)
    engine.run.update(state=state, error="Stopped.")
    await until(lambda: [note["message"] for note in notes] == [message])

    engine.answers["/api/bench"] = lambda: error(409, "A run is under way.")
    with pytest.raises(HomeAssistantError, match="A run is under way"):
        await act(hass, "button.press", "button.specllm_run_benchmark")


async def test_status_shows_the_reader(hass, engine, entry):
    def attributes():
        return hass.states.get("sensor.specllm_status").attributes

    engine.update(reader={"state": "error", "error": "trained.reader is damaged"})
    await until(lambda: attributes()["reader"] == "error")
    assert attributes()["reader_error"] == "trained.reader is damaged"
