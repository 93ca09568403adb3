"""The language model is asked only where the reader is unsure. Two opinions that differ ask."""

import asyncio

import pytest
from aiohttp import web

from custom_components.specllm.voice.model import engine as asking
from harness.homes import sized_home
from tests.integration.helpers import act, until
from tests.integration.readings import clause, order, read
from tests.integration.scripted import call
from tests.integration.stand_in import CUT_OFF, HANG_UP, SMALL

UNSURE, WEAK = (order("on", "Desk Lamp", sure=each) for each in (0.5, 0.2))
SAME, ASKED = call("set", name="Desk Lamp", to="on"), "Shall I turn on Desk Lamp?"
LIT = {"light.desk_lamp": "on"}


async def test_what_comes_of_two_opinions(voice):
    talk = read("ignore", sure=0.5, rivals={"device": 0.4})
    for reading, opinion, reply in (
        (UNSURE, SAME, "Turned on Desk Lamp."),
        (WEAK, SAME, "Turned on Desk Lamp."),
        (UNSURE, call("ignore"), ASKED),
        (UNSURE, [SAME, call("ignore")], ASKED),
        (UNSURE, [SAME, call("later")], ASKED),
        (UNSURE, [SAME, CUT_OFF], ASKED),
        (UNSURE, call("set", name="Desk Lamp", to="level", value="30"), ASKED),
        (UNSURE, call("set", name="Hall Light", to="on"), "Which one: Desk Lamp or Hall Light?"),
        (UNSURE, call("set", name="sauna", to="on"), ASKED),
        (WEAK, call("ignore"), "Okay, I have changed nothing."),
        (WEAK, call("question"), "Sorry, I didn't understand that."),
        (WEAK, call("chat"), "Hello."),
        (WEAK, call("set", name="Desk Lamp", to="maximum"), "Shall I set Desk Lamp to 100%?"),
        (WEAK, [SAME, call("set", name="Hall Light", to="on")], "Sorry, I didn't understand that."),
        (UNSURE, [SAME, call("set", name="Hall Light", to="on")], ASKED),
        (talk, SAME, ASKED),
        (talk, call("ignore"), "Okay, I have changed nothing."),
    ):
        await voice.setup({})
        said = await voice.afresh("Desk lamp, or the hall light", reading, opinion=opinion)
        assert (said, voice.changed) == (reply, LIT if reply.startswith("Turned") else {}), opinion


async def test_the_model_sees_the_candidates_and_gets_the_readers_plan_as_its_prediction(voice):
    parts = clause("off", "lights", place="Kitchen"), clause("set", "Desk Lamp", value=30)
    opinion = [
        call("set", name="lights in Kitchen", to="off"),
        call("set", name="Desk Lamp", to="level", value="30"),
    ]
    await voice.say("So and so", read("device", *parts, sure=0.5), room="study", opinion=opinion)
    request, [pinned] = voice.requests[-1], {str(p["messages"]) for p in voice.pins if "tools" in p}
    assert request["prediction"]["content"] == (
        'set(name="lights in Kitchen", to="off")\nset(name="Desk Lamp", to="level", value="30")'
    )
    assert str(request["messages"][:-1]) == pinned and "Desk Lamp" not in pinned
    assert voice.told.startswith("(In Study)\n(Devices: lights in Kitchen, Desk Lamp [light, Study")
    assert (len(voice.changed), voice.trips, voice.account["route"]) == (3, 1, "model")


async def test_a_time_and_a_condition_stay_the_readers(voice):
    await voice.setup({}, "2026-03-10 14:00")
    later = order("color", "Floor Lamp", value={"color": "red"}, time={"clock": "23:00"}, sure=0.5)
    opinion = [call("set", name="Floor Lamp", to="color", value="Red"), call("later")]
    assert (await voice.say("Red at 11", later, opinion=opinion)).endswith("today at 11:00 PM.")
    closed = read("device", clause("close", "Bedroom Window", role="if"), *UNSURE.clauses, sure=0.5)
    assert "not the case" in await voice.say("If so, lamp on", closed, opinion=SAME)


async def test_a_thousand_entities_make_a_bounded_prompt_and_a_renaming_no_new_one(bare):
    voice = await bare.start(sized_home(1000), match_sentences=False)
    pinned = len(voice.pins)
    lamp = "Lake Studio Reading Lamp"
    await voice.say("Lamp on", order("on", lamp, sure=0.5), opinion=call("set", name=lamp, to="on"))
    assert voice.changed == {"light.lake_studio_reading_lamp": "on"} and len(voice.told) < 300
    voice.hass.states.async_set("light.new", "off", {"friendly_name": "Lava Lamp"})
    assert "Lava Lamp is off" in await voice.say(
        "On?", read("state", goal="on", target="Lava Lamp")
    )
    assert len(voice.pins) == pinned


