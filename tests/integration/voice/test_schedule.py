"""The schedule keeps its word: with a full disk, a changing clock and a damaged file."""

from dataclasses import replace
from unittest.mock import AsyncMock

import pytest
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.storage import Store
from homeassistant.util.file import WriteError

from custom_components.specllm.repairs import async_create_fix_flow
from custom_components.specllm.voice import household
from custom_components.specllm.voice.store import performing, timekeeping
from tests.integration.helpers import act, until
from tests.integration.readings import clause, order, read

DAILY = {"weekdays": ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]}
SPRING, AUTUMN, BERLIN = "2026-03-29", "2026-10-25", "Europe/Berlin"
NOT_SAVED = "I could not save that, so I have changed nothing. The disk may be full."
FOR_A_WHILE = order("on", "Hall Light", length=600)


def alarm(clock, **more):
    return read("wake", time={"clock": clock, "part": "morning"}, **more)


@pytest.fixture
async def home(voice):
    """`rings` has an entry for each alarm and reminder that went off."""
    await voice.setup({}, "2026-05-13 14:00", BERLIN)
    voice.rings = []
    voice.hass.bus.async_listen("specllm_reminder", lambda event: voice.rings.append(event))
    return voice


@pytest.fixture
def disk(home, monkeypatch):
    """Set its `is_full`."""
    write = Store._async_write_data

    async def attempt(store, data):
        if attempt.is_full and store.key.startswith("specllm"):
            raise WriteError("No space left on device")
        await write(store, data)

    attempt.is_full = False
    with monkeypatch.context() as patch:
        patch.setattr(Store, "_async_write_data", attempt)
        yield attempt


async def rings_at(home, *moments):
    """How many go off as the clock reaches each."""
    counts = []
    for moment in moments:
        before = len(home.rings)
        await home.change(now=moment)
        counts.append(len(home.rings) - before)
    return counts


async def test_only_what_was_saved_is_confirmed(home, disk):
    await home.say("Wake me", alarm("07:00"))
    disk.is_full = True
    for reading in (
        read("remind", text="call the vet", time={"offset": 600}),
        read("remember", text="the key is in the shed"),
        read("cancel", aspect="alarm"),
        FOR_A_WHILE,
    ):
        assert (await home.afresh("So", reading), home.changed) == (NOT_SAVED, {})
    with pytest.raises(ServiceValidationError, match="could not be saved"):
        await act(home.hass, "todo.add_item", "todo.specllm_memory", item="A fact")
    assert (await home.summaries("schedules"), await home.summaries("memory")) == (["alarm"], [])


async def test_what_was_promised_runs_with_the_disk_full_and_is_saved_later(home, disk):
    await home.say("Wake me", alarm("07:00"))
    disk.is_full = True
    assert await rings_at(home, "2026-05-14 07:00", "2026-05-14 07:01") == [1, 0]
    disk.is_full = False
    await home.restart("2026-05-14 07:02")
    assert len(home.rings) == 1


async def test_with_the_schedule_full_nothing_is_begun_that_cannot_be_ended(bare, monkeypatch):
    monkeypatch.setattr(household, "SCHEDULE", replace(household.SCHEDULE, limit=1))
    voice = await bare.start(match_sentences=False)
    await voice.say("Wake me", alarm("07:00"))
    said = await voice.say("For ten minutes", FOR_A_WHILE)
    assert said.startswith("I have no room") and voice.changed == {}


async def test_what_failed_is_not_taken_back_later(home):
    home.entity("light.hall").async_turn_on = AsyncMock(side_effect=HomeAssistantError)
    await home.say(
        "For a while",
        read("later", clause("on", "Hall Light", length=600), clause("on", "Desk Lamp")),
    )
    [ending] = await home.summaries("schedules")
    assert ending == "turn off Desk Lamp"


@pytest.mark.parametrize(
    ("start", "early", "due"),
    [
        (f"{SPRING} 01:00", f"{SPRING} 03:59", f"{SPRING} 04:00"),
        (f"{AUTUMN} 01:30", f"{AUTUMN} 02:30+02:00", f"{AUTUMN} 02:30+01:00"),
    ],
)
async def test_a_length_is_elapsed_time(home, start, early, due):
    await home.change(now=start)
    await home.say("In two hours", read("remind", text="bread", time={"offset": 7200}))
    await home.restart(start)
    assert await rings_at(home, early, due) == [0, 1]


async def test_a_skipped_hour_fires_once_and_the_next_day_is_on_time(home):
    await home.change(now="2026-03-28 12:00")
    await home.say("Daily", alarm("02:30", repeat=DAILY))
    moments = f"{SPRING} 01:59", f"{SPRING} 03:30", f"{SPRING} 03:35", "2026-03-30 02:29"
    assert await rings_at(home, *moments, "2026-03-30 02:30") == [0, 1, 0, 0, 1]


async def test_a_doubled_hour_fires_once(home):
    await home.change(now="2026-10-24 12:00")
    await home.say("Daily", alarm("02:55", repeat=DAILY))
    late, again = f"{AUTUMN} 02:02+01:00", f"{AUTUMN} 02:55+01:00"
    moments = late, again, "2026-10-26 01:55", "2026-10-26 02:55"
    assert await rings_at(home, *moments) == [1, 0, 0, 1] and not home.notifications[2:]


async def test_a_time_that_is_said_in_the_second_of_two_hours_is_in_that_one(home):
    await home.change(now=f"{AUTUMN} 02:10+01:00")
    await home.say("Wake me", alarm("02:30"))
    assert await rings_at(home, f"{AUTUMN} 02:29+01:00", f"{AUTUMN} 02:30+01:00") == [0, 1]


