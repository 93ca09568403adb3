"""Abilities: each makes a Plan of one kind of reading. None of them changes anything."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from ..context import TurnContext
from ..link.text import is_most_of
from ..thresholds import SURE_ENOUGH, WORTH_ASKING
from ..types import Note, Plan, Reading, Refusal, Route, UnplannedError
from . import (
    alarms,
    announcements,
    calendars,
    clock,
    devices,
    forecasts,
    history,
    lists,
    memory,
    music,
    pending,
    reminders,
    routines,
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
        "stop": alarms.stop,
        alarms.SILENCE: alarms.silence,
        "device.list": lists.change,
        "state.list": lists.read,
        "timer": timers.attend,
        "remind": reminders.add,
        "wake": alarms.add,
        "wake.snooze": alarms.snooze,
        "wake.move": alarms.move,
        "wake.skip": alarms.skip,
        "pending": pending.read,
        "pending.pause": pending.pause,
        "pending.resume": pending.resume,
        "cancel": pending.cancel,
        "event": calendars.add,
        "agenda": calendars.read,
        "play": music.play,
        "play.group play.move": music.share,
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
        "teach": routines.teach,
        "teach.add": routines.add,
        "teach.remove": routines.remove,
        "teach.name": memory.name,
        "undo": undo.undo,
    }.items()
    for kind in kinds.split()
}
_LINKED = ("device", "device.list", "later", "later.repeat", "teach", "teach.add", "teach.remove")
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
    if note := _routine_to_run(context, reading, plan):
        return replace(await routines.run(context, note), confidence=reading.words_confidence)
    matched = plan.matched and reading.route is Route.MATCH
    # Where it knows the odds of its links, an ability has put them in its plan.
    is_linked = reading.kind in _LINKED
    confidence = reading.words_confidence * plan.confidence if is_linked else reading.confidence
    if reading.confidence < WORTH_ASKING:  # A group can hide how unsure its links are.
        confidence = min(confidence, SURE_ENOUGH)
    return replace(plan, confidence=confidence, matched=matched)


def _routine_to_run(context: TurnContext, reading: Reading, plan: Plan) -> Note | None:
    """For "run my good night routine", whose target is no entity."""
    is_start = reading.clause.goal in ("on", "start") and len(reading.clauses) == 1
    is_found = plan.told or plan.question or (plan.steps and not plan.doubts)
    if reading.kind != "device" or not is_start or is_found:
        return None
    # "The night light" is not the routine "night".
    words, is_scene = (
        reading.clause.words("target"),
        reading.clause.means("target", "device") == "scene",
    )
    notes = routines.mentioned(context, words)
    return next((note for note in notes if is_scene or is_most_of(note.words, words)), None)
