"""What is said after an action follows from what really happened."""

import asyncio
from unittest.mock import AsyncMock

import pytest
from homeassistant.components.climate import ClimateEntityFeature
from homeassistant.exceptions import HomeAssistantError

from custom_components.specllm.voice.act import steps
from tests.integration.helpers import until
from tests.integration.readings import clause, order, read

DESK_ON = order("on", "Desk Lamp")
SPEAKER, HEATING, LIGHT = "media_player.kitchen_speaker", "climate.thermostat", "light.kitchen"
TEN_PERCENT = {"number": 10, "unit": "percent"}


async def test_levels_have_one_unit(voice):
    for reading, entity_id, attribute, value, reply in (
        (order("up", "Kitchen Light", value=TEN_PERCENT), LIGHT, "brightness", 153, "to 60%"),
        (order("down", "Kitchen Light", value={"size": "lot"}), LIGHT, "brightness", 51, "to 20%"),
        (order("down", "Kitchen Light", value=90), LIGHT, "brightness", 3, "to 1%"),
        (order("min", "Kitchen Light"), LIGHT, "brightness", 3, "to 1%"),
        (order("max", "Kitchen Light"), LIGHT, "brightness", 255, "to 100%"),
        (order("up", "Desk Lamp"), "light.desk_lamp", "brightness", 26, "to 10%"),
        (order("set", "Kitchen Speaker", value=10), SPEAKER, "volume_level", 0.1, "to 10%"),
        (order("up", value=90), SPEAKER, "volume_level", 1, "to 100%"),
        (order("mute"), SPEAKER, "is_volume_muted", True, "Muted"),
        (order("next", value=2), SPEAKER, "media_track", 3, "Next track"),
        (order("up", aspect="temperature"), HEATING, "temperature", 21, "to 21 degrees"),
        (order("set", "Thermostat", value=18.5), HEATING, "temperature", 18.5, "to 18.5 degrees"),
        (
            order("mode", "Bedroom Fan", value={"mode": "high"}),
            "fan.bedroom",
            "percentage",
            100,
            "100%",
        ),
        (
            order("close", "blinds", value=30),
            "cover.living_room_blinds",
            "current_position",
            70,
            "70%",
        ),
        (
            order("color", "Floor Lamp", value={"color": "blue"}),
            "light.floor_lamp",
            "rgb_color",
            (0, 0, 255),
            "color",
        ),
    ):
        await voice.setup({})
        assert reply in await voice.afresh("So and so", reading)
        assert voice.attribute(entity_id, attribute) == value


async def test_a_devices_own_modes_and_numbers(household):
    lamp, kelvin = "light.bulb_7f3a", {"number": 3600, "unit": "kelvin"}
    for reading, entity_id, attribute, value in (
        (order("mode", "Thermostat", value={"mode": "auto"}), HEATING, None, "auto"),
        (order("mode", "Thermostat", value={"mode": "eco"}), HEATING, "preset_mode", "eco"),
        (order("mode", "Thermostat", value={"mode": "low"}), HEATING, "fan_mode", "low"),
        (
            order("mode", "Bedroom Fan", value={"mode": "sleep"}),
            "fan.bedroom",
            "preset_mode",
            "sleep",
        ),
        (
            order("mode", "Dishwasher Programme", value="the glass one"),
            "select.dishwasher",
            None,
            "Glass",
        ),
        (order("up", "Car Charger Current"), "number.charger_current", None, "17.0"),
        (order("color", "Office Lamp", value=kelvin), lamp, "color_temp_kelvin", 3600),
        (order("up", "Office Lamp", aspect="white"), lamp, "color_temp_kelvin", 2800),
        (
            order("color", "Office Lamp", value={"color": "white", "number": 20}),
            lamp,
            "brightness",
            51,
        ),
        (order("pause", "Robot Vacuum"), "vacuum.s8_a51c", None, "paused"),
        (order("stop", "Robot Vacuum"), "vacuum.s8_a51c", None, "returning"),
    ):
        said = await household.say("So and so", reading)
        state = household.hass.states.get(entity_id)
        assert (state.attributes[attribute] if attribute else state.state) == value, said


async def test_a_thermostat_with_no_switch_goes_by_its_mode(voice):
    voice.entity(HEATING).change(supported_features=ClimateEntityFeature.TARGET_TEMPERATURE)
    for goal, state in (("off", "off"), ("on", "heat")):
        await voice.say("Thermostat", order(goal, "Thermostat"))
        assert voice.changed == {HEATING: state}


async def test_three_things_are_three_items(voice):
    reading = read("device.list", goal="add", target="Groceries", item=["eggs", "olive oil", "Tea"])
    assert await voice.say("Groceries", reading) == "Added eggs, olive oil and Tea to Groceries."
    assert voice.changed == {"todo.groceries": "5"}


