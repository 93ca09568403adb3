"""An order for later is checked and read back now, and runs once, when it should."""

from dataclasses import replace
from datetime import timedelta

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.specllm.voice import household
from tests.integration.helpers import act
from tests.integration.readings import clause, order, read

DAY, ELEVEN, SIX = "2026-03-10", {"clock": "23:00"}, {"clock": "06:00"}
HALL_ON = clause("on", "Hall Light")
AT_ELEVEN = ("Hall light on at 11", order("on", "Hall Light", time=ELEVEN))
WASHED = {"sensor.washer": {"state": "finished"}}
FINISHES = clause("off", "Washer Status", role="when")
AWAIT_WASHER = ("When the washer finishes, hall light on", read("later", FINISHES, HALL_ON))


@pytest.fixture
async def home(voice):
    await voice.setup({}, f"{DAY} 14:00")
    return voice


async def test_it_runs_at_its_time_and_once(home):
    said = await home.say(*AT_ELEVEN)
    assert (said, home.changed) == ("I will turn on Hall Light today at 11:00 PM.", {})
    await home.change(now=f"{DAY} 22:59")
    assert home.state("light.hall") == "off"
    await home.change(now=f"{DAY} 23:00")
    assert home.state("light.hall") == "on"
    await home.restart(f"{DAY} 23:01", {"light.hall": {"state": "off"}})
    assert (home.state("light.hall"), await home.observe("schedules")) == ("off", [])


async def test_no_hour_is_asked_for_a_door_that_would_not_be_opened(voice):
    tomorrow = {"day": 1}
    said = await voice.say("Open it tomorrow", order("open", "Garage Door", time=tomorrow))
    assert said == "I can't open a door later, so I have changed nothing."
    assert await voice.say("Tomorrow", order("on", "Hall Light", time=tomorrow)) == "At what time?"


async def test_the_real_clock_starts_it_with_the_engine_down(voice, request):
    await voice.say("Soon", order("on", "Hall Light", time={"offset": 20}))
    await voice.engine.stop()
    # Freezing makes the loop's clock leap, which would time out any request to the engine.
    request.getfixturevalue("freezer").tick(timedelta(seconds=21))
    async_fire_time_changed(voice.hass, dt_util.utcnow())
    await voice.hass.async_block_till_done()
    assert voice.state("light.hall") == "on"


@pytest.mark.parametrize(("back", "state"), [("22:00", "off"), ("23:05", "on"), ("23:30", "off")])
async def test_a_restart_keeps_it_and_one_missed_by_long_is_reported(home, back, state):
    await home.say(*AT_ELEVEN)
    await home.restart(f"{DAY} {back}")
    assert home.state("light.hall") == state
    assert len(await home.observe("schedules")) == (back == "22:00")
    missed = "This was missed, and has not been done: turn on Hall Light, today at 11:00 PM."
    assert home.notifications == [missed] * (back == "23:30")


async def test_a_group_is_not_cut_down_to_what_is_on_now(home):
    await home.say("Later", order("off", "lights", place="Downstairs", time=ELEVEN))
    await home.change(now=f"{DAY} 23:00", states={"light.hall": {"state": "on"}})
    assert home.state("light.hall") == home.state("light.kitchen") == "off"


async def test_what_is_neither_done_nor_scheduled(home):
    at_six, locked = clause("on", "Hall Light", time=SIX), clause("lock", "Back Door", role="if")
    for reading, reply in (
        (order("unlock", "Front Door", time=SIX), "open a door later"),
        (order("set", "Driveway Gate", value=30, time=SIX), "can't do that"),
        (order("lock", "Back Door", length=3600), "open a door later"),
        (read("later", FINISHES, clause("open", "Driveway Gate")), "open a door later"),
        (order("on", "Hall Light", time=SIX | {"day": -1}), "already passed"),
        (order("on", "Hall Light", time=SIX | {"month": 2, "date": 30}), "can't tell when"),
        (order("on", "Hall Light", end={"day": -2}), "can't tell when"),
        (order("on", "Chime", length=300), "can't do that"),
        (order("on", "Sauna", time=SIX), "anything called Sauna"),
        (read("later", locked, at_six), "can't check"),
        (read("later", FINISHES, at_six), "can't check"),
        (read("later", clause("open", "moat", role="when"), HALL_ON), "can't check"),
        (read("later", at_six, clause("on", "Desk Lamp", time=ELEVEN)), "can't do that"),
    ):
        assert reply in await home.afresh("So, and so", reading), reading
        assert (home.changed, await home.observe("schedules")) == ({}, [])


async def test_a_missing_hour_and_a_choice_of_device_are_asked_for(home):
    assert await home.say("Tomorrow", order("on", "Hall Light", time={"day": 1})) == "At what time?"
    said = await home.say("Seven", read("answer", time={"clock": "07:00"}))
    assert said == "I will turn on Hall Light tomorrow at 7:00 AM."
    assert "Which one" in await home.say("Later", order("on", "Ceiling Light", time=ELEVEN))
    said = await home.say("Bedroom", read("answer", place="Bedroom"))
    assert (said, home.changed) == ("I will turn on Bedroom Ceiling Light today at 11:00 PM.", {})


