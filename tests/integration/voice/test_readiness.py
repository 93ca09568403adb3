"""The sensors and the agent tell one story about whether Assist works, and who answers."""

import pytest
from aiohttp import web
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.specllm.health import readiness
from tests.integration.helpers import act, add_entry, until, until_state
from tests.integration.readings import order
from tests.integration.scripted import call
from tests.integration.stand_in import LARGE, SMALL, error

READY, STATUS = "binary_sensor.specllm_ready", "sensor.specllm_status"
PROGRESS, PINS, CHAT = "sensor.specllm_progress", "/api/prefixes", "/v1/chat/completions"
JOKE, LAMP = "Tell me a joke", ("Get the desk lamp going", order("on", "Desk Lamp", sure=0.5))
SAME = call("set", name="Desk Lamp", to="on")


def read_only(engine, count):
    """The engine reads this many more prefixes, and is then busy."""
    last = len(engine.sent(PINS, "POST")) + count
    engine.answers[PINS] = lambda: (
        web.json_response({}) if len(engine.sent(PINS, "POST")) <= last else error(429, "Busy.")
    )


async def give_upstream(voice, *args, **status):
    voice.engine.give_upstream(*args, **status)
    await until(
        lambda: voice.entry.runtime_data.data["upstream"] == voice.engine.status["upstream"]
    )


async def test_ready_waits_for_the_home_to_be_read_and_progress_shows(hass, bare, engine):
    changes = async_capture_events(hass, "state_changed")
    read_only(engine, 1)
    await add_entry(hass, engine, agent={})
    await until(lambda: len(engine.sent(PINS, "POST")) > 2)
    assert hass.states.is_state(STATUS, "reading_home")
    percent = int(hass.states.get(PROGRESS).state)
    assert 0 < percent < 100
    assert f"I'm at {percent}%" in await bare.say(JOKE)
    del engine.answers[PINS]
    await until_state(hass, READY, "on")
    assert await bare.say(JOKE) == "Hello."
    ready = [each.data["new_state"].state for each in changes if each.data["entity_id"] == READY]
    assert ready == ["off", "on"]


async def test_a_long_rereading_shows_and_a_short_check_does_not(hass, voice, monkeypatch):
    changes = async_capture_events(hass, "state_changed")
    monkeypatch.setattr(readiness, "CHECK_SECONDS", 60)
    await act(hass, "button.press", "button.specllm_warm_up")
    await until(lambda: voice.ready)
    assert not {READY, STATUS, PROGRESS} & {each.data["entity_id"] for each in changes}
    monkeypatch.setattr(readiness, "CHECK_SECONDS", 0.01)
    read_only(voice.engine, 0)
    await act(hass, "button.press", "button.specllm_warm_up")
    await until_state(hass, READY, "off")


async def test_instructions_that_fail_are_not_shown_as_progress(hass, bare, engine, caplog):
    entry = await add_entry(hass, engine, agent={"prompt": "{{ 1 / 0 }}"})
    await until_state(hass, STATUS, "agent_error")
    assert "cannot make its prompts: ZeroDivisionError" in caplog.text
    assert "no answer" in await bare.say(JOKE)
    hass.config_entries.async_update_subentry(entry, *entry.subentries.values(), data={})
    await until_state(hass, READY, "on")


async def test_the_agent_says_what_is_missing(hass, voice):
    voice.engine.empty()
    voice.engine.update()
    await until_state(hass, STATUS, "no_model")
    assert "no language model loaded" in await voice.say(JOKE)
    assert "kein Sprachmodell" in await voice.say("Erzähl einen Witz", language="de")
    voice.engine.job(SMALL, "downloading", 0.4)
    await until_state(hass, STATUS, "downloading")
    assert hass.states.is_state(PROGRESS, "40")
    assert "I'm at 40%" in await voice.say(JOKE)
    await voice.engine.stop()
    await until_state(hass, STATUS, "down")


