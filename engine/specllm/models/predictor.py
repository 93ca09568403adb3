"""The multi-token prediction layer that some checkpoints carry, as a model of its own.

At each position it takes the target's hidden state and the token that followed, and predicts the
token after that. It shares the target's embedding and output layer.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np

from specllm.kernels import matmul
from specllm.models.architecture import PREDICTOR
from specllm.models.base import Cache, Floats, Mask, Output
from specllm.models.native import NativeModel
from specllm.models.weights import Weights

T = TypeVar("T")


def _own(arrays: Mapping[str, T]) -> dict[str, T]:
    return {k.removeprefix(PREDICTOR): v for k, v in arrays.items() if k.startswith(PREDICTOR)}


class Predictor(NativeModel):
    def __init__(self, target: NativeModel) -> None:
        theirs = target.weights
        matrices, vectors = _own(theirs.matrices), _own(theirs.vectors)
        self.own_bytes = Weights(matrices, vectors, "").nbytes
        shared = {"embedding": target.embedding, "output": target.output}
        super().__init__(
            target.arch.of_predictor(), Weights(matrices | shared, vectors, theirs.origin)
        )
        self._states: Floats = np.empty((0, target.arch.hidden_size), np.float32)

    def predict(
        self, cache: Cache, tokens: Sequence[int], states: Floats, outputs: int, only: Mask | None
    ) -> Output:
        """`forward`, given the hidden state before each token."""
        self._states = states
        return self.forward(cache, tokens, outputs, only)

    def _embed(self, tokens: Sequence[int]) -> Floats:
        states, self._states = np.split(self._states, [len(tokens)])
        inputs = {"token.norm": self.embedding.take(tokens), "state.norm": states}
        normalised = (
            x
            / np.sqrt(np.square(x).mean(axis=1, keepdims=True) + self.arch.epsilon)
            * self.weights.vectors[name]
            for name, x in inputs.items()
        )
        return matmul(self.weights.matrices["enter"], np.hstack(list(normalised)))
