"""The words that the model has for kinds of entity. The user's sentence never meets this table."""

from functools import lru_cache

from .home import DOORS, Entity, Home

EVERYTHING = "everything"
# Where Home Assistant's own name for a domain is not what a model would write.
_DOMAINS = {
    "media_player": ("player", "speaker", "music", "volume"),
    "todo": ("list",),
    "climate": ("thermostat", "heating", "heat", "temperature"),
    "lawn_mower": ("mower",),
    "binary_sensor": ("sensor",),
    "light": ("light", "brightness"),
    "lock": ("lock", "door"),
    "weather": ("weather", "temperature"),
    "device_tracker": ("person",),
    "input_select": ("select",),
    "input_number": ("number",),
}
_SHADES = ("blind", "curtain", "shade", "shutter")
_CLASS_TELLS_MORE = ("cover", "media_player", "sensor", "binary_sensor")


def kind_of(entity: Entity) -> str:
    """The one word that describes it best."""
    if entity.domain in _CLASS_TELLS_MORE and entity.device_class:
        return entity.device_class.replace("_", " ")
    return _DOMAINS.get(entity.domain, (entity.domain.replace("_", " "),))[0]


def kinds_of(entity: Entity) -> set[str]:
    """Every word that it falls under, in the singular."""
    kinds = {entity.domain, entity.device_class, *_DOMAINS.get(entity.domain, ())}
    if entity.device_class in (*DOORS, "garage_door"):
        kinds.add("door")
    if entity.unit in ("°C", "°F"):
        kinds.add("temperature")
    return {kind.replace("_", " ") for kind in kinds if kind}


@lru_cache(maxsize=2)
def kind_words(home: Home) -> frozenset[str]:
    """All that the model may write for a kind in this home, in the singular and the plural."""
    kinds = {kind for entity in home.entities for kind in kinds_of(entity)}
    kinds.update(_SHADES if home.of(("cover",)) else ())
    return frozenset({EVERYTHING, "people", *kinds, *(f"{kind}s" for kind in kinds)})


def is_like(entity: Entity, kind: str) -> bool:
    """Whether it would pass for that kind where the home has none: blinds for curtains."""
    return kind in _SHADES and entity.domain == "cover" and entity.device_class in (*_SHADES, "")


def singular(word: str) -> str:
    if word == "people":
        return "person"
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word.removesuffix("es" if word.endswith("ches") else "s") or word
