"""Turns a checkpoint into the native back end's weights file, a few rows at a time."""

import hashlib
import math
from collections.abc import Iterator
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
from specllm.models.architecture import Architecture, Parameter, parameters_among
from specllm.models.base import Floats, Progress, Quant
from specllm.models.calibration import Calibration, sample_tokens
from specllm.models.sources.gguf.checkpoint import GgufCheckpoint
from specllm.models.sources.safetensors import Checkpoint
from specllm.models.weights import BITS, FORMAT_VERSION

ROWS_AT_ONCE = 64 * TILE
Tensors = Checkpoint | GgufCheckpoint


def entries_of(checkpoint: Tensors, arch: Architecture) -> list[Parameter]:
    try:
        return parameters_among(arch, checkpoint.shapes)
    except ModelError as error:
        raise ModelError(f"{checkpoint.path} {error}.") from None


def bits_of(entry: Parameter, quant: Quant) -> int:
    return max(BITS[quant], entry.least_bits)


def finite(values: NDArray[Any], checkpoint: Tensors, source: str) -> NDArray[Any]:
    if not np.isfinite(values).all():
        raise ModelError(f"{checkpoint.path} is damaged: {source} is not finite.")
    return values


def slices(checkpoint: Tensors, entry: Parameter) -> Iterator[Floats]:
    for source in entry.sources:
        for start in range(0, checkpoint.shapes[source][0], ROWS_AT_ONCE):
            rows = finite(checkpoint.rows(source, start, start + ROWS_AT_ONCE), checkpoint, source)
            yield rows + np.float32(entry.offset) if entry.offset else rows


def _int8(checkpoint: Tensors, entry: Parameter) -> Matrix:
    rows, cols = entry.shape
    parts = [quantise(some, 8).data for some in slices(checkpoint, entry)]
    return Matrix(np.concatenate(parts, out=allocate(matrix_bytes(rows, cols, 8))), rows, cols, 8)


def _calibrated(
    checkpoint: Tensors, arch: Architecture, entries: list[Parameter]
) -> Iterator[tuple[Parameter, Floats | None]]:
    """Each entry, with the importance of its columns if it is a layer's matrix."""
    embedded = [checkpoint.rows(entries[0].sources[0], t, t + 1) for t in sample_tokens(arch)]
    calibration = Calibration(arch, np.vstack(embedded))
    for layer, group in groupby(entries, lambda entry: entry.layer):
        members, importance = list(group), {}
        if layer is not None:
            flat = [entry for entry in members if not entry.is_matrix]
            importance = calibration.importance(
                layer,
                {e.name: _int8(checkpoint, e) for e in members if e not in flat},
                {e.name: np.concatenate([*slices(checkpoint, e)]) for e in flat},
            )
        yield from ((entry, importance.get(entry.name)) for entry in members)


def convert(
    checkpoint: Tensors, arch: Architecture, quant: Quant, path: Path, progress: Progress | None
) -> None:
    entries = entries_of(checkpoint, arch)
    total = sum(math.prod(entry.shape) for entry in entries)
    work = (
        _calibrated(checkpoint, arch, entries) if quant == "int4" else ((e, None) for e in entries)
    )

    def pieces() -> Iterator[tuple[str, NDArray[Any]]]:
        done, origin = 0, hashlib.sha256(quant.encode())
        for entry, importance in work:
            bits = bits_of(entry, quant)
            for rows in slices(checkpoint, entry):
                yield entry.name, quantise(rows, bits, importance).data if entry.is_matrix else rows
                origin.update(rows[:: 61 if entry.is_matrix else 1].tobytes())
                done += rows.size
                if progress:
                    progress(done, total)
        yield "origin", np.frombuffer(origin.digest()[:10], np.uint8)

    shapes = {e.name: [*e.shape, bits_of(e, quant)] for e in entries if e.is_matrix}
    write_arrays(path, FORMAT_VERSION, {"matrices": shapes}, pieces())
