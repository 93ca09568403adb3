"""What is said after an action follows from what really happened."""

import asyncio
from unittest.mock import AsyncMock

import pytest
from homeassistant.components import intent
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component

from tests.integration.stand_in import call

DESK_ON = call("turn_on", name="Desk Lamp")
SPEAKER = "media_player.kitchen_speaker"


@pytest.mark.parametrize(
    ("sentence", "proposal", "entity_id", "attribute", "value"),
    [
        (
            "Kitchen light ten percent brighter",
            call("increase", name="Kitchen Light", by=10),
            "light.kitchen",
            "brightness",
            153,
        ),
        (
            "Brighten the desk lamp",
            call("increase", name="Desk Lamp"),
            "light.desk_lamp",
            "brightness",
            26,
        ),
        (
            "Turn the music down to 10",
            call("decrease", name="music", by=10),
            SPEAKER,
            "volume_level",
            0.1,
        ),
        ("Music up by 90", call("increase", name="music", by=90), SPEAKER, "volume_level", 1),
        (
            "Make it warmer",
            call("increase", name="Thermostat"),
            "climate.thermostat",
            "temperature",
            21,
        ),
        (
            "Heating to 18.5",
            call("set_temperature", name="Thermostat", degrees=18.5),
            "climate.thermostat",
            "temperature",
            18.5,
        ),
        (
            "Bedroom fan to 40",
            call("set_position", name="Bedroom Fan", percent=40),
            "fan.bedroom",
            "percentage",
            40,
        ),
        (
            "Floor lamp blue",
            call("set_color", name="Floor Lamp", color="blue"),
            "light.floor_lamp",
            "rgb_color",
            (0, 0, 255),
        ),
    ],
)
async def test_levels_have_one_unit(voice, sentence, proposal, entity_id, attribute, value):
    said = await voice.say(sentence, proposal)
    assert voice.attribute(entity_id, attribute) == value
    assert said.startswith(("Set ", "Changed "))


async def test_a_player_that_reports_no_volume_is_stepped(voice):
    voice.entity(SPEAKER).change(volume_level=None)
    voice.entity(SPEAKER).async_volume_up = AsyncMock()
    assert await voice.say("Louder", call("increase", name="music")) == "Turned Kitchen Speaker up."
    voice.entity(SPEAKER).async_volume_up.assert_awaited_once()


async def test_a_slow_lock_is_locking_and_a_jammed_one_has_failed(voice):
    lock = voice.entity("lock.back_door")
    lock.async_lock = AsyncMock(side_effect=lambda: lock.change(is_locking=True))
    order = "Lock the back door", call("lock", name="Back Door")
    assert await voice.say(*order) == "Locking Kitchen Back Door."
    assert (
        await voice.say(*order, "Zárom.", language="hu") == "Zárom."
    )  # Its template says "locked".
    lock.async_lock = AsyncMock(side_effect=lambda: lock.change(is_jammed=True))
    await voice.say(*order, "It jammed.")
    assert "jammed" in voice.told


async def test_a_device_that_ignores_the_order_is_not_said_to_be_on(voice):
    voice.entity("light.desk_lamp").async_turn_on = AsyncMock()
    assert await voice.say("Desk lamp on", DESK_ON) == "Turning on Study Desk Lamp."


async def test_an_unavailable_device_is_named(voice):
    await voice.setup({"light.desk_lamp": {"state": "unavailable"}})
    said = await voice.say("Desk lamp on", DESK_ON, "The desk lamp is unavailable.")
    assert "Desk Lamp" in said.title()
    assert "Desk Lamp: it is unavailable" in voice.told


async def test_when_half_the_targets_fail_they_are_named(voice):
    voice.entity("light.worktop").async_turn_off = AsyncMock(side_effect=HomeAssistantError)
    await voice.say(
        "Kitchen lights off", call("turn_off", name="lights"), "The worktop strip failed."
    )
    assert "Failed for Kitchen Worktop Strip" in voice.told
    assert "Turned off Kitchen Light." in voice.told
    assert [target.id for target in voice.result.response.failed_results] == ["light.worktop"]


async def test_what_a_device_cannot_do_is_explained(voice):
    await voice.say("Pause the TV", call("pause", name="TV"), "The TV is not playing.")
    assert "TV: it is off" in voice.told


