"""The time and the date, here and elsewhere, and how long it is until a day."""

import re
from datetime import date, datetime, timedelta

from homeassistant.util import dt as dt_util

from ..context import TurnContext
from ..reckon.feasts import next_feast
from ..reckon.lexicon import load_lexicon
from ..reckon.towns import find_zone
from ..reckon.units import find_units
from ..say.moments import spoken_clock, spoken_date, spoken_length, spoken_moment
from ..types import Plan, Reading, Span, refusing
from .calendars import next_event
from .times import said_time

_YEAR = re.compile(r"(?<![\d:.])(1[6-9]|2[01])\d\d(?![\d:])")


async def tell_time(context: TurnContext, reading: Reading) -> Plan:
    book, said = context.phrasebook, said_time(context, reading)
    moment = said.moment() if said.has_hour else None
    if not (towns := reading.clause.all("town")):
        if moment is None:
            return Plan(told=book.statement("time_is", value=spoken_clock(book, said.now)))
        return Plan(told=book.closed(spoken_moment(book, moment)))
    here, told = moment or said.now, []
    for town in towns:
        name, there = await _time_in(context, town, here)
        value = spoken_clock(book, there, there.tzinfo)
        if there.date() != here.date() or reading.kind == "chat.date":
            value += book.phrases["comma"] + spoken_date(book, there.date())
        key = "time_there" if moment else "time_in"
        told.append(book.statement(key, name=name, value=value, time=spoken_clock(book, here)))
    return Plan(told=" ".join(told))


async def tell_date(context: TurnContext, reading: Reading) -> Plan:
    if reading.clause.first("town"):
        return await tell_time(context, reading)
    if reading.clause.first("title"):
        return await count_down(context, reading)
    day = _said_day(context, reading) or dt_util.now().date()
    return Plan(told=context.phrasebook.closed(spoken_date(context.phrasebook, day)))


async def count_down(context: TurnContext, reading: Reading) -> Plan:
    """The day is always read back, since a feast's name can stand for several."""
    hass, book, said = context.hass, context.phrasebook, said_time(context, reading)
    if said.has_hour and (moment := said.moment()) and moment > said.now:
        seconds = round((moment.timestamp() - said.now.timestamp()) / 60) * 60
        left, when = spoken_length(book, seconds), spoken_moment(book, moment)
        return Plan(told=book.statement("to_go", when=when, value=left))
    lexicon = await hass.async_add_executor_job(load_lexicon, context.caller.language)
    today, title = said.now.date(), reading.clause.words("title")
    name, day, calendars = "", _said_day(context, reading), context.home.of()
    if title and not day:
        found = await hass.async_add_executor_job(
            lambda: next_feast(title, lexicon, context.country, today)
        )
        calendars = calendars if found else context.home.of("calendar")
        name, day = found or await next_event(context, calendars, title) or ("", None)
    if day is None or day < today:
        raise refusing("no_date", "no such day is to come")
    when, days = ": ".join(filter(None, (name, spoken_date(book, day)))), (day - today).days
    left = book.counted("days", days)
    _, units = await hass.async_add_executor_job(find_units, reading.sentence, lexicon)
    if ["duration-week"] in [each[:1] for each in units] and days >= 7:
        rest = [book.counted("days", days % 7)] * bool(days % 7)
        left = book.listed([book.counted("weeks", days // 7), *rest])
    told = book.statement("to_go" if days else "is_today", when=when, value=left)
    return Plan(told=told, subjects=tuple(calendars))


def _said_day(context: TurnContext, reading: Reading) -> date | None:
    """The reader has no label for a year."""
    said = said_time(context, reading)
    fields, period = said.fields.get("time") or said.fields.get("end", {}), said.period()
    if not fields:
        return None
    if period is None:
        raise refusing("no_date", "there is no such date")
    if "time" not in said.fields:
        return date.fromordinal(period[1].toordinal() - 1)
    day = period[0].date()
    if offset := fields.get("offset"):  # Whole days go by the calendar, whatever the clocks do.
        day = (said.now + timedelta(seconds=offset)).date()
    try:
        year = _YEAR.search(reading.sentence) if "month" in fields else None
        return day.replace(year=int(year[0])) if year else day
    except ValueError as err:
        raise refusing("no_date", "that year has no such date") from err


async def _time_in(context: TurnContext, town: Span, moment: datetime) -> tuple[str, datetime]:
    """A zone that the language model chose is named too, since it may be the wrong one."""
    hass, zone = context.hass, town.meaning.get("zone")
    lexicon = await hass.async_add_executor_job(load_lexicon, context.caller.language)
    found = await hass.async_add_executor_job(find_zone, zone or town.text, lexicon, moment)
    if found is None:
        raise refusing("no_area", "no one time zone is known for it", town.text)
    return f"{town.text} ({found[0]})" if zone else found[0], moment.astimezone(found[1])
