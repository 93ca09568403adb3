"""While the model or the whole engine is away, answers come at once and nothing runs twice."""

import pytest
from homeassistant.helpers.dispatcher import async_dispatcher_send

from custom_components.specllm.const import SIGNAL_WARM_UP
from custom_components.specllm.voice.link import reader
from tests.integration.helpers import until
from tests.integration.readings import order, read
from tests.integration.stand_in import HANG_UP, LARGE, SMALL, error

DESK_ON, JOKE = ("Get the desk lamp going", order("on", "Desk Lamp")), "Tell me a joke"
LIT = {"light.desk_lamp": "on"}


async def go_cold(voice, answer):
    voice.engine.answers["/api/prefixes"] = answer
    sent = len(voice.pins)
    async_dispatcher_send(voice.hass, SIGNAL_WARM_UP.format(voice.entry.entry_id))
    await until(lambda: len(voice.pins) > sent)


async def test_templates_answer_while_the_engine_is_down_and_then_it_recovers(voice):
    await voice.stop_engine()
    await voice.say("Turn on the desk lamp")
    assert voice.changed == LIT
    for sentence in (JOKE, "Turn on the hall light at 11 pm", "Unlock the front door in 5 minutes"):
        assert "can't reach" in await voice.say(sentence)
        assert voice.result.response.error_code and voice.changed == {}
    pinned, voice.engine.home = len(voice.pins), None
    await voice.engine.start()
    await until(lambda: voice.ready)
    assert len(voice.pins) > pinned and voice.engine.home
    assert await voice.say("Hi") == "Hello."


@pytest.mark.parametrize("away", ["loading", "reading its prompts", "given back", "declined"])
async def test_the_reader_goes_on_while_the_model_is_away(voice, away):
    if away == "reading its prompts":
        await go_cold(voice, lambda: error(429, "The queue is full."))
    elif away == "declined":
        voice.engine.go_without_model()
    elif away == "given back":
        voice.engine.empty()
    await voice.update_engine(**{"state": "loading"} if away == "loading" else {})
    await voice.say(*DESK_ON)
    assert voice.changed == LIT
    assert (
        await voice.say("Hm", order("on", "Hall Light", sure=0.5)) == "Shall I turn on Hall Light?"
    )
    assert "is locked" in await voice.say(
        "Locked?", read("state", goal="lock", target="Front Door")
    )
    replies = {"given back": "no language model loaded", "declined": "needs a language model"}
    assert replies.get(away, "getting ready") in await voice.say(JOKE)
    assert voice.requests == []
    await until(lambda: voice.ready == (away == "declined"))


@pytest.mark.parametrize("agent", ["", "conversation.specllm_agent", "conversation.gone"])
async def test_no_usable_fallback(bare, agent):
    voice = await bare.start(fallback_agent=agent, match_sentences=False)
    await voice.stop_engine()
    assert "can't reach" in await voice.say("Turn on the desk lamp")
    assert voice.changed == {}


async def test_a_home_that_the_reader_has_lost_is_sent_again(voice):
    voice.engine.home = None
    await voice.say(*DESK_ON)
    assert voice.changed == LIT


async def test_a_home_that_the_reader_refuses_is_said_and_tried_again(voice, caplog):
    voice.engine.answers["/api/read"] = lambda: error(400, "The home has too many entities.")
    voice.hass.states.async_set("light.new", "off")
    await until(lambda: "could not take the home" in caplog.text)
    assert await voice.say(*DESK_ON) == "The home has too many entities."
    del voice.engine.answers["/api/read"]
    await voice.say(*DESK_ON)
    assert voice.changed == LIT


async def test_a_model_that_is_not_resident_is_asked_for(bare):
    bare.engine.status["models"].append(LARGE)
    voice = await bare.start(model=LARGE)
    pinned = len(voice.pins)
    voice.engine.update(models=[SMALL])
    await until(lambda: voice.engine.sent("/api/models/load"))
    assert [load["model"] for load in voice.engine.sent("/api/models/load")] == [LARGE]
    await until(lambda: voice.ready and len(voice.pins) > pinned)


async def test_a_prefix_that_cannot_be_pinned_does_not_silence_the_agent(voice):
    await go_cold(voice, lambda: error(507, "The disk is full.", "disk_full"))
    await until(lambda: voice.ready)
    assert await voice.say("Hi") == "Hello."


async def test_a_refusal_is_passed_on_and_a_reply_that_dies_says_so(voice):
    said = await voice.say("A story", speech=["Once upon ", HANG_UP])
    assert said.startswith("Once upon Sorry, I can't reach") and voice.result.response.error_code
    voice.engine.answers["/v1/chat/completions"] = lambda: error(400, "The prompt is too long.")
    assert await voice.say(JOKE) == "The prompt is too long."


async def test_an_action_is_not_repeated_when_the_model_dies_over_its_confirmation(bare):
    voice = await bare.start(quick_confirmations=False)
    said = await voice.say("Next track", order("next"), speech=["", HANG_UP])
    assert said == "Next track on Kitchen Speaker."
    assert voice.attribute("media_player.kitchen_speaker", "media_track") == 2


async def test_a_frozen_engine_is_given_up_and_its_reading_never_runs(matching, monkeypatch):
    monkeypatch.setattr(reader, "PATIENCE_SECONDS", 0.05)
    matching.engine.thawed.clear()
    assert await matching.say("Turn on the hall light") == "Turned on Hall Light."
    assert "can't reach" in await matching.say(*DESK_ON)
    matching.engine.thawed.set()
    await matching.stop_engine()
    assert matching.state("light.desk_lamp") == "off"
