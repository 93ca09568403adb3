"""The phrases that the household has taught."""

import re
from collections.abc import Iterable

from ..link.text import is_unspaced, letters
from ..types import Note


def taught(notes: Iterable[Note], sentence: str, polite: Iterable[str]) -> Note | None:
    """The phrase that a sentence is. One letter may be all that parts it from its opposite."""
    bare = sentence.casefold()
    for word in sorted(polite, key=len, reverse=True):
        edge = "" if any(map(is_unspaced, word)) else r"\b"
        bare = re.sub(edge + re.escape(word.casefold()) + edge, " ", bare)
    said = {letters(sentence), letters(bare)}
    return next((note for note in notes if note.steps and letters(note.words) in said), None)
