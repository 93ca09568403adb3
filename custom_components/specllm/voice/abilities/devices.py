"""Orders to devices: for now, for later or for a while, and under a condition."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import prod

from homeassistant.components.vacuum.const import VacuumEntityFeature

from ..context import TurnContext
from ..home.controls import RELATIVE
from ..home.entities import Entity
from ..home.states import shows
from ..link.targets import Found, Search, excepted, find, places_of, tied
from ..link.text import contains, is_said
from ..pacing import paced
from ..say.facts import Teller
from ..thresholds import FITS
from ..types import Clause, Plan, Question, Reading, Refusal, Route, Step, UnplannedError, refusing
from .conditions import conditions_of
from .goals import aspect_of, rank, steps_for
from .times import timed

# What is meant when no target is said, by the aspect or else by the goal.
_IMPLIED = {
    key: tuple(domains.split())
    for keys, domains in {
        "brightness white color on off toggle": "light",
        "volume pause resume next previous mute unmute": "media_player",
        "stop": "media_player vacuum lawn_mower",
        "temperature mode": "climate",
        "speed": "fan",
        "humidity": "humidifier",
        "cleaning": "vacuum",
        "mowing": "lawn_mower",
        "start dock": "vacuum lawn_mower",
        "lock unlock": "lock",
        "open close": "cover",
        "percent set up down max min": "light media_player climate",
    }.items()
    for key in keys.split()
}
# A plug may feed a freezer, so "everything" takes only the switches that are lamps.
_EVERYTHING = {
    **dict.fromkeys(("on", "off", "toggle"), ("light", "fan", "media_player")),
    "close": ("cover",),
}
_TRUSTED = ("light", "switch", "fan", "lock", "cover", "valve")  # Their states say it all.
_SILENCING = ("stop", "pause", "off")
_ROBOTS = ("vacuum", "lawn_mower")
# The state of the one that is meant, among several that fit.
_MEANT = dict.fromkeys(("pause", "next", "previous", "mute", "unmute", "turn_off"), "playing")
_MEANT |= dict.fromkeys(("set", *RELATIVE), "playing") | {"resume": "paused"}


async def order(context: TurnContext, reading: Reading) -> Plan:
    is_now = reading.kind == "device"
    conditions = await conditions_of(context, reading, "if")
    if conditions:  # "If the door is unlocked, lock it."
        context = replace(context, recent=tuple(context.home.find(conditions[-1].entity_ids)))
    plan = replace(await steps_of(context, reading, is_now), conditions=conditions)
    if is_now and reading.route is not Route.MATCH and _is_so_already(context, plan):
        facts = Teller(context).by_state(plan.entities)
        return replace(plan, steps=(), told=facts, subjects=tuple(plan.entities))
    try:
        return plan if is_now or not plan.steps else await timed(context, reading, plan)
    except UnplannedError as err:
        return replace(err.plan, untimed=plan.steps if err.plan.question else ())


async def hush(context: TurnContext, reading: Reading) -> Plan:
    """A bare "stop" is about what plays in the speaker's room."""
    playing = [e for e in context.home.of("media_player") if context.state(e).state == "playing"]
    meant = [each for each in playing if each in context.recent or each.is_in([context.room])]
    if not meant or any(each not in playing for each in context.recent):
        raise refusing("nothing", "nothing plays here, or it is about something else")
    return Plan(tuple(Step("pause", entity) for entity in meant))


async def steps_of(context: TurnContext, reading: Reading, is_now: bool) -> Plan:
    """The steps of all its clauses. What cannot be done is named, and a question holds them all."""
    kept_out = excepted(context, reading.clauses)
    orders = {at: each for at, each in enumerate(reading.clauses) if _is_order(each)}
    parts: list[tuple[Found, list[Step]]] = []
    refusals, doubts = list[Refusal](), list[str]()
    for at, clause in _shared(orders).items():
        recent = parts[-1][0].entities if parts else context.recent
        clause = _with_music(context, clause) if is_now else clause
        try:
            found, steps = await _clause(replace(context, recent=tuple(recent)), clause, doubts)
            parts.append((found, steps))
        except UnplannedError as err:
            if question := err.plan.question:
                raise UnplannedError(replace(question, clause=at)) from err
            refusals += err.plan.refusals
    if not orders:
        raise refusing("unclear", "it has no goal")
    # An entity that is excepted, or has an order of its own, leaves its group.
    left_out = kept_out | {found.entities[0] for found, _ in parts if not found.entities[1:]}
    kept: dict[object, Step] = {}
    for found, steps in parts:
        if found.entities[1:] or (found.group and found.entities[0] in kept_out):
            steps = [s async for s in paced(steps) if s.entity not in left_out]
            steps = await _needed(context, steps) if is_now else steps
        kept |= {step.key: step async for step in paced(steps)}
    if not kept and not refusals:
        raise refusing("nothing", "everything is excepted")
    called = {e for at in orders for e in _nicknamed(context, orders[at])}
    indirect = any(step.entity and step.entity.entity_id in called for step in kept.values())
    indirect |= any(span.is_taught for clause in orders.values() for span in clause.spans)
    plan = Plan(tuple(kept.values()), refusals=tuple(refusals), doubts=tuple(doubts))
    odds = prod(found.odds for found, _ in parts)
    return replace(plan, confidence=odds, matched=_singles_out(reading, plan), indirect=indirect)