async def test_an_unsure_time_is_read_back_first_and_can_be_corrected(home):
    said = await home.say("Later", order("on", "Hall Light", time=ELEVEN, sure=0.5))
    assert said == "Shall I turn on Hall Light today at 11:00 PM?"
    assert await home.observe("schedules") == []
    assert (await home.agree()).startswith("I will")
    await home.say("No, at ten", read("instead", time={"clock": "22:00"}))
    assert [each["due"] for each in await home.observe("schedules")] == [f"{DAY} 22:00"]


@pytest.mark.parametrize(
    ("reading", "entity_id", "after"),
    [
        (order("set", "Kitchen Light", value=10, length=600), "light.kitchen", ("on", 128)),
        (order("on", "Extractor", length=600), "fan.extractor", ("off", None)),
        (order("off", "Extractor", end={"clock": "02:10"}), "fan.extractor", ("on", None)),
    ],
)
async def test_for_a_while_and_then_back(home, reading, entity_id, after):
    assert (await home.say("For a while", reading)).endswith("back today at 2:10 PM.")
    await home.restart(f"{DAY} 14:10")
    assert (home.state(entity_id), home.attribute(entity_id, "brightness")) == after


async def test_later_and_for_a_while(home):
    await home.say("Water", order("open", "Sprinkler", time=SIX, length=1200))
    for clock, state in (("18:00", "open"), ("18:20", "closed")):
        await home.change(now=f"{DAY} {clock}")
        assert home.state("valve.sprinkler") == state


async def test_it_waits_for_a_state(home):
    assert await home.say(*AWAIT_WASHER) == "I will turn on Hall Light when the washer finishes."
    await home.change(states={"sensor.washer": {"state": "unavailable"}})
    assert home.state("light.hall") == "off"
    await home.change(states=WASHED)
    assert (home.state("light.hall"), await home.observe("schedules")) == ("on", [])


async def test_a_state_that_holds_already_must_come_about_again(home):
    opens = clause("open", "Bedroom Window", role="when")
    await home.say("When it opens, light on", read("later", opens, HALL_ON))
    for window, light in (("on", "off"), ("off", "off"), ("on", "on")):
        await home.change(states={"binary_sensor.bedroom_window": {"state": window}})
        assert home.state("light.hall") == light


@pytest.mark.parametrize(("back", "state"), [("14:05", "on"), ("16:00", "off")])
async def test_a_state_that_came_about_during_a_restart(home, back, state):
    await home.say(*AWAIT_WASHER)
    await home.restart(f"{DAY} {back}", WASHED)
    assert (home.state("light.hall"), bool(home.notifications)) == (state, state == "off")


async def test_a_state_that_never_comes_is_given_up(home):
    await home.say(*AWAIT_WASHER)
    await home.change(now="2026-03-11 14:00")
    await home.change(states=WASHED)
    assert home.state("light.hall") == "off" and "missed" in home.notifications[0]


@pytest.mark.parametrize("withdrawn", ["exposure", "control", "agent", "user", "device"])
async def test_rights_count_as_they_are_when_it_runs(home, hass_admin_user, withdrawn):
    await home.say(*AT_ELEVEN, user=hass_admin_user)
    [agent], entries = home.entry.subentries.values(), home.hass.config_entries
    if withdrawn == "exposure":
        async_expose_entity(home.hass, "conversation", "light.hall", False)
    elif withdrawn == "control":
        entries.async_update_subentry(home.entry, agent, data={"llm_hass_api": []})
    elif withdrawn == "agent":
        entries.async_remove_subentry(home.entry, agent.subentry_id)
    elif withdrawn == "user":
        hass_admin_user.is_active = False
    else:
        await home.change(states={"light.hall": {"state": "unavailable"}})
    await home.hass.async_block_till_done()
    await home.change(now=f"{DAY} 23:00")
    assert home.state("light.hall") != "on" and "Hall Light" in home.notifications[0]


async def test_it_is_seen_and_deleted_in_home_assistant(home):
    await home.say(*AT_ELEVEN)
    [item] = await home.observe("schedules")
    assert (item["summary"], item["due"]) == ("turn on Hall Light", f"{DAY} 23:00")
    await act(home.hass, "todo.remove_item", "todo.specllm_scheduled", item=item["summary"])
    await home.change(now=f"{DAY} 23:00")
    assert home.state("light.hall") == "off" and "Scheduled" not in str(home.engine.home)


async def test_the_schedule_is_bounded_and_goes_with_the_entry(bare, monkeypatch, hass_storage):
    monkeypatch.setattr(household, "SCHEDULE", replace(household.SCHEDULE, limit=1))
    voice = await bare.start(match_sentences=False)
    await voice.say("Soon", order("on", "Hall Light", time={"offset": 3600}))
    assert "no room" in await voice.say("Later", order("on", "Hall Light", time={"offset": 7200}))
    key = f"specllm.{voice.entry.entry_id}.schedule"
    assert (hass_storage[key]["version"], len(hass_storage[key]["data"]["records"])) == (2, 1)
    await voice.hass.config_entries.async_remove(voice.entry.entry_id)
    assert not [key for key in hass_storage if key.startswith("specllm")]
