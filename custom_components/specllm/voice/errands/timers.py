"""Timers on the caller's satellite. Code finds the one that is meant, among those that exist."""

from datetime import timedelta

from ...api import Json
from ..actions import TIMER_ACTIONS
from ..model import calls
from ..plan import Call, Plan, Topic
from ..recall.index import NAMED
from ..recall.text import found, has_word, joined
from ..step import Result, Step
from ..times import length_of
from ..toolbox import ToolError
from ..turn import Turn

_UNITS = ("hours", "minutes", "seconds")
_RIVAL = 0.1
_OTHERWISE = (Topic.STATE, Topic.HISTORY, Topic.CANCEL, Topic.LATER, Topic.PENDING)


async def attend(turn: Turn, plan: Plan) -> bool:
    """It gives way to another kind of request if there is no timer that it could be about."""
    said_so = has_word(turn.at.sentence, turn.book.timer)
    has_rival = not said_so and any(
        turn.outcome.topics.get(topic, 0) >= _RIVAL for topic in _OTHERWISE
    )
    has_rival = has_rival or not (plan.hint == calls.TIMER or said_so)
    if (timers := await running(turn)) is None:
        if not has_rival:
            turn.refuse("no_timers", "the caller has no timers")
        return not has_rival
    given, sure = await turn.model.details.timer(turn.at.sentence)
    action, name = str(given.get("is", "status")), str(given.get("name", ""))
    name = "" if joined(name) == joined(turn.book.timer) else name
    length = length_of(str(given.get("length", "")))
    if action == "start":
        name = "" if length_of(name) else name
        slots = _slots(length) | ({"name": name} if name else {})
    elif not timers and has_rival:
        return False
    elif action == "cancel_all":
        slots = {}
    else:
        adds = action in ("extend", "shorten")
        meant = _meant(turn, timers, action, name, length_of(name) or length * (not adds))
        if action == "status":
            await _tell(turn, meant or timers)
            return True
        if len(meant) != 1:
            _ask_which(turn, meant)
            return True
        sure &= not name or bool(length_of(name) or meant[0]["name"])
        slots = _naming(meant[0]) | (_slots(length) if adds else {})
    if action in ("start", "extend", "shorten") and not length:
        turn.ask("how_long")
    else:
        await turn.offer([timer_step(action, slots)], sure)
    return True


async def running(turn: Turn) -> list[Json] | None:
    """None if the caller can have no timers."""
    try:
        data = await turn.toolbox.call(TIMER_ACTIONS["status"].intent, {})
    except ToolError:
        return None
    return list(data["speech_slots"]["timers"])


def timer_step(action: str, slots: Json) -> Step:
    return Step(TIMER_ACTIONS[action], None, action, call=Call(calls.TIMER, slots))


def _meant(turn: Turn, timers: list[Json], action: str, name: str, size: timedelta) -> list[Json]:
    said = turn.at.sentence
    meant = [each for each in timers if each["name"] and found(each["name"], said) >= NAMED]
    if size and not meant:
        meant = [each for each in timers if _size(each) == size]
    elif name and not meant:  # The name may be the household's word for a timer that has none.
        meant = [e for e in timers if not e["name"] or found(name, e["name"]) >= NAMED]
    elif not meant:
        meant = timers
    if action in ("pause", "resume"):
        meant = [each for each in meant if each["is_active"] == (action == "pause")] or meant
    return [each for each in meant if each["device_id"] == turn.caller["device_id"]] or meant


async def _tell(turn: Turn, timers: list[Json]) -> None:
    """In Home Assistant's words where it has them for the language, and else in the model's."""
    result = Result(timer_step("status", {}), data={"speech_slots": {"timers": timers}})
    turn.outcome.told = turn.book.closed(text) if (text := turn.reporter.timer(result)) else ""
    if not text:
        turn.outcome.readings = [
            f"Timer {each['name'] or _size(each)}{'' if each['is_active'] else ', paused'}: "
            + ", ".join(f"{each[f'{unit}_left']} {unit}" for unit in _UNITS)
            + " left"
            for each in timers
        ] or ["There are no timers."]


def _ask_which(turn: Turn, timers: list[Json]) -> None:
    labels = [
        each["name"] or turn.book.text("minutes", count=f"{_size(each).total_seconds() / 60:.3g}")
        for each in timers
    ]
    if labels:
        turn.ask("which", names=turn.book.listed(labels, "or"))
    else:
        turn.refuse("no_timer", "no timer fits")


def _size(timer: Json) -> timedelta:
    return timedelta(**{unit: timer[f"start_{unit}"] for unit in _UNITS})


def _naming(timer: Json) -> Json:
    """Older releases find a timer by its length in the units in which it was set."""
    slots = {key: timer[key] for key in ("name", *(f"start_{unit}" for unit in _UNITS))}
    return {key: value for key, value in slots.items() if value}


def _slots(length: timedelta) -> Json:
    seconds = round(length.total_seconds())
    counts = (seconds // 3600, seconds // 60 % 60, seconds % 60)
    return {unit: count for unit, count in zip(_UNITS, counts, strict=True) if count}
