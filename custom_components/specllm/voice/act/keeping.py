"""The steps that keep a Plan in the schedule or the memory, in place of running it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from homeassistant.util import dt as dt_util

from ..context import TurnContext
from ..link.text import joined
from ..link.times import later_by
from ..say.moments import spoken_moment
from ..say.report import Reporter
from ..store.formats import ACTION, ALARM, REMINDER
from ..store.records import StoreError
from ..types import Job, Note, Plan, Result, Step, When
from .calls import ActError
from .reversal import keeping, reversal

_RINGING = {"remind": REMINDER, "alarm": ALARM}
_ENDS = {"turn_on": "turn_off", "open": "close", "start": "dock", "resume": "pause"}


def steps_now(context: TurnContext, plan: Plan) -> tuple[Step, ...]:
    """What following a Plan does at once."""
    if not plan.steps or not (plan.when or plan.phrase):
        return (*plan.undoing, *plan.steps)
    book, first, caller = context.phrasebook, plan.steps[0], context.caller
    kind = _RINGING.get(first.action, ACTION)
    steps = plan.steps if kind == ACTION else plan.steps[1:]
    text = Reporter(context, timeless=True).order(steps)
    if not plan.when:
        text = book.text("means", phrase=plan.phrase, value=text)
        note = in_place(context, Note(text=text, words=plan.phrase, steps=steps))
        return (*plan.undoing, keeping(context, note))
    if kind == REMINDER:
        text = str(first.value)
    elif kind == ALARM:  # Its entity is the satellite of another room.
        details = book.listed([each for each in (first.entity and first.entity.name, text) if each])
        text = book.text("alarm") + (details and f" ({details})")
        if there := first.entity:
            caller = replace(caller, satellite_id=there.entity_id, device_id=there.device_id)
    job = Job(text=text, kind=kind, when=plan.when, caller=caller, steps=steps, lasts=plan.lasts)
    return (*plan.undoing, keeping(context, _in_place_of_twin(context, job)))


def in_place(context: TurnContext, note: Note) -> Note:
    """With the ID of the note that has the same words, which undoing then brings back."""
    words = joined(note.words or note.text)
    same = (n for n in context.notes.records.values() if joined(n.words or n.text) == words)
    return replace(note, uid=next(same, note).uid)


def _in_place_of_twin(context: TurnContext, job: Job) -> Job:
    """An alarm or a repeat that is asked for twice comes once."""

    def key(each: Job) -> tuple[object, ...]:
        when, what = replace(each.when, spoken=""), each.kind == ALARM or each.text
        return each.kind, each.caller.device_id, when, what, each.lasts, each.is_missed

    twins = (each for each in context.jobs.records.values() if key(each) == key(job))
    return replace(job, uid=next(twins, job).uid) if job.kind == ALARM or job.when.repeats else job


def ending(context: TurnContext, results: Sequence[Result], lasts: float) -> Step | None:
    """The step that schedules the end of what is done for a while."""
    if not (steps := tuple(step for each in results if not each.problem for step in _ending(each))):
        return None
    due, reporter = later_by(dt_util.now(), timedelta(seconds=lasts)), Reporter(context)
    when = When(due, spoken_moment(context.phrasebook, due))
    job = Job(
        text=reporter.order(steps), kind=ACTION, when=when, caller=context.caller, steps=steps
    )
    names = reporter.names([step.entity for step in steps if step.entity])
    return Step("revert", value=names, record=job, when=when.spoken)


async def async_narrow(
    context: TurnContext, kept: Result, done: Sequence[Result], lasts: float
) -> Result | None:
    """What failed is not to be taken back, so it leaves the ending that was `kept`."""
    if not any(result.problem for result in done):
        return kept
    assert kept.step.record
    step, uid = ending(context, done, lasts), kept.step.record.uid

    def change(records: dict[str, Job]) -> None:
        records.pop(uid, None)
        if step and isinstance(step.record, Job):
            records[step.record.uid] = step.record

    await context.jobs.async_change(change, regardless=True)
    return Result(step, undo=reversal(context, step)) if step else None


async def async_store(context: TurnContext, step: Step) -> None:
    """Raises ActError."""
    record = step.record
    assert record
    try:
        if step.action in ("cancel", "forget"):
            store = context.jobs if isinstance(record, Job) else context.notes
            if record.uid not in store.records:
                raise ActError("it is no longer there")
            await store.async_remove([record.uid])
        elif isinstance(record, Job):
            await context.jobs.async_put(record)
        else:
            await context.notes.async_put(in_place(context, record))
    except StoreError as err:
        raise ActError(str(err), err.problem) from err


def _ending(result: Result) -> tuple[Step, ...]:
    """A fan that was on already, and is to be on for ten minutes, goes off after them."""
    if result.was_so and result.step.action in _ENDS:
        return (replace(result.step, action=_ENDS[result.step.action], data={}),)
    return result.undo or ()
