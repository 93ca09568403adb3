"""Sums and dates are worked out, also when the language model has written the query."""

from tests.integration.readings import read
from tests.integration.scripted import call
from tests.integration.voice.asking import check, state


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
        (read("chat.date", time={"offset": 3e11}), "I can't tell when…"),
        (read("chat.date", time={"offset": 10 * 86400}), "Saturday, 23 May 2026."),
    )
    july = read("chat.date", time={"month": 7, "date": 20})
    assert await household.say("What day was 20 July 1969?", july) == "Sunday, 20 July 1969."
    said = await household.say("How many weeks?", read("chat.until", time={"month": 6, "date": 2}))
    assert said.endswith("2 weeks and 6 days.")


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
        (vague, call("look", name="Kitchen Light"), "I don't know anything called thing. Kitchen"),
        (vague, call("other"), "I don't know anything called thing."),
    ):
        assert (await household.afresh("Xyzzy 20?", reading, calls=query)).startswith(reply)
        assert household.changed == {} and household.trips


async def test_an_agent_with_no_control_reads_no_note_for_the_model(voice):
    await voice.say("Note", read("remember", text="the wifi password is tulip"))
    [agent] = voice.entry.subentries.values()
    voice.hass.config_entries.async_update_subentry(voice.entry, agent, data={"llm_hass_api": []})
    await voice.hass.async_block_till_done()
    await voice.warm()
    asked = read("chat", sure=0.5, rivals={"notes": 0.4})
    said = await voice.afresh("What is the wifi password?", asked, calls=call("notes"))
    assert said == "Device control is off."
