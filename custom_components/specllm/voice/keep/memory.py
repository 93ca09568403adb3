"""What the household has asked the agent to remember: facts, phrases and names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..home import Home
from ..recall.index import Recalled
from ..recall.text import found, is_unspaced, joined, shared_words
from .shelf import Record

MOST_NOTES = 100
LONGEST_NOTE = 255
_SAME_PHRASE = 0.88


@dataclass(frozen=True, kw_only=True)
class Note(Record):
    """A fact has only text. A phrase has `words` and steps, and a name `words` and an entity."""

    words: str = ""
    entity_id: str = ""


def taught(notes: Iterable[Note], sentence: str, polite: Iterable[str]) -> Note | None:
    """The phrase that a sentence is. Any other word may be a "not", or a time."""
    bare = sentence.casefold()
    for word in sorted(polite, key=len, reverse=True):
        bare = re.sub(_whole(word), " ", bare, flags=re.IGNORECASE)
    for note in notes:
        for said in (sentence, bare) if note.steps else ():
            alike = min(found(note.words, said), found(said, note.words)) >= _SAME_PHRASE
            if alike and len(joined(said)) <= len(joined(note.words)) + 1:
                return note
    return None


def with_names(notes: Iterable[Note], sentence: str, home: Home, recalled: Recalled) -> str:
    """The sentence with a remembered name replaced by the entity's own.

    "The lamp" is no longer that lamp in "the desk lamp", or in "the lamp in the hall".
    """
    for note in sorted(notes, key=lambda note: -len(note.words)):
        if not (entity := home.by_id.get(note.entity_id)):
            continue
        longer = any(found(note.words, name) == 1 for e in recalled.named for name in e.names)
        elsewhere = any(
            place not in entity.places and found(place, note.words) < 1 for place in recalled.places
        )
        match = re.search(_whole(note.words), sentence, re.IGNORECASE)
        if match and not longer and not elsewhere:
            return sentence[: match.start()] + home.label(entity) + sentence[match.end() :]
    return sentence


def most_like[R: Record](records: Iterable[R], sentence: str) -> list[R]:
    """Those that share the most with a sentence. A word that they all have tells nothing."""
    shared = [(record, shared_words(record.text, sentence)) for record in records]
    common = set.intersection(*(words for _, words in shared)) if shared[1:] else set()
    scores = [sum(map(len, words - common)) for _, words in shared]
    if not any(scores):
        return [record for record, _ in shared if common]
    return [each for (each, _), score in zip(shared, scores, strict=True) if score == max(scores)]


def _whole(words: str) -> str:
    edge = "" if any(map(is_unspaced, words)) else r"\b"
    return edge + re.escape(words) + edge
