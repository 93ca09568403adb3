"""Times as they are read back."""

from datetime import date, datetime, tzinfo

from homeassistant.util import dt as dt_util

from ..types import When
from .phrasebook import Phrasebook

_WEEK = 7
_WORKDAYS = (0, 1, 2, 3, 4)


def spoken_clock(book: Phrasebook, moment: datetime, zone: tzinfo | None = None) -> str:
    local = moment.astimezone(zone) if zone else dt_util.as_local(moment)
    clock: str = book.phrases["times"]["clock"]
    half = "PM" if local.hour >= 12 else "AM"
    return clock.format(
        hour=local.hour, hour12=local.hour % 12 or 12, minute=f"{local.minute:02}", half=half
    )


def spoken_day(book: Phrasebook, moment: datetime, weekdays: tuple[int, ...] = ()) -> str:
    times, day = book.phrases["times"], dt_util.as_local(moment).date()
    ahead = (day - dt_util.now().date()).days
    if weekdays:
        key = {_WORKDAYS: "workdays", tuple(range(_WEEK)): "daily"}.get(weekdays, "weekly")
    else:
        key = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(
            ahead, "weekday" if 0 < ahead < _WEEK else "date"
        )
    names = book.listed([times["weekdays"][each] for each in weekdays or (day.weekday(),)])
    month = times["months"][day.month - 1]
    return str(times[key].format(weekday=names, day=day.day, month=month, iso=day.isoformat()))


def spoken_moment(book: Phrasebook, moment: datetime, weekdays: tuple[int, ...] = ()) -> str:
    day, time = spoken_day(book, moment, weekdays), spoken_clock(book, moment)
    return str(book.phrases["times"]["at"].format(day=day, time=time))


def spoken_date(book: Phrasebook, day: date) -> str:
    times = book.phrases["times"]
    names = {"weekday": times["weekdays"][day.weekday()], "month": times["months"][day.month - 1]}
    return str(times["full_date"].format(**names, day=day.day, year=day.year, iso=day.isoformat()))


def spoken_due(book: Phrasebook, when: When) -> str:
    """As of now, so that yesterday's "tomorrow" has become "today"."""
    return when.spoken if when.watch else spoken_moment(book, when.due, when.weekdays)
