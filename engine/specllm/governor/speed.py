"""A quick measurement of this machine, and how long a voice command would take on it."""

import time
from dataclasses import dataclass

import numpy as np

from specllm import kernels
from specllm.governor.library import Footprint

# A warm command reads the new sentence, then writes a short call in a few passes with drafts.
_NEW_TOKENS = 30
_PASSES = 6
_PASS_WIDTH = 4
_OVERHEAD = 1.25  # Attention, sampling and the rest, on top of the matrix products.
_SIDE, _WIDTH, _SECONDS = 2048, 16, 0.1


@dataclass(frozen=True)
class Speed:
    bandwidth: float  # Bytes of weights read per second.
    products: float  # Weights times tokens per second.

    def command_seconds(self, model: Footprint) -> float:
        def pass_seconds(width: int) -> float:
            return max(model.weights / self.bandwidth, width * model.parameters / self.products)

        return _OVERHEAD * (pass_seconds(_NEW_TOKENS) + _PASSES * pass_seconds(_PASS_WIDTH))


def measure() -> Speed | None:
    """Takes about half a second. None without the native kernels."""
    if not kernels.available():
        return None
    random = np.random.default_rng(0)
    matrix = kernels.quantise(random.random((_SIDE, _SIDE), np.float32), 4)
    inputs = random.random((_WIDTH, _SIDE), np.float32)
    times: list[float] = []
    end = time.perf_counter() + _SECONDS
    while len(times) < 3 or time.perf_counter() < end:
        began = time.perf_counter()
        kernels.matmul(matrix, inputs)
        times.append(time.perf_counter() - began)
    return Speed(kernels.read_bandwidth(), _SIDE * _SIDE * _WIDTH / min(times))
