"""Looks a text up among a home's names."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ..home import Entity, Home
from .text import found, grams, joined

NAMED = 0.82  # One letter in six may be wrong.
MOST_COMPARED = 24
MOST_CHARACTERS = 600
_LIKELY_SHARE = 0.3


@dataclass(frozen=True)
class Recalled:
    """What a sentence brings to mind."""

    named: tuple[Entity, ...] = ()  # It holds a whole name of each.
    likely: tuple[Entity, ...] = ()  # Those first, then the ones that it partly names.
    places: tuple[str, ...] = ()


class Index:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._holders: dict[str, list[Entity]] = defaultdict(list)
        for entity in home.entities:
            for gram in set().union(*map(grams, (*entity.names, *entity.areas))):
                self._holders[gram].append(entity)

    def nearest(self, text: str) -> list[Entity]:
        """The entities whose names and areas share most with `text`. Rare letters count more."""
        scores: Counter[Entity] = Counter()
        for gram in grams(text):
            for entity in self._holders.get(gram, ()):
                scores[entity] += self._weight(gram)
        return sorted(scores, key=lambda e: (-scores[e], e.entity_id))[:MOST_COMPARED]

    def recall(self, sentence: str) -> Recalled:
        sentence = sentence[-MOST_CHARACTERS:]
        said, near = grams(sentence), self.nearest(sentence)
        names = {name for entity in near for name in entity.names}
        whole = _longest(name for name in names if found(name, sentence) >= NAMED)
        named = [entity for entity in near if whole.intersection(entity.names)]
        partly = [
            entity
            for entity in near
            if entity not in named
            and any(self._share(grams(name), said) >= _LIKELY_SHARE for name in entity.names)
        ]
        touched = (place for place in self._home.places if grams(place) & said or place in sentence)
        places = _longest(place for place in touched if found(place, sentence) >= NAMED)
        return Recalled(tuple(named), (*named, *partly), tuple(sorted(places)))

    def _weight(self, gram: str) -> int:
        return round(100 * math.log(1 + len(self._home.entities) / len(self._holders[gram])))

    def _share(self, name: set[str], said: set[str]) -> float:
        return sum(map(self._weight, name & said)) / (sum(map(self._weight, name)) or 1)


@lru_cache(maxsize=2)
def index_of(home: Home) -> Index:
    """For a large home this takes a while, so keep it off the event loop."""
    return Index(home)


def _longest(names: Iterable[str]) -> set[str]:
    """Without those that were heard only as a part of another."""
    letters = {name: joined(name) for name in names}
    return {
        name
        for name, own in letters.items()
        if not any(own != other and own in other for other in letters.values())
    }
