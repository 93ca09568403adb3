"""Weight matrices in the kernels' tiled layout, which kernels.h describes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from specllm.kernels.library import chosen, library
from specllm.kernels.memory import Bytes

BLOCK = 32
TILE = 16


def padded(rows: int) -> int:
    return -(-rows // TILE) * TILE


def bytes_per_weight(bits: int) -> float:
    return matrix_bytes(TILE, BLOCK, bits) / (TILE * BLOCK)


def matrix_bytes(rows: int, cols: int, bits: int) -> int:
    return padded(rows) * (cols // BLOCK) * (BLOCK * bits // 8 + (0 if bits == 16 else 2))


@dataclass(frozen=True, eq=False)
class Matrix:
    data: Bytes
    rows: int
    cols: int
    bits: int  # 4, 8 or 16
    # [tiles, blocks, TILE], at 4 bits only.
    shifts: NDArray[np.float16] | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        size = matrix_bytes(self.rows, self.cols, self.bits)
        if self.cols % BLOCK or self.data.nbytes != size or not self.data.flags.c_contiguous:
            raise ValueError(f"Not a {self.rows} x {self.cols} matrix of {self.bits} bits.")
        shape = (padded(self.rows) // TILE, self.cols // BLOCK, TILE)
        shifts = self.shifts
        if shifts is not None and (self.bits, shifts.shape, shifts.dtype.char) != (4, shape, "e"):
            raise ValueError("The shifts do not fit the matrix.")

    @property
    def nbytes(self) -> int:
        return self.data.nbytes + (0 if self.shifts is None else self.shifts.nbytes)

    def take(self, rows: Sequence[int] | NDArray[np.intp]) -> NDArray[np.float32]:
        """Those rows as floats, [len(rows), cols]."""
        tiles, lanes = np.divmod(np.asarray(rows, np.intp), TILE)
        blocks = self.data.reshape(padded(self.rows) // TILE, self.cols // BLOCK, -1)
        if self.bits == 16:
            columns = blocks.view(np.float16).reshape(len(blocks), self.cols, TILE)
            return columns[tiles, :, lanes].astype(np.float32)
        runs = blocks[:, :, : -2 * TILE].view(np.uint32).reshape(*blocks.shape[:2], -1, TILE)
        packed = np.ascontiguousarray(runs[tiles, :, :, lanes]).view(np.uint8)
        if self.bits == 4:
            levels = np.concatenate([packed & 15, packed >> 4], axis=-1).view(np.int8) - 8
        else:
            levels = packed.view(np.int8)
        scales = blocks[:, :, -2 * TILE :].view(np.float16)[tiles, :, lanes].astype(np.float32)
        weights: NDArray[np.float32] = levels * scales[:, :, None]
        if self.shifts is not None:
            weights += self.shifts[tiles, :, lanes][:, :, None]
        return weights.reshape(len(tiles), self.cols)


def pack(
    levels: Bytes, scales: NDArray[np.float16], shifts: NDArray[np.float16] | None = None
) -> Matrix:
    """Tile weights that are quantised already, with no loss.

    `levels` is [rows, blocks, 32] signed bytes, or [rows, blocks, 16] pairs of nibbles as kernels.h
    orders them. `scales` and `shifts` are [rows, blocks].
    """
    rows, blocks, size = levels.shape
    tiles = padded(rows) // TILE

    def by_tile(values: NDArray[Any]) -> NDArray[Any]:
        """From [rows, ...] to [tiles, ..., TILE]."""
        if rows % TILE:
            values = np.pad(values, [(0, -rows % TILE)] + [(0, 0)] * (values.ndim - 1))
        return np.moveaxis(values.reshape(tiles, TILE, *values.shape[1:]), 1, -1)

    data = np.empty((tiles, blocks, TILE * (size + 2)), np.uint8)
    runs = data[:, :, : TILE * size].view(np.uint32).reshape(tiles, blocks, size // 4, TILE)
    runs[:] = by_tile(np.ascontiguousarray(levels).view(np.uint32))
    data[:, :, TILE * size :].view(np.float16)[:] = by_tile(scales)
    tiled_shifts = None if shifts is None else np.ascontiguousarray(by_tile(shifts))
    return Matrix(data.reshape(-1), rows, blocks * BLOCK, size // 4, shifts=tiled_shifts)


def quantise(
    weights: NDArray[np.float32], bits: int, importance: NDArray[np.float32] | None = None
) -> Matrix:
    """Pack [rows, cols] weights, whose columns must be a multiple of 32.

    `importance` says how much the error in each column counts.
    """
    weights = np.ascontiguousarray(weights, np.float32)
    rows, cols = weights.shape
    matrix = Matrix(np.empty(matrix_bytes(rows, cols, bits), np.uint8), rows, cols, bits)
    counts = np.ones(cols, np.float32)
    if importance is not None:
        counts[:] = importance
    inputs = weights.ctypes.data, counts.ctypes.data
    library().specllm_quantise(chosen()[1], *inputs, rows, cols, bits, matrix.data.ctypes.data)
    return matrix
