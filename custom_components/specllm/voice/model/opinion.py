"""Decides when the language model is asked, and what comes of two opinions.

Two that agree may act. Two that differ ask.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..abilities import async_plan
from ..context import TurnContext
from ..home.controls import RELATIVE
from ..home.entities import Entity
from ..home.scripts import changes_nothing, description_of, plays_media
from ..link.reader import LONGEST_SENTENCE, Reader
from ..link.scripts import async_likely_scripts, resembles
from ..link.targets import which
from ..link.text import is_most_of, is_said, letters
from ..thresholds import MAYBE_AN_ORDER, SURE, SURE_ENOUGH, WORTH_ASKING
from ..types import Plan, Reading, Refusal, Route, Step
from .planner import async_second_reading
from .queries import async_query, calls_for
from .session import Consultation
from .tools import async_tool_plan

type Opinion = tuple[Reading, Plan]

MOST_SCRIPTS = 2
_ORDERS = ("device", "later")
_QUESTIONS = ("state", "history", "forecast", "agenda", "notes", "pending")
_SETTLED = ("yes", "no", "undo", "stop", "teach", "cancel", "forget", "timer")


async def async_reconsider(
    context: TurnContext,
    first: Opinion,
    reader: Reader,
    model: Consultation,
) -> Opinion:
    """The reader's opinion stands wherever no model can be asked. Raises SpecLLMError."""
    (reading, plan), sees_all = first, model.model.sees_all
    if reading.topic in _SETTLED or plan.agreed:
        return first
    is_stuck = not (plan.steps or plan.told or plan.question) and reading.kind != "ignore"
    is_lost = bool(plan.steps) and plan.confidence < WORTH_ASKING
    scripts = await _scripts(context, first, reader, is_stuck or is_lost)
    is_doubted = _is_doubted(first) or (sees_all and reading.topic in (*_ORDERS, "ignore", "chat"))
    if not (scripts or is_stuck or is_doubted):
        return first
    if (session := await model.async_open_to_decide()) is None:
        return reading, _unaided(context, first, scripts)
    notes = (*session.instructions.changing, context.dialogue.notes)
    queries = (
        await context.hass.async_add_executor_job(calls_for, context, *first) if is_stuck else []
    )
    is_reckoning = reading.kind.startswith("chat.") and queries
    if not is_reckoning and (scripts or (is_stuck and session.toolbox.tools)):
        offered, told = (session.toolbox, scripts), (session.instructions.steady, notes)
        if called := await async_tool_plan(session.engine, context, reading, reader, offered, told):
            return replace(reading, route=Route.MODEL), _timed_as(called, plan)
        if any(_has_fields(context, step, required=True) for step in plan.steps):
            return reading, Plan(
                refusals=(Refusal("unclear", "the script's fields are not known"),)
            )
    if is_stuck and reading.topic == "notes" and (session.instructions.steady or any(notes)):
        return reading, Plan()  # The household's instructions may have the answer.
    if queries and not is_doubted and session.engine.requests == 0:
        query = await async_query(session.engine, context, reading, queries)
        answer = await async_plan(context, query) if query else plan
        return (query, answer) if query and not answer.refusals else first
    if not is_doubted or not context.home.entities:
        return first
    told = (session.instructions.steady, notes) if sees_all else ((), notes[-1:])
    if (second := await async_second_reading(session.engine, context, first, told)) is None:
        return first
    return _reconciled(context, first, (second, await async_plan(context, second)), sees_all)


async def async_take_up(
    context: TurnContext,
    reader: Reader,
    model: Consultation,
) -> Opinion:
    """For a yes to an automation's question, which holds the order. Raises SpecLLMError."""
    question = context.dialogue.anothers_question
    reading = await reader.async_read(question[-LONGEST_SENTENCE:], context.caller.language)
    plan = await async_plan(context, reading) if reading.kind in _ORDERS else Plan()
    is_agreed = bool(plan.steps) and plan.confidence >= SURE
    if not is_agreed and (session := await model.async_open_to_decide()):
        told = (), (context.dialogue.notes, f"You asked: {question}")
        first = replace(reading, sentence="Yes"), plan
        if second := await async_second_reading(session.engine, context, first, told):
            other = await async_plan(context, second)
            is_agreed = bool(plan.steps) and _deeds(plan) == _deeds(other)
            reading, plan = second, other
    if not plan.steps:
        return reading, Plan(refusals=(Refusal("nothing", "the question holds no order"),))
    if not all(any(is_said(name, question) for name in e.names) for e in plan.entities):
        return reading, replace(plan, doubts=("the question does not name it",))
    return reading, replace(plan, agreed=is_agreed, indirect=True)


def _is_doubted(first: Opinion) -> bool:
    reading, plan = first
    as_order = sum(
        odds for kind, odds in reading.kinds.items() if kind in (*_ORDERS, "later.repeat")
    )
    if reading.kind in _ORDERS or reading.kind == "unknown":
        return plan.confidence < SURE and not (plan.question or reading.clause.chosen)
    return reading.confidence < SURE and as_order >= MAYBE_AN_ORDER


