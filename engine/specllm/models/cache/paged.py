"""The native KV cache. Forks share pages, and copy one only to write into it."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from specllm.kernels.graph import PAGE
from specllm.kernels.memory import Bytes, allocate
from specllm.models.base import Arrays, Cache


def _pages_for(tokens: int) -> int:
    return -(-tokens // PAGE)


class PagedCache(Cache):
    def __init__(self, bytes_per_token: int) -> None:
        self.tokens: list[int] = []
        self._page_bytes = PAGE * bytes_per_token
        self._pages: list[Bytes] = []
        self._addresses: list[int] = []
        self._shared = 0  # Another cache may hold this many of the first pages.

    def _append(self, page: Bytes) -> None:
        self._pages.append(page)
        self._addresses.append(page.ctypes.data)

    def _keep(self, pages: int) -> None:
        del self._pages[pages:], self._addresses[pages:]
        self._shared = min(self._shared, pages)

    def make_room(self, count: int) -> NDArray[np.uintp]:
        """Make the next `count` positions writable, and return the table of page addresses."""
        current = len(self.tokens) // PAGE
        if current < self._shared:
            copy = allocate(self._page_bytes)
            copy[:] = self._pages[current]
            self._keep(current)
            self._append(copy)
        while len(self._pages) < _pages_for(len(self.tokens) + count):
            self._append(allocate(self._page_bytes))
        return np.array(self._addresses, np.uintp)

    def rewind(self, length: int) -> None:
        del self.tokens[length:]
        # A page of our own that a rejected draft began is about to be needed again.
        needed = _pages_for(len(self.tokens))
        self._keep(needed + (needed >= self._shared))

    def fork(self) -> Self:
        other = type(self)(self._page_bytes // PAGE)
        other.tokens = list(self.tokens)
        other._shared = self._shared = _pages_for(len(self.tokens))
        other._pages = self._pages[: self._shared]
        other._addresses = self._addresses[: self._shared]
        return other

    def parts(self) -> dict[int, int]:
        return dict.fromkeys(self._addresses, self._page_bytes)

    def arrays(self) -> Arrays:
        return {str(i): self._pages[i] for i in range(_pages_for(len(self.tokens)))}

    def fill(self, tokens: list[int], arrays: Arrays) -> None:
        """Take over what `arrays` gave. Pages are copied, so that each can be freed alone."""
        self.make_room(len(tokens))
        for i, page in enumerate(self._pages):
            page[:] = arrays[str(i)]
        self.tokens = tokens
