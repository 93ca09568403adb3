"""The state of one sequence, which drafting and verification share."""

import itertools

import numpy as np

from specllm.decoding.control.situation import Situation
from specllm.decoding.drafters.base import Context
from specllm.decoding.sampling import Sampler
from specllm.decoding.task import Stats, Task
from specllm.models.base import Cache, Floats, Mask

_IDS = itertools.count()


class SequenceState:
    """A prompt and the reply that is growing after it."""

    def __init__(self, task: Task, cache: Cache) -> None:
        self.task = task
        self.cache = cache
        self.stats = Stats(prompt_tokens=len(task.prompt), cached_tokens=len(cache.tokens))
        self.sampler = Sampler(task.sampling, len(task.prompt))
        self.hidden: Floats | None = None
        self.length = len(task.prompt)  # Confirmed tokens. Drafts are written after them.
        self.tokens = np.zeros(self.length + task.max_tokens + 1, np.int32)
        self.tokens[: self.length] = task.prompt
        self.sharing = 1  # How many sequences are expected in the next pass.
        self.id = next(_IDS)

    @property
    def reply(self) -> list[int]:
        return list(self.tokens[len(self.task.prompt) : self.length].tolist())

    @property
    def left(self) -> int:
        """How many more tokens the reply may have."""
        return self.task.max_tokens - self.stats.output_tokens

    @property
    def uncached(self) -> int:
        """How many confirmed tokens the target's cache lacks."""
        return self.length - len(self.cache.tokens)

    def situation(self) -> Situation:
        constraint = self.task.constraint
        structured = bool(constraint and constraint.structured)
        return Situation(self.length, structured, self.task.sampling.temperature, self.sharing)

    def context(self, drafts: int = 0, mask: Mask | None = None) -> Context:
        tokens = self.tokens[: self.length + drafts]
        return Context(
            self.id, tokens, self.length, mask, self.sampler, self.cache, self.hidden, self.task
        )
