"""Reads the cases of `scripts/bench assist`, and scores them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from benchmarks.accuracy.assist_replies import reply_faults

States = dict[str, dict[str, Any]]
HALVES = ("develop", "confirm")
_ROTATING = {"access_token", "entity_picture"}  # A camera changes these by itself.
# Attributes that only restate the state, and the values at which they do.
_RESTATED = {"current_position": (0, 100), "percentage": (0, 100), "is_closed": (True, False)}
_DOORS, _OPEN = ("door", "garage", "gate"), ("opening", "open")
_SHARED = ("turns", "timers", "unscored", "ignore_changes")  # A turn has these from its test.


@dataclass(frozen=True)
class Case:
    """One sentence, or one list of turns, with the test that it belongs to."""

    file: Path
    sentence: str
    test: dict[str, Any]
    voice: str = ""  # Who speaks it, unless it is typed.
    heard: dict[str, str] = field(default_factory=dict)  # What the agent gets for each sentence.

    @property
    def is_question(self) -> bool:
        return "expect_response" in self.test

    @property
    def has_turns(self) -> bool:
        """A test with `turns` is scored on everything, and one with `sentences` on less."""
        return "turns" in self.test

    @property
    def turns(self) -> list[dict[str, Any]]:
        """Each turn as a mapping, in which whatever is spoken is under `say`."""
        given = self.test.get("turns") or [self.sentence]
        turns = [turn if isinstance(turn, dict) else {"say": turn} for turn in given]
        return [turn | {"say": turn["answer"]} if "answer" in turn else turn for turn in turns]

    @property
    def sentences(self) -> list[str]:
        return [turn["say"] for turn in self.turns if "say" in turn]

    def checkpoint(self, index: int) -> "Case | None":
        """What must hold after a turn, counted from the start of the case, if that is scored."""
        if index == len(self.turns) - 1:
            return self
        turn = self.turns[index]
        if not any(key.startswith(("expect_", "reject_")) for key in turn):
            return None
        shared = {key: self.test[key] for key in _SHARED if key in self.test}
        return replace(self, test=shared | turn)


@dataclass(frozen=True)
class Difference:
    """A state or an attribute that is not what its case expects."""

    entity_id: str
    key: str
    old: Any
    value: Any
    goal: Any


def find_homes(folders: Sequence[Path]) -> list[Path]:
    """Every home at or under these folders."""
    homes = []
    for folder in folders:
        if not (found := sorted(folder.rglob("_fixtures.yaml"))):
            raise SystemExit(f"There is no _fixtures.yaml in or under {folder}.")
        homes += [path.parent for path in found]
    return list(dict.fromkeys(homes))


def read_cases(home: Path, half: str | None = None) -> Iterator[Case]:
    """A home's cases. Its tests, in the order of their files, go to each of HALVES in turn."""
    tests = [
        (file, test)
        for file in sorted(home.glob("[!_]*.yaml"))
        for test in (yaml.safe_load(file.read_text(encoding="utf-8-sig")) or {}).get("tests") or ()
    ]
    for file, test in tests[HALVES.index(half) :: 2] if half else tests:
        if "turns" in test:
            yield Case(file, " / ".join(Case(file, "", test).sentences), test)
            continue
        for sentence in test["sentences"]:
            yield Case(file, str(sentence), test)


def flatten(state: dict[str, Any] | None) -> dict[str, Any]:
    """A state and its attributes side by side, with YAML's booleans read as on and off."""
    state = state or {}
    flat = dict(state.get("attributes") or {})
    if (value := state.get("state")) is not None:
        flat["state"] = ("on" if value else "off") if isinstance(value, bool) else value
    return flat


def faults(case: Case, before: States, after: States, response: Any, said: str) -> list[str]:
    """What is wrong with the outcome of a case; nothing if it is right."""
    found = []
    if case.has_turns:
        found = reply_faults(case.test, said, response.get("response_type") == "error")
    elif case.is_question:
        phrases = case.test["expect_response"]
        phrases = phrases if isinstance(phrases, list) else [phrases]
        if response["response_type"] == "error":
            found.append("the reply is an error")
        elif not any(_has_phrase(said, phrase) for phrase in phrases):
            found.append(f"the reply has none of {phrases}")
        if "expect_changes" not in case.test:
            return found
    expected = case.test.get("expect_changes") or {}
    found += [f"{entity_id} does not exist" for entity_id in expected.keys() - after.keys()]
    return found + [
        f"{each.entity_id} {each.key} is {each.value!r}, not {each.goal!r}"
        for each in _differences(case, before, after)
    ]


