"""The keys and values of layers with a sliding window. Pages that have left it are freed."""

import copy
from typing import Self

import numpy as np

from specllm.kernels.graph import PAGE
from specllm.models.base import Arrays
from specllm.models.cache.paged import HEADER, Table
from specllm.models.cache.pages import Pages

_SLACK = PAGE  # Kept behind the window, so that any block of drafts can be rewound.


def most_tokens(size: int) -> int:
    """What a window holds at most, with the part pages at its ends."""
    return size + _SLACK + 2 * PAGE


class Window:
    """Implements `Forgetful`."""

    def __init__(self, size: int, bytes_per_token: int) -> None:
        self._size, self._pages = size, Pages(bytes_per_token)

    @property
    def earliest(self) -> int:
        return self._pages.forgotten and self._pages.forgotten * PAGE + self._size - 1

    def prepare(
        self, table: Table, length: int, count: int, tentative: int, revocable: bool
    ) -> None:
        self._pages.forget_before(length - _SLACK - self._size)
        self._pages.make_room(length, count)
        # Either kind may have a spare page at its end, which no pass reads.
        entries, addresses = table[HEADER + 1 :: 2], self._pages.addresses
        entries[: len(addresses)] = addresses[: len(entries)]

    def commit(self) -> None:
        pass

    def rewind(self, length: int) -> None:
        self._pages.rewind(length)

    def fork(self, length: int) -> Self:
        other = copy.copy(self)
        other._pages = self._pages.fork(length)
        return other

    def parts(self) -> dict[int, int]:
        return self._pages.parts()

    def arrays(self, length: int) -> Arrays:
        forgotten = np.array([self._pages.forgotten])
        return {"forgotten": forgotten, **self._pages.arrays(length, "window")}

    def fill(self, length: int, arrays: Arrays) -> None:
        self._pages.fill(length, arrays, "window", int(arrays["forgotten"][0]))
