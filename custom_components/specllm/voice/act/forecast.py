"""A weather entity's forecast for a stretch of time, in few words."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import groupby

from homeassistant.core import State
from homeassistant.util import dt as dt_util

from ...api import Json
from ..times import Span
from ..toolbox import Toolbox, ToolError
from .agenda import READ_SECONDS
from .facts import when_of, word_for

MOST_LINES = 8
_FEATURES = {"daily": 1, "twice_daily": 4, "hourly": 2}
_PART_OF_A_DAY, _HOUR = timedelta(hours=15), timedelta(hours=1)
_WET = ("rainy", "pouring", "lightning-rainy", "snowy-rainy")


async def async_forecast(toolbox: Toolbox, weather: State, span: Span) -> list[str]:
    """By the hour for part of a day, and otherwise by the day. Empty if it reaches no such time."""
    features = weather.attributes.get("supported_features") or 0
    kinds = [kind for kind, feature in _FEATURES.items() if features & feature]
    for kind in reversed(kinds) if span[1] - span[0] < _PART_OF_A_DAY else kinds:
        try:
            async with asyncio.timeout(READ_SECONDS):
                answer = await toolbox.call_action(
                    "weather.get_forecasts", weather.entity_id, {"type": kind}, answers=True
                )
        except ToolError, TimeoutError:
            continue
        entries = (answer or {}).get("forecast") or ()
        if lines := (_hours if kind == "hourly" else _days)(weather, entries, span):
            return lines[:MOST_LINES] + ["Later times are not shown."] * bool(lines[MOST_LINES:])
    return []


def _days(weather: State, entries: Sequence[Json], span: Span) -> list[str]:
    first, last = span[0].date(), (span[1] - timedelta(seconds=1)).date()
    return [
        f"Forecast for {when_of(day)}{' night' * (entry.get('is_daytime') is False)}: "
        + _summary(weather, [entry])
        for entry in entries
        if first <= (day := _start(entry).date()) <= last
    ]


def _hours(weather: State, entries: Sequence[Json], span: Span) -> list[str]:
    """Hours of the same weather share a line."""
    inside = [entry for entry in entries if span[0] - _HOUR < _start(entry) < span[1]]
    runs = (list(run) for _, run in groupby(inside, lambda entry: entry.get("condition")))
    return [
        f"Forecast for {when_of(_start(run[0]))}"
        + (f" to {_start(run[-1]) + _HOUR:%H:%M}" if run[1:] else "")
        + f": {_summary(weather, run)}"
        for run in runs
    ]


def _summary(weather: State, run: Sequence[Json]) -> str:
    def values(*keys: str) -> list[float]:
        return [each[key] for each in run for key in keys if each.get(key) is not None]

    condition, units = run[0].get("condition") or "unknown", weather.attributes
    parts = [word_for(State(weather.entity_id, condition))]
    if degrees := values("temperature", "templow"):
        low, high = (
            f"{pick(degrees):g} {units.get('temperature_unit', '°')}" for pick in (min, max)
        )
        parts.append(high if low == high else f"high {high}, low {low}")
    if chances := values("precipitation_probability"):
        parts.append(f"{max(chances):g}% chance of rain")
    elif condition not in _WET and not any(values("precipitation")):
        parts.append("no rain")
    if winds := values("wind_speed"):
        parts.append(f"wind {max(winds):g} {units.get('wind_speed_unit', '')}".strip())
    return ", ".join(parts)


def _start(entry: Json) -> datetime:
    return dt_util.as_local(datetime.fromisoformat(str(entry["datetime"])))