async def test_a_player_that_reports_no_volume_is_stepped(voice):
    voice.entity(SPEAKER).change(volume_level=None)
    voice.entity(SPEAKER).async_volume_up = AsyncMock()
    assert await voice.say("Louder", order("up", aspect="volume")) == "Turned up Kitchen Speaker."
    voice.entity(SPEAKER).async_volume_up.assert_awaited_once()


async def test_a_slow_lock_is_locking_and_a_jammed_one_has_failed(matching):
    lock = matching.entity("lock.back_door")
    lock.async_lock = AsyncMock(side_effect=lambda: lock.change(is_locking=True))
    assert await matching.say("Lock the back door") == "Locking Back Door."
    lock.async_lock = AsyncMock(side_effect=lambda: lock.change(is_jammed=True))
    assert await matching.say("Lock the back door") == "Back Door is jammed."


async def test_a_device_that_is_slow_to_accept_is_not_waited_for(voice, monkeypatch, caplog):
    async def fail_late(**_):
        await late.wait()
        raise HomeAssistantError("No route")

    late, voice.entity("light.desk_lamp").async_turn_on = asyncio.Event(), fail_late
    monkeypatch.setattr(steps, "CALL_SECONDS", 0.01)
    assert await voice.say("Desk lamp on", DESK_ON) == "Turning on Desk Lamp."
    late.set()
    await until(lambda: "failed after the reply: No route" in caplog.text)


async def test_an_unavailable_device_is_named(voice):
    await voice.setup({"light.desk_lamp": {"state": "unavailable"}})
    assert await voice.say("Desk lamp on", DESK_ON) == "Desk Lamp cannot be reached."


async def test_what_is_so_already_is_told_unless_its_state_is_only_assumed(voice):
    lamp = voice.entity(LIGHT)
    lamp.async_turn_on = AsyncMock()
    assert await voice.say("Light on", order("on", "Kitchen Light")) == "Kitchen Light is on."
    lamp.change(assumed_state=True)
    assert await voice.say("Light on", order("on", "Kitchen Light")) == "Turned on Kitchen Light."
    lamp.async_turn_on.assert_awaited_once()


async def test_when_half_the_targets_fail_both_halves_are_named(voice):
    voice.entity("light.worktop").async_turn_off = AsyncMock(side_effect=HomeAssistantError)
    said = await voice.say("Kitchen lights off", order("off", "lights", place="Kitchen"))
    assert said == "Turned off Kitchen Light. I could not turn off Worktop Strip."
    assert [target.id for target in voice.result.response.failed_results] == ["light.worktop"]


@pytest.mark.parametrize("quick", [True, False])
async def test_a_failed_call_does_not_hide_a_door_that_opened(bare, quick):
    voice = await bare.start(confirm_doors=False, quick_confirmations=quick)
    parts = clause("open", "Garage Door"), clause("pause", "TV"), clause("on", "sauna")
    said = await voice.say("Garage open, TV paused, sauna on", read("device", *parts))
    assert said == "Opened Garage Door. I could not pause TV. I don't know anything called sauna."


async def test_an_order_that_is_read_twice_runs_once(voice):
    twice = read("device", clause("next", "Kitchen Speaker"), clause("next", "music"))
    assert await voice.say("Next song", twice) == "Next track on Kitchen Speaker."
    assert voice.attribute(SPEAKER, "media_track") == 2


async def test_the_model_confirms_when_quick_confirmations_are_off(bare):
    voice = await bare.start(quick_confirmations=False)
    assert await voice.say("Desk lamp on", DESK_ON, speech="Light!") == "Light!"
    assert "Turned on Desk Lamp." in voice.told
    assert await voice.say("And off", order("off", "it"), speech="") == "Turned off Desk Lamp."


async def test_the_debug_view_shows_the_reading_the_links_the_route_and_the_reasons(voice):
    await voice.say("Unlock the front door", order("unlock", "Front Door"))
    log = voice.hass.data["conversation_chat_logs"][voice.conversation_id]
    [shown] = [item.result.data for item in log.content if item.role == "tool_result"]
    assert shown == voice.account
    assert (shown["route"], shown["topic"], shown["candidates"]) == (
        "reader",
        "device",
        ["Front Door"],
    )
    assert shown["reading"][1]["goal"] == "unlock"
    assert shown["links"] == {"Front Door": {"lock.front_door": 0.99, "none": 0.01}}
    assert shown["plan"] == [["unlock", {"entity_id": "lock.front_door"}]]
    assert shown["check"] == ["asked: it may open a door"]
