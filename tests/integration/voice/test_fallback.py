"""While the engine is down, loading or dying, answers come at once and nothing runs twice."""

import pytest
from homeassistant.helpers.dispatcher import async_dispatcher_send

from custom_components.specllm.const import SIGNAL_WARM_UP
from tests.integration.helpers import until
from tests.integration.stand_in import HANG_UP, call, error

SKIP = call("next_track", name="Kitchen Speaker")


async def go_cold(voice, answer):
    voice.engine.answers["/api/prefixes"] = answer
    sent = len(voice.prefixes)
    async_dispatcher_send(voice.hass, SIGNAL_WARM_UP.format(voice.entry.entry_id))
    await until(lambda: len(voice.prefixes) > sent)


async def test_home_assistant_answers_while_the_engine_is_down_and_then_it_recovers(voice):
    await voice.engine.stop()
    await until(lambda: not voice.ready)
    await voice.say("Turn on the desk lamp")
    assert voice.changed == {"light.desk_lamp": "on"}
    assert "can't reach" in await voice.say("Tell me a joke")
    assert voice.result.response.error_code
    pinned = len(voice.prefixes)
    await voice.engine.start()
    await until(lambda: voice.ready)
    assert len(voice.prefixes) > pinned
    assert await voice.say("Hi") == "Hello."


async def test_while_the_prefix_is_being_read_it_says_so(voice):
    await go_cold(voice, lambda: error(429, "The queue is full."))
    assert "getting ready" in await voice.say("Tell me a joke")
    assert "準備中" in await voice.say("冗談を言って", language="ja")
    await voice.say("Turn on the desk lamp")
    assert (voice.changed, voice.requests) == ({"light.desk_lamp": "on"}, [])
    del voice.engine.answers["/api/prefixes"]
    await until(lambda: voice.ready)


@pytest.mark.parametrize("agent", ["", "conversation.specllm_agent", "conversation.gone"])
async def test_no_usable_fallback(bare, agent):
    voice = await bare.start(fallback_agent=agent)
    voice.engine.update(state="loading")
    await until(lambda: not voice.ready)
    assert "getting ready" in await voice.say("Turn on the desk lamp")
    assert voice.changed == {}


async def test_a_model_that_is_not_resident_is_asked_for(voice):
    await go_cold(voice, lambda: error(404, "Not loaded.", "model_not_found"))
    await until(lambda: voice.engine.sent("/api/models/load"))


async def test_a_prefix_that_cannot_be_pinned_does_not_silence_the_agent(voice):
    await go_cold(voice, lambda: error(507, "The disk is full.", "disk_full"))
    assert await voice.say("Hi") == "Hello."


async def test_a_refusal_is_passed_on(voice):
    voice.engine.answers["/v1/chat/completions"] = lambda: error(400, "The prompt is too long.")
    assert await voice.say("Tell me a joke") == "The prompt is too long."


async def test_calls_from_a_reply_that_dies_never_run(bare):
    voice = await bare.start(fallback_agent="")
    assert "can't reach" in await voice.say("Next song", [SKIP, HANG_UP])
    assert voice.changed == {}
    assert "can't reach" in await voice.say("Tell me a story", ["Once upon ", HANG_UP])
    assert await voice.say("Hi") == "Hello."


async def test_an_action_is_not_repeated_by_the_fallback(bare):
    voice = await bare.start(quick_confirmations=False)
    said = await voice.say("Next track on the kitchen speaker", SKIP, HANG_UP)
    assert said.startswith("Next track on Kitchen Speaker. Sorry")
    assert voice.attribute("media_player.kitchen_speaker", "media_track") == 2
