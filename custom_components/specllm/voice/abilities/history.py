"""Questions about the past, answered from the recorder."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby, pairwise

from homeassistant.core import HomeAssistant, State
from homeassistant.helpers.recorder import get_instance
from homeassistant.util import dt as dt_util

from ..context import TurnContext
from ..home.entities import Entity
from ..home.states import UNKNOWN, is_in, number_of
from ..link.times import Period
from ..say.facts import Teller, spoken_length
from ..say.moments import spoken_moment
from ..types import Clause, Plan, Reading, refusing
from .subjects import asks_state, find_subjects
from .times import said_time

MOST_ENTITIES = 4
# How far back a question with no time looks. A reading changes too often for more than a day.
FOR_CHANGES, FOR_READINGS = timedelta(days=10), timedelta(days=1)
_MEASURED = ("sensor", "climate", "weather")


async def read(context: TurnContext, reading: Reading) -> Plan:
    clause, now = reading.clause, dt_util.now()
    if reading.kind == "history.energy" and not clause.first("target"):
        entities = [e for e in context.home.of("sensor") if e.device_class == "energy"]
    else:
        entities = list((await find_subjects(context, clause)).entities)
    period, told = said_time(context, reading).period(past=True), []
    for entity in entities[:MOST_ENTITIES] if "recorder" in context.hass.config.components else ():
        is_number = entity.domain in _MEASURED and number_of(context.state(entity)) is not None
        start, end = period or (now - (FOR_READINGS if is_number else FOR_CHANGES), now)
        if start < now:
            word = partial(_readings, context, entity, clause) if is_number else None
            word = word or partial(_changes, context, entity, reading, period is not None)
            job = partial(_tell, context.hass, entity, (start, min(end, now)), word)
            told.append(await get_instance(context.hass).async_add_executor_job(job))
    if not any(told):
        raise refusing("no_history", "the recorder has nothing on it")
    more = len(entities) - MOST_ENTITIES
    told += [context.phrasebook.statement("more", count=more)] if more > 0 else []
    return Plan(told=" ".join(filter(None, told)), subjects=tuple(entities))


def _tell(hass: HomeAssistant, entity: Entity, period: Period, word: partial[str]) -> str:
    """It runs in the recorder's thread, since a busy sensor has many rows."""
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
        if isinstance(each, State) and each.state not in UNKNOWN
    ]
    return word(states, period[1]) if states else ""


def _readings(
    context: TurnContext, entity: Entity, clause: Clause, states: Sequence[State], end: datetime
) -> str:
    teller, aspect = Teller(context), clause.aspect
    numbers = [n for state in states if (n := number_of(state, aspect)) is not None]
    if not numbers:
        return ""
    amount, name = partial(teller.amount, entity, aspect=aspect), teller.name(entity)
    if str(context.state(entity).attributes.get("state_class")).startswith("total"):
        rise = sum(max(0, later - earlier) for earlier, later in pairwise(numbers))  # It may reset.
        return context.phrasebook.statement("rose", name=name, value=amount(rise))
    if clause.goal in ("max", "min"):
        value = amount(max(numbers) if clause.goal == "max" else min(numbers))
        return context.phrasebook.statement(f"past_{clause.goal}", name=name, value=value)
    low, high = amount(min(numbers)), amount(max(numbers))
    return context.phrasebook.statement("past_range", name=name, low=low, high=high)


def _changes(
    context: TurnContext,
    entity: Entity,
    reading: Reading,
    is_bounded: bool,
    states: Sequence[State],
    end: datetime,
) -> str:
    """A restart records the same state again, which is no change."""
    book, teller, clause = context.phrasebook, Teller(context), reading.clause
    firsts = [next(run) for _, run in groupby(states, lambda state: state.state)]
    runs = list(zip(firsts, [*(state.last_updated for state in firsts[1:]), end], strict=True))
    tell = partial(book.statement, name=teller.name(entity))
    if not asks_state(clause):
        clause = replace(clause, goal="is")
    meant = [run for run in runs if is_in(run[0], clause.goal, firsts[-1].state)]
    changes = [state for state, _ in meant if state is not firsts[0]]
    if not runs[1:] and reading.kind != "history.duration":
        return tell(
            "unchanged" if is_bounded else "unchanged_lately", state=teller.word(entity, firsts[0])
        )
    if reading.kind == "history.duration" and meant:
        if not is_bounded and not changes:
            return tell("unchanged_lately", state=teller.word(entity, firsts[0]))
        spans = meant if is_bounded else meant[-1:]
        seconds = sum((until - state.last_updated).total_seconds() for state, until in spans)
        length = spoken_length(book, round(seconds / 60) * 60 or round(seconds))
        return tell("past_length", state=teller.word(entity, meant[-1][0]), value=length)
    latest = (changes or firsts)[-1]
    if latest is firsts[0]:
        return tell("unchanged", state=teller.word(entity, latest))
    state, when = teller.word(entity, latest), spoken_moment(book, latest.last_updated)
    told = tell("became", state=state, when=when)
    if changes and (reading.kind == "history.count" or (is_bounded and reading.kind == "history")):
        return (
            f"{tell('past_count', state=state, value=book.counted('times', len(changes)))} {told}"
        )
    return told
