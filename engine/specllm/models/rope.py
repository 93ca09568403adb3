"""Rotary position embeddings: each variant's frequencies, and the table that the kernels read."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from specllm.models.base import Floats

# "dynamic" differs from the default only beyond the model's context, which is never reached.
VARIANTS = ("default", "dynamic", "linear", "llama3", "yarn", "divided")
_GROWTH = 1024

Doubles = NDArray[np.float64]


def _yarn(plain: Doubles, settings: Mapping[str, Any]) -> tuple[Doubles, float]:
    trained = settings["original_max_position_embeddings"]
    factor = settings.get("factor") or settings["max_position_embeddings"] / trained

    def pair_turning(turns: float) -> float:
        return len(plain) * math.log(trained / (turns * math.tau), settings["rope_theta"])

    def boost(weight: float) -> float:
        return 1 + 0.1 * weight * math.log(max(factor, 1))

    first = pair_turning(settings.get("beta_fast") or 32)
    last = pair_turning(settings.get("beta_slow") or 1)
    if settings.get("truncate", True):
        first, last = math.floor(first), math.ceil(last)
    first, last = max(first, 0), min(last, 2 * len(plain) - 1)
    stretched = np.clip((np.arange(len(plain)) - first) / (last - first or 1e-3), 0, 1)
    gain = boost(1)
    if settings.get("mscale") and settings.get("mscale_all_dim"):
        gain = boost(settings["mscale"]) / boost(settings["mscale_all_dim"])
    return plain * (1 - stretched + stretched / factor), settings.get("attention_factor") or gain


def _frequencies(size: int, settings: Mapping[str, Any]) -> tuple[Doubles, float]:
    plain = float(settings["rope_theta"]) ** (-np.arange(0, size, 2, dtype=np.float64) / size)
    match settings["rope_type"]:
        case "linear":
            return plain / settings["factor"], 1.0
        case "llama3":
            turns = plain * settings["original_max_position_embeddings"] / math.tau
            low, high = settings["low_freq_factor"], settings["high_freq_factor"]
            kept = np.clip((turns - low) / (high - low), 0, 1)
            return plain * (kept + (1 - kept) / settings["factor"]), 1.0
        case "divided":  # A GGUF file holds the outcome of "llama3" in place of its settings.
            return plain / np.array(settings["divisors"]), 1.0
        case "yarn":
            return _yarn(plain, settings)
    return plain, 1.0


class Rotations:
    """Cosines and sines for each position, computed as far as they are needed."""

    def __init__(self, head_size: int, settings: Mapping[str, Any]) -> None:
        self._frequencies, self._gain = _frequencies(head_size, settings)
        self._table: Floats = np.empty((0, head_size), np.float32)

    def through(self, position: int) -> Floats:
        while len(self._table) <= position:
            angles = np.outer(np.arange(_GROWTH) + len(self._table), self._frequencies)
            more = self._gain * np.hstack([np.cos(angles), np.sin(angles)])
            self._table = np.vstack([self._table, more], dtype=np.float32)
        return self._table
