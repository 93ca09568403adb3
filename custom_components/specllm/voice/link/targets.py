"""Finds the entities that a clause means. It narrows a choice, and never replaces or widens one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..context import TurnContext
from ..home.entities import Entity, Place
from ..pacing import paced
from ..thresholds import FITS, TIED
from ..types import Clause, Question, Span, UnplannedError, refusing
from .text import contains, is_said, joined

type Test = Callable[[Entity], object]


@dataclass(frozen=True)
class Search:
    """What an ability wants of a clause's entities."""

    able: Test
    unnamed: Sequence[Entity] = ()  # Those that may be meant when no target is said.
    preferred: Sequence[Test] = ()  # Each settles a tie, before the caller's room does.
    is_local: bool = True  # Whether a plural with no place means those in the caller's room.
    is_plural: bool = False  # Whether all that fit are meant, whatever the words.


@dataclass(frozen=True)
class Found:
    """Several that are no `group` fit equally. `places` are those that were said."""

    entities: Sequence[Entity]
    group: bool = False
    places: tuple[Place, ...] = ()

    def settled(self, context: TurnContext) -> Sequence[Entity]:
        """Raises UnplannedError, to ask which."""
        if self.group or not self.entities[1:]:
            return self.entities
        raise UnplannedError(which(context, self.entities))


def which(context: TurnContext, entities: Sequence[Entity]) -> Question:
    return Question("which", options={e.entity_id: context.home.label(e) for e in entities})


def tied(span: Span) -> list[str]:
    """The IDs that a span means equally. There are none if it means something that is not there."""
    best, odds = next(iter(span.links.items()), (None, 0))
    return [key for key, each in span.links.items() if best and key and each >= TIED * odds]


def places_of(context: TurnContext, spans: Iterable[Span]) -> tuple[Place, ...]:
    known = context.home.places
    each = (
        [context.room] if span.meaning.get("scope") == "here" else map(known.get, tied(span))
        for span in spans
    )
    return tuple(place for places in each for place in places if place)


def is_at(entity: Entity, places: Sequence[Place]) -> bool:
    """Whether it is in one of the places, or is named after one."""
    names = (name for place in places for name in place.names)
    return entity.is_in(places) or any(
        contains(own, name) for name in names for own in entity.names
    )


async def find(context: TurnContext, clause: Clause, search: Search) -> Found:
    """Raises UnplannedError if nothing fits, or if what fits is not able."""
    home, target = context.home, clause.first("target")
    said = clause.all("place")
    places = places_of(context, said)
    if clause.chosen:
        entities = await _able(home.find(clause.chosen), search, clause)
        return Found(entities, True, places)
    everywhere = any(span.meaning.get("scope") == "everywhere" for span in said)
    unknown = next((span for span in said if span.links and not tied(span)), None)
    device, quantity = clause.means("target", "device"), clause.first("quantity")
    plural = search.is_plural or everywhere or bool(quantity) or len(places) > 1
    plural |= clause.means("target", "plural") == "yes" or device == "everything"
    linked = home.find(tied(target)) if target else []
    if unknown and not linked:
        raise refusing("no_area", "no place fits", unknown.text)

    if target and device not in ("it", "everything"):
        if unknown:  # The place is a part of their names.
            return _narrowed(context, Found(await _able(linked, search, clause), plural), search)
        pool = _named(context, target, linked, places, plural)
    elif not said and device != "everything" and (recent := _them(context, search, device)):
        return Found(recent, True)
    else:
        pool = [entity for entity in search.unnamed if not places or entity.is_in(places)]
    entities = await _able(pool, search, clause)

    is_pair = quantity is not None and context.phrasebook.means_both(quantity.text)
    if (
        plural
        and not is_pair
        and (quantity or said or not search.is_local or device == "everything")
    ):
        return Found(_preferred(entities, search.preferred), True, places)
    found = _narrowed(context, Found(entities, plural, places), search, bool(said))
    if is_pair and len(found.entities) > 2:
        return Found(found.entities, False, places)
    # "The light" of a room is all of its lights, unless one of them has that very name.
    is_lit = len({entity.place for entity in found.entities}) == 1 or bool(places)
    is_lit &= all(
        each.domain == "light" or each.entity_id in context.kinds.lights for each in entities
    )
    generic = not target or (
        set(map(_id, entities)) <= context.kinds.lights and _is_any_light(context, target)
    )
    return Found(found.entities, found.group or (is_lit and generic), places)