def _is_order(clause: Clause) -> bool:
    return clause.role == "do" and clause.goal not in ("none", "read", "say")


def _shared(orders: dict[int, Clause]) -> dict[int, Clause]:
    """A target, place or value that clauses share stands in only one of them."""
    whole = dict(orders)
    for at, clause in orders.items():
        others = sorted((key for key in orders if key != at), key=lambda key: abs(key - at))
        for other in map(orders.__getitem__, others):
            is_parallel = other.goal == clause.goal
            if (
                is_parallel
                and not clause.first("value")
                and clause.goal in ("set", "color", "mode")
            ):
                clause = clause.taking(other, "value")
            if (
                clause.first("place")
                and not clause.first("target")
                and clause.aspect == other.aspect
            ):
                target = other.first("target")
                spans = (replace(target, links={}),) if target and target.fits else ()
                clause = replace(clause, spans=clause.spans + spans)
        whole[at] = clause
    return whole


async def _clause(
    context: TurnContext, clause: Clause, doubts: list[str]
) -> tuple[Found, list[Step]]:
    if clause.unreadable:
        raise refusing("unclear", clause.unreadable)

    @cache
    def steps(entity: Entity) -> list[Step]:
        return steps_for(clause, entity, context.state(entity))

    is_all = bool(clause.first("quantity")) or clause.means("target", "device") == "everything"

    def is_meant(entity: Entity) -> bool:
        is_player = entity.domain == "media_player"
        return (
            not is_player
            or context.state(entity).state == _MEANT.get(steps(entity)[0].action)
            or is_all
        )

    if clause.goal in ("set", "color", "mode") and not clause.first("value") and not clause.fields:
        raise UnplannedError(Question("what_value", "value"))
    unnamed = _unnamed(context, clause)
    plainest = [lambda e, at=at: steps(e) and rank(clause, steps(e)[0]) == at for at in range(3)]
    search = Search(steps, unnamed, [*plainest, is_meant], clause.goal not in ("lock", "unlock"))
    search = replace(search, is_plural=clause.goal == "lock" and not clause.first("target"))
    found = await _find(context, clause, search, doubts)
    entities = found.settled(context)
    doubts += ["its name is only near to what was said"] * found.is_guess
    areas = {entity.place for entity in entities}
    is_vague = not (
        clause.all("place", "quantity") or clause.chosen or set(entities) <= {*context.recent}
    )
    is_vague &= clause.means("target", "device") != "everything"
    if is_vague and len(areas) > 2 and entities[0].domain == "light":
        doubts.append("no place was said for these lights")
    made = [replace(s, places=found.places) async for e in paced(entities) for s in steps(e)]
    return found, [_in_areas(context, clause, step) for step in made]


def _with_music(context: TurnContext, clause: Clause) -> Clause:
    """ "Stop the music" is for what plays where the speaker is, or else for all that plays."""
    target = clause.first("target")
    is_any = clause.means("target", "device") == "player" and clause.goal in _SILENCING
    if not (target and is_any and tied(target)) or clause.chosen or clause.all("place", "quantity"):
        return clause
    least = FITS * max(target.fits.values(), default=1)
    fitting = [
        e for e in context.home.of("media_player") if target.fits.get(e.entity_id, 0) >= least
    ]
    playing = [each for each in fitting if context.state(each).state == "playing"]
    if not fitting[1:] or any(is_said(name, clause.text) for e in fitting for name in e.names):
        return clause
    for test in (lambda e: e.device_class != "tv", lambda e: e.is_in([context.room])):
        playing = list(filter(test, playing)) or playing
    return replace(clause, chosen=tuple(each.entity_id for each in playing))


