"""The native back end's weights file, which is read whole."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from specllm.arrayfile import Extent, read_leaving, read_meta
from specllm.kernels import Matrix
from specllm.kernels.matrix import TILE, matrix_bytes
from specllm.models.architecture import LAYER_EMBEDDING
from specllm.models.base import Floats, Quant

FORMAT_VERSION = 1
SHIFTS = ".shifts"  # After a matrix's name.
BITS: dict[Quant, int] = {"int4": 4, "int8": 8, "none": 16}


@dataclass(frozen=True)
class StoredTable:
    """A matrix on disk, of which only the tiles with the rows that are wanted are read."""

    extent: Extent
    cols: int
    bits: int

    def take(self, rows: Sequence[int]) -> Floats:
        size = matrix_bytes(TILE, self.cols, self.bits)

        def one(row: int) -> Floats:
            tile = Matrix(self.extent.read(row // TILE * size, size), TILE, self.cols, self.bits)
            return tile.take([row % TILE])

        return np.vstack([one(row) for row in rows])


@dataclass(frozen=True)
class Weights:
    matrices: dict[str, Matrix]
    vectors: dict[str, Floats]
    origin: str  # Names the checkpoint's values and the bit width. The same on any CPU.
    layer_embedding: StoredTable | None = None

    @property
    def nbytes(self) -> int:
        matrices = sum(matrix.nbytes for matrix in self.matrices.values())
        return matrices + sum(vector.nbytes for vector in self.vectors.values())


def stored_bits(path: Path) -> dict[str, int]:
    """The bits of each matrix. Empty for a file that `read` would find fault with."""
    with suppress(TypeError, LookupError, AttributeError):
        matrices = (read_meta(path, FORMAT_VERSION) or {})["matrices"]
        return {name: shape[2] for name, shape in matrices.items()}
    return {}


def read(path: Path) -> Weights:
    meta, arrays, extent = read_leaving(path, FORMAT_VERSION, LAYER_EMBEDDING)
    table = StoredTable(extent, *meta["matrices"].pop(LAYER_EMBEDDING)[1:]) if extent else None
    matrices = {
        name: Matrix(arrays.pop(name), rows, cols, bits, shifts=arrays.pop(name + SHIFTS, None))
        for name, (rows, cols, bits) in meta["matrices"].items()
    }
    origin = arrays.pop("origin").tobytes().hex()
    return Weights(matrices, arrays, origin, table)
