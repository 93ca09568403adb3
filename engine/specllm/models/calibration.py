"""Finds which inputs of each matrix are large, so that their weights are rounded most carefully.

Those inputs are much the same whatever the text, so scattered tokens do as well as real sentences.
Layers are taken one at a time, which keeps the memory small.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from specllm.kernels import Matrix
from specllm.kernels.graph import MAX_WIDTH, Graph, Placement
from specllm.models.architecture import Architecture
from specllm.models.base import Floats
from specllm.models.cache.choice import empty_cache
from specllm.models.rope import Rotations

_RUNS = 3
_COMMON_TOKENS = 8000  # Tokenizers number theirs by frequency.
_STRIDE = 7919  # A prime.
_LEAST = 1e-4  # Of the average input, so that no weight is ignored altogether.


def sample_tokens(arch: Architecture) -> list[int]:
    return [i * _STRIDE % min(_COMMON_TOKENS, arch.vocab_size) for i in range(_RUNS * MAX_WIDTH)]


class _EagerGraph(Graph):
    """Runs each product as soon as it is added, and adds up the squared inputs of each matrix."""

    def __init__(self, epsilon: float) -> None:
        super().__init__(epsilon)
        self.squares: dict[Matrix, Floats] = {}
        self.placement: Placement | None = None

    def flush(self) -> None:
        self.run(MAX_WIDTH, MAX_WIDTH, self.placement)
        self.clear()

    def linear(self, source: Floats, matrix: Matrix, out: Floats, **options: Any) -> Floats:
        x = super().linear(source, matrix, out, **options)
        self.flush()
        with np.errstate(all="ignore"):
            squares = np.square(x)
            # Each token counts equally: a few have inputs a thousand times the others'.
            shares = np.nan_to_num(squares / squares.mean(axis=1, keepdims=True), posinf=0)
        self.squares[matrix] = self.squares.get(matrix, _LEAST) + shares.mean(axis=0) / _RUNS
        return x


class Calibration:
    """Carries the embeddings of `sample_tokens` through the layers, which must come in order."""

    def __init__(self, arch: Architecture, embedded: Floats) -> None:
        self._arch = arch
        self._runs = np.split(embedded * np.float32(arch.embedding_scale), _RUNS)
        self._caches = [empty_cache(arch) for _ in self._runs]
        # No pass is ever committed, so each layer finds its part of a cache empty.
        self._tables = [cache.prepare(MAX_WIDTH, 0, revocable=True) for cache in self._caches]
        self._rotations = Rotations(arch.ropes).through(MAX_WIDTH)

    def importance(
        self, layer: int, matrices: Mapping[str, Matrix], vectors: Mapping[str, Floats]
    ) -> dict[str, Floats]:
        """How much each column of each of a layer's matrices matters."""
        layers = self._arch.family.layers(self._arch, matrices, vectors)
        graph, positions = _EagerGraph(self._arch.epsilon), np.arange(MAX_WIDTH, dtype=np.int32)
        for run, table in zip(self._runs, self._tables, strict=True):
            tables = np.full(MAX_WIDTH, table.ctypes.data, np.uintp)
            graph.placement = Placement(positions, tables, self._rotations)
            layers.stream[:] = run
            layers.record(graph, layer)
            graph.flush()
            run[:] = layers.stream
        return {name: graph.squares[matrix] for name, matrix in matrices.items()}
