"""The weather, now and to come, from an exposed weather entity."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import groupby

from homeassistant.core import State
from homeassistant.util import dt as dt_util

from ...client.api import Json
from ..act.calls import async_ask_entity
from ..context import TurnContext
from ..home.entities import Entity
from ..link.text import is_said, shared_words
from ..link.times import DAY, HOUR, Period, SaidTime
from ..say.facts import Teller
from ..say.moments import spoken_clock, spoken_day, spoken_moment
from ..types import Plan, Reading, refusing
from .subjects import outdoor_sensors
from .times import said_time

MOST_SENTENCES = 7
_FEATURES = {"daily": 1, "twice_daily": 4, "hourly": 2}
_PART_OF_A_DAY = timedelta(hours=15)


async def read(context: TurnContext, reading: Reading) -> Plan:
    known, town = context.home.of("weather"), reading.clause.words("town")
    said, aspect = said_time(context, reading), reading.clause.aspect
    is_of_sun = aspect == "sun" or (aspect == "none" and "sun" in said.fields.get("time", {}))
    sun = _sun(context, said) if is_of_sun and not town else []
    if sun and not known:
        return Plan(told=sun[0])
    is_now = not said.has_start and not town and (aspect == "temperature" or not known)
    if is_now and (sensors := outdoor_sensors(context, aspect)):
        return Plan(told=Teller(context).describe(sensors), subjects=tuple(sensors))
    named = [e for e in known if any(is_said(name, reading.sentence) for name in e.names)]
    named = [entity for entity in known if shared_words(town, entity.name)] or named * (not town)
    ours = (context.hass.config.location_name, *(p.name for p in context.home.places.values()))
    if not known or (town and not named and not any(is_said(town, name) for name in ours)):
        raise refusing("no_forecast", "no weather entity is for that place")
    entity, now = (named or known)[0], dt_util.now()
    today = dt_util.start_of_local_day()
    period = said.period() or (today, today + DAY)
    told = [Teller(context).describe([entity], aspect)] if period[0] <= now < period[1] else []
    told += await _forecast(context, entity, period, aspect) if period[1] > now else []
    told = [*told[:MOST_SENTENCES], *sun]
    if not told:
        raise refusing("no_forecast", "no forecast reaches that time")
    return Plan(told=" ".join(told), subjects=(entity,))


def _sun(context: TurnContext, said: SaidTime) -> list[str]:
    """The reader does not tell a question about sunshine from one about sunset."""
    book, day = context.phrasebook, (said.period() or [said.now])[0]
    rise, fall = said.sun("rise", day), said.sun("set", day)
    if not (rise and fall):
        return []
    return [book.statement("sun", low=spoken_clock(book, rise), high=spoken_clock(book, fall))]


async def _forecast(context: TurnContext, entity: Entity, period: Period, aspect: str) -> list[str]:
    """By the hour for part of a day, and otherwise by the day."""
    book, (start, end) = context.phrasebook, period
    kinds = [kind for kind, feature in _FEATURES.items() if entity.features & feature]
    for kind in reversed(kinds) if end - start < _PART_OF_A_DAY else kinds:
        answer = await async_ask_entity(context, "weather.get_forecasts", entity, {"type": kind})
        entries = (answer or {}).get("forecast") or ()
        if kind == "hourly":  # Hours of the same weather share a sentence.
            inside = [each for each in entries if start - HOUR < _start(each) < end]
            runs = [list(run) for _, run in groupby(inside, lambda each: each.get("condition"))]
        else:
            last = (end - timedelta(seconds=1)).date()
            inside = [each for each in entries if start.date() <= _start(each).date() <= last]
            runs = [list(run) for _, run in groupby(inside, lambda each: _start(each).date())]
        speak = spoken_moment if kind == "hourly" else spoken_day
        if runs:
            whens = (speak(book, _start(run[0])) for run in runs)
            values = (_summary(context, entity, run, aspect) for run in runs)
            return [
                book.statement("forecast", when=a, value=b)
                for a, b in zip(whens, values, strict=True)
            ]
    return []


def _summary(context: TurnContext, entity: Entity, run: Sequence[Json], aspect: str) -> str:
    def values(*keys: str) -> list[float]:
        return [each[key] for each in run for key in keys if each.get(key) is not None]

    book, teller = context.phrasebook, Teller(context)
    parts = [teller.word(entity, State(entity.entity_id, run[0].get("condition") or "unknown"))]
    if degrees := values("temperature", "templow"):
        low, high = teller.amount(entity, min(degrees)), teller.amount(entity, max(degrees))
        parts.append(high if low == high else book.text("between", low=low, high=high))
    chances = values("precipitation_probability")
    if chances and (any(chances) or aspect == "rain"):
        parts.append(book.text("rain_chance", value=book.number(max(chances))))
    if aspect == "wind" and (winds := values("wind_speed")):
        parts.append(book.text("wind", value=teller.amount(entity, max(winds), "wind")))
    return str(book.phrases["comma"].join(parts))


def _start(entry: Json) -> datetime:
    return dt_util.as_local(datetime.fromisoformat(str(entry["datetime"])))
