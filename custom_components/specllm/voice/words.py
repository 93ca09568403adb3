"""Splits names and sentences of any script into words that can be compared."""

import re
import unicodedata
from functools import lru_cache

# Japanese, Chinese and Thai have no spaces, so pairs of characters stand for their words.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"([{_UNSPACED}]+)|\d+|[^\W\d_{_UNSPACED}]+")
_PLURAL = re.compile(r"(?<=[a-z]{2})(?:(?<=ch|sh|ss)es|(?<![su])s)$")
_NUMBERS = {
    word: str(number)
    for number, word in enumerate(("one", "two", "three", "four", "five", "six", "seven"), 1)
}


def split(text: str) -> list[str]:
    """The words of `text`, in lower case."""
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold())
    text = re.sub(r"\bto(?:-do\b| do(?= list))", "todo", text)
    found: list[str] = []
    for match in _WORD.finditer(text):
        if run := match[1]:
            found += (run[at : at + 2] for at in range(max(1, len(run) - 1)))
        else:
            found.append(match[0])
    return found


def stem(word: str) -> str:
    """The word without a plural ending."""
    return _NUMBERS.get(word) or _PLURAL.sub("", re.sub("(?<=[a-z]{3})ies$", "y", word))


@lru_cache(maxsize=8192)
def stems(text: str) -> frozenset[str]:
    """The stems of all the words in `text`."""
    return frozenset(map(stem, split(text)))
