"""Finds the entities that a clause means. It narrows a choice, and never replaces or widens one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import prod

from ..context import TurnContext
from ..home.entities import Entity, Place
from ..pacing import paced
from ..thresholds import (
    FITS,
    MAYBE_MEANT,
    MOST,
    NEAR,
    SOMEWHAT_FITS,
    SOUNDS_ALIKE,
    TIED,
    TIED_PLACE,
)
from ..types import Clause, Question, Span, UnplannedError, refusing
from .text import SHORT, contains, is_mentioned, is_said, joined
from .text import found as likeness

_LONGEST_NAME = 40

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
    odds: float = 1.0  # That the words mean these, and these places.
    is_guess: bool = False  # More likely, they mean something that the home lacks.

    def settled(self, context: TurnContext) -> Sequence[Entity]:
        """Raises UnplannedError, to ask which."""
        if self.group or not self.entities[1:]:
            return self.entities
        raise UnplannedError(which(context, self.entities))


def which(context: TurnContext, entities: Sequence[Entity]) -> Question:
    return Question("which", options={e.entity_id: context.home.label(e) for e in entities})


def tied(span: Span, share: float = TIED) -> list[str]:
    """The IDs that a span means equally. There are none if it means something that is not there."""
    best, odds = next(iter(span.links.items()), (None, 0))
    return [key for key, each in span.links.items() if best and key and each >= share * odds]


def places_of(context: TurnContext, spans: Iterable[Span]) -> tuple[Place, ...]:
    """Words for "here" give way to a place that they name, or that follows them at once."""
    known, spans, found = context.home.places, list(spans), list[Place | None]()
    for span, following in zip_longest(spans, spans[1:]):
        if span.meaning.get("scope") != "here":
            found += map(known.get, tied(span, TIED_PLACE))
        elif not (following and following.start - span.start <= len(span.text) + 1):
            named = [p for p in known.values() if any(is_mentioned(n, span.text) for n in p.names)]
            found += named or [context.room]
    return tuple(filter(None, found))


def require_plain_places(clause: Clause) -> None:
    """For kinds that have no exceptions. A room that is said beside "everywhere" may be one."""
    scopes = {span.meaning.get("scope") for span in clause.all("place")}
    if "everywhere" in scopes and "area" in scopes:
        raise refusing("unable", "a place may be meant as an exception")


def is_at(entity: Entity, places: Sequence[Place]) -> bool:
    """Whether it is in one of the places, or is named after one."""
    names = (name for place in places for name in place.names)
    return entity.is_in(places) or any(
        contains(own, name) for name in names for own in entity.names
    )


async def find(context: TurnContext, clause: Clause, search: Search) -> Found:
    """Raises UnplannedError if nothing fits, or if what fits is not able."""
    try:
        return await _find(context, clause, search)
    except UnplannedError as err:
        is_unknown = any(each.phrase in ("no_entity", "no_area") for each in err.plan.refusals)
        if is_unknown and len(alike := await _sounding_alike(context, clause, search)) == 1:
            return Found(alike, is_guess=True)
        raise


async def _sounding_alike(context: TurnContext, clause: Clause, search: Search) -> list[Entity]:
    """Speech recognition turns a name into other words, which the reader takes at their meaning."""
    spans = sorted(clause.all("place", "target"), key=lambda span: span.start)
    words = " ".join(span.text for span in spans)
    # A clause that the language model wrote has no text, and was not misheard.
    if not clause.text or not SHORT <= len(joined(words)) <= _LONGEST_NAME:
        return []
    pool = context.home.entities if clause.first("target") else search.unnamed
    return [
        entity
        async for entity in paced(pool)
        if entity.domain not in ("script", "scene")  # These are found by meaning.
        if search.able(entity)
        and any(likeness(words, name) >= SOUNDS_ALIKE for name in entity.names)
    ]


async def _find(context: TurnContext, clause: Clause, search: Search) -> Found:
    target, said = clause.first("target"), clause.all("place")
    places, device = places_of(context, said), clause.means("target", "device")
    if clause.chosen:
        return Found(await _able(context.home.find(clause.chosen), search, clause), True, places)
    quantity = clause.first("quantity")
    is_whole = device == "everything" or any(s.meaning.get("scope") == "everywhere" for s in said)
    plural = search.is_plural or is_whole or bool(quantity) or len(places) > 1
    plural |= clause.means("target", "plural") == "yes"
    plural |= bool(clause.all("except_target", "except_place"))
    is_named = target is not None and device not in ("it", "everything")
    if unknown := next((span for span in said if span.links and not tied(span)), None):
        words = joined(unknown.text + clause.words("target"))
        linked = context.home.find(target.links if target else ())
        if named := [e for e in linked if words in map(joined, e.names)]:  # A name, split in two.
            return _narrowed(context, Found(await _able(named, search, clause)), search, False)
        if not target and (called := _called(unknown, search)):
            return Found(called)
        if not (target and is_named and tied(target)):
            raise refusing("no_area", "no place fits", unknown.text)
        # The place is a part of their names.
        linked = await _able(context.home.find(tied(target)), search, clause)
        found = Found(linked, plural, odds=sum(target.links[e.entity_id] for e in linked))
        return _narrowed(context, replace(found, odds=found.odds * unknown.links[None]), search)
    if target and is_named:
        found = _named(context, clause, target, Found((), plural, places), search)
    elif not said and not is_whole and (recent := _them(context, search, device)):
        return Found(recent, True)
    else:
        pool = [entity for entity in search.unnamed if not places or entity.is_in(places)]
        found = Found(pool, plural or all(map(context.is_light, pool)), places)
    odds = found.odds * prod(
        sum(s.links[key] for key in tied(s, TIED_PLACE)) for s in said if s.links
    )
    found = replace(found, entities=await _able(found.entities, search, clause), odds=odds)

    is_pair = quantity is not None and context.phrasebook.says("both", quantity.text)
    is_wide = bool(
        said or is_whole or (quantity and not is_pair) or (plural and not search.is_local)
    )
    found = _narrowed(context, found, search, is_wide)
    is_spread = not plural and not places and len({each.place for each in found.entities}) > 1
    return replace(
        found, group=found.group and not is_spread and not (is_pair and found.entities[2:])
    )


def excepted(context: TurnContext, clauses: Sequence[Clause]) -> set[Entity]:
    """An exception is read generously, since the cost of that is only a smaller change."""
    kept, entities = set[Entity](), context.home.entities
    for clause in clauses:
        for span in clause.all("except_target"):
            places = places_of(context, clause.all("except_place"))
            wanted = Found((), span.meaning.get("plural") == "yes", places)
            if span.meaning.get("device") == "it":
                meant: Sequence[Entity] = context.recent
            else:
                meant = _named(context, clause, span, wanted, Search(bool)).entities
            if not meant and not places:
                raise refusing("no_entity", "an exception was not found", span.text)
            kept.update(meant)
        for span in clause.all("except_place"):
            places = places_of(context, [span])
            named = [
                entity for entity in entities if span.text.casefold() in entity.name.casefold()
            ]
            if not (places or named or clause.first("except_target")):
                raise refusing("no_area", "an exception was not found", span.text)
            kept.update(named, (entity for entity in entities if entity.is_in(places)))
    return kept


def _named(
    context: TurnContext, clause: Clause, target: Span, wanted: Found, search: Search
) -> Found:
    """The links are few and know nothing of the caller's room, so the fits have the rest."""
    home, places = context.home, wanted.places
    target = target if places or wanted.group else _favouring(context, target)
    inside = [e for e in home.find(target.links) if not places or not e.place or is_at(e, places)]
    linked = _likeliest(target, [each for each in inside if search.able(each)] or inside, search)
    if wanted.group:  # A plural can be one entity's own name.
        linked = [e for e in inside if _is_spelled_out(e, clause, target, wanted)] or linked
    is_here = bool(places) and clause.means("place", "scope") == "here"
    if (
        linked
        and len(linked) == 1
        and not is_here
        and _is_spelled_out(linked[0], clause, target, wanted)
    ):
        return replace(wanted, entities=linked, odds=_share(target, linked, inside))
    if _is_any_light(context, target) and (places or tied(target) or not target.links):
        lights = dict.fromkeys([*home.of("light"), *filter(context.is_light, home.of("switch"))])
        there = [entity for entity in lights if not places or entity.is_in(places)]
        named = [entity for entity in linked if entity in lights and not is_here and tied(target)]
        return replace(wanted, entities=there or named, group=True)
    if target.links and not tied(target):
        is_possible = len(linked) == 1 and target.links[linked[0].entity_id] >= MAYBE_MEANT
        return replace(wanted, entities=linked * is_possible, is_guess=True)
    if target.links and not is_here and not wanted.group and len(linked) < 2:
        return replace(wanted, entities=linked, odds=_share(target, linked, inside))
    fitting = [entity for entity in home.find(target.fits) if not places or entity.is_in(places)]
    best = max((target.fits.get(each.entity_id, 0) for each in (*linked, *fitting)), default=0)
    members = {*linked, *(each for each in fitting if target.fits[each.entity_id] >= FITS * best)}
    if linked and not wanted.group:
        domains = {entity.domain for entity in linked}
        members = {entity for entity in members if entity.domain in domains}
        members = {e for e in members if joined(target.text) in map(joined, e.names)} or members
    entities = [entity for entity in home.entities if entity in members]
    return replace(
        wanted, entities=entities, odds=best if is_here else _share(target, entities, inside)
    )


