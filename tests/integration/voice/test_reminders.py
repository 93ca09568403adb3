"""Timers, reminders and alarms belong to the satellite that was spoken to."""

from unittest.mock import AsyncMock

from homeassistant.exceptions import HomeAssistantError
from pytest_homeassistant_custom_component.common import async_capture_events

from tests.integration.scripted import call, order
from tests.integration.voice.test_later import notifications, restart

REMIND, TIMER = call("remind"), call("timer")


async def remind(voice, text, time, room="office"):
    details = {"reminder": text, "time": time, "room": room}
    return await voice.say(f"Remind me then to {text}", REMIND, **details)


async def wake(voice, time):
    return await voice.say("Wake me", REMIND, topic="wake", time=time, room="bedroom")


async def cancel(voice, sentence, what, **more):
    return await voice.say(sentence, call("undo"), topic="cancel", cancel=what, **more)


async def timer(voice, sentence, action, room="kitchen", **more):
    return await voice.say(sentence, TIMER, timer=call("answer", is_=action, **more), room=room)


async def timers(voice):
    return [(t["name"], t["seconds"], t["paused"]) for t in await voice.observe("timers")]


async def test_a_reminder_is_announced_where_it_was_asked_for(household):
    events = async_capture_events(household.hass, "specllm_reminder")
    said = await remind(household, "switch off the {{ hall }} light", "at 5")
    assert said == "I will remind you today at 5:00 PM: switch off the {{ hall }} light."
    await household.change(now="2026-05-13 17:00")
    assert await household.observe("announcements") == [
        {"satellite": "office_satellite", "message": "Reminder: switch off the {{ hall }} light."}
    ]
    assert [event.data["kind"] for event in events] == ["reminder"]


async def test_a_reminder_that_cannot_be_spoken_is_not_lost(household):
    assert "notification" in await remind(household, "stretch", "at 5", room=None)
    await remind(household, "feed the cat", "at 6")
    satellite = household.entity("assist_satellite.office")
    satellite.async_internal_announce = AsyncMock(side_effect=HomeAssistantError)
    for clock in ("17:00", "18:00"):
        await household.change(now=f"2026-05-13 {clock}")
    assert notifications(household) == ["Reminder: stretch.", "Reminder: feed the cat."]


async def test_a_reminder_with_no_time_asks_for_one_and_lets_another_request_by(household):
    assert await remind(household, "feed the cat", "none") == "When?"
    await household.say("Hall light on", order("Hall Light", "on"))
    assert household.changed == {"light.hall": "on"}
    await remind(household, "feed the cat", "none")
    said = await household.say("At six", reminder="feed the cat", time="at 6", room="office")
    assert said == "I will remind you today at 6:00 PM: feed the cat."


async def test_a_story_about_an_alarm_sets_none_unasked(household):
    said = await household.say("He got up at 7", call("ignore"), topic="wake", time="at 7")
    assert "Shall I" in said
    assert await household.observe("schedules") == []


async def test_a_weekday_alarm_repeats_and_skips_what_it_missed(household):
    said = await wake(household, "every weekday at 7")
    assert said == "Your alarm will go off on weekdays at 7:00 AM."
    await household.change(now="2026-05-14 07:00")
    await restart(household, "2026-05-15 09:00")
    assert [each["message"] for each in await household.observe("announcements")] == [
        "This is your alarm. It is 7:00 AM."
    ]
    assert [item["due"] for item in await household.observe("schedules")] == ["2026-05-18 07:00"]
    assert "missed" in notifications(household)[0]


async def test_listing_and_cancelling_by_voice(household):
    async def listed():
        return await household.say("What is set?", call("chat"), topic="pending")

    assert await listed() == "Nothing like that is scheduled."
    await remind(household, "call the dentist", "at 5")
    await remind(household, "call the bank", "at 6")
    await wake(household, "at 7")
    await wake(household, "Saturday at 9")
    assert (await listed()).startswith("Scheduled: call the dentist today at 5:00 PM, call the")
    assert "Which one" in await cancel(household, "Cancel the reminder", "one reminder")
    said = await household.say("The bank", cancel="one reminder")
    assert said == "Cancelled: call the bank today at 6:00 PM."
    said = await household.say("Undo that", call("undo"))
    assert said == "I will remind you today at 6:00 PM: call the bank."
    await cancel(household, "Drop the bank reminder", "one reminder")
    assert "Shall I" in await cancel(household, "Drop the vet reminder", "one reminder")
    household.conversation_id = None
    assert "Nothing like" in await cancel(household, "Drop it", "one alarm", time="at 8")
    assert "Saturday" in await cancel(household, "Drop it", "one alarm", time="Saturday")
    await cancel(household, "Drop the alarms", "every alarm")
    assert [item["summary"] for item in await household.observe("schedules")] == [
        "call the dentist"
    ]


async def test_a_bare_cancellation_is_about_what_was_just_set(household):
    await remind(household, "stretch", "at 5")
    said = await cancel(household, "Scrap that", "one alarm")
    assert said == "Shall I cancel this: stretch today at 5:00 PM?"


async def test_timers_are_found_by_name_and_by_length(household):
    said = await timer(
        household, "Pasta, a minute and a half", "start", length="1.5 minutes", name="Pasta"
    )
    assert said == "Timer set for 1 minute and 30 seconds named Pasta."
    await timer(household, "Ten minutes", "start", length="10 minutes")
    await timer(household, "Two more", "extend", length="2 minutes", name="10 minutes")
    assert await timer(household, "Pause it", "pause") == "Which one: Pasta or 10 min?"
    await household.say("The pasta", timer=call("answer", is_="pause"), room="kitchen")
    assert await timers(household) == [("Pasta", 90, True), (None, 720, False)]
    assert "paused" in (await timer(household, "How long for the pasta?", "status")).lower()
    await timer(household, "Carry on", "resume")
    assert "Shall I cancel" in await timer(household, "Cancel the rice", "cancel", name="rice")
    await timer(household, "Stop them all", "cancel_all")
    assert (await timers(household), household.changed) == ([], {})
    assert await timer(household, "Cancel it", "cancel") == "I can't find that timer."


async def test_a_timer_needs_a_length_and_a_device_that_has_timers(household):
    assert await timer(household, "Set a timer", "start") == "For how long?"
    household.conversation_id = None
    said = await timer(household, "Set a timer", "start", room=None, length="1 hour")
    assert (said, await timers(household)) == ("I can't run timers on this device.", [])


async def test_a_timer_is_no_device_and_can_be_undone(household):
    await timer(household, "Five minutes", "start", length="5 minutes")
    plan, pause = order("timer", "paused"), call("answer", is_="pause")
    await household.say("Pause the timer", plan, timer=pause, topic="device", room="kitchen")
    assert (await timers(household), household.changed) == ([(None, 300, True)], {})
    for _ in range(2):
        await household.say("Undo that", call("undo"), room="kitchen")
    assert await timers(household) == []


async def test_letters_that_spell_timer_across_words_are_no_timer(household):
    plan = order("lights", "on", area="Hall")
    await household.say("Hall an, Licht im Erdgeschoss", plan, language="de")
    assert household.changed == {"light.hall": "on"}


async def test_the_model_words_a_timers_status_where_home_assistant_cannot(household):
    await timer(household, "Five minutes", "start", length="5 minutes")
    await household.say("nuq", TIMER, timer="status", room="kitchen", language="tlh")
    assert household.facts.startswith("Timer 0:05:00: 0 hours")