def excepted(context: TurnContext, clauses: Sequence[Clause]) -> Test:
    """An exception is read generously, since the cost of that is only a smaller change."""
    tests: list[Test] = []
    for clause in clauses:
        spans = clause.all("except_place")
        places = places_of(context, spans)
        for span in clause.all("except_target"):
            if span.meaning.get("device") == "it":
                ids = set(map(_id, context.recent))
            else:
                plural = span.meaning.get("plural") == "yes"
                linked = context.home.find(tied(span))
                ids = set(map(_id, _named(context, span, linked, places, plural)))
            if not ids:
                raise refusing("no_entity", "an exception was not found", span.text)
            tests.append(lambda entity, ids=ids: entity.entity_id in ids)  # type: ignore[misc]
        for span in spans:
            if there := places_of(context, [span]):
                tests.append(lambda entity, there=there: is_at(entity, there))  # type: ignore[misc]
            elif named := {e for e in context.home.entities if contains(e.name, span.text)}:
                tests.append(named.__contains__)
            elif not clause.first("except_target"):
                raise refusing("no_area", "an exception was not found", span.text)
    return lambda entity: any(test(entity) for test in tests)


def _id(entity: Entity) -> str:
    return entity.entity_id


def _is_any_light(context: TurnContext, target: Span) -> bool:
    """Whether the words fit most lights, as "light" does and "bedside lamp" does not."""
    lights = context.kinds.lights
    return sum(target.fits.get(each, 0) >= FITS for each in lights) > FITS * len(lights)


def _named(
    context: TurnContext, target: Span, linked: list[Entity], places: Sequence[Place], plural: bool
) -> list[Entity]:
    """The links are few, so the fits have the rest of a group, and of a tie."""
    if target.links and not linked:
        return []
    if places:
        linked = [entity for entity in linked if not entity.place or is_at(entity, places)]
        if target.links and not linked and not plural:
            return []
    if len(linked) == 1 and not plural:
        return linked
    fitting = [e for e in context.home.find(target.fits) if not places or e.is_in(places)]
    best = max((target.fits.get(_id(each), 0) for each in (*linked, *fitting)), default=0)
    members = {*linked, *(each for each in fitting if target.fits[_id(each)] >= FITS * best)}
    if not plural and linked:
        domains = {entity.domain for entity in linked}
        members = {entity for entity in members if entity.domain in domains}
        members = {e for e in members if joined(target.text) in map(joined, e.names)} or members
    return [entity for entity in context.home.entities if entity in members]


def _them(context: TurnContext, search: Search, device: str) -> list[Entity]:
    """What the last turn was about, if the clause may be about that too."""
    unnamed = set(search.unnamed)
    recent = (e for e in context.recent if device == "it" or not unnamed or e in unnamed)
    return list(filter(search.able, recent))


async def _able(pool: Sequence[Entity], search: Search, clause: Clause) -> list[Entity]:
    if entities := [entity async for entity in paced(pool) if search.able(entity)]:
        return entities
    if pool:
        raise refusing("unable", f"{pool[0].name} cannot do that")
    words, place = clause.words("target"), clause.words("place")
    if not words or clause.means("target", "device") in ("it", "everything"):
        raise refusing("unable" if place or not words else "unclear", "nothing there can do that")
    raise refusing("no_entity", "no entity fits", f"{words} ({place})" if place else words)


def _preferred(entities: Sequence[Entity], tests: Iterable[Test]) -> Sequence[Entity]:
    for test in tests:
        entities = list(filter(test, entities)) or entities
    return entities


def _narrowed(context: TurnContext, found: Found, search: Search, placed: bool = True) -> Found:
    tests, recent = list(search.preferred), set(context.recent)
    if not placed:
        tests.append(lambda entity: entity.is_in([context.room]))
    if not found.group:
        tests.append(recent.__contains__)
    return Found(_preferred(found.entities, tests), found.group, found.places)


def answered(context: TurnContext, question: Question, reply: Clause, words: str) -> list[str]:
    """The options that a reply to "which one?" picks."""
    options, places = question.options, places_of(context, reply.all("place"))
    if reply.means("quantity", "quantifier") == "all" and not reply.first("place"):
        return list(options)
    meant = [key for key, label in options.items() if is_said(label, words)]
    longest = max((len(options[key]) for key in meant), default=0)
    if meant := [key for key in meant if len(options[key]) == longest]:
        return meant
    entities = context.home.find(options)
    there = [entity.entity_id for entity in entities if is_at(entity, places)]
    linked = [key for span in reply.all("target") for key in tied(span) if key in options]
    return [key for key in linked if key in there] or there or linked
