"""The native back end's weights file, which is read whole."""

from dataclasses import dataclass
from pathlib import Path

from specllm.arrayfile import read_arrays
from specllm.kernels import Matrix
from specllm.models.base import Floats, Quant

FORMAT_VERSION = 1
SHIFTS = ".shifts"  # After a matrix's name.
BITS: dict[Quant, int] = {"int4": 4, "int8": 8, "none": 16}


@dataclass(frozen=True)
class Weights:
    matrices: dict[str, Matrix]
    vectors: dict[str, Floats]
    origin: str  # Names the checkpoint's values and the bit width. The same on any CPU.

    @property
    def nbytes(self) -> int:
        matrices = sum(matrix.nbytes for matrix in self.matrices.values())
        return matrices + sum(vector.nbytes for vector in self.vectors.values())


def read(path: Path) -> Weights:
    meta, arrays = read_arrays(path, FORMAT_VERSION)
    matrices = {
        name: Matrix(arrays.pop(name), rows, cols, bits, arrays.pop(name + SHIFTS, None))
        for name, (rows, cols, bits) in meta["matrices"].items()
    }
    origin = arrays.pop("origin").tobytes().hex()
    return Weights(matrices, arrays, origin)