async def _find(context: TurnContext, clause: Clause, search: Search, doubts: list[str]) -> Found:
    """A robot goes to the place that is said, and a home's only thermostat may serve it."""
    device, unnamed = clause.means("target", "device"), search.unnamed
    is_robot = device in ("vacuum", "mower") or bool(unnamed and unnamed[0].domain in _ROBOTS)
    try:
        return await find(context, clause, search)
    except UnplannedError:
        thermostats = context.home.of("climate")
        is_heating = device == "climate" or (not device and aspect_of(clause) == "temperature")
        is_placed = bool(places_of(context, clause.all("place")))
        if not is_placed or not (is_robot or (is_heating and len(thermostats) == 1)):
            raise
    pool = context.home.of(*_ROBOTS) if is_robot else thermostats
    doubts += [] if is_robot else ["the only thermostat is elsewhere"]
    kind = {"vacuum": "vacuum", "mower": "lawn_mower"}.get(device)
    pool = [each for each in pool if each in unnamed or each.domain == kind or not is_robot]
    return await find(context, clause.without("place", "target"), replace(search, unnamed=pool))


def _unnamed(context: TurnContext, clause: Clause) -> list[Entity]:
    home, aspect = context.home, aspect_of(clause)
    if clause.means("target", "device") == "everything":
        domains = (
            _EVERYTHING.get(clause.goal) or _IMPLIED.get(aspect) or _IMPLIED.get(clause.goal, ())
        )
        domains = domains[:1] if clause.goal not in _EVERYTHING else domains
    elif clause.goal in ("open", "close"):
        domains = _IMPLIED[clause.goal]
    elif clause.aspect == "white" or aspect not in _IMPLIED:
        domains = _IMPLIED.get(clause.aspect) or _IMPLIED.get(clause.goal, ())
    else:
        domains = _IMPLIED[aspect]
    if len(domains) == 3 and "climate" in domains:  # A room is turned up or down by its lights.
        number = clause.fields.get("value", {}).get("number")
        is_level = number is not None and aspect == "none"
        domains = (
            ("light", "climate")[: 1 + is_level] if clause.first("place") else ("media_player",)
        )
    elif domains == ("light",) and clause.goal in _EVERYTHING and aspect == "none":
        domains = domains if clause.first("place") else ()  # A bare "turn it off" names nothing.
    entities = [e for e in home.of(*domains) if clause.goal != "open" or not context.may_be_door(e)]
    return entities + [e for e in home.of("switch") if "light" in domains and context.is_light(e)]


def _in_areas(context: TurnContext, clause: Clause, step: Step) -> Step:
    """A vacuum cleans just the areas that were said, if it can."""
    entity = step.entity
    if not entity or entity.domain not in _ROBOTS:
        return step
    said = places_of(context, clause.all("place"))
    ids = [key for key, each in context.home.places.items() if each in said or each.floor in said]
    ids = [key for key in ids if not key.startswith("floor.")]
    can = entity.domain == "vacuum" and entity.features & VacuumEntityFeature.CLEAN_AREA
    data = {"cleaning_area_id": ids} if ids and can and step.action == "start" else {}
    return replace(step, places=(), data=data)


async def _needed(context: TurnContext, steps: Sequence[Step]) -> list[Step]:
    """Of a group, what is so already needs no call, and what is off is not dimmed."""

    def is_needed(step: Step) -> bool:
        state = context.state(step.entity) if step.entity else None
        is_dark = state is not None and step.action in RELATIVE and state.state == "off"
        return state is None or not (is_dark or shows(step, state))

    return [step async for step in paced(steps) if is_needed(step)] or list(steps)


def _is_so_already(context: TurnContext, plan: Plan) -> bool:
    """Then it may well have been misread, and the state is the better reply."""

    def is_idle(step: Step) -> bool:
        if not step.entity or step.entity.domain not in _TRUSTED or step.action == "option":
            return False
        state = context.state(step.entity)
        return bool(shows(step, state)) and not state.attributes.get("assumed_state")

    return bool(plan.steps) and not plan.conditions and all(map(is_idle, plan.steps))


def _nicknamed(context: TurnContext, clause: Clause) -> list[str]:
    words = clause.words("target")
    notes = context.notes.records.values()
    return [note.entity_id for note in notes if note.entity_id and contains(words, note.words)]


def _singles_out(reading: Reading, plan: Plan) -> bool:
    """Whether the words fit one entity alone, by its name or its kind, and not by its room."""
    target = reading.clause.first("target")
    return bool(target and target.text and len(target.fits) == 1 == len(plan.entities))
