"""Times as they are read back."""

from dataclasses import replace
from datetime import date, datetime, tzinfo

from homeassistant.util import dt as dt_util

from ..types import Job, When
from .phrasebook import Phrasebook

_WEEK = 7
_WORKDAYS = (0, 1, 2, 3, 4)
_LENGTHS = {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}


def spoken_length(book: Phrasebook, seconds: int) -> str:
    """In its two largest units."""
    parts = []
    for unit, size in _LENGTHS.items():
        count, seconds = divmod(seconds, size)
        parts += [book.counted(unit, count)] if count else []
    return book.listed(parts[:2]) or book.counted("seconds", 0)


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
    if when.watch:
        return when.spoken
    times, text = book.phrases["times"], spoken_moment(book, when.due, when.weekdays)
    if when.sun and when.weekdays:
        event, offset = when.sun
        key = ("before_" if offset < 0 else "after_" if offset else "") + f"sun{event}"
        day = spoken_day(book, when.due, when.weekdays)
        text = times[key].format(day=day, value=spoken_length(book, round(abs(offset))))
    elif when.every:
        text = times["interval"].format(value=spoken_length(book, round(when.every)), when=text)
    coming = [dt_util.start_of_local_day(e) for e in when.skipped if e >= dt_util.now().date()]
    days = book.listed([spoken_day(book, day) for day in coming])
    return book.text("except", when=text, value=days) if days else text


def spoken_rule(book: Phrasebook, when: When) -> str:
    """For a repeat, only what holds on every day."""
    if when.every:
        length = spoken_length(book, round(when.every))
        return str(book.phrases["times"]["interval"].format(value=length, when="…"))
    return spoken_due(book, replace(when, skipped=()))


def label_of(book: Phrasebook, job: Job) -> str:
    """What it does, and when."""
    return job.text if job.is_bare else f"{job.text} {spoken_due(book, job.when)}"
