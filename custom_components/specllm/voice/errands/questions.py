"""Gathers what a question is answered from. With nothing to go on, the model is not asked."""

import asyncio
from collections.abc import Sequence
from dataclasses import astuple, replace

from homeassistant.util import dt as dt_util

from ..act.agenda import WEEK, async_entries
from ..act.facts import AGENDA, MEASURING, MOST_LINES, describe, rest
from ..act.forecast import async_forecast
from ..act.past import MOST_ENTITIES, async_past
from ..check.subjects import subjects
from ..home import Entity
from ..keep.memory import most_like
from ..model.details import Part
from ..plan import ABOUT_THE_HOME, Plan, Purpose, Topic
from ..recall.text import shared_words
from ..times import Span
from ..toolbox import to_text
from ..turn import Turn
from . import orders

MAYBE = 0.12  # From this share, a question may be about another time than now.
LIKELY, SURELY = 0.6, 0.8
_POSSIBLY = 0.03
MOST_NOTES = 8
_NO_RECORD = "There is no record of earlier times."


async def answer(turn: Turn, plan: Plan) -> bool:
    outcome, topic, asks = turn.outcome, turn.outcome.topic, turn.at.has_question_mark
    if plan.purpose is Purpose.ACT and not _is_question(turn, plan):
        return False
    if topic is Topic.ONLINE and outcome.topics.get(Topic.CHAT, 0) >= outcome.topics[topic] / 2:
        return False
    if topic is Topic.ONLINE and not asks:  # A script may be what sends it or orders it.
        scripted = await orders.with_routine(turn, plan)
        if scripted.tools:
            await orders.pursue(turn, scripted)
            return True
    talk = plan.purpose is not Purpose.ACT and topic in (Topic.CHAT, Topic.STATE)
    if talk and await orders.reconsider(turn, plan):
        return True
    if plan.purpose is Purpose.NOTHING and topic not in (Topic.NOTES, Topic.ONLINE):
        return True
    reading = plan if orders.only_reads(turn, plan) else None
    if plan.purpose is Purpose.ACT or outcome.topics.get(Topic.STATE, 0) >= LIKELY:
        purpose = Purpose.CHAT if topic in (Topic.CHAT, Topic.ONLINE) else Purpose.QUESTION
        plan = outcome.plan = replace(plan, purpose=purpose, odds={Purpose.QUESTION: 1.0})
    if reading and topic is not Topic.FORECAST:
        await orders.pursue(turn, reading)
        return True
    await _read(turn, plan)
    if not reading and outcome.verdict.refusals:
        reading = await orders.reading_routine(turn)
    if reading and not outcome.readings:
        await orders.pursue(turn, reading)
    return True


def _is_question(turn: Turn, plan: Plan) -> bool:
    """For what the planner took for an order. Asked to do a thing, the model would claim it had."""
    if orders.only_reads(turn, plan):
        return True
    share = sum(turn.outcome.topics.get(topic, 0) for topic in ABOUT_THE_HOME)
    is_sure = share >= SURELY and not plan.hint
    return not plan.changes and (turn.at.has_question_mark or is_sure)


async def _read(turn: Turn, plan: Plan) -> None:
    outcome, home = turn.outcome, turn.at.home
    entities, pointed_to = subjects(plan, turn.at)
    facts = _notes(turn, pointed_to)
    topic, span = await _period(turn, entities if pointed_to else [])
    if topic is Topic.FORECAST:
        await _forecast(turn, span)
        return
    # The household's instructions may hold what the model would otherwise have to look up.
    is_told = bool(facts) or any(astuple(turn.model.instructions))
    outside = topic is Topic.ONLINE and not turn.at.recalled.places
    outside &= plan.purpose is not Purpose.QUESTION or outcome.topics.get(Topic.ONLINE, 0) >= LIKELY
    if not pointed_to and (facts or topic is Topic.NOTES or outside):
        entities = []
        if not is_told:
            turn.refuse("unable" if topic is Topic.ONLINE else "no_note", "it would be made up")
            return
    if topic is Topic.AGENDA:
        entities = [e for e in entities if pointed_to and e.domain in AGENDA]
        entities += [] if _has(entities, "calendar") else home.of(("calendar",))
    past = topic is Topic.HISTORY and bool(span)
    if past and not pointed_to:
        entities = _measuring(turn, entities)
    agenda = [entity for entity in entities if entity.domain in AGENDA]
    devices = [entity for entity in entities if entity not in agenda]
    lines = await _past(turn, devices, span) if past else describe(turn.hass, devices)
    lines += [] if span else await _last_changes(turn, devices)
    reads = (async_entries(turn.toolbox, e, span, turn.at.sentence) for e in agenda[:MOST_LINES])
    lines += [*await asyncio.gather(*reads), *rest(agenda, MOST_LINES), *facts]
    outcome.read, outcome.readings = entities, lines
    # With no devices, a question about the past may be one of general knowledge.
    if not lines and past and (pointed_to or plan.purpose is Purpose.QUESTION):
        turn.refuse("no_history", "the recorder has nothing on it")
    elif not lines and not is_told and topic is Topic.AGENDA:
        turn.refuse("unable", "no calendar is exposed")


