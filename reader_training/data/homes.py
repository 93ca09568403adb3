"""Makes a home around some sentences, and knows what each of their phrases means in it."""

from collections.abc import Sequence
from dataclasses import replace

from specllm.reader import labels
from specllm.reader.linking.home import Entity, Home, Place
from specllm.reader.linking.phrases import asks

from .corpus import Corpus
from .lexicon import is_own_room, is_owner, qualifiers_of
from .naming import Namer, Owned, fit, place_fit, same_word
from .sentence import Mark, Mention, Sentence
from .things import AREAS, FLOORS, THINGS

_HAS_THING, _HAS_ROOM = 0.68, 0.78  # The shares of what is spoken of that are put in the home.
_ROBOTS = ("vacuum", "lawn_mower")
_READ_ONLY = ("sensor", "binary_sensor")
# The types that a goal or an aspect is about, where a device has several entities. Those after a
# comma are the second choice. With a question mark, it holds for questions and conditions.
_SUITED = {
    "lock unlock": "lock, cover",
    "open close": "cover valve, lock",
    "open? close?": "cover valve binary_sensor, lock",
    "brightness white color": "light",
    "volume pause resume next previous mute unmute": "media_player",
    "temperature": "climate water_heater",
    "temperature?": "sensor.temperature climate water_heater",
    "humidity?": "sensor.humidity humidifier",
    "battery?": "sensor.battery",
    "power?": "sensor.power sensor.energy",
}
_SUITS = {word: types.split(",") for words, types in _SUITED.items() for word in words.split()}


