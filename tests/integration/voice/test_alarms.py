"""An alarm rings until it is stopped, and can be snoozed, moved, skipped and paused."""

import asyncio
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from custom_components.specllm.voice.household import HOUSEHOLDS
from custom_components.specllm.voice.store import ringing
from tests.integration.helpers import act, until
from tests.integration.readings import order, read

SEVEN, TOMORROW = {"clock": "07:00"}, {"day": 1}
WORKDAYS = {"weekdays": ["mon", "tue", "wed", "thu", "fri"]}
SENSOR, SPEAKER = "sensor.specllm_next_alarm", "media_player.bedroom_speaker"


@pytest.fixture
async def bed(demo, monkeypatch):
    monkeypatch.setattr(ringing, "GAP_SECONDS", 0.01)
    yield demo
    await act(demo.hass, "button.press", entity_id="button.specllm_stop_alarm")


async def say(voice, kind, room="bedroom", **spans):
    return await voice.say("So and so", read(kind, **spans), room=room)


async def rings(voice):
    """The satellites that still announce."""
    await asyncio.sleep(0.03)
    before = len(await voice.observe("announcements"))
    await asyncio.sleep(0.1)
    return {each["satellite"] for each in (await voice.observe("announcements"))[before:]}


async def ring(voice, **spans):
    await say(voice, "wake", time=SEVEN, repeat=WORKDAYS, **spans)
    await voice.change(now="2026-05-14 07:00")


@pytest.mark.parametrize(
    "reading",
    [read("stop"), read("cancel", aspect="alarm"), order("off", "Alarm"), order("off", "it")],
)
async def test_it_rings_until_it_is_stopped_and_stopping_deletes_nothing(bed, reading):
    await ring(bed)
    assert await rings(bed) == {"bedroom_satellite"}
    await bed.say("Desk lamp on", order("on", "Desk Lamp"), room="bedroom")
    assert bed.changed.keys() >= {"light.desk_lamp"} and await rings(bed)
    assert await bed.afresh("Enough", reading, room="bedroom") == "Stopped the alarm."
    assert (await rings(bed), await bed.dues()) == (set(), ["2026-05-15 07:00"])
    assert bed.state("alarm_control_panel.alarm") == "disarmed"


async def test_it_gives_up_after_ten_minutes(bed):
    await ring(bed)
    await bed.change(now="2026-05-14 07:09")
    assert await rings(bed)
    await bed.change(now="2026-05-14 07:10")
    assert not await rings(bed)
    assert await say(bed, "wake.snooze") == "No alarm is ringing."


async def test_it_can_be_stopped_with_the_engine_down_or_by_its_button(bed):
    await ring(bed)
    await act(bed.hass, "button.press", entity_id="button.specllm_stop_alarm")
    assert not await rings(bed)
    await bed.stop_engine()
    await bed.change(now="2026-05-15 07:00")
    assert await rings(bed)
    assert await bed.say("Stop", room="bedroom") == "Stopped the alarm."
    assert not await rings(bed)


async def test_stop_in_another_room_is_for_the_music_there_first(bed):
    await ring(bed)
    assert await say(bed, "stop", room="kitchen") == "Paused Kitchen Speaker."
    assert await rings(bed)
    bed.conversation_id = None
    assert await say(bed, "stop", room="kitchen") == "Stopped the alarm."


async def test_it_does_not_talk_over_someone_who_answers_it(bed, monkeypatch):
    monkeypatch.setattr(ringing, "_SPARED_ROUNDS", 1000)
    await ring(bed)
    await asyncio.sleep(0.02)
    bed.hass.states.async_set("assist_satellite.bedroom", "listening", {"supported_features": 1})
    assert not await rings(bed)
    monkeypatch.setattr(ringing, "_SPARED_ROUNDS", 3)  # A satellite that hangs must still ring.
    assert await rings(bed)