async def test_in_a_new_zone_a_clock_time_stays_and_a_length_does_not_move(home):
    await home.say("Daily", alarm("07:00", repeat=DAILY))
    await home.say("In two hours", read("remind", text="bread", time={"offset": 7200}))
    await home.change(time_zone="America/New_York")
    dues = [each["due"] for each in await home.observe("schedules")]
    assert dues == ["2026-05-13 10:00", "2026-05-14 07:00"]
    assert await rings_at(home, dues[0], "2026-05-14 01:00", dues[1]) == [1, 0, 1]


@pytest.mark.parametrize("wrong", ["2036-01-01 12:00", "2026-05-14 09:00", "1970-01-02 07:00"])
async def test_a_wrong_clock_at_the_start_loses_nothing_and_runs_nothing(home, wrong):
    await home.say("Once", alarm("06:00"))
    await home.say("Daily", alarm("07:00", repeat=DAILY))
    await home.restart(wrong)
    await home.restart(wrong)
    await home.change(now="2026-05-13 14:05")
    assert (home.rings, home.notifications) == ([], [])
    assert await rings_at(home, "2026-05-14 06:00", "2026-05-14 07:00") == [1, 1]


async def test_a_clock_that_goes_back_runs_nothing_twice(home):
    await home.say("Daily", alarm("07:00", repeat=DAILY))
    moments = "2026-05-14 07:00", "2026-05-14 06:00", "2026-05-14 07:00", "2026-05-15 07:00"
    assert await rings_at(home, *moments) == [1, 0, 0, 1]


async def test_a_length_moves_with_a_clock_that_is_set(home, monkeypatch):
    await home.say("In ten minutes", read("remind", text="bread", time={"offset": 600}))
    await home.hass.async_block_till_done()
    lead = timekeeping.clock_lead()
    monkeypatch.setattr(timekeeping, "clock_lead", lambda: lead + 3 * 3600)
    assert await rings_at(home, "2026-05-13 17:00", "2026-05-13 17:10:01") == [0, 1]


async def test_what_was_missed_is_not_pending_and_goes_after_a_day(home, monkeypatch):
    await home.say("Once", alarm("06:00"))
    await home.change(now="2026-05-14 09:00")
    assert await home.say("What?", read("pending")) == "Nothing like that is scheduled."
    assert [item.summary for item in home.entity("todo.specllm_scheduled").todo_items] == [
        "✗ alarm"
    ]
    monkeypatch.setattr(timekeeping, "KEPT_SECONDS", -1)
    await home.change(now="2026-05-14 09:01")
    assert home.entity("todo.specllm_scheduled").todo_items == []


@pytest.mark.parametrize(
    "damage",
    [
        {"due": "soon"},
        {"due": "9999-12-31T23:59-12:00"},
        {"weekdays": [9]},
        {"caller": None},
        {"steps": [7]},
    ],
)
async def test_a_bad_record_is_kept_aside_and_named(home, hass_storage, damage):
    hass, entry_id = home.hass, home.entry.entry_id
    await home.say("Once", alarm("06:00"))
    await hass.config_entries.async_unload(entry_id)
    key = f"specllm.{entry_id}.schedule"
    data = hass_storage[key]["data"]
    bad = [data["records"][0] | {"uid": "bad", "text": "feed *Rex*"} | damage, None]
    data.update(records=[*bad, *data["records"]], extras={"primed": 3, "stopped": []})
    await home.restart("2026-05-13 15:00")
    issue = ir.async_get(hass).async_get_issue("specllm", f"damaged_records_{entry_id}")
    assert r"feed \*Rex\*" in issue.translation_placeholders["detail"]
    assert await rings_at(home, "2026-05-14 06:00") == [1]
    assert hass_storage[key]["data"]["damaged"] == bad

    flow = await async_create_fix_flow(hass, issue.issue_id, issue.data)
    flow.hass, flow.data = hass, issue.data
    await flow.async_step_confirm({})
    await home.restart("2026-05-14 15:00")
    assert not ir.async_get(hass).async_get_issue("specllm", issue.issue_id)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("data", [["x"], {"records": "x"}, {"records": [{"text": "x"}]}])
async def test_a_file_of_any_shape_lets_the_entry_load(home, hass_storage, version, data):
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    key = f"specllm.{home.entry.entry_id}.memory"
    hass_storage[key] = {"version": version, "minor_version": 1, "key": key, "data": data}
    await home.restart("2026-05-13 15:00")
    assert "remember" in await home.say("So", read("remember", text="the key is in the shed"))
    assert len(hass_storage[key]["data"]["damaged"]) == 1


async def test_a_repeat_that_a_clock_ahead_moved_on_comes_back(home):
    await home.say("Daily", alarm("07:00", repeat=DAILY))
    moments = "2027-01-01 12:00", "2026-05-14 08:00", "2026-05-15 07:00"
    assert await rings_at(home, *moments) == [0, 0, 1]


async def test_a_job_does_not_wait_for_anothers_device(home, monkeypatch):
    for name in ("Hall Light", "Desk Lamp"):
        await home.say("At three", order("on", name, time={"clock": "15:00"}))
    monkeypatch.setattr(performing, "RETURN_SECONDS", 600)
    away = {"light.hall": {"state": "unavailable"}}
    await act(home.hass, "synthetic_home.change", states=away)
    await act(home.hass, "synthetic_home.change", now="2026-05-13 15:00")
    await until(lambda: home.state("light.desk_lamp") == "on")
    await home.change(states={"light.hall": {"state": "off"}})
    assert home.state("light.hall") == "on"