class MadeHome:
    def __init__(self, corpus: Corpus, sentences: Sequence[Sentence]) -> None:
        self._corpus, self._random = corpus, corpus.random
        self._language = sentences[0].language
        self._rooms: dict[Place, Mention] = {}
        self._owned: dict[str, Owned] = {}
        self._room_namer = corpus.namer(self._language)
        self._floors = {
            self._place(Mention(name)): Mention(name)
            for name in FLOORS
            if self._random.random() < 0.85
        }
        for concept in self._random.sample(list(AREAS), self._random.randint(2, 6)):
            self._room(Mention(concept))
        for _ in range(self._random.choice([0, 0, 1, 2])):
            self._room(Mention("bedroom", self._corpus.lexicons[self._language].owner()))
        for sentence in sentences:
            for clause in sentence.clauses:
                self._furnish(sentence.spans(clause))
        for _ in range(self._random.choice([0, 5, 15, 30])):
            thing = self._room_namer.lexicon.thing_in(["anything", "light"])
            self._add(Mention(thing.name), self._random.choice(list(self._rooms)))
        entities = tuple(each.entity for each in self._owned.values())
        self.home = Home(entities, tuple(self._rooms), tuple(self._floors))

    def _place(self, room: Mention, floor: str = "") -> Place:
        return Place(f"p{self._random.getrandbits(40)}", self._room_namer.room(room), (), floor)

    def _room(self, wanted: Mention) -> Place | None:
        """An area that is the place, or on it."""
        if wanted.concept in FLOORS:
            floors = [floor.id for floor, known in self._floors.items() if known == wanted]
            return next((room for room in self._rooms if room.floor in floors), None)
        if wanted not in self._rooms.values():
            floor = self._random.choice(["", *(floor.id for floor in self._floors)])
            self._rooms[self._place(wanted, floor)] = wanted
        return next(room for room, known in self._rooms.items() if known == wanted)

    def _furnish(self, spans: Sequence[Mark]) -> None:
        chance, rooms, spot = self._random, [], None
        lexicon = self._room_namer.lexicon
        for said in (span.mention for span in spans if span.name in labels.PLACES and span.mention):
            if said.qualifier and chance.random() < 0.6:
                self._room(lexicon.other_room(said))
            if chance.random() < _HAS_ROOM:
                like = AREAS.get(said.concept) if chance.random() < 0.15 else None
                rooms.append(
                    self._room(Mention(chance.choice(like), said.qualifier) if like else said)
                )
            elif chance.random() < 0.6:  # It is no area, but a device can be named after it.
                spot = said
        for said in (
            span.mention for span in spans if span.name in labels.TARGETS and span.mention
        ):
            thing = THINGS[said.concept]
            here = next(filter(None, rooms), chance.choice(list(self._rooms)))
            if thing.device in ("vacuum", "mower") and chance.random() < 0.7:
                here = chance.choice(list(self._rooms))  # Where its dock is.
            if is_owner(said.qualifier) and not rooms and chance.random() < 0.4:
                # "Ava's lamp" is the lamp in Ava's room.
                self._add(
                    Mention(said.concept), self._room(Mention("bedroom", said.qualifier)) or here
                )
            elif thing.name == "shopping_list" and chance.random() < 0.2:
                self._add(Mention("store_list"), here)
            elif chance.random() < _HAS_THING:
                plain = not (said.name or said.maker)
                others = [lexicon.thing_in([thing.name]).name, *thing.like] if plain else []
                varied = others and chance.random() < 0.35
                wanted = Mention(chance.choice(others), said.qualifier) if varied else said
                self._add(wanted, here, spot)
            if thing.name == "store_list" or (
                said.name and not said.maker and chance.random() < 0.4
            ):
                self._add(Mention(said.concept, name=lexicon.nickname(thing.lineage)), here)
            if chance.random() < 0.35:  # The same, in another room.
                self._add(Mention(said.concept, said.qualifier), chance.choice(list(self._rooms)))
            if chance.random() < (0.7 if said.qualifier else 0.15):
                self._add(Mention(said.concept, lexicon.qualifier(qualifiers_of(thing))), here)
            if chance.random() < 0.5:  # A close relative.
                self._add(Mention(lexicon.thing_in([thing.lineage[-1]]).name), here)

    def _add(self, wanted: Mention, room: Place, spot: Mention | None = None) -> None:
        namer: Namer = (
            self._room_namer if self._random.random() < 0.8 else self._corpus.namer(self._language)
        )
        where = (spot, "", 1.0) if spot else (self._rooms[room], room.name, 0.4)
        made = [namer.entity(wanted, *where)]
        if len(THINGS[wanted.concept].types) > 1 and self._random.random() < 0.3:
            again = namer.entity(wanted, *where)
            made += [again] * (again.entity.domain != made[0].entity.domain)
        made += [namer.companion(made[0]) for _ in range(self._random.choice([0, 0, 0, 0, 1, 3]))]
        area = room.id if self._random.random() < 0.88 else ""
        for owned in made:
            entity = self._listed_product(owned)
            entity = replace(entity, id=f"{entity.domain}.e{len(self._owned)}", area=area)
            self._owned[entity.id] = replace(owned, entity=entity)

    def _listed_product(self, owned: Owned) -> Entity:
        listed = [each for each in self._corpus.listed if each.thing == owned.known.concept]
        if owned.entity.manufacturer or not listed or self._random.random() < 0.5:
            return owned.entity
        device = self._random.choice(listed)
        return replace(owned.entity, manufacturer=device.maker, model=device.model)

    def places_meant(self, said: Mention) -> list[str]:
        fits = {
            place.id: place_fit(said, known)
            for place, known in (self._rooms | self._floors).items()
        }
        return _best(fits)

    def things_meant(self, sentence: Sentence, clause: Mark, span: Mark) -> list[str]:
        """The best of each test goes on to the next: the place, the words, the goal, the name."""
        said = span.mention
        assert said
        beside = "place" if span.name == "target" else "except_place"
        places = [s.mention for s in sentence.spans(clause) if s.name == beside and s.mention]
        found = [
            o
            for o in self._owned.values()
            if not places or any(self._is_in(o, each) for each in places)
        ]
        looks = asks(sentence.kind, clause.name)
        if not any(fit(said, owned) for owned in found):  # A robot is sent to the place.
            found = [o for o in self._owned.values() if o.entity.domain in _ROBOTS]
        rooms = {room.id: known for room, known in self._rooms.items() if is_own_room(known)}
        fitting = {
            o.entity.id: fit(said, replace(o, room=rooms.get(o.entity.area, o.room))) for o in found
        }
        suited = {
            name: _suitability(self._owned[name], clause, looks)
            for name, each in fitting.items()
            if each
        }
        meant = _best({name: fitting[name] for name in _best(suited)})
        if span.labels.get("plural") == "yes" or said.name:
            return meant
        same, known = (
            Mention(said.concept, said.qualifier),
            {n: self._owned[n].known for n in meant},
        )
        return _best(
            {name: 1 + (each == same) + same_word(said, each) for name, each in known.items()}
        )

    def _is_in(self, owned: Owned, said: Mention) -> bool:
        meant = self.places_meant(said)
        room = next((room for room in self._rooms if room.id == owned.entity.area), None)
        if room and (room.id in meant or room.floor in meant):
            return True
        return owned.room is not None and place_fit(said, owned.room) > (0.5 if room else 0)


def _best(scores: dict[str, float]) -> list[str]:
    top = max(scores.values(), default=0)
    return [name for name, score in scores.items() if score == top > 0]


def _suitability(owned: Owned, clause: Mark, looks: bool) -> float:
    """More is better. A device's mere readings are never what an order means."""
    domain = owned.entity.domain
    for word in (clause.labels.get("aspect", ""), clause.labels.get("goal", "")):
        types = _SUITS.get(f"{word}?" if looks else word, _SUITS.get(word, []))
        for rank, names in enumerate(types):
            if {domain, owned.type} & {*names.split()}:
                return 5 - rank
    if owned.type not in THINGS[owned.known.concept].types and domain == "sensor":
        return 1 if looks else 0
    return 2 if domain in _READ_ONLY and not looks else 3
