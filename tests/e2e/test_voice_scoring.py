"""The scoring rules of `scripts/bench assist`."""

from pathlib import Path

import pytest

from benchmarks.assist_cases import Case, faults, find_homes, read_cases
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
    assert find_homes([DEMO.parent]) == [DEMO]
    known = {entity["id"] for entity in read_home()["entities"]}
    for case in read_cases(DEMO):
        assert {*case.test.get("setup", ()), *case.test.get("expect_changes", ())} <= known
