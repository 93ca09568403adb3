"""The whole sentences that the household has taught or corrected."""

import re
from collections.abc import Iterable

from ..link.text import is_unspaced, letters
from ..types import Correction, Note


def taught[R: Note | Correction](
    records: Iterable[R], sentence: str, polite: Iterable[str]
) -> R | None:
    """The one whose words a sentence is. One letter may be all that parts it from its opposite."""
    bare = sentence.casefold()
    for word in sorted(polite, key=len, reverse=True):
        edge = "" if any(map(is_unspaced, word)) else r"\b"
        bare = re.sub(edge + re.escape(word.casefold()) + edge, " ", bare)
    said = {letters(sentence), letters(bare)}
    return next((record for record in records if letters(record.words) in said), None)
