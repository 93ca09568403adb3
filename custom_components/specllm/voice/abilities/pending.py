"""Listing, skipping, pausing and cancelling what is scheduled."""

from collections.abc import Sequence
from dataclasses import replace

from homeassistant.util import dt as dt_util

from ..act.reversal import keeping
from ..context import TurnContext
from ..link.text import most_like
from ..link.times import SaidTime
from ..say.facts import Teller
from ..say.moments import label_of, spoken_day, spoken_moment
from ..store.formats import ACTION, ALARM, MOST_SKIPPED, REMINDER
from ..store.repeating import day_of, following, occurrences, skipping
from ..types import Clause, Job, Plan, Question, Reading, Step, UnplannedError, When, refusing

MOST_LISTED = 6
_KINDS = {"alarm": (ALARM,), "reminder": (REMINDER,), "order": (ACTION,)}


async def read(context: TurnContext, reading: Reading) -> Plan:
    book, clause = context.phrasebook, reading.clause
    labels = [_label(context, job) for job in jobs_meant(context, clause)]
    listed = book.shortened(labels, MOST_LISTED)
    told = book.statement("pending" if labels else "nothing_pending", value=listed)
    # "Is the alarm set?" is said of both kinds.
    is_either = clause.aspect == "alarm" and not labels and not clause.fields.get("which")
    panels = context.home.of("alarm_control_panel") if is_either else []
    return Plan(told=f"{Teller(context).by_state(panels)} {told}".strip(), subjects=tuple(panels))


async def cancel(context: TurnContext, reading: Reading) -> Plan:
    """To cancel one day of a repeat is to skip it."""
    clause = reading.clause
    steps = (
        skipped(context, job, clause) if is_one_day_of(job, clause) else _deleted(context, job)
        for job in settled(context, clause, jobs_meant(context, clause))
    )
    return _warily(context, clause, Plan(tuple(steps)))


async def pause(context: TurnContext, reading: Reading) -> Plan:
    clause = reading.clause
    jobs = settled(context, clause, [e for e in jobs_meant(context, clause) if not e.is_paused])
    steps = (
        skipped(context, job, clause)
        if is_one_day_of(job, clause)
        else keeping(context, replace(job, is_paused=True))
        for job in jobs
    )
    return _warily(context, clause, Plan(tuple(steps)))


async def resume(context: TurnContext, reading: Reading) -> Plan:
    clause, steps = reading.clause, []
    meant = jobs_meant(context, clause)
    if not (paused := [each for each in meant if each.is_paused]):
        return await read(context, reading)
    for job in settled(context, clause, paused):
        job = replace(job, is_paused=False, when=_from_now(context, job))
        steps.append(Step("proceed", value=_label(context, job), record=job))
    return Plan(tuple(steps))


def jobs_meant(context: TurnContext, clause: Clause) -> list[Job]:
    """The soonest first."""
    jobs = [job for job in context.jobs.records.values() if not job.is_missed]
    jobs.sort(key=lambda job: (job.is_paused, job.when.due))
    if clause.chosen:
        return [job for job in jobs if job.uid in clause.chosen]
    # "Tell me whenever …" is a reminder that people also call a rule.
    kinds = _KINDS.get(clause.aspect, (ALARM, REMINDER, ACTION))
    jobs = [job for job in jobs if job.kind in kinds or (ACTION in kinds and job.when.recurs)]
    if clause.fields.get("which"):
        return [job for job in jobs if occurrence(context, job, clause)]
    if words := clause.words("which"):
        meant = most_like({job.uid: _described(context, job) for job in jobs}, words)
        return [job for job in jobs if job.uid in meant]
    return jobs


def settled(context: TurnContext, clause: Clause, jobs: Sequence[Job]) -> Sequence[Job]:
    """Raises UnplannedError if there are none, or to ask which."""
    if not jobs:
        raise refusing("nothing_pending", "no job fits")
    if jobs[1:] and not (clause.first("quantity") or clause.chosen):
        options = {job.uid: _label(context, job) for job in jobs}
        raise UnplannedError(Question("which", options=options))
    return jobs


def occurrence(context: TurnContext, job: Job, clause: Clause) -> When | None:
    """The first of its times that the clause may mean."""
    return next(iter(_times_meant(context, job, clause)), None)


def is_one_day_of(job: Job, clause: Clause) -> bool:
    """ "My Monday alarm" is all of one that rings only on Mondays."""
    is_whole = len(job.when.weekdays) == 1 and "weekday" in clause.fields.get("which", {})
    return job.when.repeats and _said(clause).has_day and not is_whole


def skipped(context: TurnContext, job: Job, clause: Clause) -> Step:
    """The step that leaves out the days that are meant. What comes only once is deleted."""
    if not job.when.repeats or job.when.watch:
        return _deleted(context, job)
    once, *more = _times_meant(context, job, clause) or [job.when]
    book, when, days = context.phrasebook, job.when, [day_of(each) for each in (once, *more)]
    for day in days:
        when = skipping(context.hass, when, day)
    spoken = [spoken_day(book, each.due) for each in (once, *more)]
    said = book.listed(spoken) if more else spoken_moment(book, once.due)
    return Step("skip", value=job.text, record=replace(job, when=when), when=said)


def _times_meant(context: TurnContext, job: Job, clause: Clause) -> list[When]:
    """What waits for a state has none."""
    said, sun = _said(clause), clause.fields.get("which", {}).get("sun")
    if job.when.watch or (sun and not (job.when.sun and job.when.sun[0] == sun)):
        return []
    times = occurrences(context.hass, job.when, MOST_SKIPPED if said.has_day else 0)
    return [each for each in times if said.fits(dt_util.as_local(each.due), each.weekdays)]


def _warily(context: TurnContext, clause: Clause, plan: Plan) -> Plan:
    """Someone who has just been woken may only be saying stop again."""
    is_alarm = any(isinstance(s.record, Job) and s.record.kind == ALARM for s in plan.steps)
    is_sleepy = is_alarm and context.ringer.recent and not (_said(clause).has_day or clause.chosen)
    return replace(plan, doubts=("an alarm has just rung",)) if is_sleepy else plan


def _said(clause: Clause) -> SaidTime:
    return SaidTime({"time": clause.fields.get("which", {})}, dt_util.now())


def _deleted(context: TurnContext, job: Job) -> Step:
    return Step("cancel", value=label_of(context.phrasebook, job), record=job)


def _from_now(context: TurnContext, job: Job) -> When:
    """An alarm whose day has passed is for its next such hour. Raises UnplannedError."""
    when, now = job.when, dt_util.now()
    if when.due > now:
        return when
    if not when.repeats and job.kind != ALARM:
        raise refusing("past", "its time passed while it was paused")
    return following(context.hass, when, now)


def _label(context: TurnContext, job: Job) -> str:
    label = label_of(context.phrasebook, job)
    return context.phrasebook.text("paused", value=label) if job.is_paused else label


def _described(context: TurnContext, job: Job) -> str:
    """With every name of what it changes or waits for, and of their areas."""
    ids = [step.entity.entity_id for step in job.steps if step.entity]
    entities = context.home.find([*ids, *(job.when.watch.entity_ids if job.when.watch else ())])
    names = [name for entity in entities for name in (*entity.names, entity.area)]
    return " ".join([job.text, job.when.spoken, *names])
