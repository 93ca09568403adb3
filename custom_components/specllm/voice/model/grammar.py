"""What the model may write as a name: one that the home has, or words that were said.

So it cannot translate a name or make one up, and it can still name what does not exist. These are
regular expressions, which hold a reply without showing in the prompt.
"""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import pairwise

from ..recall.text import UNSPACED, is_unspaced

MOST_WORDS = 80
_WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}\"'’,.:;!?()¿¡、。，？！「」-]+")
_GAP = "[ ,.:'’、-]{0,2}"
_SPECIAL = re.compile(r"[\\.+*?()|\[\]{}^$]")


def one_of(names: Iterable[str], said: str, longest: int) -> str:
    """Any of `names`, or any run of up to `longest` words of `said`."""
    options = [*map(_escaped, sorted(set(names))), *_runs(" ".join(said.split()), longest)]
    return f"^({'|'.join(dict.fromkeys(options))})$"


def some_of(said: str) -> str:
    """Any of the words of `said`, in their order."""
    words = [_word(word[0]) for word in list(_WORD.finditer(said))[-MOST_WORDS:]]
    return "^" + "".join(f"({word}{_GAP})?" for word in words) + "$"


def left_out(said: str, kept: str) -> list[str]:
    """The stretches of `said` that a text of `some_of` has dropped."""
    words = list(_WORD.finditer(said))
    ours, theirs = ([word.casefold() for word in _WORD.findall(text)] for text in (said, kept))
    return [
        said[words[first].start() : words[last - 1].end()]
        for change, first, last, _, _ in SequenceMatcher(None, ours, theirs, False).get_opcodes()
        if change != "equal" and last > first
    ]


def _runs(said: str, longest: int) -> Iterable[str]:
    words = list(_WORD.finditer(said))[-MOST_WORDS:]
    for first in range(len(words)):
        # A word of an unspaced script takes about three characters.
        size = longest * 3 if is_unspaced(words[first][0]) else longest
        run, pattern = words[first : first + size], ""
        for before, word in reversed(list(pairwise(run))):
            pattern = f"({_escaped(said[before.end() : word.start()])}{_word(word[0])}{pattern})?"
        yield _word(run[0][0]) + pattern


def _word(word: str) -> str:
    """With or without a capital."""
    cases = sorted({case for case in (word[0], word[0].lower(), word[0].upper()) if len(case) == 1})
    return f"[{''.join(cases)}]{_escaped(word[1:])}" if cases[1:] else _escaped(word)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
