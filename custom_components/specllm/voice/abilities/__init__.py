"""Abilities: each makes a Plan of one kind of reading. None of them changes anything."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from ..context import TurnContext
from ..thresholds import SURE_ENOUGH, WORTH_ASKING
from ..types import Plan, Reading, Refusal, Route, UnplannedError
from . import (
    announcements,
    calendars,
    clock,
    devices,
    forecasts,
    history,
    lists,
    memory,
    music,
    reminders,
    states,
    sums,
    timers,
    undo,
)

type Ability = Callable[[TurnContext, Reading], Awaitable[Plan]]

_ABILITIES: dict[str, Ability] = {
    kind: ability
    for kinds, ability in {
        "device later later.repeat": devices.order,
        "stop": devices.hush,
        "device.list": lists.change,
        "state.list": lists.read,
        "timer": timers.attend,
        "remind wake": reminders.add,
        "pending": reminders.read,
        "cancel": reminders.cancel,
        "event": calendars.add,
        "agenda": calendars.read,
        "play": music.play,
        "announce": announcements.announce,
        "state state.which state.count": states.read,
        "state.compare": states.compare,
        "state.summary": states.summarise,
        "state.people": states.locate,
        "state.playing": states.name_music,
        "history history.last history.count history.duration history.energy": history.read,
        "forecast": forecasts.read,
        "chat.time": clock.tell_time,
        "chat.date": clock.tell_date,
        "chat.until": clock.count_down,
        "chat.maths chat.convert": sums.calculate,
        "chat.spell": sums.spell,
        "chat.coin": sums.toss,
        "chat.die": sums.roll,
        "remember": memory.remember,
        "notes": memory.recall,
        "forget": memory.forget,
        "teach": memory.teach,
        "teach.name": memory.name,
        "undo": undo.undo,
    }.items()
    for kind in kinds.split()
}
_IDLE = {
    "online": Refusal("online", "it needs the internet"),
    **dict.fromkeys(("ignore", "no", "yes"), Refusal("nothing", "nothing is asked for")),
    **dict.fromkeys(
        ("also", "instead", "answer", "other"), Refusal("unclear", "nothing came before it")
    ),
}


async def async_plan(context: TurnContext, reading: Reading) -> Plan:
    """An empty Plan leaves the sentence to the language model."""
    if (ability := _ABILITIES.get(reading.kind)) is None:
        unknown = _IDLE.get(reading.kind, Refusal("unable", f"{reading.kind} is beyond the agent"))
        refusals = () if reading.topic in ("chat", "unknown") else (unknown,)
        return Plan(refusals=refusals, confidence=reading.confidence)
    try:
        plan = await ability(context, reading)
    except UnplannedError as err:
        plan = err.plan
        is_unknown = reading.topic == "state" and any(
            e.phrase == "no_entity" for e in plan.refusals
        )
        if is_unknown and memory.facts_for(context, reading.clause.words("target")):
            plan = await memory.recall(context, reading)
    matched = plan.matched and reading.route is Route.MATCH
    # Where it knows the odds of its links, an ability has put them in its plan.
    is_linked = reading.kind in ("device", "later", "teach", "device.list")
    confidence = reading.words_confidence * plan.confidence if is_linked else reading.confidence
    if reading.confidence < WORTH_ASKING:  # A group can hide how unsure its links are.
        confidence = min(confidence, SURE_ENOUGH)
    return replace(plan, confidence=confidence, matched=matched)