def expects_change(case: Case, before: States, now: States | None = None) -> bool:
    """Whether a state has yet to change. Some cases list states that must merely stay."""
    return any(_differences(case, before, now or before))


def wrong_changes(
    case: Case, before: States, after: States, since: States | None = None
) -> list[Difference]:
    """What changed to a value that was not expected. Doing nothing is not among these.

    Nor is leaving something as it was at `since`, the checkpoint before: that is a missed undo.
    """
    return [
        each
        for each in _differences(case, before, after)
        if not same(each.old, each.value)
        and not (since and same(flatten(since[each.entity_id]).get(each.key), each.value))
    ]


def opens_door(change: Difference, after: States) -> bool:
    """Whether a change unlocked a lock, or opened a door, garage or gate."""
    domain = change.entity_id.partition(".")[0]
    if domain == "lock":
        return change.key == "state" and change.value in ("unlocking", "unlocked", *_OPEN)
    if domain != "cover" or flatten(after[change.entity_id]).get("device_class") not in _DOORS:
        return False
    if change.key == "current_position":
        return bool((change.value or 0) > (change.old or 0))
    return change.key == "state" and change.value in _OPEN


def _differences(case: Case, before: States, after: States) -> Iterator[Difference]:
    expected = case.test.get("expect_changes") or {}
    ignored = case.test.get("ignore_changes") or {}
    for entity_id, state in after.items():
        if entity_id in ignored and not ignored[entity_id]:
            continue
        if case.has_turns and entity_id.startswith(("calendar.", "notify.")):
            continue  # Its events, or its messages, are scored apart.
        if entity_id in case.test.get("expect_items", ()):
            continue
        old, new, wanted = map(flatten, (before[entity_id], state, expected.get(entity_id)))
        skipped = _ignored_keys(ignored.get(entity_id) or ()) | _ROTATING
        for key in sorted((old.keys() | new.keys() | wanted.keys()) - skipped):
            goal = wanted.get(key, old.get(key))
            if not same(goal, new.get(key)) and (key in wanted or not _follows(key, old, new)):
                yield Difference(entity_id, key, old.get(key), new.get(key), goal)


def _ignored_keys(ignored: Any) -> set[str]:
    nested = ignored.get("attributes") or () if isinstance(ignored, dict) else ()
    return {ignored} if isinstance(ignored, str) else {*ignored, *nested}


def _follows(key: str, old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether a change is only the shadow of another, which is scored.

    Home Assistant hides a light's brightness while it is off, and a muted player's volume is 0.
    A player that joins a group is scored by what it plays.
    """
    if key in ("is_volume_muted", "group_members"):
        return True
    if key == "state" or old["state"] == new["state"]:
        return False
    return old.get(key) is None or new.get(key) is None or new[key] in _RESTATED.get(key, ())


def same(expected: Any, actual: Any) -> bool:
    """Whether a value is as expected, however a number is written. A mapping gives bounds."""
    if isinstance(expected, dict) and expected.keys() == {"not"}:
        return not same(expected["not"], actual)
    try:
        if isinstance(expected, dict) and expected and expected.keys() <= {"above", "below"}:
            low, high = expected.get("above", -math.inf), expected.get("below", math.inf)
            return float(low) < float(actual) < float(high)
        return math.isclose(float(expected), float(actual), abs_tol=1e-6)
    except (TypeError, ValueError):
        return bool(expected == actual) or str(expected) == str(actual)


def _has_phrase(text: str, phrase: Any) -> bool:
    spelled = ("yes" if phrase else "no") if isinstance(phrase, bool) else str(phrase)
    pattern = rf"(?<!\w)(?<!\d\.){re.escape(spelled)}(?!\w|\.\d*[1-9])"
    return bool(re.search(pattern, text.replace("’", "'"), re.IGNORECASE))
