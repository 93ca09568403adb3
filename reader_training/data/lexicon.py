"""Picks the words for a thing, a place or a person."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from .language import Entry, Language
from .sentence import Mention
from .syntax import PatternError
from .things import AREAS, FLOORS, GROUPS, QUALIFIERS, THINGS, Thing, family

_UNNAMED = ("scene", "list", "calendar")  # These have no maker, side or owner.
_EVERYDAY_AREAS = ("living_room", "kitchen", "bedroom", "bathroom", "office", "hallway", *FLOORS)
ROOM_QUALIFIERS = ("big", "small", "front", "back", "owner")
# What a plug, a switch or a light can be named after.
_SERVED = ("tv", "washer", "dryer", "computer", "printer", "aquarium", "fridge", "kettle", "pump")


def qualifiers_of(thing: Thing) -> tuple[str, ...]:
    return (*QUALIFIERS, *(_SERVED if thing.name in ("plug", "switch", "light") else ()))


def is_owner(qualifier: str) -> bool:
    return not (qualifier.isdigit() or qualifier in ("", *QUALIFIERS, *_SERVED))


def is_own_room(room: Mention) -> bool:
    return room.concept == "bedroom" and is_owner(room.qualifier)


class Lexicon:
    """`names` has more names to use, by thing, or under "place", or under "" for anything."""

    def __init__(
        self,
        language: Language,
        chance: random.Random,
        names: Mapping[str, list[str]] | None = None,
    ) -> None:
        self.language = language
        self.random = chance
        self._names = names or {}

    def nickname(self, concepts: Sequence[str]) -> str:
        pools = [self._names[name] for name in (*concepts, "") if self._names.get(name)]
        own = [self.language.names[name] for name in concepts if name in self.language.names]
        return self.random.choice(self.random.choice([self.language.nicknames, *pools, *own * 4]))

    def word(self, concept: str, plural: bool | None = None) -> str:
        """As a name has it. The usual word is the likeliest."""
        entries = self.language.things.get(concept) or self.language.places[concept]
        entries = tuple(e for e in entries if plural in (None, e.plural)) or entries
        return (entries[0] if self.random.random() < 0.4 else self.random.choice(entries)).forms[0]

    def form(self, sort: str, entry: Entry, name: str) -> str:
        names = self.language.forms.get(sort, ())
        if name and name not in names:
            raise PatternError(f"a {sort} has no form {name!r}")
        index = names.index(name) if name else 0
        return entry.forms[index if index < len(entry.forms) else 0]

    def pick(self, sort: str, groups: Sequence[str]) -> tuple[Entry, Mention | None]:
        if sort == "person":
            return self.random.choice(self.language.people), None
        return self._place() if sort == "place" else self._thing(groups, sort == "things")

    def thing_in(self, groups: Sequence[str]) -> Thing:
        name = self.random.choice(groups)
        while name in GROUPS:
            name = self.random.choice(GROUPS[name])
        # People say "the light" far more often than any one sort of light.
        if not THINGS[name].silent and self.random.random() < 0.45:
            return THINGS[name]
        return self.random.choice([t for t in family(name) if t.name in self.language.things])

    def qualifier(self, choices: Sequence[str]) -> str:
        name = self.random.choice([*choices, "number"])
        if name == "number":
            return str(self.random.randint(1, 4))
        return self.owner() if name == "owner" else name

    def other_room(self, room: Mention) -> Mention:
        """One that differs in its qualifier. Beside one person's room is another's."""
        choices = ("owner",) * 5 if is_own_room(room) else ROOM_QUALIFIERS
        return replace(room, qualifier=self.qualifier(choices))

    def owner(self) -> str:
        return self.random.choice(self.language.people).forms[0]

    def own_room(self, owner: str) -> Entry:
        forms = self.random.choice(self.language.own_rooms).forms
        return Entry(tuple(form.replace("%", owner) for form in forms))

    def qualified(self, word: str, qualifier: str) -> str:
        return self._template(qualifier).replace("*", word) if qualifier else word

    def _template(self, qualifier: str) -> str:
        if qualifier.isdigit():
            return f"* {qualifier}" if self.language.spaces else f"*{qualifier}"
        if qualifier in _SERVED:
            word = self.word(qualifier, plural=False)
            return self.random.choice(
                [f"{word} *", f"* {word}"] if self.language.spaces else [f"{word}*"]
            )
        templates = self.language.qualifiers.get(qualifier, self.language.qualifiers["owner"])
        return self.random.choice(templates).replace("%", qualifier)

    def _wrapped(self, sort: str, entry: Entry, template: str) -> Entry:
        """Only the noun's own forms are wrapped, and not its articles."""
        names = self.language.forms[sort]
        foreign = self.language.foreign[sort][0].forms
        forms = (
            template.replace("*", self.form(sort, entry, name))
            if "*" in foreign[min(index, len(foreign) - 1)]
            else self.form(sort, entry, name)
            for index, name in enumerate(names)
        )
        return Entry(tuple(forms), entry.plural)

    def _named(self, sort: str, name: str) -> Entry:
        forms = self.random.choice(self.language.foreign[sort]).forms
        return Entry(tuple(form.replace("*", name) for form in forms))

    def _thing(self, groups: Sequence[str], plural: bool) -> tuple[Entry, Mention]:
        for _ in range(50):
            thing = self.thing_in(groups)
            entries = [e for e in self.language.things[thing.name] if e.plural == plural]
            if entries:
                break
        else:
            raise PatternError(f"{' '.join(groups)} has no {'plural' if plural else 'singular'}")
        entry, chance = self.random.choice(entries), self.random.random()
        word = entry.forms[0]
        if thing.name == "store_list":  # One shop's list is not another's.
            return entry, Mention(thing.name, name=word)
        if thing.device == "scene" and chance < 0.4 and not plural:
            chance = 0
        elif thing.spoken or thing.device in _UNNAMED or chance > 0.3:
            return entry, Mention(thing.name, word=word)
        if chance > 0.16:
            qualifier = self.owner() if chance > 0.28 else self.qualifier(qualifiers_of(thing))
            return self._wrapped("thing", entry, self._template(qualifier)), Mention(
                thing.name, qualifier, word=word
            )
        if chance > 0.11 and thing.brand(word):
            return entry, Mention(thing.name, word=word)
        if chance > 0.11 and thing.models:
            maker, model = self.random.choice(thing.models).split(":")
            said = self.random.choice([maker, maker, model.split()[0]])
            if plural or self.random.random() < 0.5:
                entry = self._wrapped(
                    "thing", entry, self.random.choice([f"{said} *", f"* {said}"])
                )
            else:
                return self._named("thing", said), Mention(thing.name, maker=said, name=said)
            return entry, Mention(thing.name, maker=said)
        if plural:
            return entry, Mention(thing.name)
        name = self.nickname(thing.lineage)
        return self._named("thing", name), Mention(thing.name, name=name)

    def _place(self) -> tuple[Entry, Mention]:
        chance = self.random.random()
        if self.language.own_rooms and self.random.random() < 0.05:
            owner = self.owner()
            return self.own_room(owner), Mention("bedroom", owner)
        choices = _EVERYDAY_AREAS if self.random.random() < 0.4 else (*AREAS, *FLOORS)
        place = self.random.choice([name for name in choices if name in self.language.places])
        entry = self.random.choice(self.language.places[place])
        if place in FLOORS or place == "outside" or chance > 0.18:
            return entry, Mention(place, word=entry.forms[0])
        if chance > 0.09:
            qualifier = self.qualifier(ROOM_QUALIFIERS)
            return self._wrapped("place", entry, self._template(qualifier)), Mention(
                place, qualifier
            )
        name = self.nickname(["place"])
        return self._named("place", name), Mention(place, name=name)
