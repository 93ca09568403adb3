"""Names entities and rooms as people and integrations do, and says which words fit them."""

import re
from dataclasses import dataclass, replace

from specllm.reader.linking.home import Entity

from .language import EXTRAS
from .lexicon import Lexicon, is_own_room
from .sentence import Mention
from .things import AREAS, THINGS, Thing, family

# What an entity's type alone tells, when its name tells nothing.
_BY_TYPE = {
    "light": "light",
    "switch": "switch",
    "switch.switch": "switch",
    "switch.outlet": "plug",
    "fan": "fan",
    "climate": "thermostat",
    "lock": "lock",
    "cover": "cover",
    "media_player": "player",
    "media_player.tv": "tv",
    "media_player.speaker": "speaker",
    "valve": "valve",
    "valve.water": "valve",
    "binary_sensor.door": "door",
    "binary_sensor.window": "window",
}
_SUFFIXES = {
    "switch": ("Switch", "Relay", "Power", "Plug", "Socket 1"),
    "binary_sensor": ("Contact", "Sensor", "State"),
    "sensor": ("Sensor", "Status"),
    "lock": ("Lock",),
    "light": ("Light", "Dimmer"),
    "cover": ("Cover", "Motor"),
}
# Entities that an integration adds beside a device's main one.
_READINGS = ("battery", "power", "energy", "temperature", "humidity", "signal_strength")
_CONTROLS = (
    "switch:Child lock",
    "switch:LED",
    "button:Restart",
    "switch:Do not disturb",
    "light:Indicator",
    "select:Power-on behaviour",
    "number:Transition",
    "switch:Loudness",
)
_SAID_BY_TYPE = ("list", "light", "lamp")
_COVERS = ("blind", "curtain", "shutter")


@dataclass(frozen=True)
class Owned:
    """An entity, and what can be known of it from its name, type, maker and model."""

    entity: Entity
    known: Mention
    room: Mention | None = None  # The one in its name.

    @property
    def type(self) -> str:
        return ".".join(filter(None, (self.entity.domain, self.entity.device_class)))


def fit(said: Mention, owned: Owned) -> float:
    """1 if the words mean it, 0.5 if they do in a home that has nothing better, and else 0."""
    known, entity = owned.known, owned.entity
    brand = THINGS[known.concept].brand(known.word)
    if said.maker and said.maker.lower() not in f"{entity.name} {entity.product} {brand}".lower():
        return 0
    if said.name:
        shop = known.word if known.concept == "store_list" else ""
        return float(bool(said.maker) or said.name in (known.name, shop))
    owner = owned.room.qualifier if owned.room and is_own_room(owned.room) else ""
    if said.qualifier and said.qualifier not in (known.qualifier, owner):
        return 0
    if said.concept == "any_player":
        return float(entity.domain == "media_player")
    thing, lineage = THINGS[said.concept], THINGS[known.concept].lineage
    if said.concept in lineage or same_word(said, known):
        return 1
    if known.concept in thing.like:
        return 1 if thing.spoken else 0.5
    by_type = _BY_TYPE.get(owned.type)
    vague = known.concept == by_type and by_type in ("cover", "player")
    return 0.5 * (
        said.concept == by_type
        or (vague and said.concept in (*_COVERS, "speaker", "music") and _kin(thing, known.concept))
        or (known.qualifier == said.concept and known.concept in ("plug", "switch"))
        or (said.concept == "music" and known.concept == "tv")
    )


def same_word(said: Mention, known: Mention) -> bool:
    return bool(said.word) and said.word.casefold() == known.word.casefold()


def _kin(thing: Thing, concept: str) -> bool:
    return concept in thing.lineage


def place_fit(said: Mention, known: Mention) -> float:
    if said.name or known.name:
        return float(said.name == known.name)
    if said.qualifier and said.qualifier != known.qualifier:
        return 0
    if said.concept == "bedroom" and not said.qualifier and is_own_room(known):
        return 0.5
    return (
        1 if said.concept == known.concept else 0.5 * (known.concept in AREAS.get(said.concept, ()))
    )


def _titled(text: str) -> str:
    return text[:1].upper() + text[1:]


