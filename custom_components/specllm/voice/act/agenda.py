"""What is on lists and in calendars, in few words."""

import asyncio
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from homeassistant.util import dt as dt_util

from ...api import Json
from ..home import Entity
from ..recall.text import shared_words
from ..times import Span
from ..toolbox import EVENTS, LIST_ITEMS, Toolbox, ToolError
from .facts import rest, when_of

MOST_ENTRIES = 20
READ_SECONDS = 5
WEEK, YEAR = timedelta(days=7), timedelta(days=365)


async def async_entries(toolbox: Toolbox, entity: Entity, span: Span | None, said: str) -> str:
    """A list's open items, or a calendar's events. With no span, those of the coming week."""
    try:
        async with asyncio.timeout(READ_SECONDS):
            if entity.domain == "todo":
                items = _entries(await toolbox.call(LIST_ITEMS, {"todo_list": entity.name}))
                head, lines = f"{entity.name} list, {len(items)} items", list(map(_item, items))
            elif span:
                head = f"{entity.name} calendar, {spanned(span)}"
                lines = _events(await _between(toolbox, entity, span))
            else:
                head = f"{entity.name} calendar, next seven days"
                lines = _events(await _coming(toolbox, entity, said))
    except ToolError, TimeoutError:
        return f"{entity.name}: cannot be read now"
    shown = [*lines[:MOST_ENTRIES], *rest(lines, MOST_ENTRIES)]
    return "\n- ".join([f"{head}:", *shown]) if shown else f"{head}: nothing"


def spanned(span: Span) -> str:
    start, end = span
    if start.time() != end.time() or start != dt_util.start_of_local_day(start):
        return f"{when_of(start)} to {when_of(end)}"
    days = (start.date(), end.date() - timedelta(days=1))
    return " to ".join(dict.fromkeys(map(when_of, days)))


async def _coming(toolbox: Toolbox, calendar: Entity, said: str) -> list[Json]:
    """With the next later event that the question names, as in "when is the dentist?"."""
    week = _entries(await toolbox.call(EVENTS, {"calendar": calendar.name, "range": "week"}))
    if any(shared_words(event["summary"], said) for event in week):
        return week
    start = dt_util.start_of_local_day() + WEEK
    later = await _between(toolbox, calendar, (start, start + YEAR))
    return week + [event for event in later if shared_words(event["summary"], said)][:1]


async def _between(toolbox: Toolbox, calendar: Entity, span: Span) -> list[Json]:
    data = {"start_date_time": span[0], "end_date_time": span[1]}
    return _entries(
        await toolbox.call_action("calendar.get_events", calendar.entity_id, data, True)
    )


def _entries(data: Json | None) -> list[Json]:
    return next(filter(None, map((data or {}).get, ("items", "events", "result"))), [])


def _item(item: Json) -> str:
    return f"{item['summary']}, due {_when(item['due'])}" if item.get("due") else item["summary"]


def _events(events: Sequence[Json]) -> list[str]:
    """An event that repeats takes one line, and is counted for the model."""
    starts: dict[tuple[str, str], list[str]] = {}
    for event in events:
        place = f", at {event['location']}" if event.get("location") else ""
        starts.setdefault((event["summary"], place), []).append(_when(event["start"]))
    return [
        f"{summary}{f', {len(days)} times' if days[1:] else ''} ({_some(days)}{place})"
        for (summary, place), days in starts.items()
    ]


def _some(days: Sequence[str]) -> str:
    return ", ".join([*days[:7], *(["and more"] if days[7:] else [])])


def _when(text: str) -> str:
    return when_of(datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text))
