"""What could be asked of a home, before it is put into words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from homeassistant.components.climate.const import ClimateEntityFeature
from homeassistant.components.cover import CoverEntityFeature
from homeassistant.components.fan import FanEntityFeature
from homeassistant.components.media_player.const import MediaPlayerEntityFeature
from homeassistant.components.vacuum.const import VacuumEntityFeature
from homeassistant.components.valve import ValveEntityFeature

from ..voice.home.entities import Entity, Home

type Limits = Mapping[str, tuple[float, float]]  # Each thermostat's lowest and highest setting.

ON, OFF = "HassTurnOn", "HassTurnOff"
PERCENTAGES = range(10, 100, 10)
CELSIUS, FAHRENHEIT = range(18, 25), range(65, 76)


@dataclass(frozen=True)
class Ability:
    """`action` is the name that a rehearsed step has. `slot` is where a template has its value."""

    action: str
    intent: str
    feature: int = 0
    slot: str = ""


def _switched(on: int = 0, off: int = 0) -> tuple[Ability, ...]:
    return Ability("turn_on", ON, on), Ability("turn_off", OFF, off)


def _moved(features: type[CoverEntityFeature | ValveEntityFeature]) -> tuple[Ability, ...]:
    return (
        Ability("open", ON, features.OPEN),
        Ability("close", OFF, features.CLOSE),
        Ability("set", "HassSetPosition", features.SET_POSITION, "position"),
    )


_BRIGHTNESS = Ability("set", "HassLightSet", slot="brightness")
_ABILITIES = {
    "light": (*_switched(), _BRIGHTNESS),
    "switch": _switched(),
    "input_boolean": _switched(),
    "fan": (
        *_switched(FanEntityFeature.TURN_ON, FanEntityFeature.TURN_OFF),
        Ability("set", "HassFanSetSpeed", FanEntityFeature.SET_SPEED, "percentage"),
    ),
    "media_player": (
        *_switched(MediaPlayerEntityFeature.TURN_ON, MediaPlayerEntityFeature.TURN_OFF),
        Ability("set", "HassSetVolume", MediaPlayerEntityFeature.VOLUME_SET, "volume_level"),
    ),
    "climate": (
        Ability(
            "set",
            "HassClimateSetTemperature",
            ClimateEntityFeature.TARGET_TEMPERATURE,
            "temperature",
        ),
    ),
    "cover": _moved(CoverEntityFeature),
    "valve": _moved(ValveEntityFeature),
    "lock": (Ability("lock", ON), Ability("unlock", OFF)),
    "scene": (Ability("run", ON),),
    "vacuum": (
        Ability("start", "HassVacuumStart", VacuumEntityFeature.START),
        Ability("dock", "HassVacuumReturnToBase", VacuumEntityFeature.RETURN_HOME),
    ),
}
_BY_AREA = ("light", "fan", "cover", "climate")


@dataclass(frozen=True, eq=False)
class Wish:
    """One action on an entity, or on those of an area. A sentence must have all of `slots`."""

    ability: Ability
    entities: tuple[Entity, ...]
    slots: Mapping[str, str] = field(default_factory=dict)
    values: Sequence[int] = ()

    @property
    def domain(self) -> str:
        return self.entities[0].domain


def abilities(entity: Entity) -> list[Ability]:
    """Those that this very entity supports."""
    return [
        ability
        for ability in _ABILITIES.get(entity.domain, ())
        if entity.features & ability.feature == ability.feature
        and (ability is not _BRIGHTNESS or set(entity.color_modes) - {"onoff", "unknown"})
    ]


class Twins:
    """Entities that share a name, and are alike enough for one sentence to fit both."""

    def __init__(self, home: Home) -> None:
        self._named: defaultdict[str, list[Entity]] = defaultdict(list)
        self._actions = {e.entity_id: {a.action for a in abilities(e)} for e in home.entities}
        for entity in home.entities:
            for name in {name.casefold() for name in entity.names}:
                self._named[name].append(entity)

    def of(self, entity: Entity, name: str) -> list[Entity]:
        actions = self._actions[entity.entity_id]
        return [
            other
            for other in self._named[name.casefold()]
            if other is not entity
            and (other.domain == entity.domain or actions & self._actions[other.entity_id])
        ]


def list_wishes(home: Home, limits: Limits) -> Iterator[Wish]:
    """Every wish with exactly one right answer, in a fixed order."""
    for entities, slots in (*_by_name(home), *_by_area(home)):
        first = entities[0]
        for ability in abilities(first):
            if all(ability in abilities(entity) for entity in entities):
                values = _values(first, home, limits) if ability.slot else ()
                # Only a template that switches an area's things has a slot for their domain.
                kind = "name" not in slots and ability.intent in (ON, OFF)
                said = slots | {"domain": first.domain} if kind else slots
                yield Wish(ability, entities, said, values)


type _Targets = Iterator[tuple[tuple[Entity, ...], dict[str, str]]]


def _by_name(home: Home) -> _Targets:
    twins = Twins(home)
    for entity in home.of(*_ABILITIES):
        for name in entity.names:
            if not (others := twins.of(entity, name)):
                yield (entity,), {"name": name}
            elif entity.area and all(other.area != entity.area for other in others):
                yield (entity,), {"name": name, "area": entity.area}


def _by_area(home: Home) -> _Targets:
    groups: defaultdict[tuple[str, str], list[Entity]] = defaultdict(list)
    for entity in home.of(*_BY_AREA):
        if entity.area:
            groups[entity.area, entity.domain].append(entity)
    for (area, domain), members in groups.items():
        if domain == "cover":
            # Where blinds hang beside shades, "the blinds" may fairly mean both or only some.
            classes = {member.device_class for member in members}
            if len(classes) == 1 and all(classes):
                yield tuple(members), {"area": area, "device_class": classes.pop()}
        elif domain != "climate" or len(members) == 1:
            yield tuple(members), {"area": area}


def _values(entity: Entity, home: Home, limits: Limits) -> Sequence[int]:
    if entity.domain != "climate":
        return PERCENTAGES
    usual = FAHRENHEIT if home.fahrenheit else CELSIUS
    low, high = limits.get(entity.entity_id, (usual[0], usual[-1]))
    return [value for value in usual if low <= value <= high] or [round((low + high) / 2)]
