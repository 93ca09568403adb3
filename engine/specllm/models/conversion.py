"""Turns a checkpoint into the native back end's weights file, a few rows at a time."""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from specllm.arrayfile import write_arrays
from specllm.errors import ModelError
from specllm.kernels import Matrix, quantise
from specllm.kernels.matrix import TILE, matrix_bytes
from specllm.kernels.memory import allocate
from specllm.models.architecture import Architecture
from specllm.models.base import Floats, Progress, Quant
from specllm.models.calibration import Calibration, sample_tokens
from specllm.models.checkpoint import Checkpoint
from specllm.models.weights import BITS, FORMAT_VERSION

_ROWS_AT_ONCE = 64 * TILE


@dataclass(frozen=True)
class _Entry:
    """One of our arrays: the checkpoint's tensors that are stacked to make it."""

    name: str
    sources: list[str]
    shape: tuple[int, ...]
    optional: bool = False

    @property
    def layer(self) -> int | None:
        first = self.name.partition(".")[0]
        return int(first) if first.isdigit() else None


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


def _slices(checkpoint: Checkpoint, entry: _Entry) -> Iterator[Floats]:
    for source in entry.sources:
        for start in range(0, checkpoint.shapes[source][0], _ROWS_AT_ONCE):
            rows = checkpoint.rows(source, start, start + _ROWS_AT_ONCE)
            if not np.isfinite(rows).all():
                raise ModelError(f"{checkpoint.folder} is damaged: {source} is not finite.")
            yield rows


def _int8(checkpoint: Checkpoint, entry: _Entry) -> Matrix:
    rows, cols = entry.shape
    parts = [quantise(some, 8).data for some in _slices(checkpoint, entry)]
    return Matrix(np.concatenate(parts, out=allocate(matrix_bytes(rows, cols, 8))), rows, cols, 8)


def _calibrated(
    checkpoint: Checkpoint, arch: Architecture, entries: list[_Entry]
) -> Iterator[tuple[_Entry, Floats | None]]:
    """Each entry, with the importance of its columns if it is a layer's matrix."""
    embedded = [checkpoint.rows(entries[0].sources[0], t, t + 1) for t in sample_tokens(arch)]
    calibration = Calibration(arch, np.vstack(embedded))
    for layer, group in groupby(entries, lambda entry: entry.layer):
        members, importance = list(group), {}
        if layer is not None:
            flat = [entry for entry in members if len(entry.shape) == 1]
            importance = calibration.importance(
                layer,
                {e.name: _int8(checkpoint, e) for e in members if e not in flat},
                {e.name: np.concatenate([*_slices(checkpoint, e)]) for e in flat},
            )
        yield from ((entry, importance.get(entry.name)) for entry in members)


def convert(
    checkpoint: Checkpoint, arch: Architecture, quant: Quant, path: Path, progress: Progress | None
) -> None:
    entries = _entries(checkpoint, arch)
    total = sum(math.prod(entry.shape) for entry in entries)
    work = (
        _calibrated(checkpoint, arch, entries) if quant == "int4" else ((e, None) for e in entries)
    )

    def pieces() -> Iterator[tuple[str, NDArray[Any]]]:
        done, origin = 0, hashlib.sha256(quant.encode())
        for entry, importance in work:
            bits = _bits(entry.name, quant)
            for rows in _slices(checkpoint, entry):
                yield entry.name, rows if rows.ndim == 1 else quantise(rows, bits, importance).data
                origin.update(rows[:: 1 if rows.ndim == 1 else 61].tobytes())
                done += rows.size
                if progress:
                    progress(done, total)
        yield "origin", np.frombuffer(origin.digest()[:10], np.uint8)

    shapes = {e.name: [*e.shape, _bits(e.name, quant)] for e in entries if len(e.shape) == 2}
    write_arrays(path, FORMAT_VERSION, {"matrices": shapes}, pieces())
