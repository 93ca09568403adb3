"""Rotary position embeddings: each variant's frequencies, and the table that the kernels read."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from specllm.models.base import Floats

# "dynamic" differs from the default only beyond the model's context, which is never reached.
VARIANTS = ("default", "dynamic", "linear", "llama3", "yarn", "divided", "proportional")
_GROWTH = 1024

Doubles = NDArray[np.float64]


class Rope(NamedTuple):
    head_size: int
    settings: Mapping[str, Any]

    @property
    def share(self) -> float:
        """Of each head, the part that turns."""
        return float(self.settings.get("partial_rotary_factor") or 1)

    @property
    def pairs(self) -> int:
        """The proportional variant pairs up the whole head, and holds the later pairs still."""
        is_whole = self.settings["rope_type"] == "proportional"
        return int(self.head_size * (1 if is_whole else self.share)) // 2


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


def _frequencies(rope: Rope) -> tuple[Doubles, float]:
    size, settings = 2 * rope.pairs, rope.settings
    plain = float(settings["rope_theta"]) ** (-np.arange(0, size, 2, dtype=np.float64) / size)
    match settings["rope_type"]:
        case "linear":
            return plain / settings["factor"], 1.0
        case "llama3":
            turns = plain * settings["original_max_position_embeddings"] / math.tau
            low, high = settings["low_freq_factor"], settings["high_freq_factor"]
            kept = np.clip((turns - low) / (high - low), 0, 1)
            return plain * (kept + (1 - kept) / settings["factor"]), 1.0
        case "proportional":
            turning = np.arange(rope.pairs) < int(rope.share * rope.pairs)
            return plain * turning / settings.get("factor", 1), 1.0
        case "divided":  # A GGUF file holds the outcome of those two in place of their settings.
            return plain / np.array(settings["divisors"]), 1.0
        case "yarn":
            return _yarn(plain, settings)
    return plain, 1.0


def _query_scales(positions: Doubles, settings: Mapping[str, Any]) -> Doubles:
    """Ministral sharpens attention a step at each multiple of the length that it was trained on."""
    steps = positions // settings["original_max_position_embeddings"]
    scales: Doubles = 1 + (settings.get("llama_4_scaling_beta") or 0) * np.log1p(steps)
    return scales


class Rotations:
    """A row for each position: each rope's cosines and sines, and then the scale of queries.

    They are computed as far as they are needed.
    """

    def __init__(self, ropes: Sequence[Rope]) -> None:
        self._frequencies = [_frequencies(rope) for rope in ropes]
        self._settings = ropes[0].settings
        self._table: Floats = np.empty((0, sum(2 * rope.pairs for rope in ropes) + 1), np.float32)

    def through(self, position: int) -> Floats:
        while len(self._table) <= position:
            positions = np.arange(_GROWTH, dtype=np.float64)[:, None] + len(self._table)
            waves = [
                gain * wave(positions * frequencies)
                for frequencies, gain in self._frequencies
                for wave in (np.cos, np.sin)
            ]
            more = np.hstack([*waves, _query_scales(positions, self._settings)])
            self._table = np.vstack([self._table, more], dtype=np.float32)
        return self._table
