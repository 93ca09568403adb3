"""What is said after an action follows from what really happened."""

from unittest.mock import AsyncMock

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import HomeAssistantError

from tests.integration.scripted import order

DESK_ON = order("Desk Lamp", "on")
SPEAKER, HEATING = "media_player.kitchen_speaker", "climate.thermostat"


@pytest.mark.parametrize(
    ("plan", "entity_id", "attribute", "value", "reply"),
    [
        (order("Kitchen Light", "higher by 10%"), "light.kitchen", "brightness", 153, "to 60%"),
        (order("Kitchen Light", "10% dimmer"), "light.kitchen", "brightness", 102, "to 40%"),
        (order("Kitchen Light", "3/4"), "light.kitchen", "brightness", 191, "to 75%"),
        (order("Kitchen Light", "minimum"), "light.kitchen", "brightness", 3, "to 1%"),
        (order("Kitchen Light", "maximum"), "light.kitchen", "brightness", 255, "to 100%"),
        (order("Desk Lamp", "higher"), "light.desk_lamp", "brightness", 26, "to 10%"),
        (order("Kitchen Speaker", "10"), SPEAKER, "volume_level", 0.1, "to 10%"),
        (order("Kitchen Speaker", "higher by 90"), SPEAKER, "volume_level", 1, "to 100%"),
        (order("Kitchen Speaker", "next by 2"), SPEAKER, "media_track", 3, "Next track"),
        (order("Thermostat", "higher"), HEATING, "temperature", 21, "to 21 degrees"),
        (order("Thermostat", "18.5°C"), HEATING, "temperature", 18.5, "to 18.5 degrees"),
        (order("Bedroom Fan", "40%"), "fan.bedroom", "percentage", 40, "to 40%"),
        (order("Floor Lamp", color="blue"), "light.floor_lamp", "rgb_color", (0, 0, 255), "color"),
    ],
)
async def test_levels_have_one_unit(voice, plan, entity_id, attribute, value, reply):
    assert reply in await voice.say(plan.arguments["name"], plan)
    assert voice.attribute(entity_id, attribute) == value


async def test_a_number_that_may_be_a_level_or_a_step_is_asked_about(voice):
    plan = order("Kitchen Light", "10%").unsure(close={'"': 0.7, " brighter": 0.3})
    said = await voice.say("Kitchen light ten percent brighter", plan)
    assert said == "Shall I set Kitchen Light to 10% or set Kitchen Light to 60%?"
    assert (voice.changed, voice.account["asks"]) == ({}, "which")


async def test_a_thermostats_mode(voice):
    await voice.setup({HEATING: {"state": "off"}})
    await voice.say("Thermostat to heat", order("Thermostat", "heat"))
    assert voice.changed == {HEATING: "heat"}
    said = await voice.say("Thermostat to cool", order("Thermostat", "cool"))
    assert (said, voice.changed) == ("I could not change the mode of Thermostat.", {})


async def test_three_things_are_three_items(voice):
    plan = order("Groceries", add=["eggs", "olive oil", "Tea"])
    said = await voice.say("Groceries: eggs, olive oil and tea", plan)
    assert (said, voice.changed) == (
        "Added eggs, olive oil and Tea to Groceries.",
        {"todo.groceries": "5"},
    )


async def test_a_player_that_reports_no_volume_is_stepped(voice):
    voice.entity(SPEAKER).change(volume_level=None)
    voice.entity(SPEAKER).async_volume_up = AsyncMock()
    assert await voice.say("Louder", order("music", "higher")) == "Turned up Kitchen Speaker."
    voice.entity(SPEAKER).async_volume_up.assert_awaited_once()


async def test_a_slow_lock_is_locking_and_a_jammed_one_has_failed(matching):
    lock = matching.entity("lock.back_door")
    lock.async_lock = AsyncMock(side_effect=lambda: lock.change(is_locking=True))
    assert await matching.say("Lock the back door") == "Locking Back Door."
    lock.async_lock = AsyncMock(side_effect=lambda: lock.change(is_jammed=True))
    assert await matching.say("Lock the back door") == "Back Door is jammed."


