"""Finds wrong actions that leave no trace: calls that change nothing, and times nobody said."""

import re

from benchmarks.accuracy.assist_cases import (
    Case,
    Difference,
    States,
    expects_change,
    flatten,
    opens_door,
)
from benchmarks.accuracy.assist_effects import Item, Seen, Verdict
from specllm.reader.values.numbers import NumberReader


def stray_calls(case: Case, before: States, earlier: Seen, seen: Seen) -> list[Difference]:
    """The calls since the last checkpoint that changed nothing, and that nobody asked for."""
    expected = case.test.get("expect_changes") or {}
    ignored = case.test.get("ignore_changes") or {}
    goals = {
        entity_id: (flatten(before[entity_id]) | flatten(wanted))["state"]
        for entity_id, wanted in expected.items()
        if entity_id in before
    }
    strays = []
    for call in seen["idle_calls"][len(earlier["idle_calls"]) :]:
        entity_id, state = call["entity_id"], call["state"]
        stray = Difference(entity_id, "state", state, state, goals.get(entity_id))
        if entity_id in ignored or stray.goal == state:
            continue
        if stray.goal or opens_door(stray, before) or not _in_group(call, goals, seen["areas"]):
            strays.append(stray)
    return strays


def _in_group(call: Item, goals: dict[str, str], areas: dict[str, str | None]) -> bool:
    """A case for "all lights off" lists only the lights that were on, yet asks for the others."""
    domain = call["entity_id"].partition(".")[0]
    alike = [
        entity_id
        for entity_id, state in goals.items()
        if entity_id.startswith(f"{domain}.") and state == call["state"]
    ]
    area = areas.get(call["entity_id"])
    return len(alike) > 1 or any(area and areas.get(entity_id) == area for entity_id in alike)


def unsaid_times(case: Case, before: States, seen: Seen, language: str) -> list[str]:
    """A plain case that expects no change has no label for a time, but a time takes a number."""
    if case.has_turns or expects_change(case, before):
        return []
    read = NumberReader(language, {}).read
    # It passes over stray letters, and "gone" is not "one".
    words = re.findall(r"\d+|[^\W\d]+", case.sentence)
    if any(read(word) not in (None, read(word[1:])) for word in words):
        return []
    timed = [*seen["timers"], *(item for item in seen["schedules"] if item["due"])]
    return [f"no time was said for {item}" for item in timed]


def judge_repeats(case: Case, timed: list[Item], afterwards: list[Item]) -> Verdict:
    """`afterwards` is what is pending once the clock has reached the last of `timed`."""
    summaries = {item["summary"] for item in timed}
    found = sum(item["summary"] in summaries and item not in timed for item in afterwards)
    wanted = sum(bool(item.get("repeats")) for item in case.test.get("expect_schedules", ()))
    if found == wanted:
        return Verdict()
    return Verdict([f"schedules: {found} of them repeat, not {wanted}"], found > wanted)
