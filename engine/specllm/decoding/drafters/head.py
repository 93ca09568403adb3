"""Drafts with a small trained network that carries the target's hidden state forward.

From the state that chose a token, and that token's embedding, the head predicts the state that
will choose the next. The target's own output rows, for a reduced vocabulary, then score it.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from specllm.arrayfile import read_arrays, write_arrays
from specllm.decoding.drafters.base import Context, Drafter
from specllm.decoding.sampling import Draft
from specllm.errors import StorageError
from specllm.kernels import Matrix, matmul, quantise
from specllm.models.base import Arrays, Floats, Model
from specllm.models.native import NativeModel

_LOGGER = logging.getLogger(__name__)

FORMAT_VERSION = 1
MATRICES = ("enter", "up", "down", "leave")


@dataclass(frozen=True)
class Tables:
    """All that a head needs of its target."""

    fingerprint: str
    model_bytes: int
    logit_scale: float
    embedding: Matrix
    output: Matrix

    @classmethod
    def of(cls, model: NativeModel) -> Self:
        scale = model.arch.logit_scale
        return cls(model.fingerprint, model.nbytes, scale, model.embedding, model.output)

    def head_path(self, folder: Path) -> Path:
        return folder / f"{self.fingerprint}.head"


def _unit(rows: Floats) -> Floats:
    scaled: Floats = rows / np.sqrt(np.square(rows).mean(axis=-1, keepdims=True) + 1e-6)
    return scaled


class HeadDrafter(Drafter):
    name = "head"

    def __init__(self, tables: Tables, arrays: Arrays, shapes: Mapping[str, list[int]]) -> None:
        self._tables = tables
        self._arrays = arrays
        self._shapes = shapes
        self._matrices = {name: Matrix(arrays[name], *shape) for name, shape in shapes.items()}
        self._centre, self._spread = arrays["centre"], arrays["spread"]
        self._keep, self._vocabulary = arrays["keep"], arrays["vocabulary"]
        self.cost = self.nbytes / tables.model_bytes
        self._block: tuple[int, int] | None = None
        self._states: list[Floats] = []  # After each token of the current block.

    @classmethod
    def build(cls, tables: Tables, trained: Arrays) -> Self:
        """From float MATRICES, `keep`, the inputs' `centre` and `spread`, and the `vocabulary`."""
        floats = {name: trained[name] for name in MATRICES}
        floats["output"] = tables.output.take(trained["vocabulary"]) * tables.logit_scale
        packed = {name: quantise(weights, 8) for name, weights in floats.items()}
        shapes = {name: [m.rows, m.cols, m.bits] for name, m in packed.items()}
        return cls(tables, {**trained, **{name: m.data for name, m in packed.items()}}, shapes)

    @classmethod
    def load(cls, folder: Path, target: Model | Tables) -> Self | None:
        """The target's head, if it has a sound one."""
        tables = Tables.of(target) if isinstance(target, NativeModel) else target
        if not isinstance(tables, Tables) or not (path := tables.head_path(folder)).exists():
            return None
        try:
            meta, arrays = read_arrays(path, FORMAT_VERSION)
            if meta["target"] != tables.fingerprint:
                raise ValueError(f"{path} was trained for another model.")
            return cls(tables, arrays, meta["matrices"])
        except (StorageError, KeyError, ValueError) as error:
            _LOGGER.warning("The draft head is not used: %s", error)
            return None

    def write(self, folder: Path) -> None:
        meta = {"target": self._tables.fingerprint, "matrices": self._shapes}
        write_arrays(self._tables.head_path(folder), FORMAT_VERSION, meta, self._arrays.items())

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self._arrays.values())

    def advance(self, states: Floats, tokens: list[int]) -> Floats:
        """The states that follow from each state and its token. Mirrors training/network.py."""
        weights, hidden_size = self._matrices, states.shape[1]
        inputs = np.hstack([states, self._tables.embedding.take(tokens)])
        inputs = (inputs - self._centre) / self._spread
        x = matmul(weights["enter"], inputs)
        gate, up = np.hsplit(matmul(weights["up"], _unit(x)), 2)
        mixed = gate * (1 + np.tanh(gate / 2)) / 2 * up
        x += matmul(weights["down"], mixed.astype(np.float32, copy=False))
        x = matmul(weights["leave"], x) + self._keep * inputs[:, :hidden_size]
        following: Floats = x * self._spread[:hidden_size] + self._centre[:hidden_size]
        return following

    def best_tokens(self, states: Floats) -> NDArray[Any]:
        best: NDArray[Any] = self._vocabulary[matmul(self._matrices["output"], states).argmax(1)]
        return best

    def backlog(self, context: Context) -> int | None:
        return None if context.hidden is None else 0

    def propose(self, context: Context) -> Draft | None:
        assert context.hidden is not None
        if self._block != (context.sequence_id, context.confirmed):
            self._block, self._states = (
                (context.sequence_id, context.confirmed),
                [context.hidden[None]],
            )
        for token in context.sequence[context.confirmed + len(self._states) - 2 :].tolist():
            self._states.append(self.advance(self._states[-1], [token]))
        logits = np.full(self._tables.output.rows, -np.inf, np.float32)
        logits[self._vocabulary] = matmul(self._matrices["output"], self._states[-1])[0]
        return context.draft(self.name, logits)
