"""The native cache of a model whose layers all keep every token's keys and values."""

import copy
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from specllm.models.base import Arrays, Cache
from specllm.models.cache.pages import Pages

# A `Sequence` of kernels.h is these words about recurrence, then two kinds of page by turns.
HEADER = 5
Table = NDArray[np.uintp]


class PagedCache(Cache):
    def __init__(self, bytes_per_token: int) -> None:
        self.tokens: list[int] = []
        self.pages = Pages(bytes_per_token)

    def next_width(self, most: int) -> int:
        """How many of the next tokens, up to `most`, one pass should take."""
        return most

    def prepare(self, count: int, outputs: int, revocable: bool = False) -> Table:
        """Make room for a pass over `count` tokens, and describe the cache to the kernels.

        Follow the pass with `extend`. A `revocable` pass may instead be given up part of the way.
        """
        self.pages.make_room(len(self.tokens), count)
        table = np.zeros(HEADER + 2 * len(self.pages.addresses), np.uintp)
        table[HEADER::2] = self.pages.addresses
        return table

    def extend(self, tokens: Sequence[int]) -> None:
        self.tokens += tokens

    def rewind(self, length: int) -> None:
        del self.tokens[length:]
        self.pages.rewind(len(self.tokens))

    def fork(self) -> Self:
        other = copy.copy(self)
        other.tokens, other.pages = list(self.tokens), self.pages.fork(len(self.tokens))
        return other

    def parts(self) -> dict[int, int]:
        return self.pages.parts()

    def arrays(self) -> Arrays:
        return self.pages.arrays(len(self.tokens))

    def fill(self, tokens: list[int], arrays: Arrays) -> None:
        self.pages.fill(len(tokens), arrays)
        self.tokens = tokens
