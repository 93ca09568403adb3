"""The native cache of a model with layers that forget, which can rewind only a little way.

To go further back it keeps two checkpoints of those layers: where the last prompt ended, for a
follow-up, and where prompts last parted, for another request with the same opening.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, Self

from specllm.models.base import Arrays
from specllm.models.cache.paged import PagedCache, Table

# After a prefill, so many tokens can be rewound. A template may spell a past turn's opening, or
# the tokenizer a prefix's end, another way the next time.
PREFILL_SLACK = 8
_MOST_TENTATIVE = 32
_WORTH_A_CHECKPOINT = 32  # Fewer tokens than this are simply prefilled again.


class Forgetful(Protocol):
    """What those layers hold of a sequence of `length` tokens."""

    @property
    def earliest(self) -> int:
        """The shortest length that it can rewind to."""

    def prepare(
        self, table: Table, length: int, count: int, tentative: int, revocable: bool
    ) -> None:
        """Fill in its part of `table`. The last `tentative` tokens must stay rewindable."""

    def commit(self) -> None:
        """The prepared pass has run."""

    def rewind(self, length: int) -> None: ...

    def fork(self, length: int) -> Self: ...

    def parts(self) -> dict[int, int]: ...

    def arrays(self, length: int) -> Arrays: ...

    def fill(self, length: int, arrays: Arrays) -> None: ...


class _Mark(NamedTuple):
    length: int
    held: Forgetful

    def at_most(self, length: int) -> "_Mark":
        held, length = self.held.fork(self.length), min(length, self.length)
        held.rewind(length)
        return _Mark(length, held)


class MarkedCache(PagedCache):
    def __init__(self, bytes_per_token: int, empty: Callable[[], Forgetful]) -> None:
        super().__init__(bytes_per_token)
        self._empty, self._held = empty, empty()
        self._marks: dict[str, _Mark] = {}  # Replaced and never changed, since forks share it.
        self._branch = self._slack = 0
        self._in_prompt = True

    def expect_branch(self, length: int) -> None:
        self._branch = length if length - len(self.tokens) >= _WORTH_A_CHECKPOINT else 0

    def expect_rewinds(self, count: int) -> None:
        self._slack = count

    def next_width(self, most: int) -> int:
        ahead = self._branch - len(self.tokens)
        return ahead if 0 < ahead < most else most

    def prepare(self, count: int, outputs: int, revocable: bool = False) -> Table:
        length = len(self.tokens)
        if outputs and length and self._in_prompt:
            self._mark("prompt")
        self._in_prompt = not outputs
        table = super().prepare(count, outputs)
        tentative = min(outputs - 1, _MOST_TENTATIVE) if outputs else PREFILL_SLACK
        self._held.prepare(table, length, count, max(tentative, self._slack), revocable)
        return table

    def extend(self, tokens: Sequence[int]) -> None:
        super().extend(tokens)
        self._held.commit()
        if len(self.tokens) == self._branch:
            self._mark("branch")
            self._branch = 0

    def _mark(self, name: str) -> None:
        length = len(self.tokens)
        self._marks = self._marks | {name: _Mark(length, self._held.fork(length))}

    def rewind(self, length: int) -> None:
        if length >= len(self.tokens):
            return
        self._marks = {
            name: mark.at_most(length) if mark.length > length else mark
            for name, mark in self._marks.items()
            if mark.held.earliest <= length
        }
        if self._held.earliest <= length:
            self._held.rewind(length)
        elif self._marks:
            length, self._held = max(self._marks.values(), key=lambda m: m.length).at_most(length)
        else:
            length, self._held = 0, self._empty()
        super().rewind(length)

    def fork(self) -> Self:
        other = super().fork()
        other._held = self._held.fork(len(self.tokens))
        other._in_prompt, other._branch = True, 0
        return other

    def parts(self) -> dict[int, int]:
        held = (self._held, *(mark.held for mark in self._marks.values()))
        return super().parts() | {key: size for each in held for key, size in each.parts().items()}

    def arrays(self) -> Arrays:
        return {**super().arrays(), **self._held.arrays(len(self.tokens))}

    def fill(self, tokens: list[int], arrays: Arrays) -> None:
        super().fill(tokens, arrays)
        self._held.fill(len(tokens), arrays)
