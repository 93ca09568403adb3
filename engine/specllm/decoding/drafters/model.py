"""Drafts with a smaller model that shares the target's tokenizer."""

import numpy as np

from specllm.decoding.drafters.base import Context, Drafter
from specllm.decoding.sampling import Draft
from specllm.decoding.task import Task
from specllm.models.base import Model
from specllm.models.cache.prefixes import PrefixCache, Tokens, shared_length

_CACHED_TOKENS = 4096


class ModelDrafter(Drafter):
    name = "model"

    def __init__(self, model: Model, target: Model) -> None:
        self.model = model
        self.cost = model.nbytes / target.nbytes
        self._vocab_size = target.vocab_size
        self._prefixes = PrefixCache(model, _CACHED_TOKENS * model.cache_bytes_per_token)
        self._cache = model.new_cache()
        self._sequence_id: int | None = None
        self._settled = 0  # Tokens of the cache that are known to be this reply's.

    @property
    def nbytes(self) -> int:
        live = len(self._cache.tokens) * self.model.cache_bytes_per_token
        return self.model.nbytes + self._prefixes.nbytes + live

    def _uncached(self, context: Context) -> Tokens:
        """Rewind the cache to where it agrees with the sequence, and give the tokens it lacks.

        The last token is always among them, since its logits are needed.
        """
        # Vocabularies are padded differently; a token that the draft lacks becomes its last.
        sequence: Tokens = np.minimum(context.sequence, self.model.vocab_size - 1)
        known = sequence[:-1]
        if context.sequence_id != self._sequence_id:
            self._put_away()
            self._cache, _ = self._prefixes.checkout(known.tolist())
            self._sequence_id = context.sequence_id
        start = self._settled
        agreed = start + shared_length(self._cache.tokens[start:], known[start:])
        if agreed < len(self._cache.tokens):
            self._cache.rewind(agreed)
        self._settled = min(len(self._cache.tokens), context.confirmed - 1)
        return sequence[len(self._cache.tokens) :]

    def _put_away(self) -> None:
        self._prefixes.store(self._cache)
        self._cache, self._sequence_id, self._settled = self.model.new_cache(), None, 0

    def backlog(self, context: Context) -> int | None:
        if len(context.sequence) > self.model.max_context:
            return None
        return len(self._uncached(context)) - 1

    def prefill(self, context: Context, count: int) -> None:
        self.model.forward(self._cache, self._uncached(context)[:count].tolist(), 0)

    def propose(self, context: Context) -> Draft | None:
        size = min(self._vocab_size, self.model.vocab_size)
        only = context.mask if self._vocab_size == self.model.vocab_size else None
        uncached = self._uncached(context).tolist()
        logits = np.full(self._vocab_size, -np.inf, np.float32)
        logits[:size] = self.model.forward(self._cache, uncached, 1, only).logits[0, :size]
        return context.draft(self.name, logits)

    def learn(self, task: Task, reply: list[int]) -> None:
        self._put_away()

    def shed(self) -> None:
        self._prefixes.drop_unpinned()

    def forget_prompts(self) -> None:
        self._put_away()
        self._prefixes.erase_unpinned()