async def _scripts(
    context: TurnContext, first: Opinion, reader: Reader, is_stuck: bool
) -> list[Entity]:
    """Those that may be meant, and whose choice or fields need the model."""
    (reading, plan), hass, known = first, context.hass, context.home.of("script")
    if planned := [
        step.entity for step in plan.steps if step.entity and _has_fields(context, step)
    ]:
        is_all = len(plan.steps) == 1 or is_stuck
        return planned[:MOST_SCRIPTS] if is_all and reading.route is not Route.MATCH else []
    if is_stuck and reading.topic == "play":
        return [script for script in known if plays_media(hass, script.entity_id)][:MOST_SCRIPTS]
    if reading.kind == "ignore":
        whole = letters(reading.sentence)
        likely = [e for e in context.home.of("script", "scene") if whole in map(letters, e.names)]
    elif reading.topic == "play" or plan.told:
        likely = []
    else:
        likely = [
            script
            for script in known
            if _has_fields(context, Step("run", script))
            if resembles(script.names, reading.sentence)
            if plan.confidence < SURE or any(is_said(n, reading.sentence) for n in script.names)
        ]
    if is_stuck:
        meant = await async_likely_scripts(context, reader, reading.sentence)
        likely = list(dict.fromkeys([*likely, *meant]))
    # A question runs only a script that changes nothing, and an order only one that does.
    if reading.topic in (*_QUESTIONS, *_ORDERS):
        asks = reading.topic in _QUESTIONS
        likely = [each for each in likely if changes_nothing(hass, each.entity_id) == asks]
    # Talk may mention a script's name, as "a bedtime story" does.
    if reading.kind == "chat" and reading.confidence >= SURE:
        likely = [
            each
            for each in likely
            if changes_nothing(hass, each.entity_id)
            or _has_fields(context, Step("run", each))
            or any(is_most_of(name, reading.sentence) for name in each.names)
        ]
    return likely[:MOST_SCRIPTS]


def _has_fields(context: TurnContext, step: Step, required: bool = False) -> bool:
    if step.action != "run" or not step.entity or step.entity.domain != "script":
        return False
    fields = description_of(context.hass, step.entity.entity_id)["fields"].values()
    return any(each.get("required") or not required for each in fields)


def _unaided(context: TurnContext, first: Opinion, scripts: Sequence[Entity]) -> Plan:
    """A script that the sentence names is offered, or left to the model for its fields."""
    reading, plan = first
    named = [e for e in scripts if reading.topic == "play" or resembles(e.names, reading.sentence)]
    step = Step("run", named[0]) if named else None
    if step and (_has_fields(context, step, required=True) or reading.topic in _QUESTIONS):
        return Plan()
    if step is None or plan.steps:
        return plan
    return Plan((step,), doubts=("only its name is in the sentence",))


def _timed_as(called: Plan, first: Plan) -> Plan:
    """A script that the reader had found keeps the time and the condition that were read."""
    if not first.entities or called.entities != first.entities:
        return called
    doubts = tuple(each for each in called.doubts if each != "its time is not kept")
    is_for_field = len(doubts) == len(called.doubts)
    timing = Plan() if is_for_field else first
    return replace(called, doubts=doubts, when=timing.when, conditions=first.conditions)


def _reconciled(context: TurnContext, first: Opinion, second: Opinion, sees_all: bool) -> Opinion:
    (reading, plan), (other, other_plan) = first, second
    reading = replace(reading, route=Route.MODEL, notes=other.notes)
    is_lost = not plan.steps or plan.confidence < WORTH_ASKING
    # A model at a loss sets every device that it is shown, which is no opinion.
    is_listing = sum(clause.role == "do" for clause in other.clauses) > 1
    if plan.steps and _deeds(plan) == _deeds(other_plan):
        return reading, plan if is_lost and is_listing else replace(plan, confidence=1.0)
    differs = replace(plan, doubts=(*plan.doubts, "the model reads it otherwise"))
    if not other_plan.steps:
        if plan.steps and plan.confidence >= SURE_ENOUGH and not sees_all:
            return reading, differs
        if not plan.steps and reading.kind != "unknown":
            return reading, plan
        phrase = "nothing" if other.kind == "ignore" else "unclear"
        refused = Plan(refusals=(Refusal(phrase, "the model sees no such order"),))
        return (other, Plan()) if other.kind == "chat" else (reading, refused)
    alone = other, replace(other_plan, doubts=("only the model reads it so",))
    if sees_all or reading.kind == "unknown":
        return alone
    rivals = list(dict.fromkeys([*plan.entities, *other_plan.entities]))
    if len(plan.steps) == len(other_plan.steps) == 1 and rivals[1:]:
        at = reading.clauses.index(reading.clause)
        return reading, Plan(question=replace(which(context, rivals), clause=at))
    return alone if is_lost and not is_listing else (reading, differs)


def _deeds(plan: Plan) -> set[object]:
    """What a plan does, less how far "a bit" is."""
    return {(s.action, s.entity, None if s.action in RELATIVE else s.value) for s in plan.steps}