async def test_snoozing(bed):
    await ring(bed)
    said = await say(bed, "wake.snooze")
    assert said == "Stopped the alarm. Your alarm will go off today at 7:09 AM."
    await say(bed, "wake.snooze", length=300)
    assert await bed.dues() == ["2026-05-14 07:05", "2026-05-15 07:00"]
    assert not await rings(bed)
    await bed.restart("2026-05-14 07:05")
    assert await rings(bed) == {"bedroom_satellite"}
    await say(bed, "timer", goal="up", length=600)  # "Ten more minutes."
    assert await bed.dues() == ["2026-05-14 07:15", "2026-05-15 07:00"]


async def test_a_satellite_that_is_off_is_stood_in_for_by_the_nearest(bed):
    await bed.change(states={"assist_satellite.bedroom": {"state": "unavailable"}})
    await ring(bed)
    assert await rings(bed) == {"study_satellite"}
    assert bed.notifications == ["This is your alarm. It is 7:00 AM."]
    await bed.change(states={"assist_satellite.bedroom": {"state": "idle"}})
    assert await rings(bed) == {"bedroom_satellite"}


async def test_an_alarm_for_another_room(bed):
    said = await say(bed, "wake", room=None, time=SEVEN, place="Study")
    assert said == "Your alarm will go off tomorrow at 7:00 AM (Study)."
    assert "no other voice speaker" in await say(bed, "wake", time=SEVEN, place="Garage")
    await bed.change(now="2026-05-14 07:00")
    assert await rings(bed) == {"study_satellite"}


async def test_waking_to_music(bed):
    await ring(bed, title="radio")
    assert (bed.attribute(SPEAKER, "media_title"), await rings(bed)) == ("Morning Radio", set())
    assert "Paused Bedroom Speaker" in await say(bed, "wake.snooze")
    await bed.change(now="2026-05-14 07:09")
    assert bed.state(SPEAKER) == "playing"
    await act(bed.hass, "button.press", entity_id="button.specllm_stop_alarm")
    assert bed.state(SPEAKER) == "paused"


@pytest.mark.parametrize("fault", [{"state": "unavailable"}, {"attributes": {"volume_level": 0}}])
async def test_music_that_cannot_be_heard_gives_way_to_ringing(bed, fault):
    await bed.change(states={SPEAKER: fault})
    await ring(bed, title="radio")
    assert await rings(bed) == {"bedroom_satellite"}


async def test_moving(bed):
    assert "Shall I set an alarm" in await say(bed, "wake.move", time=SEVEN)
    await say(bed, "wake", time=SEVEN, repeat=WORKDAYS)
    await say(bed, "wake", time={"clock": "09:00"}, room="study")
    said = await say(bed, "wake.move", time={"clock": "06:30"})
    assert said == "Your alarm will go off on weekdays at 6:30 AM."
    await say(bed, "wake.move", time={"offset": -900})
    assert await bed.dues() == ["2026-05-14 06:15", "2026-05-14 09:00"]
    await say(bed, "undo")
    await say(bed, "wake.move", time={"clock": "08:00"}, which=TOMORROW)
    assert await bed.dues() == ["2026-05-14 08:00", "2026-05-14 09:00", "2026-05-15 06:30"]


async def test_a_nap_that_is_moved_stays_in_the_afternoon(bed):
    await say(bed, "wake", time={"clock": "18:30"})
    await say(bed, "wake.move", time={"clock": "07:00"})
    assert await bed.dues() == ["2026-05-13 19:00"]


@pytest.mark.parametrize("kind", ["wake.skip", "cancel", "pending.pause"])
async def test_one_day_of_a_repeat_is_only_skipped(bed, kind):
    await say(bed, "wake", time=SEVEN, repeat=WORKDAYS)
    assert await say(bed, kind, which={"weekday": "fri"}) == "Skipped on Friday at 7:00 AM: alarm."
    said = await say(bed, "pending", aspect="alarm")
    assert said == "Scheduled: alarm on weekdays at 7:00 AM, but not on Friday."
    await bed.restart("2026-05-14 07:00")
    assert await bed.dues() == ["2026-05-18 07:00"]


