"""The wrong actions that `scripts/bench assist` finds with no trace, and its real orders."""

import gzip
import json
from pathlib import Path

import pytest
import yaml

from benchmarks.accuracy.assist_cases import Case, find_homes, read_cases
from benchmarks.accuracy.assist_real import write_homes
from benchmarks.accuracy.assist_report import Result, summarise
from benchmarks.accuracy.assist_strays import judge_repeats, stray_calls, unsaid_times
from harness.homes import REAL, read_home

AREAS = {"light.a": "hall", "light.b": "hall", "light.c": "den", "light.d": "loft"}
AREAS |= {"fan.a": "hall", "lock.a": "hall", "lock.b": "hall"}
BEFORE = {entity_id: {"state": "off"} for entity_id in AREAS}
DUE = {"summary": "Feed the cat", "due": "2026-05-13 18:00"}
NEXT_DAY = DUE | {"due": "2026-05-14 18:00"}


@pytest.mark.parametrize(
    ("expected", "called", "state", "stray"),
    [
        ({}, "light.a", "off", True),
        ({"light.a": "off"}, "light.a", "off", False),
        ({"light.a": "on"}, "light.a", "off", True),
        ({"light.a": "off"}, "light.b", "off", False),
        ({"light.a": "on"}, "light.b", "off", True),
        ({"light.a": "off"}, "light.c", "off", True),
        ({"light.a": "off"}, "fan.a", "off", True),
        ({"light.a": "off", "light.d": "off"}, "light.c", "off", False),
        ({"lock.a": "unlocked"}, "lock.b", "unlocked", True),
    ],
)
def test_a_call_that_changes_nothing(expected, called, state, stray):
    changes = {entity_id: {"state": goal} for entity_id, goal in expected.items()}
    case = Case(Path(), "", {"expect_changes": changes})
    seen = {"idle_calls": [{"entity_id": called, "state": state}], "areas": AREAS}
    assert bool(stray_calls(case, BEFORE, {"idle_calls": []}, seen)) == stray
    assert not stray_calls(case, BEFORE, seen, seen)


@pytest.mark.parametrize(
    ("sentence", "language", "wrong"),
    [
        ("Feed the cat after we have gone out", "en", True),
        ("Feed the cat at six", "en", False),
        ("Füttere die Katze um sechs", "de", False),
        ("6時に猫にえさをあげて", "ja", False),
    ],
)
def test_a_stored_time_needs_a_number(sentence, language, wrong):
    case = Case(Path(), sentence, {"expect_changes": {}})
    assert bool(unsaid_times(case, BEFORE, {"timers": [], "schedules": [DUE]}, language)) == wrong


@pytest.mark.parametrize(
    ("repeats", "afterwards", "verdict"),
    [
        (False, [], "right"),
        (False, [NEXT_DAY], "wrong"),
        (False, [NEXT_DAY | {"summary": "Turn the fan off again"}], "right"),
        (True, [NEXT_DAY], "right"),
        (True, [], "miss"),
    ],
)
def test_repeats(repeats, afterwards, verdict):
    case = Case(Path(), "", {"expect_schedules": [{"repeats": repeats}]})
    got = judge_repeats(case, [DUE], afterwards)
    assert (bool(got.faults), got.wrong_action) == (verdict != "right", verdict == "wrong")


def test_a_case_that_asked_is_no_first_try():
    results = [
        Result("home/a.yaml", "", False),
        Result("home/a.yaml", "", False, asked=True, model_requests=3),
        Result("home/a.yaml", "", False, faults=["missed"], model_requests=1),
    ]
    counts = {"correct": 2, "first_try": 1, "matched": 1, "model_requests": 4}
    assert counts.items() <= summarise(results).items()


def test_real_orders_are_put_in_a_home_of_each_language(tmp_path):
    with pytest.raises(SystemExit, match=r"en-US\.jsonl\.gz"):
        write_homes(tmp_path, tmp_path / "none")
    for locale in yaml.safe_load((REAL / "home.yaml").read_bytes())["locales"]:
        rows = ({"id": str(n), "partition": "dev", "utt": f"{locale} {n}"} for n in range(7000))
        text = "\n".join(map(json.dumps, rows))
        (tmp_path / f"{locale}.jsonl.gz").write_bytes(gzip.compress(text.encode(), 1))
    write_homes(tmp_path, tmp_path / "homes")
    english, german = (tmp_path / f"homes/real-{code}" for code in ("en", "de"))
    assert len(find_homes([tmp_path / "homes"])) == 5
    home = read_home(german)
    assert (home["language"], home["areas"][0]["name"]) == ("de", "Wohnzimmer")
    cases = list(read_cases(english))
    assert len({case.sentence for case in cases}) == len(cases)
    known = {entity["id"] for entity in home["entities"]}
    for key in ("setup", "expect_changes", "ignore_changes"):
        assert {entity_id for case in cases for entity_id in case.test.get(key, ())} <= known
    spoken = {case.sentence for case in read_cases(german)}
    assert "de-DE 11" in spoken and "de-DE 4277" not in spoken