async def test_an_agents_own_model_is_fetched_again_when_it_is_spoken_to(hass, bare):
    bare.engine.status["models"].append(LARGE)
    voice = await bare.start(model=LARGE)
    voice.engine.finishes_loads = False
    voice.engine.answers["/api/models/load"] = lambda: error(507, "The disk is full.")
    voice.engine.update(models=[SMALL])
    await until(lambda: voice.entry.runtime_data.own_models.failures)
    voice.engine.answers.clear()
    voice.engine.finishes_loads = True
    await voice.say(JOKE)
    await until(lambda: voice.ready)
    assert await voice.say(JOKE) == "Hello."


async def test_the_agent_works_with_no_local_model(hass, bare):
    bare.engine.give_upstream(model=None)
    voice = await bare.start(match_sentences=False)
    await voice.say(*LAMP, opinion=SAME)
    assert voice.changed == {"light.desk_lamp": "on"}
    await give_upstream(voice, "down")
    assert "is not answering" in await voice.say(JOKE)
    assert hass.states.is_state(READY, "off")

    pinned = len(voice.pins)
    await give_upstream(voice)  # It has forgotten the prompts meanwhile.
    await until(lambda: len(voice.pins) > pinned)
    assert await voice.say(JOKE) == "Hello."


async def test_an_upstream_talks_while_the_local_model_reads_the_home(hass, bare, engine):
    engine.give_upstream()
    read_only(engine, 0)
    await add_entry(hass, engine, agent={"match_sentences": False})
    await bare.say(*LAMP, opinion=SAME)
    assert not bare.requests and not bare.changed
    assert await bare.afresh(JOKE) == "Hello."


@pytest.mark.parametrize(
    ("route", "model", "deciding"),
    [("auto", SMALL, "local"), ("auto", None, "auto"), ("upstream", SMALL, "upstream")],
)
async def test_decisions_stay_with_a_loaded_model_and_talk_leaves(bare, route, model, deciding):
    bare.engine.give_upstream(model=model)
    voice = await bare.start(match_sentences=False, route=route)
    await voice.say(*LAMP, opinion=SAME)
    await voice.say(JOKE)
    assert [each["specllm"]["route"] for each in voice.requests] == [deciding, route]
    pinned = {("tools" in each, each["specllm"]["route"]) for each in voice.pins}
    assert pinned == {(True, deciding), (False, route)}


async def test_an_agent_that_stays_local_says_so_in_its_pins_too(bare):
    bare.engine.give_upstream()
    voice = await bare.start(match_sentences=False, route="local")
    await voice.say(*LAMP, opinion=SAME)
    sent = voice.requests + voice.pins
    assert {(each["specllm"]["route"], "heavy" in each["specllm"]) for each in sent} == {
        ("local", False)
    }


@pytest.mark.parametrize(
    ("status", "code", "said"),
    [
        (503, "upstream_unavailable", "is not answering"),
        (502, "upstream_failed", "reported an error"),
        (422, "invalid_reply", "no answer to that"),
    ],
)
async def test_a_failure_there_is_not_blamed_on_the_engine(voice, status, code, said):
    voice.engine.answers[CHAT] = lambda: error(status, "Details.", code)
    assert said in await voice.say(JOKE)


async def test_a_plan_is_reused_only_while_its_author_answers(bare):
    bare.engine.status["lookup_epoch"] = 1
    voice = await bare.start(match_sentences=False, route="upstream")

    async def is_planned_afresh():
        await voice.warm()
        await voice.setup({})
        voice.conversation_id, before = None, len(voice.requests)
        await voice.say(*LAMP, opinion=SAME)
        return len(voice.requests) > before

    await give_upstream(voice, "down")
    assert [await is_planned_afresh() for _ in range(2)] == [True, False]
    await give_upstream(voice)
    voice.engine.status["upstream"]["state"] = "down"  # The local model steps in, unannounced.
    assert [await is_planned_afresh() for _ in range(2)] == [True, True]
    voice.engine.status["upstream"]["state"] = "up"
    assert [await is_planned_afresh() for _ in range(2)] == [True, False]