async def test_the_sensor_follows_the_next_alarm_that_will_ring(bed):
    assert bed.state(SENSOR) == "unknown"
    await say(bed, "remind", text="stretch", time={"clock": "15:00"})
    for _ in range(2):
        await say(bed, "wake", time=SEVEN, repeat=WORKDAYS)
    assert len(await bed.dues()) == 2
    assert bed.state(SENSOR) == "2026-05-14T14:00:00+00:00"
    assert bed.attribute(SENSOR, "area_id") == "bedroom"
    await say(bed, "wake.skip")
    assert bed.state(SENSOR) == "2026-05-15T14:00:00+00:00"
    await say(bed, "pending.pause", aspect="alarm")
    assert bed.state(SENSOR) == "unknown"
    await bed.restart("2026-05-20 08:00")
    assert not await bed.observe("announcements")
    await until(lambda: bed.ready)
    await say(bed, "pending.resume", aspect="alarm")
    assert bed.state(SENSOR) == "2026-05-21T14:00:00+00:00"


async def test_a_satellite_that_only_seems_to_be_there_is_stood_in_for(bed):
    bed.entity("assist_satellite.bedroom").async_announce = AsyncMock(side_effect=ConnectionError)
    await ring(bed)
    assert await rings(bed) == {"study_satellite"}


async def test_music_that_played_all_night_or_breaks_off_does_not_count(bed):
    await bed.change(states={SPEAKER: {"state": "playing"}})
    await ring(bed, title="bagpipes")
    assert await rings(bed) == {"bedroom_satellite"}
    await say(bed, "stop")
    await say(bed, "wake", time={"clock": "08:00"}, title="radio")
    await bed.change(now="2026-05-14 08:00")
    await bed.change(states={SPEAKER: {"state": "idle"}})
    assert await rings(bed) == {"bedroom_satellite"}


async def test_turning_it_off_from_elsewhere_or_twice_deletes_nothing(bed):
    await ring(bed)
    assert await say(bed, "cancel", room="kitchen", which=SEVEN) == "Stopped the alarm."
    assert "Shall I cancel" in await say(bed, "cancel", aspect="alarm")
    assert await bed.dues() == ["2026-05-15 07:00"]


async def test_a_correction_starts_from_what_was_there_before(bed):
    await say(bed, "wake", time=SEVEN, repeat=WORKDAYS)
    await say(bed, "wake.skip", which=TOMORROW)
    await say(bed, "instead", time={"weekday": "fri"})
    await say(bed, "wake.move", time={"clock": "08:00"}, which=TOMORROW)
    await say(bed, "instead", time={"clock": "07:30"})
    await say(bed, "wake", time={"clock": "09:00", "weekday": "sat"})
    await say(bed, "instead", time={"clock": "09:30"})
    assert await bed.dues() == ["2026-05-14 07:30", "2026-05-16 09:30", "2026-05-18 07:00"]


async def test_only_the_days_that_are_said_are_left_out(bed):
    await say(bed, "wake", time=SEVEN, repeat=WORKDAYS)
    await say(bed, "wake.move", time={"clock": "06:30"})
    assert await bed.summaries("schedules") == ["alarm, on weekdays at 6:30 AM"]
    await say(bed, "wake.move", time={"clock": "09:00", "weekday": "sat"})
    assert await bed.dues() == ["2026-05-14 06:30", "2026-05-16 09:00"]
    await say(bed, "wake.skip", which={"period": "week", "shift": 1})
    await bed.change(now="2026-05-17 12:00")
    assert await bed.dues() == ["2026-05-25 06:30"]


async def test_a_full_schedule_loses_no_alarm(bed):
    await ring(bed)
    jobs = bed.hass.data[HOUSEHOLDS][bed.entry.entry_id].jobs
    jobs._format = replace(jobs._format, limit=1)
    await say(bed, "wake.snooze")
    assert "no room" in await say(bed, "wake.move", time={"clock": "08:00"}, which=TOMORROW)
    assert await bed.dues() == ["2026-05-14 07:09", "2026-05-15 07:00"]
