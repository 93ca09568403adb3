"""The torch back end's cache. Attention can return to any token, recurrence to a checkpoint."""

import copy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from specllm.models.base import Arrays, Cache
from specllm.models.torch import state as torch_state
from specllm.models.torch.state import KeysValues

MAX_CHECKPOINTS = 8
MAX_RECOMPUTED = 8  # Tokens that are cheaper to compute again than to give a pass of their own.
_MAX_PASS = 128
_BRANCH_WORTH = 32


@dataclass(frozen=True, eq=False)
class Mark:
    """A checkpoint: all the state but keys and values, after `length` tokens."""

    length: int
    rest: Any
    branch: bool = False  # Prompts have parted here, and so they probably will again.


class TorchCache(Cache):
    """Holds only values that never change, so a fork costs nothing."""

    def __init__(self, recurrent: bool) -> None:
        self.tokens: list[int] = []
        self.keys_values: KeysValues = {}
        self.marks: list[Mark] = []  # Shortest first. The last is the present state.
        self._recurrent = recurrent
        self._missed = 0  # Where a rewind wanted to go, and found no checkpoint near.

    def rewind(self, length: int) -> None:
        if length >= len(self.tokens):
            return
        if self._recurrent:
            self.marks = [mark for mark in self.marks if mark.length <= length]
        else:
            self.marks = [Mark(length, self.marks[-1].rest)] if length > 0 else []
        kept = self.marks[-1].length if self.marks else 0
        self._missed = length if length - kept > 4 * MAX_RECOMPUTED else 0
        self.tokens = self.tokens[:kept]
        self.keys_values = self.keys_values if kept else {}

    def pass_sizes(self, count: int, drafts: int) -> list[int]:
        """How to split `count` new tokens into passes, so that checkpoints fall where needed."""
        cuts = {count}
        if self._recurrent:
            cuts |= {*range(0, count - drafts, _MAX_PASS), self._missed - len(self.tokens)}
            if drafts and count - drafts > MAX_RECOMPUTED:
                cuts.add(count - drafts - 1)  # Or each rejection would lengthen the next pass.
        ends = sorted(cut for cut in cuts if 0 < cut <= count)
        return [end - start for start, end in zip([0, *ends], ends, strict=False)]

    def state(self) -> Any:
        """A transformers cache for the next pass; None at the start."""
        if not self.marks:
            return None
        return torch_state.assemble(self.marks[-1].rest, self.keys_values, len(self.tokens))

    def append(self, tokens: list[int], state: Any) -> None:
        """Take over `state`, which covers `tokens` as well."""
        self.tokens = self.tokens + tokens
        self.keys_values = torch_state.take_keys(state)
        mark = Mark(len(self.tokens), state, branch=len(self.tokens) == self._missed)
        self.marks = [*self.marks, mark] if self._recurrent else [mark]
        if len(self.marks) > MAX_CHECKPOINTS:
            del self.marks[min(range(len(self.marks) - 2), key=self._worth)]

    def _worth(self, index: int) -> float:
        """Gaps may grow with distance from the end, so a rewind costs in step with its length."""
        mark, following = self.marks[index : index + 2]
        gap = following.length - (self.marks[index - 1].length if index else 0)
        distance = len(self.tokens) - mark.length + _MAX_PASS
        return gap / distance * (_BRANCH_WORTH if mark.branch else 1)

    def fork(self) -> Self:
        twin = copy.copy(self)
        twin.tokens = list(self.tokens)
        return twin

    def parts(self) -> dict[int, int]:
        held = torch_state.tensors([self.keys_values, *(mark.rest for mark in self.marks)])
        storages = (tensor.untyped_storage() for tensor in held)
        return {storage.data_ptr(): storage.nbytes() for storage in storages}

    def arrays(self) -> Arrays:
        length = len(self.tokens)
        cut = {i: [t[..., :length, :] for t in pair] for i, pair in self.keys_values.items()}
        marks = [(mark.length, mark.branch) for mark in self.marks]
        arrays: dict[str, NDArray[Any]] = {"marks": np.array(marks, np.int64).reshape(-1, 2)}
        for mark in self.marks:
            arrays |= torch_state.to_arrays(mark.rest, f"rest{mark.length}")
        return arrays | torch_state.to_arrays(cut, "keys")

    def restored(self, tokens: list[int], arrays: Arrays) -> "TorchCache":
        """The cache that `arrays` came from. This one, not empty, shows the structure."""
        cache = TorchCache(self._recurrent)
        if tokens:
            cache.tokens = tokens
            cache.keys_values = torch_state.from_arrays(self.keys_values, "keys", arrays)
            for length, branch in arrays["marks"].tolist():
                rest = torch_state.from_arrays(self.marks[-1].rest, f"rest{length}", arrays)
                cache.marks.append(Mark(length, rest, bool(branch)))
        return cache
