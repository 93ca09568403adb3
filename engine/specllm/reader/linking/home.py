"""A home, as far as linking needs to know it."""

from dataclasses import dataclass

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
