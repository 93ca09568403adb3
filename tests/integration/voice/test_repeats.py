"""A repeat comes each time, opens no door, and is stopped if it sets itself off."""

import pytest

from custom_components.specllm.voice.store import loops
from tests.integration.helpers import act
from tests.integration.readings import clause, order, read

SEVEN, WORKDAYS = {"clock": "07:00"}, {"weekdays": ["mon", "tue", "wed", "thu", "fri"]}
MOTION, HALL = "binary_sensor.hall_motion", "light.hall"


async def whenever(voice, state, entity, *clauses, kind="later.repeat"):
    reading = read(kind, clause(state, entity, role="whenever"), *clauses)
    return await voice.afresh(f"Whenever {entity} is {state}, do so", reading, room="study")


async def put(voice, entity_id, *states):
    for state in states:
        await voice.change(states={entity_id: {"state": state}})


async def test_every_weekday(demo):
    said = await demo.say("So", order("on", "Hall Light", time=SEVEN, repeat=WORKDAYS))
    assert said == "I will turn on Hall Light on weekdays at 7:00 AM."
    for day, then in ((14, 15), (15, 18)):
        await put(demo, HALL, "off")
        await demo.restart(f"2026-05-{day} 07:00")
        assert (demo.state(HALL), await demo.dues()) == ("on", [f"2026-05-{then} 07:00"])


async def test_sunset_follows_the_sun_unless_a_day_is_said(demo):
    said = await demo.say("So", order("on", "Hall Light", time={"sun": "set", "offset": -600}))
    assert said == "I will turn on Hall Light every day, 10 minutes before sunset."
    assert await demo.dues() == ["2026-05-13 19:29"]
    await demo.restart("2026-06-20 12:00")
    assert (demo.state(HALL), await demo.dues()) == ("off", ["2026-06-20 19:50"])
    await demo.change(now="2026-06-20 19:50")
    assert demo.state(HALL) == "on"
    await act(demo.hass, "synthetic_home.forget")
    await demo.warm()
    await demo.say("So", order("off", "Hall Light", time={"sun": "rise", "day": 1}))
    await demo.change(now=(await demo.dues())[0])
    assert (demo.state(HALL), await demo.dues()) == ("off", [])


async def test_by_a_length(demo):
    said = await demo.say("So", order("on", "Hall Light", repeat={"seconds": 7200}))
    assert said == "I will turn on Hall Light today at 4:00 PM, and then every 2 hours."
    await demo.say(
        "So", order("on", "Desk Lamp", time=SEVEN | {"part": "morning"}, repeat={"seconds": 172800})
    )
    await demo.restart("2026-05-14 07:00")
    assert await demo.dues() == ["2026-05-14 08:00", "2026-05-16 07:00"]


async def test_what_cannot_repeat(demo):
    opening = clause("on", "Hall Motion", role="whenever")
    for reading, reply in (
        (order("unlock", "Front Door", time=SEVEN, repeat=WORKDAYS), "open a door later"),
        (order("open", "Driveway Gate", time={"sun": "rise"}), "open a door later"),
        (read("later.repeat", opening, clause("unlock", "Front Door")), "open a door later"),
        (order("on", "Hall Light", repeat={"seconds": 60}), "can't repeat"),
        (order("on", "Hall Light", repeat={"seconds": 600}, length=900), "can't repeat"),
        (order("on", "Hall Light", time={"sun": "set"}, end={"clock": "23:00"}), "can't repeat"),
        (
            read(
                "later.repeat",
                clause("off", "Hall Light", role="whenever"),
                clause("on", "Hall Light", length=60),
            ),
            "can't repeat",
        ),
    ):
        assert reply in await demo.afresh("So, and so", reading), reading
        assert (demo.changed, await demo.dues()) == ({}, [])


