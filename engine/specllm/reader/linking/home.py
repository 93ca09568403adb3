"""A home, as far as linking needs to know it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_MODEL_WORDS = 3  # What follows is a part number.


@dataclass(frozen=True)
class Entity:
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    area: str = ""
    device_class: str = ""
    manufacturer: str = ""
    model: str = ""

    @property
    def domain(self) -> str:
        return self.id.partition(".")[0]

    @property
    def product(self) -> str:
        return " ".join([*self.manufacturer.split()[:1], *self.model.split()[:_MODEL_WORDS]])

    def described(self, name: str) -> str:
        """What the encoder reads for one of its names."""
        sort = f"{self.device_class} {self.domain}".replace("_", " ").strip()
        return ", ".join(filter(None, (name, sort, self.product)))


@dataclass(frozen=True)
class Place:
    """An area, or a floor."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    floor: str = ""

    def described(self, name: str) -> str:
        return name


@dataclass(frozen=True)
class Home:
    entities: tuple[Entity, ...] = ()
    areas: tuple[Place, ...] = ()
    floors: tuple[Place, ...] = ()


def home_from(described: Mapping[str, Any]) -> Home:
    """From the form that `/api/read` takes. A field that is null counts as left out."""

    def each(key: str) -> list[dict[str, Any]]:
        return [
            {
                name: tuple(value) if name == "aliases" else value
                for name, value in item.items()
                if value is not None
            }
            for item in described.get(key, ())
        ]

    areas, floors = (tuple(Place(**item) for item in each(key)) for key in ("areas", "floors"))
    return Home(tuple(Entity(**item) for item in each("entities")), areas, floors)
