"""One sequence's pages of one kind. Forks share them, and copy one only to write into it."""

import copy
from typing import Self

import numpy as np

from specllm.kernels.graph import PAGE
from specllm.kernels.memory import Bytes, allocate
from specllm.models.base import Arrays

_FORGOTTEN: Bytes = np.empty(0, np.uint8)


def _pages_for(tokens: int) -> int:
    return -(-tokens // PAGE)


class Pages:
    """`length` is always the number of tokens that the sequence has."""

    def __init__(self, bytes_per_token: int) -> None:
        self.addresses: list[int] = []
        self.forgotten = 0  # So many of the first pages are gone.
        self._page_bytes = PAGE * bytes_per_token
        self._pages: list[Bytes] = []
        self._shared = 0  # Another cache may hold this many of the first pages.

    def __getitem__(self, index: int) -> Bytes:
        return self._pages[index]

    def _append(self, page: Bytes) -> None:
        self._pages.append(page)
        self.addresses.append(page.ctypes.data)

    def _keep(self, pages: int) -> None:
        del self._pages[pages:], self.addresses[pages:]
        self._shared = min(self._shared, pages)

    def make_room(self, length: int, count: int) -> None:
        """Make the next `count` positions writable."""
        current = length // PAGE
        if current < self._shared:
            own = allocate(self._page_bytes)
            own[:] = self._pages[current]
            self._keep(current)
            self._append(own)
        while len(self._pages) < _pages_for(length + count):
            self._append(allocate(self._page_bytes))

    def rewind(self, length: int) -> None:
        # A page of our own that a rejected draft began is about to be needed again.
        needed = _pages_for(length)
        self._keep(needed + (needed >= self._shared))

    def forget_before(self, position: int) -> None:
        while self.forgotten < position // PAGE:
            self._pages[self.forgotten], self.addresses[self.forgotten] = _FORGOTTEN, 0
            self.forgotten += 1

    def fork(self, length: int) -> Self:
        self._shared = _pages_for(length)
        other = copy.copy(self)
        other._pages, other.addresses = self._pages[: self._shared], self.addresses[: self._shared]
        return other

    def parts(self) -> dict[int, int]:
        return dict.fromkeys(self.addresses[self.forgotten :], self._page_bytes)

    def arrays(self, length: int, prefix: str = "") -> Arrays:
        return {f"{prefix}{i}": self._pages[i] for i in range(self.forgotten, _pages_for(length))}

    def fill(self, length: int, arrays: Arrays, prefix: str = "", forgotten: int = 0) -> None:
        """Take over what `arrays` gave. Pages are copied, so that each can be freed alone."""
        self.make_room(0, length)
        self.forget_before(forgotten * PAGE)
        for name, page in self.arrays(length, prefix).items():
            page[:] = arrays[name]
