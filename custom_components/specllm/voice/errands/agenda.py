"""Reminders, alarms and calendar events, and listing or cancelling what is scheduled."""

import re
from collections.abc import Sequence
from datetime import time, timedelta

from ..actions import Action
from ..check.subjects import subjects
from ..keep.jobs import ALARM, REMINDER, Job
from ..keep.memory import LONGEST_NOTE, most_like
from ..keep.performing import speaker_of
from ..keep.schedule import dropping, keeping, when_due
from ..model.details import Part
from ..plan import Plan, Topic
from ..recall.text import joined
from ..say.moments import spoken_day, spoken_moment
from ..step import Step
from ..times import DAY
from ..turn import Turn
from .later import due_time
from .undo import undo

MOST_LISTED = 6
EVENT_LENGTH = timedelta(hours=1)
_CREATE_EVENT = Action("event", "calendar.create_event")
_CAN_CREATE = 1
_SURE_ALARM = 0.7  # The model takes much that has an hour in it for an alarm.
_FEW_LETTERS = 16
_RIVAL = 0.15  # From this share, a sentence with no hour is rather a fact to remember.


async def remind(turn: Turn, plan: Plan) -> bool:
    if not (await turn.when()).has_hour and turn.outcome.topics.get(Topic.REMEMBER, 0) >= _RIVAL:
        return False
    text = await turn.model.details.words(turn.at.sentence, Part.REMINDER)
    # The model may stop short. What follows its words belongs to them, unless it is the time.
    if text and (found := re.search(f"{re.escape(text)}(.*\\w)", turn.at.sentence, re.IGNORECASE)):
        tail = await (await turn.hearing(found[1])).when()
        text = text if tail.is_given or tail.waits else found[0]
    await _set(turn, REMINDER, (text or turn.at.sentence)[:LONGEST_NOTE])
    return True


async def wake(turn: Turn, plan: Plan) -> bool:
    when = await turn.when()
    if not when.names_start and (when.is_given or not plan.hint):
        return False
    turn.sure &= turn.outcome.topics.get(Topic.WAKE, 0) >= _SURE_ALARM
    await _set(turn, ALARM, "")
    return True


async def list_pending(turn: Turn, plan: Plan) -> bool:
    jobs = sorted(turn.kept.jobs.records.values(), key=lambda job: job.moment)
    read, pointed_to = subjects(plan, turn.at)
    if pointed_to and any(entity.domain == "todo" for entity in read):
        return False  # It is about one of the household's own lists.
    rivals = (Topic.AGENDA, Topic.TIMER, Topic.STATE, Topic.HISTORY)
    if not jobs and any(turn.outcome.topics.get(topic, 0) >= _RIVAL for topic in rivals):
        return False
    key = "pending" if jobs else "nothing_pending"
    turn.outcome.told = turn.book.statement(key, value=_listed(turn, jobs, "and"))
    return True


async def cancel(turn: Turn, plan: Plan) -> bool:
    jobs = list(turn.kept.jobs.records.values())
    if not jobs and turn.outcome.topics.get(Topic.TIMER, 0) >= _RIVAL / 3:
        return False
    kind, every = await turn.model.details.cancelled(turn.at.sentence) if jobs else ("", False)
    if kind == Topic.TIMER:
        return False
    of_kind = [job for job in jobs if job.kind == kind]
    alike = most_like(of_kind or jobs, turn.at.sentence)
    meant = (of_kind or alike or jobs * (not kind)) if every else alike or of_kind
    meant = meant or jobs * (not kind)
    if meant and (when := await turn.when()).names_start:
        meant = [job for job in meant if when.fits(job.moment, tuple(job.weekdays))]
    if not meant and turn.deeds and len(joined(turn.at.sentence)) <= _FEW_LETTERS:
        turn.sure = False  # A bare "scrap that" is about the last thing that was done.
        return await undo(turn, plan)
    if not meant:
        turn.refuse("nothing_pending", "no job fits")
    elif meant[1:] and not every:
        turn.ask("which", names=_listed(turn, meant, "or"))
    else:
        steps = [dropping(turn.kept.jobs, job, _label(turn, job)) for job in meant]
        # "The reminder about the vet" is not the only reminder, which is about something else.
        await turn.offer(steps, bool(alike) or every or meant[0].kind == ALARM)
    return True


async def add_event(turn: Turn, plan: Plan) -> bool:
    at, when = turn.at, await turn.when()
    to_list = any(change.goal == "add" for change in plan.changes) and not when.names_start
    if to_list and not any(entity.domain == "calendar" for entity in at.recalled.likely):
        return False
    able = [entity for entity in at.home.of(("calendar",)) if entity.features & _CAN_CREATE]
    named = [entity for entity in at.recalled.named if entity.domain == "calendar"]
    meant = named or [entity for entity in at.recalled.likely if entity in able][:1] or able
    title = await turn.model.details.words(at.sentence, Part.TITLE) if meant else ""
    start = when.moment(day_alone=True)
    if not title or meant[0] not in able or when.repeats:
        turn.refuse("unable", "there is no title, or no calendar that takes it")
    elif meant[1:]:
        turn.outcome.verdict.which = meant
    elif start is None:
        turn.ask("when")
    else:
        if timed := when.has_hour and start.time() != time():
            end = when.end(start) or start + EVENT_LENGTH
            data = {"start_date_time": start.isoformat(), "end_date_time": end.isoformat()}
        else:
            end = max(when.end(start) or start, start + DAY)
            data = {"start_date": str(start.date()), "end_date": str(end.date())}
        said = (spoken_moment if timed else spoken_day)(turn.book, start)
        data["summary"] = title[:1].upper() + title[1:]
        step = Step(_CREATE_EVENT, meant[0], value=title, data=data, when=said)
        await turn.offer([step], when.sure)
    return True


async def _set(turn: Turn, kind: str, text: str) -> None:
    when, book = await turn.when(), turn.book
    if (due := due_time(turn, when, waking=kind == ALARM)) is None:
        return
    job = Job(
        text=text or book.text("alarm"),
        kind=kind,
        caller=turn.caller,
        due=due.isoformat(),
        weekdays=list(when.weekdays),
        when=spoken_moment(book, due, when.weekdays),
    )
    name = "alarm" if kind == ALARM else "remind"
    await turn.offer([keeping(turn.kept.jobs, job, name, text, job.when)], when.sure)
    if not speaker_of(turn.hass, turn.caller) and not turn.outcome.failed:
        turn.outcome.told = book.statement("as_notification")


def _label(turn: Turn, job: Job) -> str:
    return f"{job.text} {when_due(turn.book, job)}"


def _listed(turn: Turn, jobs: Sequence[Job], last: str) -> str:
    labels = [_label(turn, job) for job in jobs[:MOST_LISTED]]
    more = [turn.book.text("more", count=len(jobs) - MOST_LISTED)] if jobs[MOST_LISTED:] else []
    return turn.book.listed(labels + more, last)
