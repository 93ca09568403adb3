"""One run of the target model, as a generation asks for it and as it gets it back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from specllm.models.base import Cache, Mask, Model, Output


@dataclass(frozen=True)
class PassResult:
    output: Output
    ms: float


@dataclass(frozen=True)
class Pass:
    """The arguments of `Model.forward`, and the clock that the generation keeps time by."""

    model: Model
    cache: Cache
    tokens: Sequence[int]
    outputs: int  # 0 for prefill.
    only: Mask | None
    clock: Callable[[], float]

    def run(self) -> PassResult:
        start = self.clock()
        output = self.model.forward(self.cache, self.tokens, self.outputs, self.only)
        return PassResult(output, self.clock() - start)
