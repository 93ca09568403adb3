"""Drafts with a small trained network that carries the target's hidden state forward.

From the state that chose a token, and that token's embedding, the head predicts the state that
will choose the next. The target's own output rows, for a reduced vocabulary, then score it.
"""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from specllm.arrayfile import read_arrays, write_arrays
from specllm.decoding.drafters.base import Context, Drafter
from specllm.decoding.sampling import Draft
from specllm.errors import StorageError
from specllm.kernels import Matrix, matmul, quantise
from specllm.models.base import Floats, Model
from specllm.models.native import NativeModel

_LOGGER = logging.getLogger(__name__)

FORMAT_VERSION = 1
MATRICES = ("enter", "up", "down", "leave")


def head_path(folder: Path, target: NativeModel) -> Path:
    return folder / f"{target.fingerprint}.head"


def unit(rows: Floats) -> Floats:
    """Scaled to a root mean square of one."""
    scaled: Floats = rows / np.sqrt(np.square(rows).mean(axis=-1, keepdims=True) + 1e-12)
    return scaled


class HeadDrafter(Drafter):
    name = "head"

    def __init__(
        self,
        target: NativeModel,
        arrays: Mapping[str, NDArray[Any]],
        shapes: Mapping[str, list[int]],
    ) -> None:
        self._target = target
        self._arrays = arrays
        self._shapes = shapes
        self._matrices = {name: Matrix(arrays[name], *shape) for name, shape in shapes.items()}
        self._centre, self._spread = arrays["centre"], arrays["spread"]
        self._vocabulary = arrays["vocabulary"]
        self.cost = self.nbytes / target.nbytes
        self._block: tuple[int, int] | None = None
        self._states: list[Floats] = []  # After each token of the current block.

    @classmethod
    def build(cls, target: NativeModel, trained: Mapping[str, NDArray[Any]]) -> "HeadDrafter":
        """From float MATRICES, the states' `centre` and `spread`, and the `vocabulary`."""
        floats = {name: trained[name] for name in MATRICES}
        floats["output"] = target.output.take(trained["vocabulary"]) * target.arch.logit_scale
        packed = {name: quantise(weights, 8) for name, weights in floats.items()}
        shapes = {name: [m.rows, m.cols, m.bits] for name, m in packed.items()}
        return cls(target, {**trained, **{name: m.data for name, m in packed.items()}}, shapes)

    @classmethod
    def load(cls, folder: Path, target: Model) -> "HeadDrafter | None":
        if not isinstance(target, NativeModel) or not (path := head_path(folder, target)).exists():
            return None
        try:
            meta, arrays = read_arrays(path, FORMAT_VERSION)
            if meta["target"] != target.fingerprint:
                raise ValueError(f"{path} was trained for another model.")
            return cls(target, arrays, meta["matrices"])
        except (StorageError, KeyError, ValueError) as error:
            _LOGGER.warning("The draft head is not used: %s", error)
            return None

    def write(self, folder: Path) -> None:
        meta = {"target": self._target.fingerprint, "matrices": self._shapes}
        write_arrays(head_path(folder, self._target), FORMAT_VERSION, meta, self._arrays.items())

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self._arrays.values())

    def advance(self, states: Floats, tokens: list[int]) -> Floats:
        """The states that follow once each state's token is read. Mirrors training/network.py."""
        weights = self._matrices
        embedded = unit(self._target.embedding.take(tokens))
        x = matmul(weights["enter"], np.hstack([(states - self._centre) / self._spread, embedded]))
        gate, up = np.hsplit(matmul(weights["up"], unit(x)), 2)
        x = x + matmul(weights["down"], gate * (0.5 + 0.5 * np.tanh(gate / 2)) * up)
        following: Floats = matmul(weights["leave"], unit(x)) * self._spread + self._centre
        return following

    def best_tokens(self, states: Floats) -> NDArray[Any]:
        best: NDArray[Any] = self._vocabulary[matmul(self._matrices["output"], states).argmax(1)]
        return best

    def backlog(self, context: Context) -> int | None:
        return None if context.hidden is None else 0

    def propose(self, context: Context) -> Draft | None:
        assert context.hidden is not None
        if self._block != (context.reply, context.confirmed):
            self._block, self._states = (context.reply, context.confirmed), [context.hidden[None]]
        for token in context.sequence[context.confirmed + len(self._states) - 2 :].tolist():
            self._states.append(self.advance(self._states[-1], [token]))
        logits = np.full(self._target.vocab_size, -np.inf, np.float32)
        logits[self._vocabulary] = matmul(self._matrices["output"], self._states[-1])[0]
        return context.draft(self.name, logits)
