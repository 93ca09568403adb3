"""Reminders and alarms, and listing or cancelling what is scheduled."""

from dataclasses import replace

from homeassistant.util import dt as dt_util

from ..context import TurnContext
from ..link.text import most_like
from ..link.times import SaidTime
from ..say.facts import Teller
from ..say.moments import spoken_due
from ..store.formats import ACTION, ALARM, LONGEST_NOTE, REMINDER
from ..types import Clause, Job, Plan, Question, Reading, Step, UnplannedError, refusing
from .times import timed

MOST_LISTED = 6
_KINDS = {"alarm": ALARM, "reminder": REMINDER, "order": ACTION}


async def add(context: TurnContext, reading: Reading) -> Plan:
    clause = reading.clause
    if reading.kind == "wake":
        step = Step("alarm")
    else:
        text = " ".join(each.words("text") for each in reading.clauses).strip()
        awaited = next((each.text for each in reading.clauses if each.role != "do"), "")
        if not (text or awaited or clause.all("time", "repeat")):
            raise UnplannedError(Question("what_text", "text"))
        step = Step(
            "remind",
            value=(text or awaited or context.phrasebook.text("a_reminder"))[:LONGEST_NOTE],
        )
    if any(each.role == "if" for each in reading.clauses):  # "Tell me if the door opens".
        waiting = (replace(e, role="when") if e.role == "if" else e for e in reading.clauses)
        reading = replace(reading, clauses=tuple(waiting))
    return await timed(context, reading, Plan((step,)))


async def read(context: TurnContext, reading: Reading) -> Plan:
    book, labels = context.phrasebook, list(_labels(context, reading.clause).values())
    listed = book.shortened(labels, MOST_LISTED)
    told = book.statement("pending" if labels else "nothing_pending", value=listed)
    # "Is the alarm set?" is said of both kinds.
    is_either = (
        reading.clause.aspect == "alarm" and not labels and not reading.clause.fields.get("which")
    )
    panels = context.home.of("alarm_control_panel") if is_either else []
    return Plan(told=f"{Teller(context).by_state(panels)} {told}".strip(), subjects=tuple(panels))


async def cancel(context: TurnContext, reading: Reading) -> Plan:
    clause = reading.clause
    if not (labels := _labels(context, clause)):
        raise refusing("nothing_pending", "no job fits")
    if len(labels) > 1 and not (clause.first("quantity") or clause.chosen):
        raise UnplannedError(Question("which", options=labels))
    jobs = context.jobs.records
    return Plan(tuple(Step("cancel", value=text, record=jobs[uid]) for uid, text in labels.items()))


def _labels(context: TurnContext, clause: Clause) -> dict[str, str]:
    """The jobs that a clause means, by their IDs, the soonest first."""
    jobs = sorted(context.jobs.records.values(), key=lambda job: job.when.due)
    jobs = [
        job for job in jobs if _KINDS.get(clause.aspect, job.kind) == job.kind and not job.is_missed
    ]
    if clause.chosen:
        jobs = [job for job in jobs if job.uid in clause.chosen]
    elif fields := clause.fields.get("which"):
        said = SaidTime({"time": fields}, dt_util.now())
        jobs = [job for job in jobs if said.fits(dt_util.as_local(job.when.due), job.when.weekdays)]
    elif words := clause.words("which"):
        meant = most_like({job.uid: _described(job) for job in jobs}, words)
        jobs = [job for job in jobs if job.uid in meant]
    return {job.uid: f"{job.text} {spoken_due(context.phrasebook, job.when)}" for job in jobs}


def _described(job: Job) -> str:
    return f"{job.text} {job.when.spoken}" if job.when.watch else job.text