async def test_with_the_setting_the_model_sees_every_sentence_and_the_instructions_count(bare):
    voice = await bare.start(always_ask_model=True, prompt="Never switch on the desk lamp.")
    sure = order("on", "Desk Lamp")
    await voice.say("Turn on the desk lamp", sure, opinion=call("ignore"))
    assert voice.changed == {} and "Never switch" in voice.requests[-1]["messages"][0]["content"]
    await voice.say("Turn on the desk lamp", sure, opinion=SAME)
    assert voice.changed == LIT


async def test_an_engine_with_no_log_probabilities_serves_as_well(voice):
    await voice.update_engine(logprobs=None)
    await voice.say("Open up", order("open", "Driveway Gate"))
    await voice.agree()
    await voice.say("Lamp", UNSURE, opinion=SAME)
    assert (voice.state("cover.gate"), voice.changed) == ("open", LIT)
    assert not any("logprobs" in request for request in voice.requests)


async def test_with_no_reader_the_model_alone_only_offers(voice):
    await voice.update_engine(reader={"state": "error"})
    await until(lambda: voice.ready)
    assert await voice.say("Get the desk lamp going", opinion=SAME) == ASKED
    assert await voice.afresh("Tell me a joke") == "Hello."


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(asking, "QUIET_SECONDS", 0.02)
    monkeypatch.setattr(asking, "HEALTH_SECONDS", 5)


async def test_a_model_that_fails_or_takes_too_long_leaves_the_readers_opinion(voice, monkeypatch):
    assert await voice.say("Lamp", UNSURE, opinion=[SAME, HANG_UP]) == ASKED
    monkeypatch.setattr(asking, "DECISION_SECONDS", 0.05)
    assert await voice.afresh("Lamp", UNSURE, opinion=[SAME, asyncio.Event()]) == ASKED
    await voice.agree()
    assert voice.changed == LIT


async def test_a_slow_engine_is_waited_for_while_it_is_alive(voice, impatient):
    rest = asyncio.Event()
    voice.engine.answers["/health"] = lambda: rest.set() or web.json_response({})
    await voice.say("Lamp", UNSURE, opinion=[rest, SAME])
    assert voice.changed == LIT


async def test_a_decision_is_reused_in_the_same_room_until_drafts_are_erased(voice):
    async def trips(room="study"):
        await voice.setup({})
        await voice.afresh("Lamp", UNSURE, opinion=SAME, room=room)
        assert voice.changed == LIT
        return voice.trips

    await voice.update_engine(lookup_epoch="one")
    assert [await trips(), await trips(), await trips("kitchen")] == [1, 0, 1]
    await voice.update_engine(lookup_epoch="two")
    assert [await trips(), await trips()] == [1, 0]
    voice.engine.settings["lookup_learning"] = False
    await voice.update_engine(lookup_epoch="three")
    assert [await trips(), await trips()] == [1, 1]


async def test_a_listening_satellite_gets_its_room_prefilled(household):
    hass, sent = household.hass, len(household.engine.sent("/api/prefixes", "POST"))
    hass.states.async_set("assist_satellite.kitchen", "listening")
    await until(lambda: len(household.engine.sent("/api/prefixes", "POST")) > sent)
    await household.say("Lamp", order("on", "Hall Light", sure=0.5), room="kitchen")
    *before, opening = household.engine.sent("/api/prefixes", "POST")[-1]["messages"]
    *planned, sentence = household.requests[0]["messages"]
    assert before == planned and sentence["content"].startswith(opening["content"])


async def test_check_my_home_takes_the_same_way_and_moves_no_sensor(hass, voice):
    voice.engine.readings = type("Unsure", (dict,), {"get": lambda *_: UNSURE})()
    voice._replies = {"opinion": SAME}
    before = {s.entity_id: s.state for s in hass.states.async_all(("sensor", "light"))}
    report = await act(hass, "specllm.check_home", response=True, count=2, model=SMALL)
    assert [each["at_once"][0]["entity_id"] for each in report["commands"]] == [*LIT, *LIT]
    assert {str(each["specllm"]) for each in voice.requests} == {
        str({"priority": "background", "route": "local", "counted": False})
    }
    assert {s.entity_id: s.state for s in hass.states.async_all(("sensor", "light"))} == before


async def test_the_sensors_count_whole_turns(hass, matching):
    await matching.say("Turn on the hall light")
    await matching.say("Out with the kitchen light", order("off", "Kitchen Light"))
    await matching.say("Lamp", UNSURE, opinion=SAME)
    await matching.say("Hm", order("on", "Floor Lamp", sure=0.2))
    shares = (
        hass.states.get(f"sensor.specllm_{key}") for key in ("sentences_matched", "no_model_needed")
    )
    assert [float(each.state) for each in shares] == [25, 50]
