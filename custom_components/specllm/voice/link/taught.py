"""Makes the words that the household has explained mean just that, whatever the reader thinks."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import replace

from ..act.announcing import async_people
from ..context import TurnContext
from ..thresholds import SURE
from ..types import Clause, Correction, Reading, Span
from .targets import is_at, places_of, tied
from .text import contains, is_mentioned, is_most_of, is_said, is_unspaced, joined

type Meanings = Mapping[str, str]  # For some words, the ID of an entity or a place.

_TARGETS, _PLACES = ("target", "except_target"), ("place", "except_place")
_OWN_WORDS = ("text", "item", "title", "phrase", "which")
_DOORS = ("garage", "gate", "door", "lock")


def meanings_in(context: TurnContext, corrections: Iterable[Correction], sentence: str) -> Meanings:
    """Those that a sentence may use, the longest first. A correction goes before a taught name."""
    names = {note.words: note.entity_id for note in context.notes.records.values()}
    known = names | {each.words: each.meant for each in corrections}
    home = context.home
    return {
        words: known[words]
        for words in sorted(known, key=len)[::-1]
        if known[words] in home.by_id or known[words] in home.places
        if contains(sentence, words) or is_mentioned(words, sentence)
    }


async def async_read_with(
    context: TurnContext,
    meanings: Meanings,
    first: Reading,
    read: Callable[[str], Awaitable[Reading]],
) -> Reading:
    """A word that the reader has never met can upset the whole sentence.

    So that is read again with the real name in the word's place, and the surer reading stands.
    """
    reading = _pinned(context, meanings, first)
    if is_taught(reading) and reading.words_confidence >= SURE:
        return reading
    sentence, names = first.sentence, dict[str, str]()
    for words, key in meanings.items():
        if not _is_otherwise(context, reading, words):
            name = (context.home.by_id.get(key) or context.home.places[key]).name
            pattern = (
                re.escape(words)
                if any(map(is_unspaced, words))
                else rf"\b{re.escape(words)}\w{{0,2}}\b"
            )
            sentence = re.sub(pattern, name.replace("\\", ""), sentence, flags=re.IGNORECASE)
            names[name] = key
    if sentence == first.sentence:
        return reading
    second = _pinned(context, names, await read(sentence))
    spans = [span for clause in second.clauses for span in clause.all(*_OWN_WORDS)]
    is_usable = is_taught(second) and not any(contains(s.text, n) for s in spans for n in names)
    is_surer = second.words_confidence > reading.words_confidence
    is_lost = reading.words_confidence < SURE and not is_taught(reading)
    return second if is_usable and (is_surer or is_lost) else reading


def is_taught(reading: Reading) -> bool:
    return any(span.is_taught for clause in reading.clauses for span in clause.spans)


def _is_otherwise(context: TurnContext, reading: Reading, words: str) -> bool:
    """Whether they are part of a message, of a plural, or of the name of something else."""
    people = [name for person in async_people(context.hass) for name in person.names]
    return any(
        (span.name == "person" and any(is_said(span.text, name) for name in people))
        or (span.name in _OWN_WORDS and reading.words_confidence >= SURE)
        or ((tied(span) or span.meaning.get("plural") == "yes") and not span.is_taught)
        for clause in reading.clauses
        for span in clause.spans
        if contains(span.text, words)
    )


def _pinned(context: TurnContext, meanings: Meanings, reading: Reading) -> Reading:
    clauses = tuple(_clause(context, meanings, clause) for clause in reading.clauses)
    linked = [span for clause in clauses for span in clause.spans if span.links]
    if not any(span.is_taught for span in linked):
        return reading
    is_settled = all(span.is_taught for span in linked)
    notes = tuple(f"taught: {s.text} is {next(iter(s.links))}" for s in linked if s.is_taught)
    confidence = reading.words_confidence if is_settled else reading.confidence
    return replace(reading, clauses=clauses, confidence=confidence, notes=notes)


def _clause(context: TurnContext, meanings: Meanings, clause: Clause) -> Clause:
    home, target, place = context.home, clause.first("target"), clause.first("place")
    if target and place:  # The reader may take the two words of one name for a place and a target.
        both = {joined(place.text + target.text), joined(target.text + place.text)}
        if words := next(
            (w for w, key in meanings.items() if joined(w) in both and key in home.by_id), ""
        ):
            whole = replace(target, text=words)
            clause = replace(clause, spans=(whole, *clause.without("target", "place").spans))
    elif (
        place and not target and _meant(meanings, place, _place_names(context)) in home.by_id
    ):  # It took it for a room.
        clause = replace(
            clause, spans=(replace(place, name="target"), *clause.without("place").spans)
        )
    places = tuple(_place(context, meanings, span) for span in clause.spans)
    clause = replace(clause, spans=places)
    return replace(clause, spans=tuple(_target(context, meanings, clause, s) for s in clause.spans))


def _place(context: TurnContext, meanings: Meanings, span: Span) -> Span:
    places, names = context.home.places, _place_names(context)
    if span.name not in _PLACES or (key := _meant(meanings, span, names)) not in places:
        return span
    return replace(span, meaning={"scope": "area"}, links={key: 1.0}, is_taught=True)


def _target(context: TurnContext, meanings: Meanings, clause: Clause, span: Span) -> Span:
    """ "All the lamps", and "the lamp" in another room, are not the one lamp that was taught."""
    if span.name not in _TARGETS:
        return span
    names = _linked_names(context, span)
    if (entity := context.home.by_id.get(_meant(meanings, span, names))) is None:
        return span
    if span.name == "target":
        places = places_of(context, clause.all("place"))
        if clause.first("quantity") or (places and entity.place and not is_at(entity, places)):
            return span
    device, key = span.meaning.get("device", ""), entity.entity_id
    is_door = device in _DOORS and entity.domain not in ("light", "media_player", "fan")
    meaning = {"device": device if is_door else "other", "plural": "no"}
    return replace(span, meaning=meaning, links={key: 1.0}, fits={key: 1.0}, is_taught=True)


def _place_names(context: TurnContext) -> Iterable[str]:
    return (name for place in context.home.places.values() for name in place.names)


def _linked_names(context: TurnContext, span: Span) -> Iterable[str]:
    return (name for entity in context.home.find(span.links) for name in entity.names)


def _meant(meanings: Meanings, span: Span, names: Iterable[str]) -> str:
    """Another ending is the same word, unless it makes a plural or one of the `names`."""
    said = joined(span.text)
    if exact := [key for words, key in meanings.items() if joined(words) == said]:
        return exact[0]
    if span.meaning.get("plural") == "yes" or said in map(joined, names):
        return ""
    near = (
        k for w, k in meanings.items() if is_most_of(w, span.text) and _is_as_long(w, span.text)
    )
    return next(near, "")


def _is_as_long(words: str, said: str) -> bool:
    """A further word, as in "big reading lamp", may name something else."""
    return len(said.split()) <= len(words.split()) and len(joined(said)) <= len(joined(words)) + 3
