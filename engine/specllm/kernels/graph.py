"""A model's steps, recorded once so that a whole pass is one call into C."""

import ctypes
from collections.abc import Callable, Sequence
from ctypes import c_float, c_int32, c_void_p
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from specllm.kernels.library import chosen, library
from specllm.kernels.matrix import BLOCK, Matrix, padded
from specllm.kernels.memory import Bytes, allocate
from specllm.kernels.shapes import Attention, DeltaHeads

Floats = NDArray[np.float32]

PAGE = 64
MAX_WIDTH = 64
MAX_ENCODED = 512
MAX_HEAD = 512
_LAYER_OPS = 10
_ACTIVATION_BYTES = 40
_PREPARE, _MATMUL, _STORE, _ATTEND, _NORMALISE, _DELTA, _STANDARDISE, _ATTEND_ALL = range(8)
_GATES = {None: 0, "silu": 1, "gelu": 2}


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class _Op(ctypes.Structure):
    _fields_ = (
        *_fields(c_int32, "kind outputs_only bits rows cols gated accumulate sparse"),
        *_fields(c_int32, "heads kv_heads head_size value_size window slot forgets borrows"),
        *_fields(c_int32, "rotation pairs tempered tiled factor_stride"),
        *_fields(c_float, "scale epsilon cap"),
        *_fields(c_void_p, "source out quantised matrix bias norm key_norm value_norm factor"),
        *_fields(c_void_p, "shifts block_sums taps rates decays"),
    )


class _Pass(ctypes.Structure):
    _fields_ = (
        *_fields(c_int32, "tokens outputs tile_count rotation_size"),
        *_fields(c_void_p, "tiles positions sequences rotations"),
    )


@dataclass(frozen=True)
class Placement:
    """Where each token of a pass sits."""

    positions: NDArray[np.int32]
    tables: NDArray[np.uintp]  # The address of each token's `Sequence`, which kernels.h defines.
    rotations: Floats  # A row for each position.


def rows_buffer(cols: int, width: int = MAX_WIDTH) -> Floats:
    """Room for one row for each token of a pass. Rows that are never used take no memory."""
    return allocate(width * cols * 4, huge=False).view(np.float32).reshape(width, cols)


