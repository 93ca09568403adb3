"""An order for later is checked and read back now, and runs once, when it should."""

from datetime import timedelta

import pytest
from homeassistant.components import persistent_notification
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.specllm.voice.keep import kept
from tests.integration.helpers import act
from tests.integration.scripted import call, order

LATER, HALL_ON = call("later", when="x"), order("Hall Light", "on")
WASHED = {"sensor.washer": {"state": "finished"}}
DAY = "2026-03-10"


@pytest.fixture
async def home(voice):
    await voice.setup({}, f"{DAY} 14:00")
    return voice


async def postpone(voice, words, plan, time, **more):
    return await voice.say(f"{words} then", LATER, plan, order=words, time=time, **more)


async def await_washer(voice):
    plan = [call("only_if", name="Washer Status", is_="finished"), HALL_ON]
    details = {"order": "hall light on", "time": "once it happens"}
    return await voice.say("When the washer finishes, hall light on", plan, HALL_ON, **details)


async def restart(voice, now, states=None):
    await voice.hass.config_entries.async_unload(voice.entry.entry_id)
    await voice.change(now=now, states=states or {})
    await voice.hass.config_entries.async_setup(voice.entry.entry_id)
    await voice.hass.async_block_till_done()


def notifications(voice):
    found = persistent_notification._async_get_or_create_notifications(voice.hass)
    return [each["message"].replace("\\", "") for each in found.values()]


async def test_it_runs_at_its_time_and_once(home):
    said = await postpone(home, "Hall light on", HALL_ON, "at 11 pm")
    assert (said, home.changed) == ("I will turn on Hall Light today at 11:00 PM.", {})
    await home.change(now=f"{DAY} 22:59")
    assert home.state("light.hall") == "off"
    await home.change(now=f"{DAY} 23:00")
    assert home.state("light.hall") == "on"
    await restart(home, f"{DAY} 23:01", {"light.hall": {"state": "off"}})
    assert (home.state("light.hall"), await home.observe("schedules")) == ("off", [])


async def test_the_real_clock_starts_it_with_the_engine_down(voice, freezer):
    await postpone(voice, "Hall light on", HALL_ON, "in 20 seconds")
    await voice.engine.stop()
    freezer.tick(timedelta(seconds=21))
    async_fire_time_changed(voice.hass, dt_util.utcnow())
    await voice.hass.async_block_till_done()
    assert voice.state("light.hall") == "on"


@pytest.mark.parametrize(("back", "state"), [("22:00", "off"), ("23:05", "on"), ("23:30", "off")])
async def test_a_restart_keeps_it_and_one_missed_by_long_is_reported(home, back, state):
    await postpone(home, "Hall light on", HALL_ON, "at 11 pm")
    await restart(home, f"{DAY} {back}")
    assert home.state("light.hall") == state
    assert len(await home.observe("schedules")) == (back == "22:00")
    missed = "This was missed, and has not been done: turn on Hall Light, today at 11:00 PM."
    assert notifications(home) == [missed] * (back == "23:30")


async def test_a_group_is_not_cut_down_to_what_is_on_now(home):
    await postpone(home, "Hall lights off", order("lights", "off", area="Downstairs"), "at 11 pm")
    await home.say("Yes", yes=1)
    await home.change(now=f"{DAY} 23:00", states={"light.hall": {"state": "on"}})
    assert home.state("light.hall") == home.state("light.kitchen") == "off"


@pytest.mark.parametrize(
    ("words", "plan", "time", "reply"),
    [
        ("Unlock the front door", order("Front Door", "unlocked"), "at 6", "open a door later"),
        ("Open the driveway gate", order("Driveway Gate", "open"), "at 6", "open a door later"),
        ("Lock the back door", order("Back Door", "locked"), "for 1 hour", "open a door later"),
        ("Hall light on", HALL_ON, "every day at 6", "Only alarms"),
        ("Hall light on", HALL_ON, "yesterday at 6", "already passed"),
        ("Hall light on", HALL_ON, "February 30 at 6", "can't tell when"),
        ("Hall light on", HALL_ON, "none", "can't check"),
        ("Chime", order("Chime", "on"), "for 5 minutes", "can't do that"),
        ("Sauna on", order("Sauna", "on"), "at 6", "anything called Sauna"),
        (
            "Hall light on if the back door is locked",
            [call("only_if", name="Back Door", is_="locked"), HALL_ON],
            "at 6",
            "can't check",
        ),
    ],
)
async def test_what_is_neither_done_nor_scheduled(home, words, plan, time, reply):
    plan = [plan] if time != "none" else [plan, call("only_if", name="then", is_="so")]
    said = await home.say(f"{words} then", LATER, *plan, order=words, time=time)
    assert reply in said
    assert (home.changed, await home.observe("schedules")) == ({}, [])


