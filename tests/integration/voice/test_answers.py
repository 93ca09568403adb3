"""Code works out every fact about the home. A question changes nothing."""

from datetime import UTC, datetime

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.recorder.statistics import async_import_statistics
from homeassistant.helpers.recorder import get_instance
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from harness.homes import HOUSEHOLD, read_home
from tests.integration.readings import clause, read
from tests.integration.scripted import call

TODAY, TOMORROW, LAST_NIGHT = {"day": 0}, {"day": 1}, {"day": -1, "part": "night"}


def state(goal, target=None, kind="state", **more):
    return read(kind, clause(goal, target, **more))


async def check(voice, *cases, room=None):
    """Each case is a reading and its reply, which may end in an ellipsis."""
    for reading, reply in cases:
        said = await voice.afresh("So and so?", reading, room=room)
        assert said.startswith(reply[:-1]) if reply.endswith("…") else said == reply, said
        assert (voice.changed, voice.trips) == ({}, 0)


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
    await household.say("Tomorrow?", read("forecast", time=TOMORROW))
    assert (await household.say("Sunday?", read("also", time={"weekday": "sun"}))).startswith(
        "On Sunday"
    )


async def test_history_comes_from_the_recorder(household):
    door, outside = "Front Door", "Outside Temperature"
    await check(
        household,
        (state("open", door, "history.last"), "Front Door last changed to open today at 11:42 AM."),
        (state("open", door, "history.count", time=TODAY), "Front Door changed to open 2 times. …"),
        (state("open", door, "history.duration", time=TODAY), "Front Door was open for 3 minutes."),
        (
            state("min", outside, "history", time=LAST_NIGHT),
            "Outside Temperature went down to 3.5 degrees.",
        ),
        (
            state("read", outside, "history"),
            "Outside Temperature was between 3.5 degrees and …",
        ),
        (
            state("home", kind="history.last", person="Mum"),
            "Mum last changed to home today at 11:42 AM.",
        ),
        (
            state("on", "Hall Light", "history", time={"month": 1, "date": 3}),
            "I have no record of that.",
        ),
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
        (state("on", "Alarm"), "No. Alarm is disarmed."),
        (read("pending", aspect="alarm"), "Alarm is disarmed. Nothing like that is scheduled."),
        (read("state.list", target="Chores", item="radiators"), "Yes. Chores has 1 item…"),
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


async def test_sums_units_spelling_and_chance(voice):
    await check(
        voice,
        (read("chat.maths", text="12 times 31"), "12 × 31 is 372."),
        (read("chat.maths", text="2 divided by 3"), "2 ÷ 3 is about 0.6667."),
        (read("chat.maths", text="123456789 times 1000"), "123456789 × 1000 is 123456789000."),
        (read("chat.maths", text="1 divided by 0"), "That has no result that I can give."),
        (read("chat.maths", text="9 to the power of 999999"), "That has no result…"),
        (read("chat.convert", text="3 miles in km"), "3 miles is about 4.83 kilometers."),
        (
            read("chat.convert", text="50 fahrenheit"),
            "50 degrees Fahrenheit is 10 degrees Celsius.",
        ),
        (read("chat.spell", text="café"), "Café: C, A, F, É."),
    )
    said = await voice.say("Was ist 1,5 mal 3?", read("chat.maths", text="1,5"), language="de")
    assert "4,5" in said  # The reader cut the sum short.
    tosses = {await voice.say("Toss", read("chat.coin")) for _ in range(40)}
    assert tosses == {"Heads.", "Tails."}
    assert (await voice.say("Roll", read("chat.die")))[-2] in "123456"


async def test_the_time_elsewhere_and_the_days_until(household):
    await household.setup({}, "2026-05-13 20:00", "Europe/London")
    nine = {"clock": "21:00", "part": "evening"}
    await check(
        household,
        (read("chat.time", town="Lima"), "In Lima it is 2:00 PM."),
        (read("chat.time", town="Tokyo"), "In Tokyo it is 4:00 AM, Thursday, 14 May 2026."),
        (
            read("chat.time", town="Lima", time=nine),
            "When it is 9:00 PM here, it is 3:00 PM in Lima.",
        ),
        (read("chat.until", time=nine), "Today at 9:00 PM. That is in 1 hour."),
        (
            read("chat.until", time={"month": 6, "date": 2}),
            "Tuesday, 2 June 2026. That is in 20 days.",
        ),
        (
            read("chat.until", title="Halloween"),
            "Halloween: Saturday, 31 October 2026. That is in 171…",
        ),
        (read("chat.until", title="car inspection"), "Car inspection: Friday, 5 June 2026. …"),
        (read("chat.until", title="my birthday"), "I don't know when that is."),
        (read("chat.date", time={"month": 2, "date": 30}), "I don't know when that is."),
        (read("chat.date", time={"offset": 10 * 86400}), "Saturday, 23 May 2026."),
    )
    july = read("chat.date", time={"month": 7, "date": 20})
    assert await household.say("What day was 20 July 1969?", july) == "Sunday, 20 July 1969."
    said = await household.say("How many weeks?", read("chat.until", time={"month": 6, "date": 2}))
    assert said.endswith("2 weeks and 6 days.")


async def test_energy_comes_from_statistics_which_outlast_states(bare):
    home = read_home(HOUSEHOLD / "en")
    kind = {
        "device_class": "energy",
        "state_class": "total_increasing",
        "unit_of_measurement": "kWh",
    }
    past = [[-1, "23:00", 10], [0, "06:00", 12], [0, "07:00", 1], [0, "08:00", 3]]
    meter = {"id": "sensor.meter", "name": "Meter", "state": 3, "attributes": kind, "history": past}
    voice = await bare.start(home | {"entities": [*home["entities"], meter]}, match_sentences=False)
    metadata = {
        "statistic_id": "sensor.meter", "source": "recorder", "name": None, "has_sum": True,
        "mean_type": 0, "unit_class": "energy", "unit_of_measurement": "kWh",
    }  # fmt: skip
    sums = {(3, 31, 22): 100, (4, 10): 160, (4, 29): 350}
    rows = [{"start": datetime(2026, *day, tzinfo=UTC), "sum": n} for day, n in sums.items()]
    async_import_statistics(voice.hass, metadata, rows)
    await get_instance(voice.hass).async_block_till_done()
    last_month = {"period": "month", "shift": -1}
    await check(
        voice,
        (read("history.energy", time=last_month), "Meter rose by 250 kWh."),
        (read("history.energy"), "Meter rose by 5 kWh."),
        (state("read", "Hall Light", "history.energy"), "I have no record of that."),
        (state("on", "Hall Light", "history.count", time=last_month), "I have no record of that."),
    )


async def test_the_model_writes_a_query_and_code_answers_it(household):
    unread = read("chat.maths", text="20 score of dozens")
    unsure = read("online", sure=0.4, rivals={"agenda": 0.3, "chat": 0.2})
    vague = state("on", "thing", links={None: 0.9, "light.kitchen": 0.1})
    converted = call("convert", amount=20, given="stone", wanted="pound")
    for reading, query, reply in (
        (unread, call("calculate", expression="20 * 12"), "20 × 12 is 240."),
        (unread, call("calculate", expression="20 * * 12"), "Sorry, I have no answer to that."),
        (unread, call("calculate", expression="(7 + 3) * 24"), "Sorry, I have no answer to that."),
        (unread, call("convert", amount=20, given="cup", wanted="gram"), "Hello."),
        (unread, converted, "20 stones is 280 pounds."),
        (
            read("chat.time", town="Cusco"),
            call("time_in", zone="America/Lima"),
            "In Cusco (Lima) it",
        ),
        (read("chat.time", town="Cusco"), call("time_in", zone="America/Nix"), "I don't know a"),
        (unsure, call("calendar"), "Boiler service tomorrow"),
        (unsure, call("other"), "That needs the internet"),
        (unsure, call("chat"), "Hello."),
        (vague, call("look", name="Kitchen Light"), "Kitchen Light is on"),
        (vague, call("other"), "I don't know anything called thing."),
    ):
        assert (await household.afresh("Xyzzy 20?", reading, calls=query)).startswith(reply)
        assert household.changed == {} and household.trips


async def test_talk_is_not_shown_what_was_remembered(voice):
    await voice.say("Note", read("remember", text="the spare key is in the shed"))
    await voice.say("Tell me a story about a spare key")
    assert "shed" not in str(voice.requests)
