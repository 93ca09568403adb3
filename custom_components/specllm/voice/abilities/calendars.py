"""Reading calendars, and adding events to them."""

from collections import defaultdict
from contextlib import suppress
from datetime import date, datetime

from homeassistant.util import dt as dt_util

from ...client.api import Json
from ..act.calls import async_ask_entity
from ..context import TurnContext
from ..home.controls import can_take
from ..home.entities import Entity
from ..link.targets import Found, tied
from ..link.text import is_said, shared_words
from ..link.times import DAY, HOUR, Period
from ..pacing import paced
from ..say.moments import spoken_day, spoken_moment
from ..types import Plan, Question, Reading, Step, UnplannedError, refusing
from .times import said_time, start_of

MOST_READ = 8


async def add(context: TurnContext, reading: Reading) -> Plan:
    clause, said = reading.clause, said_time(context, reading)
    able = [e for e in context.home.of("calendar") if can_take(Step("event", e))]
    target, title = clause.first("target"), clause.words("title") or clause.words("text")
    named = context.home.find(clause.chosen or (tied(target) if target else ()))
    meant = [entity for entity in named if entity in able] if named else able
    if not meant or "repeat" in said.fields:
        raise refusing("unable", "no calendar takes it, or it repeats")
    [calendar] = Found(meant).settled(context)
    if not title:
        raise UnplannedError(Question("what_text", "text"))
    if said.has_hour or not said.has_start:
        start = start_of(reading, said)
        end = said.end(start) or start + HOUR
        data = {"start_date_time": start.isoformat(), "end_date_time": end.isoformat()}
    elif period := said.period():
        start = period[0]
        last = max(said.end(start) or start, start + DAY)
        data = {"start_date": str(start.date()), "end_date": str(last.date())}
    else:
        raise refusing("no_time", "there is no such date")
    when = (spoken_moment if said.has_hour else spoken_day)(context.phrasebook, start)
    data["summary"] = title[:1].upper() + title[1:]
    return Plan((Step("event", calendar, title, data, when=when),))


async def read(context: TurnContext, reading: Reading) -> Plan:
    """With no time, the coming week, or else the next event that the question names."""
    book, known, title = (
        context.phrasebook,
        context.home.of("calendar"),
        reading.clause.words("title"),
    )
    if not known:
        raise refusing("unable", "no calendar is exposed")
    calendars = [e for e in known if any(is_said(n, reading.sentence) for n in e.names)] or known
    today, period = dt_util.start_of_local_day(), None
    with suppress(UnplannedError):  # Each event is told with its day, so a week's will do.
        period = said_time(context, reading).period()
    events, unread = await _events(context, calendars, period or (today, today + 7 * DAY))
    named = _named(events, title)
    if title and not named and not period:
        later, _ = await _events(context, calendars, (today, today + 365 * DAY))
        named = _named(later, title)[:1]
    times: dict[str, list[str]] = defaultdict(list)
    for event in named or events:
        speak = spoken_moment if "T" in event["start"] else spoken_day
        label, place = event["summary"], event.get("location")
        label = book.text("located", name=label, value=place) if place else label
        times[label].append(speak(book, _start(event)))
    entries = [
        book.text("event", name=label, when=book.shortened(each, MOST_READ))
        + (f" ({book.counted('times', len(each))})" if each[1:] else "")
        for label, each in times.items()
    ]
    told = [book.closed(book.shortened(entries, MOST_READ))] if entries else []
    told += [book.statement("unavailable", names=book.listed(unread))] if unread else []
    return Plan(told=" ".join(told) or book.statement("no_events"), subjects=tuple(calendars))


async def next_event(
    context: TurnContext, calendars: list[Entity], title: str
) -> tuple[str, date] | None:
    """The name and the day of the first in the coming year that has this title."""
    today = dt_util.start_of_local_day()
    events, _ = await _events(context, calendars, (today, today + 365 * DAY))
    firsts = list({event["summary"]: event for event in reversed(events)}.values())
    named = [e async for e in paced(firsts) if is_said(title, e["summary"])]
    named = sorted(named or _named(firsts, title), key=_start)
    return (named[0]["summary"], _start(named[0]).date()) if named else None


async def _events(
    context: TurnContext, calendars: list[Entity], period: Period
) -> tuple[list[Json], list[str]]:
    """The events in their order, and the names of the calendars that could not be read."""
    data = {"start_date_time": period[0], "end_date_time": period[1]}
    answers = {
        e: await async_ask_entity(context, "calendar.get_events", e, data) for e in calendars
    }
    events = [event for answer in answers.values() if answer for event in answer["events"]]
    return sorted(events, key=_start), [each.name for each in calendars if answers[each] is None]


def _named(events: list[Json], title: str) -> list[Json]:
    return [e for e in events if shared_words(e["summary"], title) or is_said(title, e["summary"])]


def _start(event: Json) -> datetime:
    return dt_util.as_local(datetime.fromisoformat(event["start"]))
