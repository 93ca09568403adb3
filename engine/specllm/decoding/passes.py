"""One run of the target model, as a generation asks for it and as it gets it back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from specllm.models.base import Feed, Model, Output


@dataclass(frozen=True)
class PassResult:
    output: Output
    ms: float
    # Of the whole pass, which other sequences may have shared.
    width: int
    sequences: int = 1
    is_first: bool = True


@dataclass(frozen=True)
class Pass:
    """What to feed the model, and the clock that the generation keeps time by."""

    model: Model
    feed: Feed
    clock: Callable[[], float]

    @property
    def is_shareable(self) -> bool:
        """A shared pass gives logits for every token, which prefill would waste."""
        return self.model.shares_passes and len(self.feed.tokens) == self.feed.outputs

    def run(self) -> PassResult:
        start = self.clock()
        output = self.model.forward(*self.feed)
        return PassResult(output, self.clock() - start, len(self.feed.tokens))

    def prefill(self, give_up: Callable[[], bool]) -> PassResult:
        """Run a pass that has no outputs. Its result's width counts only what was cached."""
        cache, start = self.feed.cache, self.clock()
        cached = len(cache.tokens)
        self.model.prefill(cache, self.feed.tokens, give_up)
        nothing = Output(np.empty((0, self.model.vocab_size), np.float32))
        return PassResult(nothing, self.clock() - start, len(cache.tokens) - cached)


def run_together(passes: Sequence[Pass]) -> list[PassResult]:
    """Run one pass, or several shareable ones of one model as one."""
    first = passes[0]
    if len(passes) == 1:
        return [first.run()]
    start = first.clock()
    outputs = first.model.forward_together([each.feed for each in passes])
    ms, width = first.clock() - start, sum(len(each.feed.tokens) for each in passes)
    return [PassResult(output, ms, width, len(passes), not i) for i, output in enumerate(outputs)]
