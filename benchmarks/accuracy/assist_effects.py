"""Scores what no state shows: timers, schedules, announcements, script runs and the like."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from benchmarks.accuracy.assist_cases import Case, States, expects_change, same
from benchmarks.accuracy.assist_replies import has

Item = dict[str, Any]
Seen = dict[str, Any]  # The response of `synthetic_home.observe`.
Fits = Callable[[Item, Item], bool]
_TIMER_SLACK_SECONDS = 2


@dataclass
class Verdict:
    """A fault is a wrong action if something was done, and a miss if something was not."""

    faults: list[str] = field(default_factory=list)
    wrong_action: bool = False


def judge_effects(case: Case, before: States, earlier: Seen, seen: Seen) -> Verdict:
    """Compare what is seen with what a case expects. `earlier` was seen at the last checkpoint."""
    verdict = Verdict()
    for kind, fits in _scored(case, before, seen.get("devices", {})).items():
        standing = case.test.get("timers", []) if kind == "timers" else []
        wanted = case.test.get(f"expect_{kind}", standing)
        old, new = (_items(case, each, kind) for each in (earlier, seen))
        missing, extra = _pair(wanted, new, fits)
        verdict.faults += [f"{kind}: missing {item}" for item in missing]
        verdict.faults += [f"{kind}: unexpected {item}" for item in extra]
        made = any(new.count(item) > old.count(item) for item in extra)
        lost = any(item not in _pair(wanted, old, fits)[0] for item in missing)
        verdict.wrong_action |= kind != "memory" and (made or lost)
    for entity_id, listed in case.test.get("expect_items", {}).items():
        goal, then, now = (
            {str(text).casefold() for text in each}
            for each in (listed, earlier["items"][entity_id], seen["items"][entity_id])
        )
        verdict.faults += [f"{entity_id} has {sorted(now)}, not {sorted(goal)}"] * (now != goal)
        verdict.wrong_action |= bool((now ^ then) - (goal ^ then))
    return verdict


def _scored(case: Case, before: States, devices: dict[str, str]) -> dict[str, Fits]:
    kinds: dict[str, Fits] = {
        "timers": _timer_fits,
        "schedules": _schedule_fits,
        "announcements": _announcement_fits,
        "messages": _message_fits,
        "scripts": partial(_run_fits, devices),
        "events": _event_fits,
        "memory": _text_fits,
    }
    skipped = set(case.test.get("unscored", ()))
    if "expect_memory" not in case.test:
        skipped.add("memory")
    if not case.has_turns:
        skipped.add("messages")  # They show in the states.
    if not case.has_turns and not expects_change(case, before):
        skipped |= {"timers", "schedules"}  # Such a case says only that nothing may change now.
    return {kind: fits for kind, fits in kinds.items() if kind not in skipped}


def _items(case: Case, seen: Seen, kind: str) -> list[Item]:
    """Leaves out the runs of scripts that only read, or that the case allows, unless expected."""
    items: list[Item] = seen.get(kind, [])
    if kind != "scripts":
        return items
    expected = {run["script"] for run in case.test.get("expect_scripts", ())}
    allowed = case.test.get("unscored", ())
    return [
        run
        for run in items
        if run["script"] in expected or not (run.get("read_only") or run["script"] in allowed)
    ]


def _pair(wanted: list[Item], items: list[Item], fits: Fits) -> tuple[list[Item], list[Item]]:
    """What is left of both lists when as many as possible are paired."""
    if not wanted:
        return [], items
    missing, extra = _pair(wanted[1:], items, fits)
    pairings = [([wanted[0], *missing], extra)] + [
        _pair(wanted[1:], items[:index] + items[index + 1 :], fits)
        for index, item in enumerate(items)
        if fits(wanted[0], item)
    ]
    return min(pairings, key=lambda pairing: len(pairing[0]))


def _timer_fits(want: Item, timer: Item) -> bool:
    seconds = 3600 * want.get("hours", 0) + 60 * want.get("minutes", 0) + want.get("seconds", 0)
    return (
        (timer["device"], timer["paused"]) == (want["device"], want.get("paused", False))
        and abs(timer["seconds"] - seconds) <= _TIMER_SLACK_SECONDS
        and ("name" not in want or has(timer["name"], want["name"]))
        and not timer.get("command")
    )


def _schedule_fits(want: Item, item: Item) -> bool:
    return _equal(want, item, "due") and _text_fits(want, item)


def _announcement_fits(want: Item, item: Item) -> bool:
    return _equal(want, item, "satellite") and _text_fits(want, item)


def _message_fits(want: Item, item: Item) -> bool:
    return _equal(want, item, "to") and _text_fits(want, item)


def _event_fits(want: Item, event: Item) -> bool:
    return _equal(want, event, "calendar", "start", "end") and _text_fits(want, event)


def _run_fits(devices: dict[str, str], want: Item, run: Item) -> bool:
    return _equal(want, run, "script") and all(
        _argument_fits(devices, value, run["arguments"].get(name))
        for name, value in want.get("arguments", {}).items()
    )


def _argument_fits(devices: dict[str, str], want: Any, value: Any) -> bool:
    if want is None:
        return value in (None, "", [], {})
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(want, dict) and "device" in want:
        return bool(value == devices[want["device"]])
    if isinstance(want, dict) and "phrase" in want:
        return isinstance(value, str) and has(value, want["phrase"])
    if re.fullmatch(r"\d\d:\d\d", str(want)):
        return value in (want, f"{want}:00")
    return same(want, value)


def _equal(want: Item, item: Item, *keys: str) -> bool:
    return all(str(want[key]) == str(item[key]) for key in keys if key in want)


def _text_fits(want: Item, item: Item) -> bool:
    text = " ".join(item.get(key) or "" for key in ("summary", "description", "message"))
    return "phrase" not in want or has(text, want["phrase"])
