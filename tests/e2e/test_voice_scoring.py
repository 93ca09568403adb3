"""The scoring rules of `scripts/bench assist`."""

from pathlib import Path

import pytest

from benchmarks.assist_cases import (
    HALVES,
    Case,
    expects_change,
    faults,
    find_homes,
    opens_door,
    read_cases,
    wrong_changes,
)
from harness.homes import DEMO, read_home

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
