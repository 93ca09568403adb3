"""The native back end's weights file: converted once, a few rows at a time, then read whole."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from specllm.arrayfile import read_arrays, write_arrays
from specllm.errors import ModelError
from specllm.kernels import Matrix, quantise
from specllm.kernels.matrix import TILE
from specllm.models.architecture import Architecture
from specllm.models.base import Floats, Progress, Quant
from specllm.models.checkpoint import Checkpoint

FORMAT_VERSION = 1
BITS: dict[Quant, int] = {"int4": 4, "int8": 8, "none": 16}
_ROWS_AT_ONCE = 64 * TILE


@dataclass(frozen=True)
class Weights:
    matrices: dict[str, Matrix]
    vectors: dict[str, Floats]

    @property
    def nbytes(self) -> int:
        matrices = sum(matrix.data.nbytes for matrix in self.matrices.values())
        return matrices + sum(vector.nbytes for vector in self.vectors.values())


@dataclass(frozen=True)
class _Entry:
    """One of our arrays: the checkpoint's tensors that are stacked to make it."""

    name: str
    sources: list[str]
    shape: tuple[int, ...]
    optional: bool = False


def _layer_entries(arch: Architecture, layer: int, fused_mlp: bool) -> Iterator[_Entry]:
    heads, width, mlp = arch.heads, arch.width, arch.mlp_width
    queries = heads.queries * heads.size
    qkv = queries + 2 * heads.keys * heads.size
    up = ["shared_mlp.input_linear"] if fused_mlp else ["mlp.gate_proj", "mlp.up_proj"]

    def paths(modules: list[str], suffix: str) -> list[str]:
        return [f"model.layers.{layer}.{module}.{suffix}" for module in modules]

    for name, modules, shape in (
        ("qkv", [f"self_attn.{part}_proj" for part in "qkv"], (qkv, width)),
        ("mix", ["self_attn.o_proj"], (width, queries)),
        ("up", up, (2 * mlp, width)),
        ("down", ["shared_mlp.output_linear" if fused_mlp else "mlp.down_proj"], (width, mlp)),
    ):
        yield _Entry(f"{layer}.{name}", paths(modules, "weight"), shape)
        yield _Entry(f"{layer}.{name}.bias", paths(modules, "bias"), shape[:1], optional=True)
    for name, module, size, optional in (
        ("qkv.norm", "input_layernorm", width, False),
        ("up.norm", "post_attention_layernorm", width, False),
        ("query_norm", "self_attn.q_norm", heads.size, True),
        ("key_norm", "self_attn.k_norm", heads.size, True),
    ):
        yield _Entry(f"{layer}.{name}", paths([module], "weight"), (size,), optional)


def _entries(checkpoint: Checkpoint, arch: Architecture) -> list[_Entry]:
    table = (arch.vocab_size, arch.width)
    entries = [_Entry("embedding", ["model.embed_tokens.weight"], table)]
    for layer in range(arch.layers):
        entries += _layer_entries(arch, layer, "shared_intermediate_size" in checkpoint.config)
    entries.append(_Entry("output.norm", ["model.norm.weight"], (arch.width,)))
    if not arch.tied:
        entries.append(_Entry("output", ["lm_head.weight"], table))
    entries = [e for e in entries if not e.optional or e.sources[0] in checkpoint.shapes]
    for entry in entries:
        if missing := [name for name in entry.sources if name not in checkpoint.shapes]:
            raise ModelError(f"{checkpoint.folder} lacks the tensor {missing[0]}.")
        shapes = [checkpoint.shapes[name] or (0,) for name in entry.sources]
        if any((sum(s[0] for s in shapes), *shape[1:]) != entry.shape for shape in shapes):
            raise ModelError(f"{entry.sources[0]} does not have the shape that config.json gives.")
    return entries


def _bits(name: str, quant: Quant) -> int:
    # Errors in the vocabulary's rows reach the logits directly, so they keep at least 8 bits.
    return max(BITS[quant], 8) if name in ("embedding", "output") else BITS[quant]


def convert(
    checkpoint: Checkpoint, arch: Architecture, quant: Quant, path: Path, progress: Progress | None
) -> None:
    entries = _entries(checkpoint, arch)
    total = sum(math.prod(entry.shape) for entry in entries)

    def pieces() -> Iterator[tuple[str, NDArray[Any]]]:
        done = 0
        for entry, source in ((e, name) for e in entries for name in e.sources):
            for start in range(0, checkpoint.shapes[source][0], _ROWS_AT_ONCE):
                rows = checkpoint.rows(source, start, start + _ROWS_AT_ONCE)
                if not np.isfinite(rows).all():
                    raise ModelError(f"{checkpoint.folder} is damaged: {source} is not finite.")
                bits = _bits(entry.name, quant)
                yield entry.name, rows if rows.ndim == 1 else quantise(rows, bits).data
                done += rows.size
                if progress:
                    progress(done, total)

    shapes = {e.name: [*e.shape, _bits(e.name, quant)] for e in entries if len(e.shape) == 2}
    write_arrays(path, FORMAT_VERSION, {"matrices": shapes}, pieces())


def read(path: Path) -> Weights:
    meta, arrays = read_arrays(path, FORMAT_VERSION)
    matrices = {name: Matrix(arrays.pop(name), *shape) for name, shape in meta["matrices"].items()}
    return Weights(matrices, arrays)
