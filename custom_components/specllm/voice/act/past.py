"""What the recorder has on an entity, in few words. The extremes and sums are worked out here."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby, pairwise

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers.recorder import get_instance
from homeassistant.util import dt as dt_util

from ..home import Entity
from ..times import Span
from .agenda import spanned
from .facts import label, number_of, when_of, word_for

MOST_ENTITIES = 4
MOST_TIMES = 3
# How far back a question with no time looks. A reading changes too often for more than a day.
FOR_CHANGES, FOR_READINGS = timedelta(days=10), timedelta(days=1)
_HAPPENINGS = {"away": "left home", "at home": "came home"}
_MEASURED = ("sensor", "climate", "weather")


async def async_past(hass: HomeAssistant, entity: Entity, span: Span | None) -> str:
    """Empty if there is no record."""
    present, now = hass.states.get(entity.entity_id), dt_util.now()
    if "recorder" not in hass.config.components or present is None:
        return ""
    measured = entity.domain in _MEASURED and number_of(present) is not None
    start, end = span or (now - (FOR_READINGS if measured else FOR_CHANGES), now)
    states = await _recorded(hass, entity, start, min(end, now)) if start < now else []
    if not states:
        return ""
    head = f"{label(entity)}, {spanned((start, end))}" if span or measured else label(entity)
    if not measured:
        return f"{head}: {_changes(states, (start, min(end, now)), bool(span))}"
    unit = entity.unit if entity.domain == "sensor" else hass.config.units.temperature_unit
    sums = str(present.attributes.get("state_class")).startswith("total")
    extremes = _extremes(states, start, unit, sums)
    return extremes and f"{head}: {extremes}"


async def _recorded(
    hass: HomeAssistant, entity: Entity, start: datetime, end: datetime
) -> list[State]:
    # Importing it needs the recorder's requirements, which a home without it may lack.
    from homeassistant.components.recorder import history

    read = partial(
        history.get_significant_states,
        hass,
        dt_util.as_utc(start),
        dt_util.as_utc(end),
        [entity.entity_id],
        significant_changes_only=entity.domain != "weather",
        no_attributes=entity.domain not in ("climate", "weather", "binary_sensor"),
    )
    found = (await get_instance(hass).async_add_executor_job(read)).get(entity.entity_id, [])
    # The recorder's own states lack a domain.
    return [
        State(entity.entity_id, state.state, state.attributes, last_updated=state.last_updated)
        for state in found
        if isinstance(state, State) and state.state not in (STATE_UNAVAILABLE, STATE_UNKNOWN)
    ]


def _extremes(states: Sequence[State], start: datetime, unit: str, sums: bool) -> str:
    readings = [(n, max(s.last_updated, start)) for s in states if (n := number_of(s)) is not None]
    if not readings:
        return ""
    parts = [
        f"{word} {number:g} {unit}".strip() + f" ({when_of(moment)})"
        for word, (number, moment) in (("lowest", min(readings)), ("highest", max(readings)))
    ]
    if sums:  # A meter may be reset along the way.
        rise = sum(max(0, later - earlier) for (earlier, _), (later, _) in pairwise(readings))
        parts.append(f"rose by {rise:g} {unit}")
    return ", ".join(parts)


def _changes(states: Sequence[State], span: Span, counted: bool) -> str:
    """A restart records the same state again, which is no change."""
    firsts = [next(run) for _, run in groupby(states, lambda state: state.state)]
    starts = [max(state.last_updated, span[0]) for state in firsts]
    runs = list(zip(map(word_for, firsts), starts, [*starts[1:], span[1]], strict=True))
    if not runs[1:]:
        return f"{runs[0][0]} all the time since {when_of(runs[0][1])}"
    parts = []
    for word in list(dict.fromkeys(word for word, _, _ in reversed(runs[1:])))[:MOST_TIMES]:
        times = [when_of(start) for each, start, _ in runs[1:] if each == word]
        text = f"last {_HAPPENINGS.get(word) or f'became {word}'} {times[-1]}"
        if counted:
            total = sum((end - start for each, start, end in runs if each == word), timedelta())
            hours, minutes = divmod(round(total.total_seconds() / 60), 60)
            earlier = f"; before that {', '.join(times[-MOST_TIMES:-1])}" if times[1:] else ""
            text += f" ({len(times)} times, {hours} h {minutes} min in all{earlier})"
        parts.append(text)
    return "; ".join(parts)