async def test_a_time_that_the_planner_overlooked_is_still_kept(home):
    details = {"order": "Hall light on", "time": "at 11"}
    assert "I will" in await home.say("Hall light on at 11", HALL_ON, HALL_ON, **details)
    assert home.changed == {}


async def test_an_order_whose_time_cannot_be_kept_to_does_not_run_unasked(home):
    details = {"order": "Hall light on", "time": "at 11"}
    said = await home.say("Hall light on at 11", HALL_ON, call("chat"), **details)
    assert (said, home.changed) == ("Shall I turn on Hall Light?", {})


async def test_a_prohibition_with_a_time_schedules_nothing_unasked(home):
    details = {"order": "switch the hall light on", "time": "at 11", "topic": "later"}
    sentence = "Never switch the hall light on at 11"
    assert (await home.say(sentence, LATER, HALL_ON, **details)).startswith("Shall I")
    home.conversation_id = None
    await home.say(sentence, call("ignore"), HALL_ON, **details)
    assert (home.changed, await home.observe("schedules")) == ({}, [])


async def test_a_missing_hour_and_a_choice_of_device_are_asked_for(home):
    assert await postpone(home, "Hall light on", HALL_ON, "tomorrow") == "At what time?"
    said = await home.say("Seven", HALL_ON, order="Hall light on", time="tomorrow at 7")
    assert said == "I will turn on Hall Light tomorrow at 7:00 AM."
    ceiling = order("Ceiling Light", "on")
    assert "Which one" in await postpone(home, "Ceiling light on", ceiling, "at 9")
    said = await home.say("Bedroom", ceiling, order="Ceiling light on Bedroom", time="at 9")
    assert (said, home.changed) == ("I will turn on Bedroom Ceiling Light today at 9:00 PM.", {})


async def test_a_number_that_the_model_is_unsure_of_is_asked_about(home):
    time = call("answer", is_="7").unsure(**{"is": {"7": 0.4, "6": 0.4}})
    assert (await postpone(home, "Hall light on", HALL_ON, time)).startswith("Shall I")
    assert await home.observe("schedules") == []
    assert (await home.say("Yes", yes=1)).startswith("I will")


@pytest.mark.parametrize(
    ("plan", "entity_id", "after"),
    [
        (order("Kitchen Light", "10"), "light.kitchen", ("on", 128)),
        (order("Extractor", "on"), "fan.extractor", ("off", None)),
        (order("Extractor", "off"), "fan.extractor", ("on", None)),
    ],
)
async def test_for_a_while_and_then_back(home, plan, entity_id, after):
    said = await postpone(home, f"{plan.arguments['name']} 10", plan, "for 10 minutes")
    assert said.endswith("back today at 2:10 PM.")
    await restart(home, f"{DAY} 14:10")
    assert (home.state(entity_id), home.attribute(entity_id, "brightness")) == after


async def test_later_and_for_a_while(home):
    await postpone(home, "Sprinkler on", order("Sprinkler", "open"), "at 6 for 20 minutes")
    for clock, state in (("18:00", "open"), ("18:20", "closed")):
        await home.change(now=f"{DAY} {clock}")
        assert home.state("valve.sprinkler") == state


async def test_it_waits_for_a_state(home):
    assert await await_washer(home) == "I will turn on Hall Light when the washer finishes."
    await home.change(states={"sensor.washer": {"state": "unavailable"}})
    assert home.state("light.hall") == "off"
    await home.change(states=WASHED)
    assert (home.state("light.hall"), await home.observe("schedules")) == ("on", [])


