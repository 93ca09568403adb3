"""llama.cpp's types of tensor, and what each becomes on our kernels."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from gguf import GGMLQuantizationType, quants
from numpy.typing import NDArray

from specllm.kernels.matrix import BLOCK, bytes_per_weight
from specllm.kernels.memory import Bytes
from specllm.models.base import Floats

FLOATS = ("F32", "F16", "BF16")
# Narrower types would take several times their size here, since the kernels have no form for them.
KINDS = ("Q4_0", "Q4_1", "Q4_K", "Q5_0", "Q5_1", "Q5_K", "Q6_K", "Q8_0", *FLOATS)
_SHIFTED = ("Q4_1", "Q4_K")

Halves = NDArray[np.float16]


class Packing(NamedTuple):
    bits: int
    shifted: bool = False

    @property
    def bytes_per_weight(self) -> float:
        return bytes_per_weight(self.bits) + 2 * self.shifted / BLOCK


class Blocks(NamedTuple):
    """The arguments of `kernels.matrix.pack`."""

    levels: Bytes
    scales: Halves
    shifts: Halves | None = None


def packing_for(kinds: Collection[str], is_table: bool) -> Packing:
    """For one matrix that is stacked from tensors of these kinds. A vocabulary has no shifts."""
    if set(kinds) == {"Q4_0"}:
        return Packing(4)
    return Packing(4, shifted=True) if set(kinds) <= set(_SHIFTED) and not is_table else Packing(8)


def to_floats(data: Bytes, kind: str) -> Floats:
    """`data` is [rows, bytes], here and below."""
    with np.errstate(all="ignore"):  # Callers refuse what is not finite.
        values: Floats = quants.dequantize(data, GGMLQuantizationType[kind])
    return values


def to_blocks(data: Bytes, kind: str, packing: Packing) -> Blocks | None:
    """The same levels in blocks of 32, or None if they do not fit `packing`."""
    if (kind, packing) in (("Q4_0", Packing(4)), ("Q8_0", Packing(8))):
        blocks = data.reshape(len(data), -1, 2 + 4 * packing.bits)
        return Blocks(blocks[:, :, 2:], _half(blocks, 0))
    if not packing.shifted:
        return None
    with np.errstate(all="ignore"):
        levels, scales, lowest = (_q4_k if kind == "Q4_K" else _q4_1)(data)
        # Our levels run from -8, and theirs from 0.
        return Blocks(levels, scales.astype(np.float16), (lowest + 8 * scales).astype(np.float16))


def _half(blocks: Bytes, at: int) -> Halves:
    return blocks[:, :, at : at + 2].view(np.float16)[:, :, 0]


def _q4_1(data: Bytes) -> tuple[Bytes, Floats, Floats]:
    blocks = data.reshape(len(data), -1, 20)
    scales, lowest = (_half(blocks, at).astype(np.float32) for at in (0, 2))
    return blocks[:, :, 4:], scales, lowest


def _q4_k(data: Bytes) -> tuple[Bytes, Floats, Floats]:
    """Eight blocks share two halves, and each has a 6-bit multiple of both."""
    rows, groups = len(data), data.reshape(len(data), -1, 144)
    multiples = quants.Q4_K.get_scale_min(groups[:, :, 4:16].reshape(-1, 12))
    scales, depths = (
        (_half(groups, at).astype(np.float32).reshape(-1, 1) * each).reshape(rows, -1)
        for at, each in zip((0, 2), multiples, strict=True)
    )
    # There, 32 bytes hold two blocks, one in each nibble. Here, 16 bytes hold one block's halves.
    words = np.ascontiguousarray(groups[:, :, 16:]).view(np.uint64).reshape(-1, 4)
    low, four = np.uint64(0x0F0F0F0F0F0F0F0F), np.uint64(4)
    levels = np.empty_like(words)
    for at in (0, 1):
        left, right = words[:, at], words[:, at + 2]
        levels[:, at] = left & low | (right & low) << four
        levels[:, at + 2] = left >> four & low | right & ~low
    return levels.view(np.uint8).reshape(rows, -1, 16), scales, -depths
