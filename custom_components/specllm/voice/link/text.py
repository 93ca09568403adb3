"""Compares names with what was said, in any script, and forgives what speech recognition does."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate

from slugify import slugify

from ..thresholds import MOST_OF_A_NAME, SOUNDS_ALIKE

SHORT = 5  # Anything shorter turns up inside other words by chance.
# Thai, Lao, Burmese, Khmer, Japanese and Chinese have no spaces between their words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Lower-case Latin letters and digits, by sound.

    So accents vanish, katakana equals hiragana, and traditional characters equal simplified ones.
    """
    text = re.sub(f"[{UNSPACED}]+", r" \g<0> ", text)
    return slugify(text, separator=" ", entities=False, decimal=False, hexadecimal=False)


def joined(text: str) -> str:
    """Folded and without spaces, which speech recognition puts in and leaves out at will."""
    return fold(text).replace(" ", "")


def letters(text: str) -> str:
    """As it is spelled, less the case, spaces and punctuation that speech recognition chooses."""
    return "".join(filter(str.isalnum, text.casefold()))


def found(part: str, whole: str) -> float:
    """From 0 to 1, how nearly `part` occurs somewhere in `whole`."""
    needle = joined(part)
    if not needle:
        return float(bool(part.strip()) and part.strip() in whole)
    if len(needle) < SHORT:
        spaced = " ?".join(needle)
        edge = rf"\b{spaced}(?!\d)|(?<!\d){spaced}\b" if len(needle) > 3 else rf"\b{spaced}\b"
        return float(bool(re.search(edge, fold(whole))) or _in_unspaced(part, whole))
    score = 1 - _edits(needle, whole) / len(needle)
    # One digit is the whole difference between two bedrooms.
    ours, theirs = (set(re.findall(r"\d+", fold(text))) for text in (part, whole))
    return score if ours <= theirs else min(score, 0.6)


def covered(part: str, whole: str) -> float:
    """Like `found`, but the words of `part` may come in any order."""
    words = fold(part).split()
    in_order = found(part, whole)
    if not words[1:] or in_order == 1:
        return in_order
    return max(in_order, min(found(word, whole) for word in words) * 0.99)


def shared_words(text: str, sentence: str) -> set[str]:
    """The words of `text` that a sentence has too, but for endings. Short ones say too little."""
    if any(map(is_unspaced, text)):
        return {text[at : at + 2] for at in range(len(text) - 1) if text[at : at + 2] in sentence}
    words = (word for word in fold(text).split() if len(word) > 3)
    return {word for word in words if found(word, sentence) >= SOUNDS_ALIKE}


def contains(whole: str, part: str) -> bool:
    return joined(part) in joined(whole)


def is_said(name: str, words: str) -> bool:
    return covered(name, words) >= SOUNDS_ALIKE


def is_most_of(part: str, whole: str) -> bool:
    return is_said(part, whole) and len(letters(part)) >= MOST_OF_A_NAME * len(letters(whole))


def is_mentioned(name: str, words: str) -> bool:
    """Like `is_said`, but quick enough for many names, since its first letters must be there."""
    return bool(start := letters(name)[:3]) and start in letters(words) and is_said(name, words)


def most_like(texts: Mapping[str, str], words: str) -> list[str]:
    """The keys of the texts that share most with some words. What they all have tells nothing."""
    shared = {key: shared_words(text, words) for key, text in texts.items()}
    common = set.intersection(*shared.values()) if len(shared) > 1 else set()
    scores = {key: sum(map(len, each - common)) for key, each in shared.items()}
    if not any(scores.values()):
        return [key for key, text in texts.items() if common or is_said(words, text)]
    return [key for key, score in scores.items() if score == max(scores.values())]


def is_unspaced(character: str) -> bool:
    return bool(re.match(f"[{UNSPACED}]", character))


def _in_unspaced(part: str, whole: str) -> bool:
    return all(map(is_unspaced, part)) and part in whole


def _edits(needle: str, whole: str) -> float:
    """The edit distance from `needle` to the nearest stretch of `whole`.

    Where a script has spaces, it costs half an edit to begin or to end inside a word.
    """
    text, unspaced = joined(whole), any(map(is_unspaced, whole))
    edges = {0, *accumulate(map(len, fold(whole).split()))}
    inside = [0 if unspaced or at in edges else 0.5 for at in range(len(text) + 1)]
    row = inside
    for letter in needle:
        above, row = row, [row[0] + 1]
        for at, other in enumerate(text):
            row.append(min(above[at] + (letter != other), above[at + 1] + 1, row[at] + 1))
    return min(edits + cost for edits, cost in zip(row, inside, strict=True))
