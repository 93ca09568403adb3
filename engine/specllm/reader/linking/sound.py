"""How alike names sound. Case, accents, spaces and the script make no difference."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from anyascii import anyascii
from rapidfuzz import fuzz
from rapidfuzz.process import cdist

from specllm.kernels.graph import Floats

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_GRAM = 3


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """In Latin letters. Each Chinese character is a word."""
    return tuple(word.lower() for word in _WORD.findall(anyascii(text.lower())))


def _grams(key: str) -> set[str]:
    return {key[at : at + _GRAM] for at in range(max(1, len(key) - _GRAM + 1))}


class SoundIndex:
    """Finds the few of many names that are worth a closer look."""

    def __init__(self, keys: Sequence[str]) -> None:
        rows = defaultdict(list)
        for row, key in enumerate(keys):
            for gram in _grams(key):
                rows[gram].append(row)
        self._rows = {gram: np.array(each) for gram, each in rows.items()}
        self._count = len(keys)

    def shares(self, key: str) -> Floats:
        """For each name, the share of the key's runs of three letters that it has."""
        grams = _grams(key)
        shares = np.zeros(self._count, np.float32)
        for gram in grams & self._rows.keys():
            shares[self._rows[gram]] += 1 / len(grams)
        return shares


def likeness(said: Sequence[str], keys: Sequence[str], partly: bool = False) -> Floats:
    """For each key, from 0 to 1, how like it is to the nearest of what was said."""
    scorer = fuzz.partial_ratio if partly else fuzz.ratio
    best: Floats = cdist(said or [" "], keys, scorer=scorer, dtype=np.float32).max(0) / 100
    return best


def coverage(said: Sequence[str], names: Sequence[Sequence[str]]) -> tuple[Floats, Floats]:
    """How well each said word is found in each name, and each name's worst in what was said."""
    names = [name or (" ",) for name in names]
    starts = np.cumsum([0, *map(len, names[:-1])])
    words = [word for name in names for word in name]
    scores = cdist(said or ["-"], words, scorer=fuzz.ratio, dtype=np.float32) / 100
    return np.maximum.reduceat(scores, starts, axis=1), np.minimum.reduceat(scores.max(0), starts)
