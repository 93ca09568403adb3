"""Turns a quantised GGUF file into the native weights file, keeping its levels where they fit."""

import hashlib
import math
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from specllm.arrayfile import write_arrays
from specllm.kernels import Matrix, quantise
from specllm.kernels.matrix import pack
from specllm.models.architecture import Architecture, Parameter
from specllm.models.base import Progress
from specllm.models.conversion import ROWS_AT_ONCE, entries_of, finite, slices
from specllm.models.sources.gguf.blocks import Packing
from specllm.models.sources.gguf.checkpoint import GgufCheckpoint
from specllm.models.weights import FORMAT_VERSION, SHIFTS

_WORKERS = 2  # NumPy lets go of the GIL, so they overlap with each other and with the writing.


def _part(checkpoint: GgufCheckpoint, packing: Packing, source: str, start: int) -> Matrix:
    stop = start + ROWS_AT_ONCE
    if blocks := checkpoint.blocks(source, start, stop, packing):
        finite(blocks.scales if blocks.shifts is None else blocks.shifts, checkpoint, source)
        return pack(*blocks)
    return quantise(finite(checkpoint.rows(source, start, stop), checkpoint, source), packing.bits)


def _parts(checkpoint: GgufCheckpoint, entries: list[Parameter]) -> Iterator[tuple[str, Matrix]]:
    """Each slice of each matrix, in order. Only a few are made ahead, to keep the memory small."""
    ahead: deque[tuple[str, Future[Matrix]]] = deque()
    with ThreadPoolExecutor(_WORKERS, "repacking") as pool:
        for entry in entries:
            make = partial(_part, checkpoint, checkpoint.packing(entry.sources))
            for source in entry.sources:
                for start in range(0, checkpoint.shapes[source][0], ROWS_AT_ONCE):
                    ahead.append((entry.name, pool.submit(make, source, start)))
                    if len(ahead) > 2 * _WORKERS:
                        name, part = ahead.popleft()
                        yield name, part.result()
        yield from ((name, part.result()) for name, part in ahead)


def repack(
    checkpoint: GgufCheckpoint, arch: Architecture, path: Path, progress: Progress | None
) -> None:
    entries = entries_of(checkpoint, arch)
    matrices = [entry for entry in entries if entry.is_matrix]
    total = sum(math.prod(entry.shape) for entry in matrices)

    def pieces() -> Iterator[tuple[str, NDArray[Any]]]:
        done, origin = 0, hashlib.sha256()
        for entry in (entry for entry in entries if not entry.is_matrix):
            for values in slices(checkpoint, entry):
                yield entry.name, values
                origin.update(values.tobytes())
        for name, parts in groupby(_parts(checkpoint, matrices), itemgetter(0)):
            shifts = []
            for _, part in parts:
                yield name, part.data
                shifts += [] if part.shifts is None else [part.shifts]
                origin.update(part.data[::997].tobytes())
                done += part.rows * part.cols
                if progress:
                    progress(done, total)
            yield from ((name + SHIFTS, each) for each in shifts)
        yield "origin", np.frombuffer(origin.digest()[:10], np.uint8)

    shapes = {e.name: [*e.shape, checkpoint.packing(e.sources).bits] for e in matrices}
    write_arrays(path, FORMAT_VERSION, {"matrices": shapes}, pieces())
