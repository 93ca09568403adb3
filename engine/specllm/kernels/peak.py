"""This machine's peak rate of multiply-adds, which bounds every wide pass."""

import time

from specllm.kernels.library import chosen, library

_SECONDS = 0.1


def peak_products() -> float:
    """Products of 4-bit weights and 8-bit activations a second, on all of the pool's threads."""
    done, start = 0, time.perf_counter()
    while (seconds := time.perf_counter() - start) < _SECONDS:
        done += library().specllm_peak(chosen()[1], 512)
    return done / seconds
