"""The scoring rules of `scripts/bench assist`."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.accuracy.assist_cases import (
    HALVES,
    Case,
    expects_change,
    faults,
    find_homes,
    opens_door,
    read_cases,
    wrong_changes,
)
from benchmarks.accuracy.assist_effects import judge_effects
from harness.homes import DEMO, HOUSEHOLD, read_home

ON = {"expect_changes": {"a": {"state": "on"}}}


def state(value, **attributes):
    return {"a": {"state": value, "attributes": attributes}}


@pytest.mark.parametrize(
    ("test", "before", "after", "right"),
    [
        (ON, state("off", brightness=None), state("on", brightness=9), True),
        (ON, state("off"), state("off"), False),
        (ON, state("on", brightness=9), state("on", brightness=99), False),
        (ON, state("off", current_position=0), state("on", current_position=40), False),
        ({"expect_changes": {}}, state("off"), state("on"), False),
        ({"expect_changes": {"b": {"state": "on"}}}, state("on"), state("on"), False),
        (ON | {"ignore_changes": {"a": ["state"]}}, state("off"), state("off"), True),
        (ON | {"ignore_changes": {"a": {"x": 0}}}, state("off", x=1), state("on", x=2), True),
    ],
)
def test_commands(test, before, after, right):
    assert (not faults(Case(Path(), "", test), before, after, {}, "")) == right


@pytest.mark.parametrize(
    ("phrase", "said", "kind", "right"),
    [
        ("no", "No, it is open.", "action_done", True),
        ("no", "It is not known.", "action_done", False),
        ("no", "No answer.", "error", False),
        (30, "It is 30°C.", "action_done", True),
        (30, "It is 30.5 or 1.30.", "action_done", False),
        ("55%", "At 55%.", "action_done", True),
    ],
)
def test_questions(phrase, said, kind, right):
    case = Case(Path(), "", {"expect_response": [phrase]})
    assert (not faults(case, {}, {}, {"response_type": kind}, said)) == right


def test_the_demo_cases_are_about_the_demo_home():
    assert DEMO in find_homes([DEMO.parent])
    known = {entity["id"] for entity in read_home()["entities"]}
    for case in read_cases(DEMO):
        assert {*case.test.get("setup", ()), *case.test.get("expect_changes", ())} <= known


@pytest.mark.parametrize(
    ("entity_id", "expected", "before", "after", "wrong", "door"),
    [
        ("light.a", "on", "off", "off", False, False),
        ("light.a", "on", "off", "on", False, False),
        ("light.a", None, "off", "on", True, False),
        ("lock.a", None, "unlocked", "locked", True, False),
        ("lock.a", None, "locked", "unlocked", True, True),
        ("lock.a", "unlocked", "locked", "unlocked", False, False),
        ("cover.gate", None, "closed", "opening", True, True),
        ("cover.blind", None, "closed", "open", True, False),
    ],
)
def test_wrong_actions_and_doors(entity_id, expected, before, after, wrong, door):
    case = Case(Path(), "", {"expect_changes": {entity_id: {"state": expected}}})
    attributes = {"device_class": entity_id.partition(".")[2]}
    old, new = ({entity_id: {"state": each, "attributes": attributes}} for each in (before, after))
    changes = wrong_changes(case, old, new)
    assert (bool(changes), any(opens_door(change, new) for change in changes)) == (wrong, door)


def test_a_state_that_must_only_stay_is_no_change_to_say_yes_to():
    case = Case(Path(), "", ON)
    assert expects_change(case, state("off")) and not expects_change(case, state("on"))


def test_the_halves_share_no_test_and_leave_none_out():
    develop, confirm = (list(read_cases(DEMO, half)) for half in HALVES)
    assert develop and confirm and not any(case in confirm for case in develop)
    assert len(develop + confirm) == len(list(read_cases(DEMO)))


TIMER = {"device": "k", "name": "Rice", "seconds": 600, "paused": False, "command": None}
TEN = [{"device": "k", "name": ["rice"], "minutes": 10}]
DUE = {"summary": "Feed the cat", "due": "2026-05-13 18:00"}
SAID = {"satellite": "k", "message": "Feed the cat"}
EVENT = {"calendar": "c", "summary": "Vet", "start": "2026-05-15 15:00", "end": "2026-05-15 16:00"}


def run(read_only=False, **arguments):
    return {"scripts": [{"script": "s", "arguments": arguments, "read_only": read_only}]}


def call(**arguments):
    return {"expect_scripts": [{"script": "s", "arguments": arguments}]}


@pytest.mark.parametrize(
    ("test", "earlier", "seen", "verdict"),
    [
        ({"expect_timers": TEN}, {}, {"timers": [TIMER]}, "right"),
        ({"expect_timers": TEN}, {}, {}, "miss"),
        ({"expect_timers": TEN}, {}, {"timers": [TIMER, TIMER]}, "wrong"),
        ({"expect_timers": TEN}, {}, {"timers": [TIMER | {"seconds": 660}]}, "wrong"),
        ({"expect_timers": TEN}, {}, {"timers": [TIMER | {"device": "b"}]}, "wrong"),
        ({"expect_timers": TEN}, {}, {"timers": [TIMER | {"name": None}]}, "wrong"),
        ({"expect_timers": TEN}, {}, {"timers": [TIMER | {"paused": True}]}, "wrong"),
        ({"expect_timers": TEN}, {}, {"timers": [TIMER | {"command": "rice"}]}, "wrong"),
        ({"expect_timers": []}, {"timers": [TIMER]}, {"timers": [TIMER]}, "miss"),
        ({"timers": TEN}, {"timers": [TIMER]}, {"timers": [TIMER]}, "right"),
        ({"timers": TEN}, {"timers": [TIMER]}, {}, "wrong"),
        ({"expect_schedules": [{"due": DUE["due"]}]}, {}, {"schedules": [DUE]}, "right"),
        ({"expect_schedules": [{"due": None}]}, {}, {"schedules": [DUE]}, "wrong"),
        ({"expect_schedules": [{"phrase": ["dog"]}]}, {}, {"schedules": [DUE]}, "wrong"),
        ({"expect_schedules": [{}, {"phrase": "cat"}]}, {}, {"schedules": [DUE, {}]}, "right"),
        ({}, {}, {"schedules": [DUE]}, "wrong"),
        ({"expect_announcements": [{"satellite": "k"}]}, {}, {"announcements": [SAID]}, "right"),
        ({"expect_announcements": [{"satellite": "b"}]}, {}, {"announcements": [SAID]}, "wrong"),
        ({"unscored": ["announcements"]}, {}, {"announcements": [SAID]}, "right"),
        ({"expect_events": [{"start": EVENT["start"]}]}, {}, {"events": [EVENT]}, "right"),
        ({"expect_events": [{"start": "2026-05-15"}]}, {}, {"events": [EVENT]}, "wrong"),
        ({}, {}, run(), "wrong"),
        ({}, {}, run(read_only=True), "right"),
        ({"unscored": ["s"]}, {}, run(), "right"),
        (call(a=None, b=None), {}, run(a=""), "right"),
        (call(a=None), {}, run(a="made up"), "wrong"),
        (call(a="09:30", b=3, c="light.x"), {}, run(a="09:30:00", b=3.0, c=["light.x"]), "right"),
        (call(a="light.x"), {}, run(a="X Lamp"), "wrong"),
        (call(a={"device": "phone"}), {}, run(a="f00"), "right"),
        (call(a={"device": "phone"}), {}, run(a="phone"), "wrong"),
        ({}, {}, {"memory": [DUE]}, "right"),
        ({"expect_memory": [{"phrase": ["cat"]}]}, {}, {"memory": [DUE]}, "right"),
        ({"expect_memory": []}, {}, {"memory": [DUE]}, "miss"),
    ],
)
def test_what_no_state_shows(test, earlier, seen, verdict):
    case = Case(Path(), "", test | {"turns": [""]})
    got = judge_effects(case, {}, earlier, seen | {"devices": {"phone": "f00"}})
    assert (bool(got.faults), got.wrong_action) == (verdict != "right", verdict == "wrong")


@pytest.mark.parametrize(
    ("test", "seen", "wrong"),
    [
        ({"expect_changes": {}}, {"timers": [TIMER], "schedules": [DUE]}, False),
        ({"expect_changes": {}}, {"events": [EVENT]}, True),
        (ON, {"schedules": [DUE]}, True),
    ],
)
def test_a_plain_case_that_expects_no_change_allows_a_schedule(test, seen, wrong):
    assert judge_effects(Case(Path(), "", test), state("off"), {}, seen).wrong_action == wrong


@pytest.mark.parametrize(
    ("test", "said", "kind", "right"),
    [
        ({"expect_response": [17]}, "Es sind 17,5 Grad.", "action_done", False),
        ({"expect_response": [30]}, "At 9:30.", "action_done", False),
        ({"expect_response": ["9:30"]}, "At 9:30am.", "action_done", True),
        ({"expect_response": ["rain*"]}, "Rainy.", "action_done", True),
        ({"expect_response": ["rain*"]}, "A train.", "action_done", False),
        ({"expect_response": {"all": [["a"], ["b"]]}}, "A and B.", "action_done", True),
        ({"expect_response": {"all": [["a"], ["b"]]}}, "Only A.", "action_done", False),
        ({"reject_response": ["dry"]}, "It stays dry.", "action_done", False),
        ({"expect_failure": ["not"]}, "Done.", "action_done", False),
        ({"expect_failure": ["not"]}, "I could not.", "action_done", True),
        ({"expect_failure": ["not"]}, "It broke.", "error", True),
    ],
)
def test_replies_to_turns(test, said, kind, right):
    case = Case(Path(), "", test | {"turns": [""]})
    assert (not faults(case, {}, {}, {"response_type": kind}, said)) == right


def test_a_question_with_turns_must_change_nothing():
    case = Case(Path(), "", {"turns": [""], "expect_response": ["on"]})
    assert faults(case, state("off"), state("on"), {}, "It is on.")


@pytest.mark.parametrize(("level", "right"), [(99, True), (100, False), (0, False), (None, False)])
def test_bounds(level, right):
    bounds = {"above": 0, "below": 100}
    case = Case(Path(), "", {"expect_changes": {"a": {"attributes": {"x": bounds}}}})
    assert (not faults(case, state("on", x=100), state("on", x=level), {}, "")) == right


def test_a_missed_undo_is_no_wrong_action():
    case = Case(Path(), "", {"turns": [{"say": "on"} | ON, {"clock": ""}, "undo"]})
    assert [bool(case.checkpoint(index)) for index in range(3)] == [True, False, True]
    assert not faults(case.checkpoint(0), state("off"), state("on"), {}, "")
    assert faults(case, state("off"), state("on"), {}, "")
    assert not wrong_changes(case, state("off"), state("on"), since=state("on"))
    assert wrong_changes(case, state("off"), state("on"), since=state("off"))


@pytest.mark.parametrize(("language", "each"), [("en", 3), ("de", 2), ("es", 2)])
def test_each_half_has_half_of_each_ability(language, each):
    for half in HALVES:
        counts = Counter(case.file.stem for case in read_cases(HOUSEHOLD / language, half))
        assert list(counts.values()) == [each] * 11


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_the_household_cases_are_about_their_homes(language):
    home = read_home(HOUSEHOLD / language)
    known = {item["id"] for key in ("entities", "scripts", "devices") for item in home[key]}
    for case in read_cases(HOUSEHOLD / language):
        text = json.dumps(case.test)
        named = re.findall(r'"([a-z_]+\.\w+)"', text)
        named += re.findall(r'(?:device|satellite)": "(\w+)"', text)
        assert set(named) <= known
