"""A quick measurement of this machine, and how long a voice command would take on it."""

import time
from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from specllm import kernels
from specllm.governor.policy import MARGIN
from specllm.registry.library import Footprint
from specllm.settings import MIB

# A warm command prefills the new sentence, then writes a short call in a few passes with drafts.
_NEW_TOKENS = 30
_PASSES = 6
_PASS_WIDTH = 4
_OVERHEAD = 1.25  # Attention, sampling and the rest, on top of the matrix products.
_SIDE, _WIDTH, _SECONDS = 2048, 16, 0.1
_STREAMED_BYTES = 96 * MIB  # Several times the CPU cache of a NAS or a mini PC.


@dataclass(frozen=True)
class Speed:
    bandwidth: float  # Bytes of weights read per second.
    products: float  # Weights times tokens per second.

    def command_seconds(self, model: Footprint) -> float:
        def pass_seconds(width: int) -> float:
            return max(model.weights / self.bandwidth, width * model.prefilled / self.products)

        return _OVERHEAD * (pass_seconds(_NEW_TOKENS) + _PASSES * pass_seconds(_PASS_WIDTH))


def measuring(room: int) -> Generator[None, None, Speed | None]:
    """Takes about half a second, and yields after each part so that a request can get in.

    The result is None without the native kernels, or if `room` bytes are too few to spare any.
    """
    if not kernels.available() or room < _STREAMED_BYTES + MARGIN:
        return None
    bandwidth = kernels.read_bandwidth(_STREAMED_BYTES)
    yield
    random = np.random.default_rng(0)
    matrix = kernels.quantise(random.random((_SIDE, _SIDE), np.float32), 4)
    inputs = random.random((_WIDTH, _SIDE), np.float32)
    times: list[float] = []
    while len(times) < 3 or sum(times) < _SECONDS:
        yield
        began = time.perf_counter()
        kernels.matmul(matrix, inputs)
        times.append(time.perf_counter() - began)
    return Speed(bandwidth, _SIDE * _SIDE * _WIDTH / min(times))


def measure(room: int) -> Speed | None:
    """The same with no pauses."""
    steps = measuring(room)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            speed: Speed | None = end.value
            return speed
