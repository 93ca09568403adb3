"""Large buffers that use huge pages, and return to the system as soon as they are dropped."""

import mmap
import statistics
import time
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from specllm.kernels.library import available, library

Bytes = NDArray[np.uint8]

_PROBE_BYTES = 256 << 20  # Well beyond any cache.


def allocate(size: int, huge: bool = True) -> Bytes:
    """Zeroed anonymous memory, which unlike a mapped file is never evicted as mere cache."""
    try:
        memory = mmap.mmap(-1, max(size, 1), flags=mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS)
    except OSError as error:
        raise MemoryError(f"Cannot allocate {size >> 20:,} MB.") from error
    if huge:
        with suppress(AttributeError, OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(memory, np.uint8, size)


def read_bandwidth(size: int = _PROBE_BYTES) -> float:
    """Bytes per second that the pool's threads read from memory: the median of five tries."""
    memory = allocate(size)
    memory.fill(1)
    times = []
    for _ in range(5):
        start = time.perf_counter()
        if available():
            library().specllm_read(memory.ctypes.data, size)
        else:
            memory.max()
        times.append(time.perf_counter() - start)
    return size / statistics.median(times)