async def _period(turn: Turn, named: Sequence[Entity]) -> tuple[Topic | None, Span | None]:
    """The time that is asked about. It settles the kind of question better than the model does."""
    topic, shares = turn.outcome.topic, turn.outcome.topics
    history, forecast, agenda = (
        shares.get(each, 0) for each in (Topic.HISTORY, Topic.FORECAST, Topic.AGENDA)
    )
    has_calendar, has_weather = _has(named, "calendar"), _has(named, "weather")
    if history + forecast + agenda < MAYBE and not has_calendar and not has_weather:
        return topic, None
    when = await turn.when()
    if has_calendar or (agenda >= MAYBE and agenda > forecast and not named):
        is_past = history > agenda and when.looks_back
        return Topic.AGENDA if has_calendar or when.is_given else topic, when.span(is_past)
    span = when.span(topic is Topic.HISTORY and forecast < MAYBE)
    if span is None:
        if named and not has_weather:
            return Topic.STATE if topic is Topic.FORECAST else topic, None
        return Topic.FORECAST if topic is Topic.HISTORY and forecast > history / 2 else topic, None
    if span[1] <= when.now:
        return Topic.HISTORY if topic not in (Topic.CHAT, Topic.ONLINE) else topic, span
    to_come = span[0] > when.now
    if has_weather or forecast >= (_POSSIBLY if to_come else max(history, MAYBE)):
        return Topic.FORECAST, span
    return Topic.AGENDA if to_come and topic is Topic.HISTORY else topic, span


async def _forecast(turn: Turn, span: Span | None) -> None:
    at, now = turn.at, dt_util.now()
    known = at.home.of(("weather",))
    entities = [entity for entity in at.recalled.named if entity in known] or known[:1]
    town = await turn.model.details.words(at.sentence, Part.TOWN) if entities else ""
    ours = (*at.home.places, turn.hass.config.location_name, *(e.name for e in known))
    if town and not any(shared_words(town, name) for name in ours):
        turn.refuse("no_forecast", f"it is for {town}")
        return
    entities = [entity for entity in known if shared_words(town, entity.name)] or entities
    lines = describe(turn.hass, entities) if not span or span[0] <= now else []
    # With no time it gets the whole week, in case the model has overlooked a day that was said.
    if state := turn.hass.states.get(entities[0].entity_id) if entities else None:
        lines += await async_forecast(turn.toolbox, state, span or (now, now + WEEK))
    turn.outcome.read, turn.outcome.readings = entities, lines
    if not lines:
        turn.refuse("no_forecast", "no forecast reaches that time")


async def _past(turn: Turn, entities: Sequence[Entity], span: Span | None) -> list[str]:
    lines = [await async_past(turn.hass, entity, span) for entity in entities[:MOST_ENTITIES]]
    return [*filter(None, lines), *(rest(entities, MOST_ENTITIES) if any(lines) else ())]


async def _last_changes(turn: Turn, entities: Sequence[Entity]) -> list[str]:
    """A question with no time may be about now, or about when something last changed."""
    odds = turn.outcome.topics.get(Topic.HISTORY, 0)
    changing = [e for e in entities if not e.unit and e.domain not in ("climate", "weather")]
    if odds < MAYBE or not changing:
        return []
    return await _past(turn, changing, None) or [_NO_RECORD] * (odds >= SURELY)


def _measuring(turn: Turn, guessed: Sequence[Entity]) -> list[Entity]:
    """For "how cold did it get?", which names nothing."""
    at = turn.at
    warm = [e for e in at.home.of(MEASURING) if e.unit in ("°C", "°F")]
    return list(dict.fromkeys([*at.recalled.likely, *at.home.of(("weather",)), *warm, *guessed]))


def _notes(turn: Turn, pointed_to: bool) -> list[str]:
    notes = list(turn.kept.notes.records.values())
    meant = most_like(notes, turn.at.sentence)
    if not meant and not pointed_to and turn.outcome.topics.get(Topic.NOTES, 0) >= MAYBE:
        meant = notes[::-1]
    lines = [f"You were told to remember: {to_text(note.text)}" for note in meant[:MOST_NOTES]]
    return lines + rest(meant, MOST_NOTES)


def _has(entities: Sequence[Entity], domain: str) -> bool:
    return any(entity.domain == domain for entity in entities)
