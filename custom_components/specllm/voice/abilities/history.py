"""Questions about the past, answered from the recorder."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby, pairwise
from typing import Any

from homeassistant.core import State
from homeassistant.helpers.recorder import get_instance
from homeassistant.util import dt as dt_util

from ..context import TurnContext
from ..home.entities import Entity
from ..home.states import UNKNOWN, is_in, measures, number_of
from ..say.facts import Teller
from ..say.moments import spoken_date, spoken_length, spoken_moment
from ..types import Clause, Plan, Reading, refusing
from .recorded import figures_in, has_states, states_in
from .subjects import asks_state, find_subjects
from .times import said_time

MOST_ENTITIES = 4
# How far back a question with no time looks. A reading changes too often for more than a day.
FOR_CHANGES, FOR_READINGS = timedelta(days=10), timedelta(days=1)
_MEASURED = ("sensor", "climate", "weather")

type Run = tuple[State, datetime]  # A state, and when it ended.


async def read(context: TurnContext, reading: Reading) -> Plan:
    is_energy, now, hass = reading.kind == "history.energy", dt_util.now(), context.hass
    found = _meters(context, reading.clause) if is_energy else _subjects(context, reading.clause)
    entities, said, told = await found, said_time(context, reading), list[str]()
    if (period := said.period(past=True)) is None and said.has_start:
        raise refusing("no_date", "there is no such date")
    period = period or ((dt_util.start_of_local_day(now), now) if is_energy else None)
    for entity in entities[:MOST_ENTITIES] if "recorder" in hass.config.components else ():
        state, run = context.state(entity), get_instance(hass).async_add_executor_job
        is_number = entity.domain in _MEASURED and (entity.unit or number_of(state) is not None)
        start, end = period or (now - (FOR_READINGS if is_number else FOR_CHANGES), now)
        past = start, min(end, now)
        if start < now and is_number:
            figures = await run(figures_in, hass, entity, past, reading.clause.aspect)
            told.append(_readings(context, entity, reading, figures))
        elif start < now and (not period or has_states(hass, past)):
            states = await run(states_in, hass, entity, past)
            word = partial(_changes, context, entity, reading, period is not None, states, past[1])
            told.append(await run(word) if states else "")
    if not any(told):
        raise refusing("no_history", "the recorder has nothing on it")
    # "Three days ago" and "in the last three days" are read alike, so it says which it took.
    is_open = said.has_end or said.fields.get("time", {}).get("offset", 0)
    if period and is_open and period[1] - period[0] > FOR_READINGS:
        days = period[0].date(), min(period[1] - timedelta(seconds=1), now).date()
        low, high = (spoken_date(context.phrasebook, day) for day in days)
        told.insert(0, context.phrasebook.statement("between", low=low, high=high))
    more = len(entities) - MOST_ENTITIES
    told += [context.phrasebook.statement("more", count=more)] if more > 0 else []
    return Plan(told=" ".join(filter(None, told)), subjects=tuple(entities))


async def _subjects(context: TurnContext, clause: Clause) -> list[Entity]:
    return list((await find_subjects(context, clause)).entities)


async def _meters(context: TurnContext, clause: Clause) -> list[Entity]:
    """Those of what is named, or else those that the Energy dashboard has for the grid."""
    meters = [each for each in context.home.of("sensor") if measures(each, "energy")]
    electric = [each for each in meters if each.device_class == "energy"]
    is_whole = clause.means("place", "scope") in ("", "everywhere") and not clause.chosen
    if not is_whole or clause.means("target", "device") not in ("", "everything"):
        named = await _subjects(context, replace(clause, goal="read", aspect="energy"))
        if not (meant := [each for each in named if each in meters]):
            raise refusing("no_history", "it has no meter")
        return meant
    if "energy" not in context.hass.config.components:
        return electric
    from homeassistant.components.energy import async_get_manager

    settings: Any = (await async_get_manager(context.hass)).data or {}
    grids = [each for each in settings.get("energy_sources", ()) if each["type"] == "grid"]
    ids = {flow.get("stat_energy_from") for e in grids for flow in e.get("flow_from") or [e]}
    return [each for each in electric if each.entity_id in ids] or electric


def _readings(
    context: TurnContext, entity: Entity, reading: Reading, figures: dict[str, float]
) -> str:
    teller, book, goal = Teller(context), context.phrasebook, reading.clause.goal
    amount, name = partial(teller.amount, entity, aspect=reading.clause.aspect), teller.name(entity)
    is_total = str(context.state(entity).attributes.get("state_class")).startswith("total")
    if is_total or reading.kind == "history.energy":
        rise = figures.get("change")
        return "" if rise is None else book.statement("rose", name=name, value=amount(rise))
    if not figures.keys() >= {"min", "max"}:
        return ""
    if goal in ("max", "min"):
        return book.statement(f"past_{goal}", name=name, value=amount(figures[goal]))
    low, high = amount(figures["min"]), amount(figures["max"])
    return book.statement("past_range", name=name, low=low, high=high)


def _changes(
    context: TurnContext,
    entity: Entity,
    reading: Reading,
    is_bounded: bool,
    states: Sequence[State],
    end: datetime,
) -> str:
    """The time in which it could not be read is told too, since anything may have happened."""
    firsts = [next(run) for _, run in groupby(states, lambda state: state.state)]
    runs = list(zip(firsts, [*(state.last_updated for state in firsts[1:]), end], strict=True))
    known = [run for run in runs if run[0].state not in UNKNOWN]
    lost = _length(context, [run for run in runs if run not in known]) if known != runs else ""
    name = Teller(context).name(entity)
    told = _story(context, entity, reading, is_bounded, known, bool(lost)) if known else ""
    return f"{told} {lost and context.phrasebook.statement('gaps', name=name, value=lost)}".strip()


def _story(
    context: TurnContext,
    entity: Entity,
    reading: Reading,
    is_bounded: bool,
    runs: Sequence[Run],
    has_gaps: bool,
) -> str:
    """A state that is the same after a gap is no change."""
    book, teller, clause = context.phrasebook, Teller(context), reading.clause
    tell = partial(book.statement, name=teller.name(entity))
    if not asks_state(clause):
        clause = replace(clause, goal="is")
    meant = [run for run in runs if is_in(run[0], clause.goal, runs[-1][0].state)]
    turns = [b for (a, _), (b, _) in pairwise(runs) if a.state != b.state]
    changes = [state for state in turns if is_in(state, clause.goal, runs[-1][0].state)]
    is_length = reading.kind == "history.duration" and meant and (is_bounded or changes)
    if is_length or (has_gaps and not turns):
        spans = (meant if is_bounded else meant[-1:]) if is_length else runs
        state = teller.word(entity, spans[-1][0])
        return tell("past_length", state=state, value=_length(context, spans))
    if not turns:
        key = "unchanged" if is_bounded else "unchanged_lately"
        return tell(key, state=teller.word(entity, runs[0][0]))
    latest = (changes or turns)[-1]
    state, when = teller.word(entity, latest), spoken_moment(book, latest.last_updated)
    told = tell("became", state=state, when=when)
    if changes and (reading.kind == "history.count" or (is_bounded and reading.kind == "history")):
        return (
            f"{tell('past_count', state=state, value=book.counted('times', len(changes)))} {told}"
        )
    return told


def _length(context: TurnContext, runs: Sequence[Run]) -> str:
    seconds = sum(until.timestamp() - state.last_updated.timestamp() for state, until in runs)
    return spoken_length(context.phrasebook, round(seconds / 60) * 60 or round(seconds))