class Graph:
    """Steps over buffers of [tokens, columns]. It keeps alive every array that they name."""

    def __init__(self, epsilon: float = 0.0, width: int = MAX_WIDTH) -> None:
        self.outputs_only = False  # Once set, further steps skip tokens that give no logits.
        self._epsilon = epsilon
        self._width = width
        self._ops = bytearray()
        self._arrays: list[NDArray[Any]] = []
        self._scratch: dict[int, tuple[Floats, Bytes, Floats]] = {}

    def _add(self, kind: int, **fields: Any) -> None:
        for key, value in fields.items():
            if isinstance(value, np.ndarray):
                self._arrays.append(value)
                fields[key] = value.ctypes.data
        self._ops += bytes(_Op(kind, self.outputs_only, epsilon=self._epsilon, **fields))

    def clear(self) -> None:
        """Forget the steps so far, so that the next `run` has only those added after this."""
        self._ops.clear()

    def linear(
        self,
        source: Floats,
        matrix: Matrix,
        out: Floats,
        *,
        norm: Floats | None = None,
        gate: Literal["silu", "gelu"] | None = None,
        factor: Floats | None = None,
        bias: Floats | None = None,
        scale: float = 1.0,
        cap: float = 0.0,
        accumulate: bool = False,
        sparse: bool = False,
    ) -> Floats:
        """out (+)= scale * (x @ matrix.T + bias), and return the buffer that holds x.

        x is `source`, RMS-normalised with `norm`. Or it is the `gate` function of `source` times
        `factor`, or of its first half times its second. With `cap`, the result is squeezed by tanh
        to stay within that. A `sparse` step computes only the tiles that `run` is given.
        """
        cols, halves = matrix.cols, 2 if gate and factor is None else 1
        if source.shape[1] != cols * halves or out.shape[1] != padded(matrix.rows):
            raise ValueError("The buffers do not fit the matrix.")
        if cols not in self._scratch:
            self._scratch[cols] = (
                np.empty((self._width, cols), np.float32),
                np.empty(self._width * cols // BLOCK * _ACTIVATION_BYTES, np.uint8),
                np.empty((self._width, cols // BLOCK), np.float32),
            )
        x, quantised, block_sums = self._scratch[cols]
        if norm is None and not gate:
            x = source
        shared = {"bits": matrix.bits, "cols": cols, "quantised": quantised}
        if matrix.shifts is not None:
            shared |= {"shifts": matrix.shifts, "block_sums": block_sums}
        gating: dict[str, Any] = {"gated": _GATES[gate]}
        if factor is not None:
            gating |= {"factor": factor, "factor_stride": factor.strides[0] // factor.itemsize}
        self._add(_PREPARE, source=source, out=x, norm=norm, **gating, **shared)
        self._add(
            _MATMUL,
            source=x,
            out=out,
            matrix=matrix.data,
            rows=matrix.rows,
            bias=bias,
            scale=scale,
            cap=cap,
            accumulate=accumulate,
            sparse=sparse,
            **shared,
        )
        return x

    def normalise(
        self, source: Floats, norm: Floats, out: Floats, accumulate: bool, scale: float = 1.0
    ) -> None:
        """out = scale * ((out +) x), for x `source` RMS-normalised in runs of `norm`'s size."""
        shape = {"rows": source.shape[1] // len(norm), "cols": len(norm)}
        self._add(
            _NORMALISE,
            source=source,
            norm=norm,
            out=out,
            accumulate=accumulate,
            scale=scale,
            **shape,
        )

    def store_keys(self, qkv: Floats, attention: Attention, norms: Sequence[Floats | None]) -> None:
        """Apply the norms of queries, keys and values, rotate the first two, and cache the last."""
        named = dict(zip(("norm", "key_norm", "value_norm"), norms, strict=True))
        self._attention(_STORE, qkv, attention, **named)

    def attend(self, qkv: Floats, attention: Attention, out: Floats) -> None:
        self._attention(_ATTEND, qkv, attention, out=out)

    def _attention(self, kind: int, qkv: Floats, attention: Attention, **fields: Any) -> None:
        fields |= vars(attention)
        heads = fields.pop("heads")
        shape = {"heads": heads.queries, "kv_heads": heads.keys, "head_size": heads.size}
        self._add(kind, source=qkv, scale=heads.scale, gated=heads.gated, **shape, **fields)

    def delta(self, qkv: Floats, heads: DeltaHeads, index: int, **arrays: Floats) -> None:
        """The `index`th Gated DeltaNet layer. delta.h names the arrays."""
        self._add(
            _DELTA,
            source=qkv,
            heads=heads.values,
            kv_heads=heads.keys,
            head_size=heads.key_size,
            value_size=heads.value_size,
            tiled=heads.tiled,
            slot=index * heads.values,
            **arrays,
        )

    def standardise(self, rows: Floats, norm: Floats, bias: Floats) -> None:
        """A layer norm, in place."""
        self._add(_STANDARDISE, out=rows, cols=len(norm), norm=norm, bias=bias)

    def attend_all(self, qkv: Floats, heads: int, out: Floats) -> None:
        """An encoder's attention, in which a token sees all of its own sequence."""
        size = out.shape[1] // heads
        self._add(_ATTEND_ALL, source=qkv, out=out, heads=heads, head_size=size, scale=size**-0.5)

    def run_alone(self, positions: NDArray[np.int32]) -> None:
        """Run an encoder on this thread alone, over sequences that each begin at position 0."""
        if not 0 < len(positions) <= min(self._width, MAX_ENCODED):
            raise ValueError(f"A pass cannot have {len(positions)} tokens.")
        details = _Pass(len(positions), positions=positions.ctypes.data)
        ops = self._recorded()
        library().specllm_run_alone(chosen()[1], ops, len(ops), ctypes.byref(details))

    def _recorded(self) -> "ctypes.Array[_Op]":
        return (_Op * (len(self._ops) // ctypes.sizeof(_Op))).from_buffer(self._ops)

    def run(
        self,
        tokens: int,
        outputs: int,
        placement: Placement | None = None,
        tiles: NDArray[np.int32] | None = None,
        give_up: Callable[[], bool] | None = None,
    ) -> bool:
        """Returns whether it ran to the end. `give_up` is asked about once for each layer."""
        if not 0 <= outputs <= tokens <= self._width:
            raise ValueError(f"A pass cannot have {tokens} tokens and {outputs} outputs.")
        details = _Pass(tokens, outputs)
        if placement:
            details.positions = placement.positions.ctypes.data
            details.sequences = placement.tables.ctypes.data
            details.rotation_size = placement.rotations.shape[1]
            details.rotations = placement.rotations.ctypes.data
        if tiles is not None:
            details.tiles, details.tile_count = tiles.ctypes.data, len(tiles)
        ops = self._recorded()
        stride = _LAYER_OPS if give_up else max(1, len(ops))
        for first in range(0, len(ops), stride):
            if give_up and give_up():
                return False
            count = min(stride, len(ops) - first)
            library().specllm_run(
                chosen()[1], ctypes.byref(ops[first]), count, ctypes.byref(details)
            )
        return True


def matmul(matrix: Matrix, x: Floats) -> Floats:
    """x @ matrix.T, for any number of rows of x."""
    x = np.ascontiguousarray(x, np.float32)
    out = np.empty((len(x), padded(matrix.rows)), np.float32)
    for start in range(0, len(x), MAX_WIDTH):
        part = x[start : start + MAX_WIDTH]
        graph = Graph(width=len(part))
        graph.linear(part, matrix, out[start:])
        graph.run(len(part), len(part))
    return out[:, : matrix.rows]