def _called(span: Span, search: Search) -> list[Entity]:
    """Those that have for a name what was taken for a place."""
    return [
        e for e in search.unnamed if search.able(e) and joined(span.text) in map(joined, e.names)
    ]


def _favouring(context: TurnContext, target: Span) -> Span:
    """The reader does not know where the speaker stands, and people mostly mean what is near."""
    near = {e.entity_id for e in context.home.find(target.links) if e.is_in([context.room])}
    near = {key for key in near if target.links[key] > target.links.get(None, 0)}
    if not near:
        return target
    odds = {key: each * (NEAR if key in near else 1) for key, each in target.links.items()}
    ranked, whole = sorted(odds, key=lambda key: -odds[key]), sum(odds.values())
    return replace(target, links={key: odds[key] / whole for key in ranked})


def _likeliest(target: Span, entities: Sequence[Entity], search: Search) -> list[Entity]:
    """A door's sensor and its lock may both fit the words, and only the goal tells them apart."""
    odds = {entity: target.links[entity.entity_id] for entity in entities}
    possible = [each for each in entities if odds[each] >= MAYBE_MEANT * max(odds.values())]
    possible = list(_preferred(possible, search.preferred[:1]))
    return [each for each in possible if odds[each] >= TIED * odds[possible[0]]]


