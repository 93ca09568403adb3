"""Drafts with the target's own weights, skipping the layers that matter least."""

from collections.abc import Generator

import numpy as np

from specllm.decoding.drafters.base import Context, Drafter
from specllm.decoding.sampling import Draft, Sampler
from specllm.decoding.task import Sampling
from specllm.errors import ModelError
from specllm.models.base import Floats, Model
from specllm.models.native import NativeModel

_SKIPPED_SHARE = 0.35
_CALIBRATION_TOKENS = 32


def _log_probabilities(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=1, keepdims=True)
    result: Floats = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return result


def calibrate(target: Model) -> Generator[None, None, "SelfDrafter"]:
    """Skip the layers whose absence changes least what the target predicts on text of its own.

    It yields after every pass, so that requests can get in between.
    """
    if not isinstance(target, NativeModel) or target.arch.layers < 2:
        raise ModelError("The self drafter needs a native model with at least two layers.")
    if target.arch.recurrent or target.arch.borrowers:
        raise ModelError("The self drafter cannot skip layers that are recurrent or share keys.")
    sampler = Sampler(Sampling(temperature=0.8, top_k=40, seed=0), 1)
    cache, tokens, rows = target.new_cache(), [0], []
    for _ in range(_CALIBRATION_TOKENS):
        rows.append(target.forward(cache, tokens[-1:]).logits[0])
        tokens.append(sampler.choose(rows[-1], np.array(tokens, np.int32), None))
        yield
    expected = _log_probabilities(np.stack(rows[1:]))
    divergences = []
    for layer in range(target.arch.layers):
        cache.rewind(1)  # Like a draft, it starts from a context that all the layers have cached.
        logits = target.without({layer}).forward(cache, tokens[1:-1], len(expected)).logits
        divergences.append((np.exp(expected) * (expected - _log_probabilities(logits))).sum())
        yield
    skipped = np.argsort(divergences)[: round(_SKIPPED_SHARE * target.arch.layers)]
    return SelfDrafter(target, set(skipped.tolist()))


def _calibrated(target: Model) -> set[int]:
    steps = calibrate(target)
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            return set(finished.value.skipped)


class SelfDrafter(Drafter):
    """Without `skipped`, it calibrates at once."""

    name = "self"

    def __init__(self, target: Model, skipped: set[int] | None = None) -> None:
        self.skipped = _calibrated(target) if skipped is None else skipped
        assert isinstance(target, NativeModel)
        self.cost = 1 - len(self.skipped) / target.arch.layers
        self._model = target.without(self.skipped)

    def backlog(self, context: Context) -> int | None:
        """It borrows the target's cache, so it waits until the target has prefilled the prompt."""
        return 0 if len(context.cache.tokens) >= context.confirmed - 1 else None

    def propose(self, context: Context) -> Draft | None:
        uncached = context.sequence[len(context.cache.tokens) :].tolist()
        output = self._model.forward(context.cache, uncached, 1, context.mask)
        return context.draft(self.name, output.logits[0])
