"""The interface that both back ends implement."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Arrays = Mapping[str, NDArray[Any]]
Quant = Literal["int4", "int8", "none"]
# Called with (done, total). It may raise to cancel the work.
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Output:
    """What a pass gives for its last few tokens. The caller owns both arrays."""

    logits: Floats  # [outputs, vocab_size]
    hidden: Floats | None = (
        None  # [outputs, hidden_size]: the output layer's input, where available
    )


class Cache(ABC):
    """What a model remembers of one token sequence."""

    tokens: list[int]  # Exactly the tokens that the model has seen.

    @abstractmethod
    def rewind(self, length: int) -> None:
        """Keep at most the first `length` tokens.

        Layers that forget can only return to a checkpoint, so fewer may remain. Callers look at
        `tokens` afterwards, and prefill the difference again.
        """

    def expect_branch(self, length: int) -> None:  # noqa: B027 - most caches need no hint
        """Hint that two prompts have parted after so many tokens, as later ones probably will."""

    def expect_rewinds(self, count: int) -> None:  # noqa: B027
        """Hint that up to so many of the last tokens may be rewound after any pass."""

    @abstractmethod
    def fork(self) -> Self:
        """An equal cache. Changing either leaves the other as it was."""

    @abstractmethod
    def parts(self) -> dict[int, int]:
        """Bytes held, keyed by the identity of each allocation, so that shared ones count once."""

    @abstractmethod
    def arrays(self) -> Arrays:
        """The state that `Model.restore` needs."""


class Feed(NamedTuple):
    """The arguments of `Model.forward`."""

    cache: Cache
    tokens: Sequence[int]
    outputs: int
    only: Mask | None


class Model(ABC):
    """A loaded causal language model. One thread uses it at a time."""

    backend: Literal["native", "torch"]
    identity: str  # Differs whenever the same tokens could give a different cache.
    vocab_size: int  # Columns of the logits; may exceed the tokenizer's size.
    max_context: int
    nbytes: int  # Weights.
    cache_bytes_per_token: int
    cache_fixed_bytes = 0  # What a cache may take beyond that, however long it is.
    shares_passes = False  # Whether `forward_together` is quicker than one after another.

    def cache_bytes(self, tokens: int) -> int:
        return tokens * self.cache_bytes_per_token + self.cache_fixed_bytes

    @abstractmethod
    def new_cache(self) -> Cache:
        """An empty cache."""

    @abstractmethod
    def restore(self, tokens: Sequence[int], arrays: Arrays) -> Cache:
        """Rebuild the cache of `tokens` from `Cache.arrays`."""

    @abstractmethod
    def forward(
        self, cache: Cache, tokens: Sequence[int], outputs: int = 1, only: Mask | None = None
    ) -> Output:
        """Append `tokens` to `cache`, and score what follows each of the last `outputs` of them.

        `outputs` may be 0. The last `outputs - 1` tokens are drafts, which the caller may rewind.
        With `only` ([vocab_size]), the logits of unmarked tokens may be minus infinity.
        """

    def prefill(self, cache: Cache, tokens: Sequence[int], give_up: Callable[[], bool]) -> None:
        """`forward` with no outputs. Once `give_up` is true, it may leave the last tokens out."""
        self.forward(cache, tokens, 0)

    def forward_together(self, feeds: Sequence[Feed]) -> list[Output]:
        """`forward` for several caches, with exactly the results that each would get alone."""
        return [self.forward(*feed) for feed in feeds]
