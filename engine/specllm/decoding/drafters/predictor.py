"""Drafts with the multi-token prediction layer that the target's checkpoint carries."""

import numpy as np

from specllm.decoding.drafters.base import Context, Drafter
from specllm.decoding.drafters.draft_caches import DraftCaches
from specllm.decoding.sampling import Draft
from specllm.models.base import Cache, Mask, Output
from specllm.models.native import NativeModel
from specllm.models.predictor import Predictor

# The whole output layer would cost a quarter of the target's pass. So only these are scored: the
# commonest tokens, which tokenizers number first, and those of the text so far.
_COMMON_TOKENS = 32768


class PredictorDrafter(Drafter):
    """Its cache holds only positions that were computed from the target's own hidden states."""

    name = "head"

    def __init__(self, target: NativeModel) -> None:
        self._target, self._model = target, Predictor(target)
        self._caches = DraftCaches(self._model)
        scored = target.output.nbytes * min(1, _COMMON_TOKENS / target.vocab_size)
        self.cost = (self._model.own_bytes + scored) / target.nbytes
        self._block: tuple[tuple[int, int], Cache, Output] | None = None

    @property
    def nbytes(self) -> int:
        return self._caches.nbytes

    def backlog(self, context: Context) -> int | None:
        """It waits until the target has the hidden state that chose the last confirmed token."""
        if not 0 < context.confirmed - 1 <= len(context.cache.tokens):
            return None
        if self._block and self._block[0] == (context.sequence_id, context.confirmed):
            return 0
        return context.confirmed - 2 - len(self._aligned(context).tokens)

    def prefill(self, context: Context, count: int) -> None:
        self._confirm(context, self._aligned(context), count, 0, None)

    def propose(self, context: Context) -> Draft | None:
        block, only = (context.sequence_id, context.confirmed), self._scored(context)
        if self._block and self._block[0] == block:
            _, guessing, output = self._block
        else:
            cache = self._aligned(context)
            output = self._confirm(context, cache, context.confirmed, 1, only)
            guessing = cache.fork()
        for token in context.sequence[len(guessing.tokens) + 1 :].tolist():
            assert output.hidden is not None
            output = self._model.predict(guessing, [token], output.hidden, 1, only)
        self._block = block, guessing, output
        return context.draft(self.name, output.logits[0])

    def _aligned(self, context: Context) -> Cache:
        return self._caches.aligned(context.sequence_id, context.sequence[1 : context.confirmed])[0]

    def _confirm(
        self, context: Context, cache: Cache, most: int, outputs: int, only: Mask | None
    ) -> Output:
        """Take in up to `most` more of the confirmed tokens."""
        start = len(cache.tokens)
        stop = min(start + most, context.confirmed - 1)
        states = self._target.hidden_states(context.cache, start, stop)
        tokens = context.sequence[start + 1 : stop + 1].tolist()
        return self._model.predict(cache, tokens, states, outputs, only)

    def _scored(self, context: Context) -> Mask:
        if context.mask is not None and np.count_nonzero(context.mask) <= _COMMON_TOKENS:
            return context.mask
        scored = np.zeros(self._target.vocab_size, np.bool_)
        scored[:_COMMON_TOKENS] = scored[context.sequence] = True
        return scored

    def end(self, sequence_id: int) -> None:
        self._block = None
        self._caches.end(sequence_id)

    def shed(self) -> None:
        self._caches.shed()

    def forget_prompts(self) -> None:
        self._block = None
        self._caches.erase()