def _share(target: Span, meant: Iterable[Entity], inside: Iterable[Entity]) -> float:
    """One less the odds of "none of them", and of the others of their kind that it could be."""
    chosen = set(meant)
    domains = {entity.domain for entity in chosen}
    rivals = (e for e in inside if e not in chosen and e.domain in domains)
    return max(0, 1 - target.links.get(None, 0) - sum(target.links[e.entity_id] for e in rivals))


def _is_spelled_out(entity: Entity, clause: Clause, target: Span, wanted: Found) -> bool:
    """Whether its own name was said: "kitchen light", and not just any light in the kitchen."""
    words, place = joined(target.text), joined(clause.words("place"))
    said = {words, place + words, words + place}
    if wanted.group:
        return (
            not clause.first("quantity")
            and not wanted.places
            and bool(said & {*map(joined, entity.names)})
        )
    return any(is_said(name, clause.text or target.text) for name in entity.names)


def _is_any_light(context: TurnContext, target: Span) -> bool:
    """Whether the words fit nearly all lights, as "light" does and "bedside lamp" does not."""
    lights = context.home.of("light")
    fitting = sum(target.fits.get(each.entity_id, 0) >= SOMEWHAT_FITS for each in lights)
    return (
        target.meaning.get("device") == "light"
        and len(lights) > 2
        and fitting >= MOST * len(lights)
    )


def _them(context: TurnContext, search: Search, device: str) -> list[Entity]:
    """What the last turn was about, if the clause may be about that too."""
    unnamed = set(search.unnamed)
    recent = (e for e in context.recent if device == "it" or not unnamed or e in unnamed)
    return list(filter(search.able, recent))


async def _able(pool: Sequence[Entity], search: Search, clause: Clause) -> list[Entity]:
    if entities := [entity async for entity in paced(pool) if search.able(entity)]:
        return entities
    if len(pool) == 1:
        raise refusing("cannot", f"{pool[0].entity_id} cannot do that", pool[0].name)
    words, place = clause.words("target"), clause.words("place")
    if pool or not words or clause.means("target", "device") in ("it", "everything"):
        raise refusing(
            "unable" if pool or place else "unclear", "nothing that is meant can do that"
        )
    raise refusing("no_entity", "no entity fits", f"{words} ({place})" if place else words)


def _preferred(entities: Sequence[Entity], tests: Iterable[Test]) -> Sequence[Entity]:
    for test in tests:
        entities = list(filter(test, entities)) or entities
    return entities


def _narrowed(context: TurnContext, found: Found, search: Search, is_wide: bool = True) -> Found:
    tests = list(search.preferred)
    if not is_wide:
        tests.append(lambda entity: entity.is_in([context.room]))
    if not found.group or not (is_wide or context.room):
        tests.append(set(context.recent).__contains__)
    return replace(found, entities=_preferred(found.entities, tests))
