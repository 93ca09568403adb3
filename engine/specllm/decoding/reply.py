"""The state of one reply, which drafting and verification share."""

import itertools

import numpy as np

from specllm.decoding.controller import Situation
from specllm.decoding.drafters.base import Context
from specllm.decoding.sampling import Sampler
from specllm.decoding.task import Stats, Task
from specllm.models.base import Cache, Floats, Mask

_NUMBERS = itertools.count()


class Reply:
    def __init__(self, task: Task, cache: Cache) -> None:
        self.task = task
        self.cache = cache
        self.stats = Stats(prompt_tokens=len(task.prompt), cached_tokens=len(cache.tokens))
        self.sampler = Sampler(task.sampling, len(task.prompt))
        self.hidden: Floats | None = None
        self.length = len(task.prompt)  # Confirmed tokens. Drafts are written after them.
        self.sequence = np.zeros(self.length + task.max_tokens + 1, np.int32)
        self.sequence[: self.length] = task.prompt
        self._number = next(_NUMBERS)

    @property
    def tokens(self) -> list[int]:
        return list(self.sequence[len(self.task.prompt) : self.length].tolist())

    @property
    def left(self) -> int:
        return self.task.max_tokens - self.stats.output_tokens

    @property
    def unread(self) -> int:
        """Confirmed tokens that the target has yet to read."""
        return self.length - len(self.cache.tokens)

    def situation(self) -> Situation:
        constraint = self.task.constraint
        structured = bool(constraint and constraint.structured)
        return Situation(self.length, structured, self.task.sampling.temperature)

    def context(self, drafts: int = 0, mask: Mask | None = None) -> Context:
        sequence = self.sequence[: self.length + drafts]
        return Context(
            self._number, sequence, self.length, mask, self.sampler, self.cache, self.hidden
        )
