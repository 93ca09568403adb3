"""The state of recurrent layers, which lags behind any tokens that may yet be rewound.

A state is tens of megabytes, too much to copy for each draft. So such tokens leave only their
inputs, in a journal. Rewinding shortens the journal, and the next pass replays what is left of it.
"""

import copy
from typing import Self

import numpy as np

from specllm.kernels.memory import Bytes, allocate
from specllm.models.base import Arrays
from specllm.models.cache.paged import HEADER, Table


class Recurrence:
    """Implements `Forgetful`."""

    def __init__(self, state_bytes: int, row_bytes: int) -> None:
        self.earliest = 0  # The tokens that the state has taken in.
        self._state, self._owned = allocate(state_bytes), True
        self._journal: list[Bytes] = []
        self._row_bytes = row_bytes
        self._planned: tuple[Bytes, int, list[Bytes], Table] | None = None

    def prepare(
        self, table: Table, length: int, count: int, tentative: int, revocable: bool
    ) -> None:
        replayed = len(self._journal)
        total = replayed + count
        saved = max(0, total - tentative)
        unrecorded = max(0, saved - replayed)
        new = [np.empty(self._row_bytes, np.uint8) for _ in range(count - unrecorded)]
        in_place = not saved or (self._owned and not revocable)
        state = self._state if in_place else allocate(len(self._state))
        addresses = np.zeros(total, np.uintp)
        addresses[:replayed] = [row.ctypes.data for row in self._journal]
        addresses[replayed + unrecorded :] = [row.ctypes.data for row in new]
        states = self._state.ctypes.data, state.ctypes.data
        table[:HEADER] = (*states, replayed, saved, addresses.ctypes.data)
        self._planned = state, saved, self._journal[saved:] + new, addresses

    def commit(self) -> None:
        assert self._planned
        (state, saved, self._journal, _), self._planned = self._planned, None
        self._owned |= state is not self._state
        self._state = state
        self.earliest += saved

    def rewind(self, length: int) -> None:
        self._journal = self._journal[: length - self.earliest]

    def fork(self, length: int) -> Self:
        self._owned, self._planned = False, None
        return copy.copy(self)

    def parts(self) -> dict[int, int]:
        return {array.ctypes.data: array.nbytes for array in (self._state, *self._journal)}

    def arrays(self, length: int) -> Arrays:
        journal = np.array(self._journal, np.uint8).reshape(-1, self._row_bytes)
        return {"state": self._state, "journal": journal}

    def fill(self, length: int, arrays: Arrays) -> None:
        self._state[:] = arrays["state"]
        self._journal = [row.copy() for row in arrays["journal"].reshape(-1, self._row_bytes)]
        self.earliest = length - len(self._journal)
