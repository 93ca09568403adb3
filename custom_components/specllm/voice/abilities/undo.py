"""Taking the last change back, and doing it to another device instead."""

from copy import copy
from dataclasses import replace

from ..context import TurnContext
from ..home.controls import RELATIVE
from ..link.text import is_said, joined
from ..types import Job, Plan, Reading, Refusal, UndoRecord, refusing
from .memory import naming

_SHORTEST_NAME = 4


async def undo(context: TurnContext, reading: Reading) -> Plan:
    if not context.dialogue.undoable:
        raise refusing("nothing_to_undo", "this conversation has changed nothing")
    record = context.dialogue.undoable[-1]
    lost = (
        Refusal("cannot_undo" if n else "unable", "it cannot be taken back", n) for n in record.lost
    )
    return Plan(record.steps, refusals=tuple(lost), indirect=True, undoes=record)


def as_if_undone(context: TurnContext) -> TurnContext:
    """With the stores as they were before the last turn, to plan its correction."""
    jobs, notes = copy(context.jobs), copy(context.notes)
    jobs.records, notes.records = dict(jobs.records), dict(notes.records)
    for step in (_last_change(context) or UndoRecord(())).steps:
        if isinstance(step.record, Job):
            jobs.records[step.record.uid] = step.record
        elif step.record:
            notes.records[step.record.uid] = step.record
        if step.record and step.action in ("cancel", "forget"):
            del (jobs if step.action == "cancel" else notes).records[step.record.uid]
    return replace(context, jobs=jobs, notes=notes)


def _last_change(context: TurnContext) -> UndoRecord | None:
    last, records = context.dialogue.last, context.dialogue.undoable
    has_changed = last is not None and any(not result.problem for result in last.results)
    return records[-1] if has_changed and records else None


def corrected(context: TurnContext, plan: Plan) -> Plan:
    """A plan that takes the place of the last turn's, which is taken back first."""
    last = context.dialogue.last
    assert last
    if not (plan.steps or plan.question):
        return plan
    if record := _last_change(context):
        again = {
            step.entity for step in plan.steps if step.action not in RELATIVE and not plan.when
        }
        steps = tuple(step for step in record.steps if not step.entity or step.entity not in again)
        plan = replace(plan, undoing=steps, undoes=record, indirect=True)
    words, meant = last.reading.clause.words("target"), plan.entities
    if len(meant) != 1 or meant[0] in last.entities or not _is_free(context, words):
        return plan
    return replace(plan, offer=naming(context, words, meant[0]))


def _is_free(context: TurnContext, words: str) -> bool:
    """Whether they could become a name: a slip of the tongue that named something else cannot."""
    last = context.dialogue.last
    assert last
    names = [name for entity in last.entities for name in entity.names]
    names += (name for place in context.home.places.values() for name in place.names)
    is_pronoun = last.reading.clause.means("target", "device") in ("it", "everything")
    is_taken = any(is_said(name, words) or is_said(words, name) for name in names)
    return len(joined(words)) >= _SHORTEST_NAME and not (is_pronoun or is_taken)
