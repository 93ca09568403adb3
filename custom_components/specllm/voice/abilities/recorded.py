"""Reads the recorder. These run in its own thread, since a busy sensor has many rows."""

from datetime import timedelta
from itertools import pairwise

from homeassistant.core import HomeAssistant, State
from homeassistant.helpers.recorder import get_instance
from homeassistant.util import dt as dt_util

from ..home.entities import Entity
from ..home.states import UNKNOWN, number_of
from ..link.times import DAY, Period

BRIEF = timedelta(minutes=5)
_RESET = 0.9  # A meter that falls below this share of its reading has begun again.


def states_in(hass: HomeAssistant, entity: Entity, period: Period) -> list[State]:
    """From the one that held at the start. A moment's absence, as in a restart, is left out."""
    # Importing it needs the recorder's requirements, which a home without it may lack.
    from homeassistant.components.recorder import history

    key = entity.entity_id
    found = history.get_significant_states(
        hass,
        dt_util.as_utc(period[0]),
        dt_util.as_utc(period[1]),
        [key],
        significant_changes_only=entity.domain != "weather",
        no_attributes=entity.domain not in ("climate", "weather", "binary_sensor"),
    )
    # The recorder's own states lack a domain.
    states = [
        State(key, each.state, each.attributes, last_updated=max(each.last_updated, period[0]))
        for each in found.get(key, [])
        if isinstance(each, State)
    ]
    ends = [*(state.last_updated for state in states[1:]), period[1]]
    return [
        state
        for state, end in zip(states, ends, strict=False)
        if state.state not in UNKNOWN or end - state.last_updated > BRIEF
    ]


def has_states(hass: HomeAssistant, period: Period) -> bool:
    """Whether they are kept for long enough. Those of a part would pass for the whole."""
    return period[0] >= dt_util.now() - DAY * get_instance(hass).keep_days


def figures_in(
    hass: HomeAssistant, entity: Entity, period: Period, aspect: str
) -> dict[str, float]:
    """`min`, `max` and `change`, as far as they are known.

    Statistics outlast states, and know when a meter was reset. States are up to the minute.
    """
    from homeassistant.components.recorder.statistics import statistic_during_period

    start, end = map(dt_util.as_utc, period)
    given = statistic_during_period(
        hass, start, end, entity.entity_id, {"min", "max", "change"}, None
    )
    figures = {key: float(each) for key, each in given.items() if each is not None}
    states = states_in(hass, entity, period) if has_states(hass, period) else []
    if not (numbers := [n for state in states if (n := number_of(state, aspect)) is not None]):
        return figures
    steps = (b if b < _RESET * a else b - a for a, b in pairwise(numbers))
    return {"change": sum(steps)} | figures | {"min": min(numbers), "max": max(numbers)}
