"""The interface of every drafter."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from specllm.decoding.sampling import Draft, Sampler
from specllm.decoding.task import Task
from specllm.models.base import Cache, Floats, Mask
from specllm.models.cache.prefixes import Tokens


@dataclass(frozen=True)
class Context:
    """The place in a reply that a token is wanted for."""

    sequence_id: int  # The same throughout one reply, and different for every other.
    sequence: Tokens  # The prompt, the reply, then this block's drafts. Overwritten after the call.
    confirmed: int  # How many of those are not drafts.
    mask: Mask | None
    sampler: Sampler
    cache: Cache  # The target's. Whatever a drafter appends is rewound before verification.
    hidden: Floats | None  # The target's state when it chose the last confirmed token.
    task: Task | None = None

    def draft(self, source: str, logits: Floats) -> Draft | None:
        return self.sampler.propose(source, logits, self.sequence, self.mask)


class Drafter(ABC):
    """Proposes one token at a time, so that a block can mix sources and end at any point."""

    name: str
    # A token's likely cost as a share of a target pass, until it is measured. With 0, the drafter
    # is asked at every position; otherwise only where the controller expects a gain.
    cost: float = 0.0

    @property
    def nbytes(self) -> int:
        """Memory that dropping this drafter frees."""
        return 0

    @abstractmethod
    def propose(self, context: Context) -> Draft | None:
        """A token that the mask allows after `context.sequence`, if there is one to offer."""

    def backlog(self, context: Context) -> int | None:
        """Tokens to prefill before it can propose, or None if it cannot propose here at all."""
        return 0

    def prefill(self, context: Context, count: int) -> None:
        """Prefill that many tokens of the backlog."""

    def begin(self, context: Context, affordable: int) -> None:
        """Meet a sequence. A prefill of more than `affordable` tokens is unlikely to pay."""

    def end(self, sequence_id: int) -> None:
        """That sequence is over, however it ended."""

    def learn(self, task: Task, reply: list[int]) -> None:
        """Take note of a finished reply."""

    def shed(self) -> None:
        """Free caches that can be rebuilt."""

    def forget_prompts(self) -> None:
        """Drop all that is cached of any prompt, the one in progress included."""

    def save(self) -> None:
        """Store what was learned."""