async def test_a_device_that_ignores_the_order_is_not_said_to_be_on(voice):
    voice.entity("light.desk_lamp").async_turn_on = AsyncMock()
    assert await voice.say("Desk lamp on", DESK_ON) == "Turning on Desk Lamp."


async def test_an_unavailable_device_is_named(voice):
    await voice.setup({"light.desk_lamp": {"state": "unavailable"}})
    assert await voice.say("Desk lamp on", DESK_ON) == "Desk Lamp cannot be reached."


async def test_when_half_the_targets_fail_both_halves_are_named(voice):
    voice.entity("light.worktop").async_turn_off = AsyncMock(side_effect=HomeAssistantError)
    said = await voice.say("Kitchen lights off", order("lights", "off", area="Kitchen"))
    assert said == "Turned off Kitchen Light. I could not turn off Worktop Strip."
    assert [target.id for target in voice.result.response.failed_results] == ["light.worktop"]


@pytest.mark.parametrize("quick", [True, False])
async def test_a_failed_call_does_not_hide_a_door_that_opened(bare, quick):
    voice = await bare.start(confirm_doors=False, quick_confirmations=quick)
    plan = [order("Garage Door", "open"), order("TV", "paused"), order("sauna", "on")]
    said = await voice.say("Open the garage door, pause the TV, sauna on", plan)
    assert said == ("Opened Garage Door. I could not pause TV. I don't know anything called sauna.")


async def test_a_long_list_is_shortened(voice):
    said = await voice.say("All lights on", order("lights", "on", area="everywhere"))
    assert said.endswith(" and 3 more.") and len(voice.changed) == 7


async def test_with_control_off_nothing_runs_and_the_home_is_private(bare):
    voice = await bare.start(llm_hass_api=[])
    assert await voice.say("Turn on the desk lamp", "Control is off.") == "Control is off."
    assert (voice.changed, voice.planning) == ({}, [])
    assert "control is off" in str(voice.requests[0])
    assert "Thermostat" not in str(voice.engine.log)


async def test_what_is_not_exposed_is_neither_shown_nor_touched(matching):
    async_expose_entity(matching.hass, "conversation", "switch.coffee_maker", False)
    await matching.warm()
    await matching.say("Turn off the coffee maker", order("coffee maker", "off"), wants=0)
    assert matching.changed == {}
    assert "Coffee Maker" not in str(matching.requests)


async def test_a_repeated_call_runs_once(voice):
    plan = [order("Kitchen Speaker", "next"), order("music", "next")]
    assert await voice.say("Next song", plan) == "Next track on Kitchen Speaker."
    assert voice.attribute(SPEAKER, "media_track") == 2


async def test_the_model_confirms_when_quick_confirmations_are_off(bare):
    voice = await bare.start(quick_confirmations=False)
    assert await voice.say("Desk lamp on", DESK_ON, "Let there be light.") == "Let there be light."
    assert "Turned on Desk Lamp." in voice.told
    assert (
        await voice.say("Desk lamp off", order("Desk Lamp", "off"), "") == "Turned off Desk Lamp."
    )


async def test_the_debug_view_shows_how_it_went(voice):
    plan = order("Front Door", "unlocked").unsure(head={"set": 0.9, "ignore": 0.1})
    await voice.say("Unlock the front dor", plan)
    log = voice.hass.data["conversation_chat_logs"][voice.conversation_id]
    [shown] = [item.result.data for item in log.content if item.role == "tool_result"]
    assert shown == voice.account
    assert (shown["route"], shown["candidates"][0]) == ("model", "Front Door")
    assert shown["plan"] == [["set", {"name": "Front Door", "to": "unlocked"}]]
    assert shown["certainty"] == {"act": 0.9, "nothing": 0.1}
    assert "it may open a door" in shown["check"][0]
