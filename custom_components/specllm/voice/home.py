"""The exposed entities, with every name that they answer to."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.const import UnitOfTemperature
from homeassistant.core import HomeAssistant, State, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers import intent

DOORS = ("door", "garage", "gate")
OPTION_LISTS = {
    "climate": ("hvac_modes", "preset_modes", "fan_modes"),
    "fan": ("preset_modes",),
    "humidifier": ("available_modes",),
    "water_heater": ("operation_list",),
    "select": ("options",),
    "input_select": ("options",),
}


@dataclass(frozen=True)
class Entity:
    """An exposed entity. Each tuple of names has the usual one first, then the aliases."""

    entity_id: str
    names: tuple[str, ...]
    device_class: str = ""
    areas: tuple[str, ...] = ()
    floors: tuple[str, ...] = ()
    features: int = 0
    unit: str = ""
    color_modes: frozenset[str] = frozenset()
    options: tuple[tuple[str, str], ...] = ()  # Its modes, each after the attribute that lists it.

    @cached_property
    def domain(self) -> str:
        return self.entity_id.partition(".")[0]

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def area(self) -> str:
        return self.areas[0] if self.areas else ""

    @property
    def places(self) -> tuple[str, ...]:
        return self.areas + self.floors

    @property
    def is_door(self) -> bool:
        return is_door(self.entity_id, self.device_class)


@dataclass(frozen=True, eq=False)
class Home:
    """What is exposed, in a fixed order. It holds no states, so it lasts until the next edit."""

    entities: tuple[Entity, ...]
    places: tuple[str, ...] = ()  # The names and aliases of all areas and floors.
    fahrenheit: bool = False

    def of(self, domains: Collection[str]) -> list[Entity]:
        return [entity for entity in self.entities if entity.domain in domains]

    def has_twin(self, entity: Entity) -> bool:
        """Whether its name alone would not tell it from an entity in another area."""
        return self._areas_by_name[entity.name.casefold()] > 1

    def label(self, entity: Entity) -> str:
        """A name that tells it from its twins."""
        return f"{entity.area} {entity.name}".strip() if self.has_twin(entity) else entity.name

    @cached_property
    def by_id(self) -> dict[str, Entity]:
        return {entity.entity_id: entity for entity in self.entities}

    @cached_property
    def floors(self) -> set[str]:
        return {entity.floors[0] for entity in self.entities if entity.floors}

    @cached_property
    def _areas_by_name(self) -> Counter[str]:
        return Counter(name for name, _ in {(e.name.casefold(), e.area) for e in self.entities})


@callback
def async_read_home(hass: HomeAssistant, assistant: str) -> Home:
    """Gather what is exposed to an assistant."""
    entities = (
        _entity(hass, state)
        for state in hass.states.async_all()
        if async_should_expose(hass, assistant, state.entity_id)
    )
    places: list[ar.AreaEntry | fr.FloorEntry] = [
        *ar.async_get(hass).async_list_areas(),
        *fr.async_get(hass).async_list_floors(),
    ]
    return Home(
        tuple(sorted(entities, key=lambda e: (e.floors, e.areas, e.name, e.entity_id))),
        tuple(sorted({name for place in places for name in _names(place)})),
        hass.config.units.temperature_unit == UnitOfTemperature.FAHRENHEIT,
    )


@callback
def async_room_of(hass: HomeAssistant, device_id: str | None, satellite_id: str | None) -> str:
    """The name of the area that the caller is in, if known."""
    satellite = er.async_get(hass).async_get(satellite_id or "")
    area = _area(hass, satellite, device_id or (satellite.device_id if satellite else None))
    return one_line(area.name) if area else ""


def is_door(entity_id: str, device_class: object) -> bool:
    domain = entity_id.partition(".")[0]
    return domain == "lock" or (domain == "cover" and device_class in DOORS)


def one_line(name: str) -> str:
    return " ".join(name.split())


def _entity(hass: HomeAssistant, state: State) -> Entity:
    entry = er.async_get(hass).async_get(state.entity_id)
    area = _area(hass, entry, entry.device_id if entry else None)
    floor = fr.async_get(hass).async_get_floor(area.floor_id) if area and area.floor_id else None
    names = intent.async_get_entity_aliases(hass, entry, state=state)
    return Entity(
        state.entity_id,
        tuple(dict.fromkeys(filter(None, map(one_line, names)))) or (one_line(state.name),),
        str(state.attributes.get("device_class") or ""),
        _names(area),
        _names(floor),
        state.attributes.get("supported_features") or 0,
        str(state.attributes.get("unit_of_measurement") or ""),
        frozenset(state.attributes.get("supported_color_modes") or ()),
        tuple(
            (attribute, str(option))
            for attribute in OPTION_LISTS.get(state.domain, ())
            for option in state.attributes.get(attribute) or ()
        ),
    )


def _area(
    hass: HomeAssistant, entry: er.RegistryEntry | None, device_id: str | None
) -> ar.AreaEntry | None:
    area_id = entry.area_id if entry else None
    if not area_id and (device := dr.async_get(hass).async_get(device_id or "")):
        # In later releases a device can inherit its area.
        inherited = getattr(dr, "async_get_effective_area_id", None)
        area_id = inherited(hass, device) if inherited else device.area_id
    return ar.async_get(hass).async_get_area(area_id) if area_id else None


def _names(place: ar.AreaEntry | fr.FloorEntry | None) -> tuple[str, ...]:
    return tuple(map(one_line, (place.name, *sorted(place.aliases)))) if place else ()
