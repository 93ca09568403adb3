"""Timers, reminders and alarms belong to the satellite that was spoken to."""

from unittest.mock import AsyncMock

from homeassistant.exceptions import HomeAssistantError
from pytest_homeassistant_custom_component.common import async_capture_events

from tests.integration.readings import clause, order, read

FIVE, SIX, SEVEN = ({"clock": f"0{hour}:00"} for hour in (5, 6, 7))
WORKDAYS = {"weekdays": ["mon", "tue", "wed", "thu", "fri"]}


async def remind(voice, text, time=None, room="office"):
    return await voice.say(
        "Remind me", read("remind", text=text, **({"time": time} if time else {})), room=room
    )


async def wake(voice, time, **more):
    return await voice.say("Wake me", read("wake", time=time, **more), room="bedroom")


async def cancel(voice, aspect, **spans):
    return await voice.say("Cancel", read("cancel", aspect=aspect, **spans))


async def timer(voice, goal, room="kitchen", **spans):
    return await voice.say("Timer", read("timer", goal=goal, **spans), room=room)


async def timers(voice):
    return [(t["name"], t["seconds"], t["paused"]) for t in await voice.observe("timers")]


async def test_a_reminder_is_announced_once_where_it_was_asked_for(household):
    events = async_capture_events(household.hass, "specllm_reminder")
    said = await remind(household, "switch off the {{ hall }} light", FIVE)
    assert said == "I will remind you today at 5:00 PM: switch off the {{ hall }} light."
    await household.change(now="2026-05-13 17:00")
    assert await household.observe("announcements") == [
        {"satellite": "office_satellite", "message": "Reminder: switch off the {{ hall }} light."}
    ]
    assert [event.data["kind"] for event in events] == ["reminder"]
    assert await household.observe("schedules") == []


async def test_a_reminder_can_wait_for_a_state(household):
    waiting = read("remind", clause("off", "Washer", role="if"), clause())
    await household.say("If the washer is done, tell me", waiting, room="office")
    await household.change(states={"sensor.washer": {"state": "finished"}})
    [announced] = await household.observe("announcements")
    assert announced["message"] == "Reminder: If the washer is done. Washer is finished."


async def test_a_reminder_that_cannot_be_spoken_is_not_lost(household):
    assert "notification" in await remind(household, "stretch", FIVE, room=None)
    await remind(household, "feed the cat", SIX)
    satellite = household.entity("assist_satellite.office")
    satellite.async_internal_announce = AsyncMock(side_effect=HomeAssistantError)
    for clock in ("17:00", "18:00"):
        await household.change(now=f"2026-05-13 {clock}")
    assert household.notifications == ["Reminder: stretch.", "Reminder: feed the cat."]


async def test_a_reminder_asks_for_what_it_lacks_and_lets_another_request_by(household):
    assert await remind(household, "feed the cat") == "When?"
    await household.say("Hall light on", order("on", "Hall Light"))
    assert household.changed == {"light.hall": "on"}
    assert await household.say("Remind me", read("remind", clause())) == "What shall it say?"
    assert await household.say("Cat", read("answer", text="feed the cat")) == "When?"
    said = await household.say("At six", read("answer", time=SIX), room="office")
    assert said == "I will remind you today at 6:00 PM: feed the cat."


async def test_a_new_alarm_keeps_the_day_that_it_is_called_by(household):
    said = await wake(household, SEVEN, which={"day": 2})
    assert said == "Your alarm will go off on Friday at 7:00 AM."


async def test_a_weekday_alarm_repeats_and_skips_what_it_missed(household):
    said = await wake(household, SEVEN, repeat=WORKDAYS)
    assert said == "Your alarm will go off on weekdays at 7:00 AM."
    await household.change(now="2026-05-14 07:00")
    await household.restart("2026-05-15 09:00")
    assert [each["message"] for each in await household.observe("announcements")] == [
        "This is your alarm. It is 7:00 AM."
    ]
    assert [item["due"] for item in await household.observe("schedules")] == ["2026-05-18 07:00"]
    assert "missed" in household.notifications[0]


