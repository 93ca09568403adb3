"""Passing the speaker's words on: to the home's other satellites, or to someone's phone."""

from collections.abc import Sequence

from ..act.announcing import async_people, async_phones, async_satellites, speaker_of
from ..context import TurnContext
from ..home.entities import Entity, Place
from ..link.targets import places_of, require_plain_places
from ..link.text import is_said, joined
from ..types import Clause, Plan, Question, Reading, Span, Step, UnplannedError, refusing

_SHORTEST_STEM = 3


async def announce(context: TurnContext, reading: Reading) -> Plan:
    clause = reading.clause
    spans = [span for span in clause.all("place") if span.meaning.get("scope") != "everywhere"]
    require_plain_places(clause)
    places, phones, doubts = list[Place](), list[Entity](), list[str]()
    for span in (*spans, *clause.all("person")):
        linked = places_of(context, [span]) if span.name == "place" else ()
        if not linked and (person := _person(context, clause, span, doubts)):
            if not (own := async_phones(context.hass, person)):
                raise refusing("no_phone", "no phone is theirs", person.name)
            phones += own
        elif named := linked or _named_after(context, span):
            places += named
        else:
            raise refusing(
                "no_area" if span.name == "place" else "no_phone", "none fits", span.text
            )
    satellites = _satellites(context, places) if places or not phones else []
    if not (text := _message(reading)):
        raise UnplannedError(Question("what_text", "text"))
    steps = [Step("announce", each, text) for each in satellites]
    steps += (Step("message", each, text) for each in dict.fromkeys(phones))
    return Plan(tuple(steps), doubts=tuple(doubts))


def _message(reading: Reading) -> str:
    """The reader may mark it in pieces, and no word between two of them is to be lost."""
    pieces = reading.clause.all("text")
    if not pieces[1:]:
        return reading.clause.words("text")
    start, end = pieces[0].start, pieces[-1].start + len(pieces[-1].text)
    others = reading.clause.all("place", "person")
    is_parted = any(
        start < e.start < end and reading.sentence.startswith(e.text, e.start) for e in others
    )
    return reading.clause.words("text") if is_parted else reading.sentence[start:end]


def _satellites(context: TurnContext, places: Sequence[Place]) -> list[Entity]:
    """With no place, all but the speaker's own."""
    own, known = (
        speaker_of(context.hass, context.caller),
        async_satellites(context.hass, context.home),
    )
    there = [each for each in known if not places or each.is_in(places)]
    if not (
        others := [each for each in there if each.entity_id != own] or (there if places else [])
    ):
        raise refusing("no_satellite", "no other satellite is there")
    return others


def _person(context: TurnContext, clause: Clause, span: Span, doubts: list[str]) -> Entity | None:
    """A name may come with an ending, so one with the same stem is offered."""
    everyone, words = async_people(context.hass), joined(span.text)

    def parts(person: Entity) -> set[str]:
        return {joined(part) for name in person.names for part in (name, *name.split())}

    def has_stem(name: str) -> bool:
        return len(name) >= _SHORTEST_STEM and words.startswith(
            name[: max(_SHORTEST_STEM, len(name) - 2)]
        )

    exact = [each for each in everyone if words in parts(each)]
    near = [e for e in everyone if any(has_stem(n) or is_said(n, span.text) for n in parts(e))]
    meant = [each for each in exact or near if each.entity_id in clause.chosen] or exact or near
    if meant[1:]:
        raise UnplannedError(Question("which", options={e.entity_id: e.name for e in meant}))
    doubts += ["the name is only near to what was said"] * bool(meant and not exact)
    return next(iter(meant), None)


def _named_after(context: TurnContext, span: Span) -> list[Place]:
    """ "The kids" are in the kids' room."""
    places = context.home.places.values() if span.name == "person" else ()
    return [place for place in places if any(is_said(span.text, name) for name in place.names)]
