"""The times at which a repeat comes."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import count

from homeassistant.core import HomeAssistant
from homeassistant.helpers.sun import get_astral_event_date
from homeassistant.util import dt as dt_util

from ..link.times import DAY
from ..types import When
from .formats import MOST_SKIPPED

NEVER = datetime(8999, 1, 1, tzinfo=dt_util.UTC)  # When a wait that recurs gives up.


def day_of(when: When) -> date:
    return (when.wall or dt_util.as_local(when.due)).date()


def sun_on(hass: HomeAssistant, event: str, day: date) -> datetime | None:
    """To the minute, as it is read back. Near the poles a day may have no `rise` or `set`."""
    moment = get_astral_event_date(hass, f"sun{event}", day)
    return moment and moment.replace(second=0, microsecond=0)


def following(hass: HomeAssistant, when: When, now: datetime) -> When:
    """The next after the one that is due, and after now. An hour that comes twice counts once."""
    return next(
        each
        for each in _later(hass, when, now)
        if each.due > now and day_of(each) not in when.skipped
    )


def occurrences(hass: HomeAssistant, when: When, days: int) -> Iterator[When]:
    """The one that is due, and the first on each further day, for so many days."""
    last = day_of(when) + days * DAY
    yield when
    while when.repeats and not when.watch and day_of(when) < last:
        yield (when := following(hass, when, _end_of(day_of(when))))


def skipping(hass: HomeAssistant, when: When, day: date) -> When:
    """Without what would come on that day."""
    today = dt_util.now().date()
    days = sorted(each for each in {*when.skipped, day} if each >= today)
    when = replace(when, skipped=tuple(days[-MOST_SKIPPED:]))
    return following(hass, when, _end_of(day)) if day_of(when) == day else when


def _end_of(day: date) -> datetime:
    return dt_util.start_of_local_day(day + DAY) - timedelta(seconds=1)


def _later(hass: HomeAssistant, when: When, now: datetime) -> Iterator[When]:
    """From about now on, however long ago it was due."""
    if when.every and not when.wall:
        length = timedelta(seconds=when.every)
        for laps in count(max(1, (now - when.due) // length)):
            yield replace(when, due=when.due + laps * length)
    wall, now = when.wall or dt_util.as_local(when.due), dt_util.as_local(now)
    stride, offset = max(DAY, timedelta(seconds=when.every)), when.sun[1] if when.sun else 0
    last = (wall - timedelta(seconds=offset)).date()  # An offset can reach into another day.
    for laps in count(max(1, (now.date() - last) // stride - 1)):
        day = last + laps * stride
        due = datetime.combine(day, wall.time().replace(fold=now.fold), now.tzinfo)
        if when.sun:
            if (event := sun_on(hass, when.sun[0], day)) is None:
                continue
            due = dt_util.as_local(event + timedelta(seconds=offset))
        if not when.weekdays or day.weekday() in when.weekdays:
            yield replace(when, due=due, wall=due.replace(tzinfo=None))
