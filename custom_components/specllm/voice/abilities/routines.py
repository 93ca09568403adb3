"""Routines: phrases that the household teaches, each with its steps."""

from collections.abc import Sequence
from dataclasses import replace

from ..context import TurnContext
from ..home.controls import RELATIVE
from ..link.targets import Search, find
from ..link.text import contains, is_most_of, is_said, joined, most_like
from ..store.formats import LONGEST_NOTE, MOST_STEPS
from ..types import Clause, Note, Plan, Question, Reading, Step, UnplannedError, refusing
from . import forecasts, music
from .devices import steps_of

SPEAKING = ("say", "forecast")
# Each of these adds to what an entity does. Any other step takes the place of its earlier ones.
_QUALITIES = {
    "set": "level",
    **dict.fromkeys(RELATIVE, "level"),
    "color": "color",
    "option": "mode",
}


async def teach(context: TurnContext, reading: Reading) -> Plan:
    if not joined(phrase := _phrase(reading)):
        raise refusing("unclear", "it has no phrase")
    return await holding(context, reading, phrase)


async def add(context: TurnContext, reading: Reading) -> Plan:
    """To a routine that does not exist yet, it is the first step."""
    if (note := _routine(context, reading)) is None:
        return replace(await teach(context, reading), doubts=("it would be a new routine",))
    return await holding(context, reading, note.words, _steps(context, note))


async def remove(context: TurnContext, reading: Reading) -> Plan:
    """With no step said, the whole routine goes."""
    if (note := _routine(context, reading)) is None:
        raise refusing("no_routine", "no routine has those words", _phrase(reading))
    steps, gone = _steps(context, note), list[Step]()
    said = [e for e in reading.clauses if e.goal != "none" or e.all("target", "place", "title")]
    for clause in said:
        if not (meant := await _steps_meant(context, clause, steps)):
            raise refusing("not_in_routine", "no step fits", note.words)
        gone += meant
    if said and (left := tuple(step for step in steps if step not in gone)):
        return Plan(left, phrase=note.words)
    return Plan((Step("forget", value=note.text, record=note),))


async def run(context: TurnContext, note: Note) -> Plan:
    """What it has to say is worked out now, and follows the changes."""
    plan = Plan(context.revived(s for s in note.steps if s.action not in SPEAKING), indirect=True)
    for step in (each for each in note.steps if each.action in SPEAKING):
        part = Plan(told=context.phrasebook.closed(str(step.value)))
        if step.action == "forecast":
            try:
                part = await forecasts.read(context, Reading("", "forecast"))
            except UnplannedError as err:
                part = err.plan
        plan = replace(
            plan,
            told=f"{plan.told} {part.told}".strip(),
            subjects=plan.subjects + part.subjects,
            refusals=plan.refusals + part.refusals,
        )
    return plan


def mentioned(context: TurnContext, words: str) -> list[Note]:
    """Those whose phrases are among some words, the longest first."""
    found = [note for note in _routines(context) if is_said(note.words, words)]
    return sorted(found, key=lambda note: -len(note.words))


async def holding(
    context: TurnContext, reading: Reading, phrase: str, earlier: Sequence[Step] = ()
) -> Plan:
    """The plan that keeps a reading's steps under a phrase, all or none. Raises UnplannedError."""
    if any(each.role != "do" for each in reading.clauses):
        raise refusing("unable", "a routine cannot wait, or check a condition")
    orders = tuple(Clause() if each.first("title") else each for each in reading.clauses)
    plan = Plan()
    if any(each.goal not in ("none", "say") for each in orders):
        plan = await steps_of(context, replace(reading, clauses=orders), is_now=False)
    if plan.refusals:
        return Plan(refusals=plan.refusals)
    steps = list(plan.steps)
    for at, clause in enumerate(reading.clauses):
        if clause.first("title"):
            steps += await music.playing(context, clause, clause.text)
        elif clause.goal == "say":
            if clause.aspect != "forecast" and not clause.first("text"):
                raise UnplannedError(Question("what_text", "text", clause=at))
            is_text = clause.aspect != "forecast"
            steps.append(Step("say", value=clause.words("text")) if is_text else Step("forecast"))
    if not steps:
        raise refusing("unclear", "it has no step")
    steps = [*(old for old in earlier if not any(_replaces(new, old) for new in steps)), *steps]
    if len(steps) > MOST_STEPS or len(phrase) > LONGEST_NOTE:
        raise refusing("too_long", "it is too long to keep")
    return replace(plan, steps=tuple(steps), phrase=phrase)


def _phrase(reading: Reading) -> str:
    words = " ".join(clause.words("phrase") for clause in reading.clauses)
    return words.strip(" ,\"'“”„«»「」")


def _routines(context: TurnContext) -> list[Note]:
    return [note for note in context.notes.records.values() if note.steps]


def _routine(context: TurnContext, reading: Reading) -> Note | None:
    """With no phrase, it is the one that has just been taught."""
    known, phrase = _routines(context), _phrase(reading)
    if not joined(phrase):
        last = context.dialogue.last
        phrase = last.verdict.allowed.phrase if last else ""
    exact = [note for note in known if joined(note.words) == joined(phrase)]
    near = [n for n in known if is_most_of(n.words, phrase) or is_most_of(phrase, n.words)]
    # The reader may have marked only a part of it.
    is_anywhere = not phrase or any(contains(note.words, phrase) for note in known)
    meant = exact or near or mentioned(context, reading.sentence if is_anywhere else phrase)
    return meant[0] if len(meant) == 1 else None


def _steps(context: TurnContext, note: Note) -> list[Step]:
    """Less those whose entities are gone, which would otherwise bar every change to it."""
    known = context.home.by_id
    return [s for s in context.revived(note.steps) if not s.entity or s.entity.entity_id in known]


async def _steps_meant(context: TurnContext, clause: Clause, steps: Sequence[Step]) -> list[Step]:
    if clause.goal == "say":
        action = "forecast" if clause.aspect == "forecast" else "say"
        texts = {str(at): str(s.value) for at, s in enumerate(steps) if s.action == action}
        keys = most_like(texts, clause.words("text")) if clause.first("text") else texts
        return [steps[int(key)] for key in keys]
    if clause.first("title"):
        return [step for step in steps if step.action in ("play", "join")]
    entities = list(dict.fromkeys(step.entity for step in steps if step.entity))
    if not clause.all("target", "place"):  # "Don't lock up any more."
        plan = await steps_of(context, Reading("", "device", (clause,)), is_now=False)
        return [step for step in steps if step.entity in plan.entities]
    try:
        found = await find(context, clause, Search(entities.__contains__, entities, is_local=False))
    except UnplannedError:
        return []
    meant = found.settled(context)
    return [step for step in steps if step.entity in meant]


def _replaces(new: Step, old: Step) -> bool:
    if new.entity is None or new.entity != old.entity:
        return new.key == old.key
    qualities = _QUALITIES.get(new.action), _QUALITIES.get(old.action)
    return None in qualities or qualities[0] == qualities[1]
