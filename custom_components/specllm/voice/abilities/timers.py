"""Timers on the caller's satellite. They are Home Assistant's own."""

from homeassistant.components.intent import async_device_supports_timers

from ...client.api import Json
from ..act.timers import UNITS, async_call_timers, slots_of
from ..context import TurnContext
from ..link.text import is_said
from ..say.moments import spoken_length
from ..types import Clause, Plan, Question, Reading, Step, UnplannedError, refusing

_ACTIONS = {
    "remove": "cancel_timer",
    "pause": "pause_timer",
    "resume": "resume_timer",
    "up": "extend_timer",
    "down": "shorten_timer",
}


async def attend(context: TurnContext, reading: Reading) -> Plan:
    if not async_device_supports_timers(context.hass, context.caller.device_id or ""):
        raise refusing("no_timers", "the caller has no timers")
    running = await async_call_timers(context, "HassTimerStatus", {})
    steps, told, doubts = list[Step](), list[str](), list[str]()
    for at, clause in enumerate(reading.clauses):
        seconds, name = clause.fields.get("length", {}).get("seconds", 0), clause.words("which")
        if clause.goal in ("start", "up", "down") and not seconds:
            raise UnplannedError(Question("how_long", "length", clause=at))
        if clause.goal == "start":
            named = {"name": name} if name and not clause.fields.get("which") else {}
            steps.append(Step("start_timer", data=slots_of(seconds) | named))
            continue
        if clause.goal not in _ACTIONS and not running["timers"]:
            return Plan(told=context.phrasebook.statement("none"))
        if not (meant := _meant(context, clause, running["timers"])):
            raise refusing("no_timer", "no timer fits")
        if clause.goal not in _ACTIONS:
            told += (_status(context, timer) for timer in meant)
            continue
        if meant[1:] and not (clause.first("quantity") or clause.chosen):
            options = {timer["id"]: _label(context, timer) for timer in meant}
            raise UnplannedError(Question("which", options=options, clause=at))
        if name and not clause.fields.get("which") and not meant[0]["name"]:
            doubts.append("no timer has that name")
        added = slots_of(seconds) if clause.goal in ("up", "down") else {}
        steps += (Step(_ACTIONS[clause.goal], data=_naming(timer) | added) for timer in meant)
    return Plan(tuple(steps), told=" ".join(told), doubts=tuple(doubts))


def _meant(context: TurnContext, clause: Clause, timers: list[Json]) -> list[Json]:
    if clause.chosen:
        return [timer for timer in timers if timer["id"] in clause.chosen]
    name, size = clause.words("which"), clause.fields.get("which", {}).get("seconds")
    if not size and clause.goal not in ("up", "down"):
        size = clause.fields.get("length", {}).get("seconds")
    named = [
        t
        for t in timers
        if t["name"] and (is_said(t["name"], clause.text) or is_said(name, t["name"]))
    ]
    if named or size:
        meant = named or [timer for timer in timers if _seconds(timer, "start_{}") == size]
    else:  # The name may be the household's word for a timer that has none.
        meant = [timer for timer in timers if not (name and timer["name"])]
    if clause.goal in ("pause", "resume"):
        meant = [each for each in meant if each["is_active"] == (clause.goal == "pause")] or meant
    return [each for each in meant if each["device_id"] == context.caller.device_id] or meant


def _status(context: TurnContext, timer: Json) -> str:
    book = context.phrasebook
    left = spoken_length(book, _seconds(timer, "{}_left"))
    key = "timer_left" if timer["is_active"] else "timer_paused"
    return book.statement(key, name=_label(context, timer), value=left)


def _label(context: TurnContext, timer: Json) -> str:
    return timer["name"] or spoken_length(context.phrasebook, _seconds(timer, "start_{}"))


def _seconds(timer: Json, key: str) -> int:
    return sum(size * (timer[key.format(unit)] or 0) for unit, size in UNITS.items())


def _naming(timer: Json) -> Json:
    """Older releases find a timer by its length in the units in which it was set."""
    slots = {key: timer[key] for key in ("name", *(f"start_{unit}" for unit in UNITS))}
    return {key: value for key, value in slots.items() if value}