async def test_someone_who_is_named_beside_an_order_may_be_what_it_waits_for(household):
    plan = order("Hall Light", "on", except_=["Dad"])
    details = {"order": "Hall light on", "state": "at home"}
    forced = call("only_if", name="Dad", is_="away")
    said = await household.say("Hall light on as Dad gets in", plan, HALL_ON, forced, **details)
    assert (said, household.changed) == ("Shall I turn on Hall Light as Dad gets in?", {})
    await household.say("Yes", yes=1)
    await household.change(states={"person.dad": {"state": "home"}})
    assert household.state("light.hall") == "on"


async def test_a_state_that_holds_already_must_come_about_again(home):
    details = {"order": "hall light on", "time": "once it happens", "state": "open"}
    sentence = "When the bedroom window opens, hall light on"
    await home.say(sentence, LATER, HALL_ON, call("only_if", name="window", is_="ajar"), **details)
    for window, light in (("on", "off"), ("off", "off"), ("on", "on")):
        await home.change(states={"binary_sensor.bedroom_window": {"state": window}})
        assert home.state("light.hall") == light


@pytest.mark.parametrize(("back", "state"), [("14:05", "on"), ("16:00", "off")])
async def test_a_state_that_came_about_during_a_restart(home, back, state):
    await await_washer(home)
    await restart(home, f"{DAY} {back}", WASHED)
    assert (home.state("light.hall"), bool(notifications(home))) == (state, state == "off")


async def test_a_state_that_never_comes_is_given_up(home):
    await await_washer(home)
    await home.change(now="2026-03-11 14:00")
    await home.change(states=WASHED)
    assert home.state("light.hall") == "off" and "missed" in notifications(home)[0]


@pytest.mark.parametrize("withdrawn", ["exposure", "control", "device"])
async def test_rights_count_as_they_are_when_it_runs(home, withdrawn):
    await postpone(home, "Hall light on", HALL_ON, "at 11 pm")
    [agent] = home.entry.subentries.values()
    if withdrawn == "exposure":
        async_expose_entity(home.hass, "conversation", "light.hall", False)
    elif withdrawn == "control":
        home.hass.config_entries.async_update_subentry(home.entry, agent, data={"llm_hass_api": []})
    else:
        await home.change(states={"light.hall": {"state": "unavailable"}})
    await home.hass.async_block_till_done()
    await home.change(now=f"{DAY} 23:00")
    assert home.state("light.hall") != "on" and "Hall Light" in notifications(home)[0]


async def test_cancelling_is_not_taken_for_the_order_itself(home):
    await postpone(home, "Hall light on", HALL_ON, "at 11 pm")
    home.conversation_id = None
    details = {"topic": {"cancel": 0.7, "device": 0.2}, "cancel": "one scheduled action"}
    await home.say("Drop what is planned for the hall light", HALL_ON, **details)
    assert (home.changed, await home.observe("schedules")) == ({}, [])


async def test_it_is_seen_and_deleted_in_home_assistant(home):
    await postpone(home, "Hall light on", HALL_ON, "at 11 pm")
    [item] = await home.observe("schedules")
    assert (item["summary"], item["due"]) == ("turn on Hall Light", f"{DAY} 23:00")
    await act(home.hass, "todo.remove_item", "todo.specllm_scheduled", item=item["summary"])
    await home.change(now=f"{DAY} 23:00")
    assert home.state("light.hall") == "off"
    assert "Scheduled" not in str(home.prefixes[-1]["messages"][0])


async def test_the_schedule_is_bounded_and_goes_with_the_entry(bare, monkeypatch, hass_storage):
    monkeypatch.setattr(kept, "MOST_JOBS", 1)
    voice = await bare.start(match_sentences=False)
    await postpone(voice, "Hall light on", HALL_ON, "in 1 hour")
    assert "no room" in await postpone(voice, "Hall light on", HALL_ON, "in 2 hours")
    key = f"specllm.{voice.entry.entry_id}.schedule"
    assert (hass_storage[key]["version"], len(hass_storage[key]["data"]["records"])) == (1, 1)
    await voice.hass.config_entries.async_remove(voice.entry.entry_id)
    assert key not in hass_storage
