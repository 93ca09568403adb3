"""The exposed entities and the home's places, with every name that they answer to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from homeassistant.components import conversation
from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.const import UnitOfTemperature
from homeassistant.core import HomeAssistant, State, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers import intent

from ..pacing import paced

DOORS = ("door", "garage", "gate")
# For each domain, the attributes that list its modes, and the field that sets each.
OPTIONS = {
    "climate": {"hvac_modes": "hvac_mode", "preset_modes": "preset_mode", "fan_modes": "fan_mode"},
    "fan": {"preset_modes": "preset_mode"},
    "humidifier": {"available_modes": "mode"},
    "water_heater": {"operation_list": "operation_mode"},
    "media_player": {"source_list": "source"},
    "select": {"options": "option"},
    "input_select": {"options": "option"},
}


@dataclass(frozen=True, slots=True)
class Place:
    """An area or a floor. The two can share an ID, so a floor's has a prefix."""

    id: str
    names: tuple[str, ...]
    floor: Place | None = None

    @property
    def name(self) -> str:
        return self.names[0]


@dataclass(frozen=True, eq=False, slots=True)
class Entity:
    """Its usual name is the first. Two are equal if their IDs are."""

    entity_id: str
    names: tuple[str, ...]
    device_class: str = ""
    place: Place | None = None
    features: int = 0
    unit: str = ""
    color_modes: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()  # Its modes, each after the field that sets it.
    device_id: str = ""
    product: tuple[str, str] = ("", "")  # Its maker and its model.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and other.entity_id == self.entity_id

    def __hash__(self) -> int:
        return hash(self.entity_id)

    @property
    def domain(self) -> str:
        return self.entity_id.partition(".")[0]

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def area(self) -> str:
        return self.place.name if self.place else ""

    @property
    def is_door(self) -> bool:
        return self.domain == "lock" or (self.domain == "cover" and self.device_class in DOORS)

    def is_in(self, places: Iterable[Place | None]) -> bool:
        own = self.place
        return own is not None and any(p and (p.id == own.id or p == own.floor) for p in places)


class Home:
    """What is exposed, in a fixed order. It holds no states, so it lasts until the next edit."""

    def __init__(
        self, entities: Iterable[Entity], places: Iterable[Place] = (), fahrenheit: bool = False
    ) -> None:
        self.entities = tuple(sorted(entities, key=lambda e: (e.area, e.name, e.entity_id)))
        self.by_id: Mapping[str, Entity] = {each.entity_id: each for each in self.entities}
        self.places: Mapping[str, Place] = {place.id: place for place in places}
        self.fahrenheit = fahrenheit
        self._by_domain: dict[str, list[Entity]] = defaultdict(list)
        for entity in self.entities:
            self._by_domain[entity.domain].append(entity)
        placed = {(entity.name.casefold(), entity.area) for entity in self.entities}
        self._areas_by_name = Counter(name for name, _ in placed)

    def of(self, *domains: str) -> list[Entity]:
        return [entity for domain in domains for entity in self._by_domain.get(domain, ())]

    def find(self, entity_ids: Iterable[str | None]) -> list[Entity]:
        """Those of them that are exposed."""
        return [self.by_id[each] for each in entity_ids if each and each in self.by_id]

    def has_twin(self, entity: Entity) -> bool:
        """Whether its name alone would not tell it from an entity in another area."""
        return self._areas_by_name[entity.name.casefold()] > 1

    def label(self, entity: Entity) -> str:
        """A name that tells it from its twins."""
        return f"{entity.area} {entity.name}".strip() if self.has_twin(entity) else entity.name


async def async_read_home(hass: HomeAssistant) -> Home:
    """Gather what is exposed to Assist."""
    floors: dict[str | None, Place] = {
        floor.floor_id: Place(f"floor.{floor.floor_id}", _names(floor))
        for floor in fr.async_get(hass).async_list_floors()
    }
    areas = {
        area.id: Place(area.id, _names(area), floors.get(area.floor_id))
        for area in ar.async_get(hass).async_list_areas()
    }
    entities = [
        _entity(hass, state, areas)
        async for state in paced(hass.states.async_all())
        if async_should_expose(hass, conversation.DOMAIN, state.entity_id)
    ]
    fahrenheit = hass.config.units.temperature_unit == UnitOfTemperature.FAHRENHEIT
    places = [*areas.values(), *floors.values()]
    return await hass.async_add_executor_job(Home, entities, places, fahrenheit)


@callback
def async_area_id(hass: HomeAssistant, entity_id: str | None, device_id: str | None = None) -> str:
    """That of an entity, or else of a device or of the entity's own. Empty if there is none."""
    entry = er.async_get(hass).async_get(entity_id or "")
    if entry and entry.area_id:
        return entry.area_id
    if not (device := dr.async_get(hass).async_get(device_id or (entry and entry.device_id) or "")):
        return ""
    # In later releases a device can inherit its area.
    inherited = getattr(dr, "async_get_effective_area_id", None)
    return (inherited(hass, device) if inherited else device.area_id) or ""


def one_line(name: str) -> str:
    return " ".join(name.split())


def _entity(hass: HomeAssistant, state: State, areas: Mapping[str, Place]) -> Entity:
    entry, attributes = er.async_get(hass).async_get(state.entity_id), state.attributes
    device = dr.async_get(hass).async_get((entry and entry.device_id) or "")
    names = intent.async_get_entity_aliases(hass, entry, state=state)
    maker, model = (str(getattr(device, key, None) or "") for key in ("manufacturer", "model"))
    return Entity(
        state.entity_id,
        tuple(dict.fromkeys(filter(None, map(one_line, names)))) or (one_line(state.name),),
        str(attributes.get("device_class") or ""),
        areas.get(async_area_id(hass, state.entity_id)),
        attributes.get("supported_features") or 0,
        str(attributes.get("unit_of_measurement") or ""),
        tuple(attributes.get("supported_color_modes") or ()),
        tuple(
            (key, str(option))
            for listed_in, key in OPTIONS.get(state.domain, {}).items()
            for option in attributes.get(listed_in) or ()
        ),
        device.id if device else "",
        (maker, model),
    )


def _names(place: ar.AreaEntry | fr.FloorEntry) -> tuple[str, ...]:
    return tuple(map(one_line, (place.name, *sorted(place.aliases))))
