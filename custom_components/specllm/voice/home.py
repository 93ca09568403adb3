"""The exposed entities, with every name that they answer to."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.core import HomeAssistant, State, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers import intent

from .english import ARTICLES, KINDS, SYNONYMS
from .words import stems

DOORS = ("door", "garage", "gate")


@dataclass(frozen=True, eq=False)
class Thing:
    """An exposed entity. Each tuple of names has the usual one first, then the aliases."""

    entity_id: str
    names: tuple[str, ...]
    device_class: str = ""
    areas: tuple[str, ...] = ()
    floors: tuple[str, ...] = ()
    state: str = ""
    features: int = 0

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
    def label(self) -> str:
        """The name, with the area unless the name already tells."""
        return (
            self.name if stems(self.area) & self.name_words else f"{self.area} {self.name}".strip()
        )

    @property
    def is_door(self) -> bool:
        return self.domain == "lock" or (self.domain == "cover" and self.device_class in DOORS)

    @cached_property
    def name_words(self) -> frozenset[str]:
        return _words(self.names)

    @cached_property
    def place_words(self) -> frozenset[str]:
        return _words(self.areas + self.floors)

    @cached_property
    def kind_words(self) -> frozenset[str]:
        kinds = [self.domain, self.device_class]
        if self.domain == "sensor" and not self.device_class:
            kinds += self.name_words & KINDS.keys()
        spoken = [kind for kind in kinds if kind != "todo"]  # A shopping list is no to-do list.
        return _words([*spoken, *(KINDS.get(kind, "") for kind in kinds)])

    @cached_property
    def words(self) -> frozenset[str]:
        return self.name_words | self.place_words | self.kind_words


@dataclass(frozen=True)
class Home:
    """The home at one moment, in a fixed order."""

    things: tuple[Thing, ...]

    def of(self, domains: Collection[str]) -> list[Thing]:
        return [thing for thing in self.things if thing.domain in domains]

    @cached_property
    def domains(self) -> set[str]:
        return {thing.domain for thing in self.things}

    @cached_property
    def places(self) -> list[str]:
        """The names and aliases of the areas and floors that hold something."""
        return sorted({name for thing in self.things for name in thing.areas + thing.floors})


@callback
def async_read_home(hass: HomeAssistant, assistant: str) -> Home:
    """Gather what is exposed to an assistant. Scripts are left out: they are tools."""
    things = (
        _thing(hass, state)
        for state in hass.states.async_all()
        if state.domain != "script" and async_should_expose(hass, assistant, state.entity_id)
    )
    return Home(tuple(sorted(things, key=lambda t: (t.floors, t.areas, t.name, t.entity_id))))


@callback
def async_room_of(hass: HomeAssistant, device_id: str | None, satellite_id: str | None) -> str:
    """The name of the area that the caller is in, if known."""
    area = _area(hass, er.async_get(hass).async_get(satellite_id or ""), device_id)
    return _one_line(area.name) if area else ""


def _thing(hass: HomeAssistant, state: State) -> Thing:
    entry = er.async_get(hass).async_get(state.entity_id)
    area = _area(hass, entry, entry.device_id if entry else None)
    floor = fr.async_get(hass).async_get_floor(area.floor_id) if area and area.floor_id else None
    names = intent.async_get_entity_aliases(hass, entry, state=state)
    return Thing(
        state.entity_id,
        tuple(dict.fromkeys(filter(None, map(_one_line, names)))) or (_one_line(state.name),),
        str(state.attributes.get("device_class") or ""),
        _names(area),
        _names(floor),
        state.state,
        state.attributes.get("supported_features") or 0,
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
    return tuple(map(_one_line, (place.name, *sorted(place.aliases)))) if place else ()


def _one_line(name: str) -> str:
    return " ".join(name.split())


def _words(names: Iterable[str]) -> frozenset[str]:
    words = stems(" ".join(names)) - ARTICLES
    return words.union(*(SYNONYMS.get(word, ()) for word in words))
