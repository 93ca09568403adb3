"""Finds the entities that a Target names. It narrows a choice, and never replaces or widens one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..home import Entity
from ..kinds import EVERYTHING, is_like, kinds_of, singular
from ..plan import EVERYWHERE, Target
from ..recall.index import NAMED, index_of
from ..recall.text import contains, covered, fold, found, joined
from ..situation import Situation

ALIKE = 0.75  # A name may be this far from the model's spelling of it, if no other is nearer.
_SAME_WORD = 0.88  # At most an ending differs, or one letter of a long name.

type Test = Callable[[Entity], bool]


class TargetError(Exception):
    """`key` is a phrase's key, and `name` is what was not found."""

    def __init__(self, key: str, name: str, candidates: Sequence[Entity] = ()) -> None:
        super().__init__(key, name)
        self.key, self.name, self.candidates = key, name, candidates


@dataclass(frozen=True)
class Found:
    """`by` is `name`, `kind` or `likeness`. `place` is the one that they were chosen from."""

    entities: Sequence[Entity]
    by: str
    group: bool = False
    place: str = ""


def find_all(target: Target, at: Situation, able: Test = lambda entity: True) -> Found:
    """Every entity that answers to a target. Raises TargetError if there is none."""
    place = _place(target, at)
    pool = [
        entity
        for entity in at.home.entities
        if target.domain in ("", entity.domain) and target.device_class in ("", entity.device_class)
    ]
    scopes = [place]
    if place == at.room and place not in at.recalled.places:
        scopes.append("")  # The model repeats the speaker's room, also for what is elsewhere.
    unable = False
    for scope in dict.fromkeys(scopes):
        inside = [
            entity
            for entity in pool
            if scope in ("", EVERYWHERE, *entity.places)
            # An entity that nobody has put in an area may be in any.
            or (not entity.areas and joined(target.name) in map(joined, entity.names))
        ]
        for match in _matches(target, at, inside, scope):
            if entities := list(filter(able, match.entities)):
                return Found(entities, match.by, match.group, match.place)
            unable |= bool(match.entities)
    name = target.name if place in ("", EVERYWHERE, at.room) else f"{target.name} ({place})"
    raise TargetError("unable" if unable else "no_entity", name)


def narrow(match: Found, at: Situation, preferred: Iterable[Test] = ()) -> Found:
    """The entities that are meant, of those that fit. Raises TargetError if that is not clear."""
    entities, place = list(match.entities), match.place

    def keep(test: Test) -> bool:
        nonlocal entities
        entities = (kept := list(filter(test, entities))) or entities
        return bool(kept)

    for test in preferred:
        keep(test)
    if not match.group and not (place and entities[0].domain == "light" and match.by == "kind"):
        keep(at.recalled.named.__contains__)
    if place:
        keep(lambda entity: place == EVERYWHERE or place in entity.places)
    else:
        heard = [p for p in at.recalled.places if any(p in e.places for e in entities)]
        if len(heard) == 1 and keep(lambda entity: heard[0] in entity.places):
            place = heard[0]
        elif at.room and keep(lambda entity: entity.area == at.room):
            place = at.room
    # "The light" of a room is all of its lights.
    lit = bool(place) and match.by == "kind" and entities[0].domain == "light"
    group = match.group or lit or (place == EVERYWHERE and match.by == "name")
    if not (group and place):
        keep(at.recent.__contains__)
    if entities[1:] and not group:
        raise TargetError("which", "", entities)
    return Found(entities, match.by, group and bool(entities[1:] or match.by == "kind"), place)


def _place(target: Target, at: Situation) -> str:
    if target.area in ("", EVERYWHERE):
        return target.area
    if place := _nearest_place(target.area, at):
        return place
    if any(covered(target.area, _names(entity)) >= NAMED for entity in at.recalled.likely):
        return ""  # The model has taken a part of a name for a place.
    if any(joined(target.name) in map(joined, entity.names) for entity in at.recalled.named):
        return ""  # A whole name needs no place. The check doubts the one that is left over.
    raise TargetError("no_area", target.area)


def _nearest_place(text: str, at: Situation) -> str:
    exact = [place for place in at.home.places if joined(place) == joined(text)]
    if exact:
        return text if text in exact else exact[0]
    alike = [p for p in at.home.places if max(found(p, text), found(text, p)) >= NAMED]
    heard = [place for place in alike if place in at.recalled.places]
    areas = {entity.area for entity in at.home.entities if set(alike) & set(entity.areas)}
    return (heard or alike)[0] if len(heard) == 1 or (alike and len(areas) <= 1) else ""


def _matches(target: Target, at: Situation, pool: list[Entity], place: str) -> Iterable[Found]:
    """From the most literal reading of the name to the least."""
    name, letters = target.name, joined(target.name)
    if target.domain and not name:
        yield Found(pool, "kind", True, place)
        return
    yield Found([e for e in pool if name in e.names], "name", False, place)
    same = [e for e in pool if letters and letters in map(joined, e.names)]
    yield Found(same, "name", False, place)

    word = fold(name)
    kind = singular(word)
    if word in (EVERYTHING, "all"):
        yield Found(pool, "kind", True, place)
    yield Found([e for e in pool if {word, kind} & kinds_of(e)], "kind", kind != word, place)

    if target.domain:  # A template has no other names than the exact ones.
        return
    near = set(index_of(at.home).nearest(f"{name} {place}"))
    for described in (_names, _description):
        scores = {e: covered(kind, described(e)) for e in pool if e in near and kind}
        if (best := max(scores.values(), default=0)) >= ALIKE:
            alike = [entity for entity, score in scores.items() if score >= best - 0.02]
            if best < _SAME_WORD and len({entity.name for entity in alike}) > 1:
                continue  # It is merely near a word that many names have: "night" and "light".
            several = kind != word and not any(contains(_names(e), word) for e in alike)
            if several and described is _names:  # "Kitchen lights" are more than "Kitchen Light".
                alike = [e for e in scores if covered(kind, _description(e)) >= best - 0.02]
            if not is_place(name, at):
                yield Found(alike, "likeness", several, place)
    yield Found([e for e in pool if is_like(e, kind)], "kind", kind != word, place)
    if area := is_place(name, at):  # "Turn off the kitchen" is about its lights.
        there = [entity for entity in pool if area in entity.places]
        yield Found([e for e in there if e.domain == "light"], "kind", True, area)
        yield Found(there, "kind", False, area)


def is_place(name: str, at: Situation) -> str:
    return next((place for place in at.home.places if joined(place) == joined(name)), "")


def _names(entity: Entity) -> str:
    return " ".join(entity.names)


def _description(entity: Entity) -> str:
    return " ".join((*entity.places, *entity.names, *sorted(kinds_of(entity))))
