"""The steps that put something on a shelf or take it off, and so can be asked about and undone."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from homeassistant.util import dt as dt_util

from ...api import Json
from ..act.steps import async_run_task
from ..actions import Action, action_for
from ..say.moments import spoken_moment
from ..say.phrasebook import Phrasebook
from ..say.report import Reporter
from ..step import Result, Step
from ..toolbox import ToolError
from .jobs import ACTION, ALARM, REMINDER, Job
from .shelf import Record, Shelf, stored

_SETTING = {ACTION: "schedule", REMINDER: "remind", ALARM: "alarm"}
_ENDS = {"turn_on": "off", "open": "closed", "start": "docked", "resume": "paused"}


def keeping[R: Record](shelf: Shelf[R], record: R, name: str, value: str, when: str = "") -> Step:
    """`name` is the action's key in the phrase files."""

    async def task(result: Result) -> None:
        await shelf.async_put(record)
        result.undo = [dropping(shelf, record, f"{record.text} {when}".strip())]

    return Step(Action(name, ""), None, value=value, when=when, task=task)


def dropping[R: Record](shelf: Shelf[R], record: R, label: str) -> Step:
    is_job = isinstance(record, Job)
    name, when = (
        (_SETTING[record.kind], record.when) if isinstance(record, Job) else ("remember", "")
    )

    async def task(result: Result) -> None:
        if record.uid not in shelf.records:
            raise ToolError("it is no longer there")
        await shelf.async_remove([record.uid])
        result.undo = [keeping(shelf, record, name, record.text, when)]

    return Step(Action("cancel" if is_job else "forget", ""), None, record.uid, label, task=task)


def when_due(book: Phrasebook, job: Job) -> str:
    return job.when if job.watch else spoken_moment(book, job.moment, tuple(job.weekdays))


async def async_put_back(
    jobs: Shelf[Job], caller: Json, reporter: Reporter, results: Sequence[Result]
) -> list[Result]:
    """Schedule the end of what has just been done for a while."""
    passing = [result for result in results if result.step.lasts and not result.problem]
    if not (steps := [step for result in passing for step in _ending(result)]):
        return []
    due = dt_util.as_utc(dt_util.now()) + timedelta(seconds=passing[0].step.lasts)
    job = Job(
        text=reporter.order(steps),
        steps=list(map(stored, steps)),
        kind=ACTION,
        caller=caller,
        due=due.isoformat(),
        when=spoken_moment(reporter.book, due),
    )
    names = reporter.names([step.entity for step in steps if step.entity])
    return [await async_run_task(keeping(jobs, job, "revert", names, job.when))]


def _ending(result: Result) -> list[Step]:
    """A fan that was on already, and is to be on for ten minutes, goes off after them."""
    step = result.step
    if result.was_so and step.entity and (goal := _ENDS.get(step.action.name)):
        action = action_for(goal, step.entity)
        return [replace(step, action=action, goal=goal, lasts=0)] if action else []
    return result.undo or []