async def test_with_control_off_nothing_runs_and_the_home_is_private(bare):
    voice = await bare.start(llm_hass_api=[])
    await voice.say("Turn on the desk lamp", DESK_ON, "Device control is off.")
    assert voice.changed == {}
    assert "tools" not in voice.requests[0]
    assert "control is off" in str(voice.requests[0])
    assert "Thermostat" not in str(voice.requests)


async def test_what_is_not_exposed_is_neither_shown_nor_touched(voice):
    async_expose_entity(voice.hass, "conversation", "switch.coffee_maker", False)
    await voice.warm()
    proposal = call("turn_off", name="Coffee Maker")
    await voice.say("Turn off the coffee maker", proposal, "There is none.")
    assert voice.changed == {}
    assert "Coffee Maker" not in str(voice.requests[0])


@pytest.mark.parametrize("quick", [True, False])
async def test_a_repeated_call_runs_once_and_the_turn_ends_with_speech(bare, quick):
    voice = await bare.start(quick_confirmations=quick)
    skip, alias = call("next_track", name="Kitchen Speaker"), call("next_track", name="music")
    said = await voice.say("Next song", [skip, skip, alias], skip, skip, skip, skip)
    assert voice.attribute(SPEAKER, "media_track") == 2
    assert said == "Next track on Kitchen Speaker."
    assert voice.trips == (1 if quick else 3)


async def test_the_model_confirms_when_quick_confirmations_are_off(bare):
    voice = await bare.start(quick_confirmations=False)
    assert await voice.say("Desk lamp on", DESK_ON, "Let there be light.") == "Let there be light."
    assert voice.told == "Turned on Study Desk Lamp."


async def test_a_call_that_was_cut_off_never_runs(voice):
    said = await voice.say("Desk lamp on", {"name": "turn_on", "arguments": '{"name": "Desk Lamp'})
    assert (voice.changed, said) == ({}, "Sorry, I have no answer to that.")


@pytest.mark.parametrize(
    ("language", "proposal", "expected"),
    [
        ("hu", DESK_ON, "A lámpa bekapcsolva."),
        ("hu", call("set_brightness", name="Desk Lamp", percent=5), "A lámpa fényereje beállítva."),
        ("ja-JP", DESK_ON, "ライトがオンになりました"),
    ],
)
async def test_confirmations_follow_the_pipeline(voice, language, proposal, expected):
    assert (await voice.say("Desk Lamp", proposal, language=language)).startswith(expected)
    assert voice.trips == 1
    assert voice.entity("conversation.specllm_agent").supported_languages == "*"


async def test_an_intent_with_no_template_goes_back_to_the_model(voice):
    said = await voice.say(
        "Dustyを開始", call("start", name="Dusty"), "開始しました。", language="ja"
    )
    assert (said, voice.changed) == ("開始しました。", {"vacuum.dusty": "cleaning"})


async def test_timers(voice):
    events = []
    device = voice.devices["kitchen_satellite"]
    intent.async_register_timer_handler(voice.hass, device, lambda kind, _: events.append(kind))
    start = call("timer", action="start", minutes=5, hours=0)
    assert await voice.say("Five minutes", start, room="kitchen") == "Timer set for 5 minutes."
    await voice.say("Cancel it", call("timer", action="cancel", minutes=5), room="kitchen")
    assert events == ["started", "cancelled"]
    await voice.say("Five minutes", start, "This phone cannot do timers.")
    assert "cannot do that" in voice.told


async def test_scripts_are_tools(bare):
    sequence = [{"action": "light.turn_on", "target": {"entity_id": "light.hall"}}]
    scripts = {name: {"alias": name.title(), "sequence": sequence} for name in ("welcome", "open")}
    assert await async_setup_component(bare.hass, "script", {"script": scripts})
    for name in scripts:
        async_expose_entity(bare.hass, "conversation", f"script.{name}", True)
    voice = await bare.start()
    assert await voice.say("I'm home", call("script__welcome")) == "Ran Welcome."
    await asyncio.sleep(0)
    assert voice.hass.states.is_state("light.hall", "on")
    assert {"open", "run_script__open"} <= {
        t["function"]["name"] for t in voice.requests[0]["tools"]
    }
