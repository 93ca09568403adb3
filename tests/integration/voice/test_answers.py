"""Code works out every fact about the home. A question changes nothing."""

import re

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from tests.integration.readings import read
from tests.integration.voice.asking import TOMORROW, check, state


async def test_states_and_levels(voice):
    await check(
        voice,
        (state("lock", "Front Door"), "Yes. Front Door is locked."),
        (state("close", "Back Door"), "Back Door is unlocked."),
        (state("off", "Kitchen Light"), "No. Kitchen Light is on."),
        (state("read", "Kitchen Light"), "Kitchen Light is on, at 50%."),
        (state("read", aspect="temperature", place="Office"), "Study Temperature is 22.5 degrees."),
        (state("read", aspect="temperature", place="outside"), "Forecast is rainy, -3.5 degrees."),
        (
            state("up", aspect="humidity", value=70, place="Bathroom"),
            "Yes. Bathroom Humidity is 71%.",
        ),
        (
            state("read", "Thermostat"),
            "Thermostat measures 19.5 degrees, and is set to 20 degrees (heat).",
        ),
        (state("read", "Kitchen Speaker", aspect="volume"), "Kitchen Speaker is playing, at 40%."),
        (state("read", "Washer Status"), "Washer Status is running."),
        (state("on", "oven"), "I don't know anything called oven."),
        (
            state("on", "Ceiling Light"),
            "No. Bedroom Ceiling Light and Living Room Ceiling Light are off.",
        ),
        (read("state.list", target="Chores"), "Chores has 1 item: Bleed the radiators."),
    )


async def test_surveys_are_of_the_whole_home_wherever_they_are_asked(voice):
    await check(
        voice,
        (state("read", aspect="temperature"), "Bedroom Temperature is 18 degrees."),
        (state("unlock", "doors", quantity="any"), "Yes. Back Door is unlocked."),
        (state("lock", "doors", quantity="all"), "No. Back Door is unlocked."),
        (state("on", "light", "state.which"), "Kitchen Light and Worktop Strip are on."),
        (state("on", "lights", "state.count"), "2 in all. Kitchen Light and Worktop Strip are on."),
        (state("read", "lights", "state.count"), "9 in all. …"),
        (state("unavailable", kind="state.which"), "There are none.…"),
        (
            state("lock", kind="state.summary"),
            "Back Door is unlocked. Bedroom Window is open. Alarm is disarmed.",
        ),
        (
            state("max", kind="state.compare", aspect="temperature"),
            "The highest is Study Temperature, with 22.5 degrees.",
        ),
        (
            state("read", kind="state.compare", aspect="temperature", place=["Bedroom", "Study"]),
            "Study is warmer than Bedroom, by 4.5 degrees. …",
        ),
        room="bedroom",
    )


async def test_what_cannot_be_read_is_never_taken_for_shut(voice):
    shut = {"lock.back_door": {"state": "locked"}, "binary_sensor.bedroom_window": {"state": "off"}}
    await voice.setup(shut)
    await check(
        voice,
        (
            state("lock", kind="state.summary"),
            "Everything that I can see is shut and locked. Alarm is disarmed.",
        ),
    )
    await voice.setup(shut | {"binary_sensor.bedroom_window": {"state": "unavailable"}})
    for reading in (state("lock", kind="state.summary"), state("open", "windows", quantity="any")):
        await check(voice, (reading, "Bedroom Window cannot be reached.…"))


async def test_a_follow_up_asks_the_same_elsewhere_and_can_become_an_order(voice):
    await voice.say("How warm?", state("read", aspect="temperature", place="Study"))
    assert "is 18 degrees" in await voice.say("And the bedroom?", read("also", place="Bedroom"))
    await voice.say("Which are on?", state("on", "lights", "state.which"))
    await voice.say("Turn them off", read("device", goal="off", target="them"))
    assert voice.changed == {"light.kitchen": "off", "light.worktop": "off"}


async def test_people_music_and_the_clock(household):
    household.entity("media_player.kitchen_speaker").change(state="playing", media_title="Hello")
    await check(
        household,
        (state("home", kind="state.people"), "Grandma and Mum are home."),
        (state("home", kind="state.people", person="Dad"), "No. Dad is away."),
        (state("read", kind="state.people", person="Mum"), "Mum is home."),
        (state("read", kind="state.people", person="Santa"), "I don't know anything called Santa."),
        (read("state.playing"), "Kitchen Speaker is playing …"),
        (read("state.playing", place="Office"), "Nothing is playing."),
        (read("chat.time"), "It is 2:00 PM."),
        (read("chat.date", time=TOMORROW), "Thursday, 14 May 2026."),
    )


