"""The entities that a question or a condition is about."""

from dataclasses import replace

from homeassistant.const import UnitOfTemperature

from ..context import TurnContext
from ..home.entities import Entity
from ..home.states import MEASURES, OPENINGS, UNKNOWN, is_in, measures, number_of
from ..link.targets import Found, Search, Test, find, places_of
from ..link.text import is_said, shared_words
from ..types import Clause, UnplannedError, refusing

# What a state is asked of when no target is said.
_IMPLIED = {
    key: tuple(domains.split())
    for keys, domains in {
        "on off": "light switch fan media_player humidifier climate",
        "open close": "cover binary_sensor",
        "lock unlock": "lock",
        "resume pause mute volume": "media_player",
        "home away": "person",
        "brightness": "light",
        "temperature humidity": "climate weather",
        "speed": "fan",
        "cleaning": "vacuum",
        "mowing": "lawn_mower",
        "wind rain snow sun": "weather",
    }.items()
    for key in keys.split()
}


def value_of(context: TurnContext, clause: Clause) -> float | None:
    """The reader gives the freezing point as 0, whatever the home's units."""
    number: float | None = clause.fields.get("value", {}).get("number")
    if number == 0 and context.phrasebook.says("freezing", clause.words("value")):
        return context.hass.config.units.temperature(0, UnitOfTemperature.CELSIUS)
    return number


def asks_state(clause: Clause) -> bool:
    """Whether it can be answered with a yes or a no."""
    if clause.goal in ("up", "down", "set"):
        return "number" in clause.fields.get("value", {}) or clause.aspect == "battery"
    return clause.goal not in ("read", "none", "max", "min", "mode", "color", "toggle")


def people(context: TurnContext, clause: Clause) -> list[Entity]:
    """Those that are named, or else everyone."""
    everyone = context.home.of("person") or context.home.of("device_tracker")
    spans = clause.all("person")
    if not spans or clause.first("quantity"):
        return everyone
    named = [
        entity
        for entity in context.home.of("person", "device_tracker")
        if any(is_said(n, s.text) or is_said(s.text, n) for n in entity.names for s in spans)
    ]
    if not named:
        raise refusing("no_entity", "nobody has that name", spans[0].text)
    return [entity for entity in named if entity in everyone] or named


async def find_subjects(context: TurnContext, clause: Clause, is_survey: bool = False) -> Found:
    """Several may fit equally. A survey is of the whole home. Raises UnplannedError."""
    aspect, goal, value = clause.aspect, clause.goal, value_of(context, clause)
    if clause.first("person") or (goal in ("home", "away") and not clause.all("target", "place")):
        if not (everyone := people(context, clause)):
            raise refusing("unable", "no person is exposed")
        return Found(everyone, True)

    def tells(entity: Entity) -> bool:
        state = context.state(entity)
        if asks_state(clause):
            return state.state in UNKNOWN or is_in(state, goal, value, aspect) is not None
        return (
            aspect not in MEASURES
            or measures(entity, aspect)
            or number_of(state, aspect) is not None
        )

    preferred: list[Test] = [tells, lambda entity: is_survey or measures(entity, aspect)]
    if goal in ("open", "close"):
        preferred.append(lambda entity: entity.domain != "lock")
    is_weather = aspect in ("temperature", "humidity") or not clause.first("target")
    is_outside = is_weather and context.phrasebook.says("outside", clause.words("place"))
    if is_outside and (there := outdoor_sensors(context, aspect) or context.home.of("weather")[:1]):
        return Found(there)
    unnamed = _unnamed(context, clause)
    is_local = not is_survey and clause.means("target", "device") == "light"
    # Many languages have no plural, and a floor has more than one light.
    floors = [p for p in places_of(context, clause.all("place")) if p.id.startswith("floor.")]
    is_plural = is_survey or (is_local and bool(floors) and not clause.words("target").count(" "))
    search = Search(bool, unnamed, preferred, is_local, is_plural)
    try:
        found = await find(context, clause, search)
    except UnplannedError:
        # A sensor may be named after a place that is no area.
        named = [entity for entity in unnamed if is_said(clause.words("place"), entity.name)]
        if is_survey and _is_of_anything(clause):
            return await find(context, clause.without("target"), search)
        # The reader has no word for an alarm system.
        panels = context.home.of("alarm_control_panel")
        if panels := [each for each in panels if shared_words(each.name, clause.words("target"))]:
            return Found(panels)
        if clause.first("target") or not named:
            raise
        found = Found(named)
    return replace(
        found, entities=list(dict.fromkeys(_sensor(context, e, aspect) for e in found.entities))
    )


def _is_of_anything(clause: Clause) -> bool:
    """As "sensors", "devices" and "batteries" are, when it is about what is offline or flat."""
    is_general = clause.means("target", "device") in ("sensor", "other")
    return clause.goal == "unavailable" or (is_general and clause.aspect == "battery")


def outdoor_sensors(context: TurnContext, aspect: str) -> list[Entity]:
    aspect = "temperature" if aspect == "none" else aspect
    sensors = (entity for entity in context.home.of("sensor") if measures(entity, aspect))
    return [e for e in sensors if context.phrasebook.says("outside", " ".join((*e.names, e.area)))]


def _unnamed(context: TurnContext, clause: Clause) -> list[Entity]:
    home, aspect = context.home, clause.aspect
    if clause.goal == "unavailable":
        return list(home.entities)
    if aspect == "none" and not asks_state(clause) and clause.first("place"):
        aspect = "temperature"
    sensors = (
        [e for e in home.of("sensor", "binary_sensor") if measures(e, aspect)]
        if aspect in MEASURES
        else []
    )
    others = home.of(*(_IMPLIED.get(aspect) or (() if sensors else _IMPLIED.get(clause.goal, ()))))
    if clause.goal in ("open", "close"):
        others = [e for e in others if e.device_class in OPENINGS or context.may_be_door(e)]
    return sensors + others


def _sensor(context: TurnContext, entity: Entity, aspect: str) -> Entity:
    """A device's battery, power or energy is an entity of its own."""
    if (
        aspect not in ("battery", "power", "energy")
        or not entity.device_id
        or measures(entity, aspect)
    ):
        return entity
    sensors = context.home.of("sensor", "binary_sensor")
    return next(
        (e for e in sensors if e.device_id == entity.device_id and measures(e, aspect)), entity
    )