async def test_it_tells_each_time_that_the_state_comes_about(demo):
    said = await whenever(demo, "off", "Washer Status", clause(), kind="remind")
    assert said == "I will tell you whenever Washer Status is off."
    # Coming back from being unavailable is no change, and nor is another word for the same.
    await put(demo, "sensor.washer", "finished", "unavailable", "finished", "idle", "running")
    assert len(await demo.observe("announcements")) == 1
    await demo.restart("2026-08-01 09:00")
    await put(demo, "sensor.washer", "finished")
    assert len(await demo.observe("announcements")) == 2


async def test_listing_pausing_resuming_and_cancelling(demo):
    await whenever(demo, "on", "Hall Motion", clause("on", "Hall Light"))
    await demo.say("So", order("open", "Bedroom Curtains", time=SEVEN, repeat=WORKDAYS))
    assert "Which one" in await demo.say("Pause", read("pending.pause", aspect="order"))
    said = await demo.say("So", read("pending.pause", aspect="order", which="motion"))
    assert said == "Paused until you resume it: turn on Hall Light whenever Hall Motion is on."
    assert await demo.say("So", read("pending", aspect="order")) == (
        "Scheduled: open Bedroom Curtains on weekdays at 7:00 AM and "
        "turn on Hall Light whenever Hall Motion is on (paused)."
    )
    await put(demo, MOTION, "on")
    await demo.say("So", read("pending.resume", aspect="order"))
    await demo.hass.async_block_till_done()
    assert demo.state(HALL) == "off"
    await put(demo, MOTION, "off", "on")
    assert demo.state(HALL) == "on"
    await demo.say("So", read("cancel", aspect="order", which="hall light"))
    assert await demo.dues() == ["2026-05-14 07:00"]


async def test_coming_again_puts_its_end_off(demo):
    await whenever(demo, "on", "Hall Motion", clause("on", "Hall Light", length=300))
    await put(demo, MOTION, "on", "off")
    await demo.change(now="2026-05-13 14:04")
    await put(demo, MOTION, "on")
    assert await demo.dues() == ["2026-05-13 14:09", None]
    await demo.change(now="2026-05-13 14:09")
    assert demo.state(HALL) == "off"


@pytest.mark.parametrize("limit", ["MOST_LAPS", "MOST_RUNS"])
async def test_a_loop_is_paused_by_its_cause_or_by_its_pace(demo, monkeypatch, limit):
    monkeypatch.setattr(loops, limit, 10**6)
    await whenever(demo, "on", "Hall Light", clause("off", "Hall Light"))
    await whenever(demo, "off", "Hall Light", clause("on", "Hall Light"))
    await put(demo, HALL, "on")
    assert await demo.dues() == [None]
    assert demo.notifications == [
        "This kept setting itself off, so I have paused it: "
        "turn off Hall Light whenever Hall Light is on."
    ]


async def test_changing_what_it_watches_is_no_loop(demo):
    await whenever(demo, "on", "Hall Light", clause("off", "Hall Light"))
    for _ in range(6):
        await act(demo.hass, "light.turn_on", entity_id=HALL)
        await demo.hass.async_block_till_done()
        assert demo.state(HALL) == "off"


async def test_an_offset_may_reach_past_midnight(demo):
    await demo.say("So", order("off", "Hall Light", time={"sun": "set", "offset": 5 * 3600}))
    await demo.change(now=(await demo.dues())[0])
    assert [due[:13] for due in await demo.dues()] == ["2026-05-15 00"]


async def test_a_time_picks_out_only_what_has_that_time(demo):
    await whenever(demo, "on", "Hall Motion", clause("on", "Hall Light"))
    await demo.say("So", order("on", "Desk Lamp", time=SEVEN, repeat=WORKDAYS))
    for which in ({"sun": "set"}, {"clock": "16:00"}):
        assert "Nothing like" in await demo.say("So", read("cancel", which=which))


async def test_telling_is_paused_by_its_pace_too(demo):
    await whenever(demo, "on", "Hall Motion", clause(), kind="remind")
    await put(demo, MOTION, *["on", "off"] * 14)
    assert (len(await demo.observe("announcements")), await demo.dues()) == (12, [])