async def test_forecasts_by_day_and_hour(household):
    await check(
        household,
        (
            read("forecast", time=TOMORROW),
            "Tomorrow: rainy, from 6 degrees to 12 degrees, a 90% chance of rain.",
        ),
        (read("forecast", time={"clock": "09:00"}), "Today at 9:00 PM: clear, night, 11 degrees."),
        (read("forecast"), "Weather is sunny, …"),
        (read("forecast", aspect="temperature"), "Outside Temperature is …"),
        (read("forecast", time={"month": 6, "date": 30}), "I have no forecast for that."),
        (read("forecast", time=TOMORROW, town="Paris"), "I have no forecast for that."),
    )
    household.hass.config.latitude, household.hass.config.longitude = 51.5, 0
    said = await household.say("Sunset?", read("forecast", aspect="sun", time=TOMORROW))
    assert re.search(r"Sunrise is at 5:\d\d AM, and sunset at 8:\d\d PM.$", said)
    await household.say("Tomorrow?", read("forecast", time=TOMORROW))
    assert (await household.say("Sunday?", read("also", time={"weekday": "sun"}))).startswith(
        "On Sunday"
    )


async def test_a_calendar_is_read_for_any_range(household):
    said = await household.say("What is on?", read("agenda", time={"month": 6}))
    assert "Village fair" in said and "Boiler" not in said
    await check(
        household,
        (read("agenda", title="car inspection"), "Car inspection on 5 June at 8:30 AM."),
        (read("agenda", time={"month": 11}), "There is nothing in the calendar then."),
    )


async def test_attributes_alarms_and_lists(voice):
    await voice.setup({"sensor.washer": {"state": "unavailable"}})
    voice.hass.states.async_set("light.worktop", "on", {"color_mode": "hs", "hs_color": [230, 90]})
    assert (await voice.say("Colour?", state("read", "Worktop Strip"))).endswith(", blue.")
    await check(
        voice,
        (
            state("on", "oven", links={None: 0.6, "light.kitchen": 0.4}),
            "I don't know anything called oven. Kitchen Light is on…",
        ),
        (state("on", "burglar alarm"), "No. Alarm is disarmed."),
        (state("on", "Alarm"), "No. Alarm is disarmed."),
        (read("pending", aspect="alarm"), "Alarm is disarmed. Nothing like that is scheduled."),
        (read("state.list", target="Chores", item="bleed the radiators"), "Yes. Chores has…"),
        (read("state.list", target="Chores", item="radiators"), "Chores has 1 item…"),
        (read("state.list", target="Chores", item="milk"), "No. Chores has 1 item…"),
        (
            state("unavailable", "sensors", "state.which", device="sensor"),
            "Washer Status cannot be reached.",
        ),
    )


async def test_a_home_with_no_lock_is_not_called_locked(voice):
    await voice.setup({"binary_sensor.bedroom_window": {"state": "off"}})
    for lock in voice.hass.states.async_entity_ids("lock"):
        async_expose_entity(voice.hass, "conversation", lock, False)
    await voice.hass.async_block_till_done()
    said = await voice.say("Locked up?", state("lock", kind="state.summary"))
    assert "closed" in said and "locked" not in said and "Back Door" not in said


async def test_freezing_is_in_the_homes_units(voice):
    voice.hass.config.units = US_CUSTOMARY_SYSTEM
    freezing = {"number": 0, "said": "freezing"}
    cold = state("down", "Bedroom Temperature", value=freezing)
    fahrenheit = {"unit_of_measurement": "°F"}
    voice.hass.states.async_set("sensor.bedroom_temperature", "28", fahrenheit)
    assert (await voice.say("Below freezing?", cold)).startswith("Yes. Bedroom Temperature is 28")


async def test_talk_is_not_shown_what_was_remembered(voice):
    await voice.say("Note", read("remember", text="the spare key is in the shed"))
    await voice.say("Tell me a story about a spare key")
    assert "shed" not in str(voice.requests)


async def test_the_lowest_is_of_all_wherever_they_are(bare):
    kind = {"device_class": "battery", "unit_of_measurement": "%"}
    cells = [
        {"id": f"sensor.{name}", "name": name, "state": level, "attributes": kind} | place
        for name, level, place in (
            ("a", 50, {"area": "den"}),
            ("b", 40, {"area": "den"}),
            ("c", 9, {}),
        )
    ]
    voice = await bare.start({"areas": [{"name": "Den"}], "entities": cells})
    lowest = state("min", kind="state.compare", aspect="battery")
    await check(voice, (lowest, "The lowest is c, with 9%."))


async def test_the_light_of_a_floor_is_all_its_lights(voice):
    links = {"light.hall": 0.9, None: 0.1}
    said = await voice.say("Light on?", state("on", "light", place="Downstairs", links=links))
    assert "Kitchen Light" in said and not said.startswith("No")