class Namer:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._random = lexicon.random

    def room(self, room: Mention) -> str:
        if is_own_room(room) and self.lexicon.language.own_rooms and self._random.random() < 0.8:
            return _titled(self.lexicon.own_room(room.qualifier).forms[0])
        word = self._word(room, room.concept)
        return _titled(room.name or self.lexicon.qualified(word, room.qualifier))

    def _word(self, wanted: Mention, concept: str) -> str:
        """People often say the very word that they named it with."""
        is_same = wanted.word and wanted.concept == concept and self._random.random() < 0.35
        return wanted.word if is_same else self.lexicon.word(concept)

    def entity(
        self, wanted: Mention, room: Mention, room_name: str = "", named_after: float = 0.4
    ) -> Owned:
        """One that `wanted` means, at least for want of a better.

        `named_after` is the chance that the room is in its name.
        """
        thing = THINGS[wanted.concept]
        if thing.spoken:
            thing = THINGS[self._random.choice(thing.like)]
        elif thing.silent:
            thing = self._random.choice([each for each in family(thing.name) if not each.spoken])
        kind = self._random.choice(thing.types)
        products = [each for each in thing.models if wanted.maker in each] or [f"{wanted.maker}:"]
        maker, model = self._random.choice(products).split(":")
        name, known = self._name(thing, wanted, kind, f"{maker} {model}".strip())
        named_room = room if self._random.random() < named_after ** (1 + bool(known.name)) else None
        if named_room:
            room_name = room_name or self.room(named_room)
            forms = ["{room} {name}"] * 6 + ["{name} {room}"] * 4 + ["{room} {room} {name}"]
            if name and self._tells(thing, kind) and wanted == Mention(wanted.concept):
                forms += ["{room}"] * 2
            form = self._random.choice(forms)
            name = form.format(room=room_name, name=name)
            known = known if "name" in form else Mention(self._by_type(thing, kind))
        if not (wanted.maker and wanted.maker not in name) and self._random.random() < 0.5:
            maker = model = ""
        domain, _, device_class = kind.partition(".")
        entity = Entity(f"{domain}.x", _titled(name), (), "", device_class, maker, model)
        return Owned(entity, known, named_room)

    def companion(self, main: Owned) -> Owned:
        """A reading of the same device, or a setting that nobody means by the device's name."""
        if self._random.random() < 0.6:
            device_class = self._random.choice(_READINGS)
            domain, suffix, known = "sensor", device_class.replace("_", " "), main.known
        else:
            domain, suffix = self._random.choice(_CONTROLS).split(":")
            device_class, known = "", Mention("sensor", name=suffix)
        name = f"{main.entity.name} {_titled(suffix)}"
        entity = replace(main.entity, id=f"{domain}.x", name=name, device_class=device_class)
        return Owned(entity, known, main.room)

    def _name(self, thing: Thing, wanted: Mention, kind: str, product: str) -> tuple[str, Mention]:
        chance = self._random.random()
        own = "" if wanted.maker else wanted.name
        if (
            product
            and not (wanted.qualifier or own)
            and self._tells(thing, kind, product)
            and chance < 0.4
        ):
            tail = self._random.choice(["", "", " 2", f" {self._random.getrandbits(24):06X}"])
            name = self._random.choice([product, product.partition(" ")[2] or product])
            return (name if wanted.maker else self._sibling(name)) + tail, Mention(thing.name)
        word = self._word(wanted, thing.name)
        if thing.name == "store_list" and not own:
            return self._shop(word)
        if thing.brand(word) not in product:  # A PlayStation is not named Xbox.
            word = self.lexicon.language.things[thing.name][0].forms[0]
        if kind.startswith("media_player") and not own and 0.4 < chance < 0.45:
            word = self.lexicon.word("any_player", plural=False)
            known = Mention(_BY_TYPE.get(kind, thing.name), wanted.qualifier)
            return self.lexicon.qualified(word, wanted.qualifier), known
        name = self._shortened(own) or self.lexicon.qualified(word, wanted.qualifier)
        if chance > 0.88 and (suffixes := _SUFFIXES.get(kind.partition(".")[0])):
            name = f"{name} {self._random.choice(suffixes)}"
        elif chance > 0.8 and product:
            name = f"{product.split()[0]} {name}"
        if own and thing.name == "store_list" and own in self._shops():
            return name, Mention(thing.name, name=own)
        if own:
            return name, Mention(self._by_type(thing, kind), name=own)
        return name, Mention(thing.name, wanted.qualifier, word=word)

    def _shops(self) -> list[str]:
        return [entry.forms[0] for entry in self.lexicon.language.things["store_list"]]

    def _shop(self, word: str) -> tuple[str, Mention]:
        """A list that is named after a shop, often with nothing else."""
        word = word if self._random.random() < 0.6 else self._random.choice(EXTRAS["shops"])
        return self._shortened(word), Mention("store_list", word=word)

    def _sibling(self, product: str) -> str:
        """Another of its range, as homes have far more models than can be listed."""
        words = product.split()
        if len(words) > 2 and self._random.random() < 0.5:
            del words[self._random.randrange(len(words))]
        return re.sub(r"\d", lambda _: str(self._random.randrange(10)), " ".join(words))

    def _shortened(self, name: str) -> str:
        """ "The Aldi list" is often just "Aldi", as its type says the rest."""
        language = self.lexicon.language
        for entry in (each for sort in _SAID_BY_TYPE for each in language.things[sort]):
            rest = re.sub(re.escape(entry.forms[0]), "", name, flags=re.IGNORECASE).strip(" -の")
            if len(rest) > 1 and rest != name and self._random.random() < 0.6:
                return rest
        return name

    def _by_type(self, thing: Thing, kind: str) -> str:
        return _BY_TYPE.get(kind, thing.name if self._unique(kind) else thing.lineage[-1])

    def _unique(self, kind: str) -> bool:
        return sum(kind in each.types and not each.silent for each in THINGS.values()) == 1

    def _tells(self, thing: Thing, kind: str, product: str = "") -> bool:
        """Whether its type, or this product's name, shows what it is."""
        parent = THINGS[thing.lineage[1]] if thing.lineage[1:] else None
        own_product = bool(product) and (parent is None or parent.models != thing.models)
        return own_product or self._by_type(thing, kind) == thing.name