async def test_listing_and_cancelling_by_voice(household):
    assert await household.say("What is set?", read("pending")) == "Nothing like that is scheduled."
    await remind(household, "call the dentist", FIVE)
    await remind(household, "call the bank", SIX)
    await wake(household, SEVEN)
    await wake(household, {"clock": "09:00", "weekday": "sat"})
    said = await household.say("When is my alarm?", read("pending", aspect="alarm"))
    assert said == "Scheduled: alarm tomorrow at 7:00 AM and alarm on Saturday at 9:00 AM."
    assert "Which one" in await cancel(household, "reminder")
    assert (
        await household.say("The bank", read("answer"))
        == "Cancelled: call the bank today at 6:00 PM."
    )
    said = await household.say("Undo that", read("undo"), room="office")
    assert said == "I will remind you today at 6:00 PM: call the bank."
    assert "Nothing like" in await cancel(household, "reminder", which="vet")
    assert "Nothing like" in await cancel(household, "alarm", which={"clock": "08:00"})
    assert "Nothing like" in await cancel(household, "alarm", which={"part": "evening"})
    assert "Nothing like" in await cancel(household, "alarm", which=WORKDAYS)
    assert "Saturday" in await cancel(household, "alarm", which={"weekday": "sat"})
    assert await household.summaries("schedules") == ["call the dentist", "call the bank", "alarm"]


async def test_all_means_only_those_meant_and_deleting_several_asks_first(household):
    for text in ("wash the car", "book the car in", "call the bank"):
        await remind(household, text, FIVE)
    said = await cancel(household, "reminder", which="car", quantity="all")
    assert said.startswith("Shall I cancel this: wash the car") and "bank" not in said
    assert len(await household.observe("schedules")) == 3
    await household.agree()
    assert await household.summaries("schedules") == ["call the bank"]


async def test_timers_are_found_by_name_and_by_length(household):
    said = await timer(household, "start", length=90, which="Pasta")
    assert said == "Timer set for 1 minute and 30 seconds named Pasta."
    await timer(household, "start", length=600)
    await timer(household, "up", length=120, which={"seconds": 600})
    assert await timer(household, "pause") == "Which one: Pasta or 10 minutes?"
    await household.say("The pasta", read("answer"), room="kitchen")
    assert await timers(household) == [("Pasta", 90, True), (None, 720, False)]
    assert (await timer(household, "read", which="pasta")).startswith(
        "Pasta: paused, with 1 minute"
    )
    await timer(household, "resume")
    assert "Shall I cancel" in await timer(household, "remove", which="rice")
    await timer(household, "remove", quantity="all")
    assert (await timers(household), household.changed) == ([], {})
    assert await timer(household, "remove") == "I can't find that timer."


async def test_a_timer_needs_a_length_and_a_device_that_has_timers_and_can_be_undone(household):
    assert (
        await timer(household, "start", room=None, length=60)
        == "I can't run timers on this device."
    )
    assert await timer(household, "start") == "For how long?"
    await household.say("Five minutes", read("answer", length=300), room="kitchen")
    await timer(household, "pause")
    assert await timers(household) == [(None, 300, True)]
    for _ in range(2):
        await household.say("Undo that", read("undo"), room="kitchen")
    assert await timers(household) == []


async def test_an_announcement_goes_to_the_other_satellites(household):
    for place, rooms in (
        ("everywhere", ["bedroom", "office"]),
        ("Office", ["office"]),
        ("Attic", []),
    ):
        await household.setup({})
        await household.say("Tell", read("announce", text="dinner", place=place), room="kitchen")
        announced = sorted(each["satellite"] for each in await household.observe("announcements"))
        assert announced == [f"{room}_satellite" for room in rooms]
