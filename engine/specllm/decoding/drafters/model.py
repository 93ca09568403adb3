"""Drafts with a smaller model that shares the target's tokenizer."""

import copy
from typing import Self

import numpy as np

from specllm.decoding.drafters.base import Context, Drafter
from specllm.decoding.drafters.draft_caches import DraftCaches
from specllm.decoding.sampling import Draft
from specllm.models.base import Cache, Model
from specllm.models.cache.prefixes import Tokens


class ModelDrafter(Drafter):
    name = "model"

    def __init__(self, model: Model, target: Model) -> None:
        self.model = model
        self.cost = model.nbytes / target.nbytes
        self._vocab_size = target.vocab_size
        self._caches = DraftCaches(model)

    def fresh(self) -> Self:
        """The same drafter with empty caches of its own."""
        twin = copy.copy(self)
        twin._caches = DraftCaches(self.model)
        return twin

    @property
    def nbytes(self) -> int:
        return self.model.nbytes + self._caches.nbytes

    def backlog(self, context: Context) -> int | None:
        tokens = self._tokens(context)
        if tokens is None or len(tokens) > self.model.max_context:
            return None
        return len(self._caches.aligned(context.sequence_id, tokens)[1]) - 1

    def prefill(self, context: Context, count: int) -> None:
        cache, uncached = self._aligned(context)
        self.model.forward(cache, uncached[:count].tolist(), 0)

    def propose(self, context: Context) -> Draft | None:
        size = min(self._vocab_size, self.model.vocab_size)
        only = context.mask if self._vocab_size == self.model.vocab_size else None
        cache, uncached = self._aligned(context)
        logits = np.full(self._vocab_size, -np.inf, np.float32)
        logits[:size] = self.model.forward(cache, uncached.tolist(), 1, only).logits[0, :size]
        return context.draft(self.name, logits)

    def end(self, sequence_id: int) -> None:
        self._caches.end(sequence_id)

    def shed(self) -> None:
        self._caches.shed()

    def forget_prompts(self) -> None:
        self._caches.erase()

    def _tokens(self, context: Context) -> Tokens | None:
        """The sequence as the draft model sees it, or None if it cannot draft for this one."""
        # Vocabularies are padded differently; a token that the draft lacks becomes its last.
        tokens: Tokens = np.minimum(context.sequence, self.model.vocab_size - 1)
        return tokens

    def _aligned(self, context: Context) -> tuple[Cache, Tokens]:
        tokens = self._tokens(context)
        assert tokens is not None
        return self._caches.aligned(context.sequence_id, tokens)
