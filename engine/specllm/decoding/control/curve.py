"""What a pass of the target costs at each width, which is its number of tokens."""

import numpy as np
from numpy.typing import NDArray

MAX_DEPTH = 16
_EXTRA = np.arange(MAX_DEPTH + 1.0)  # Tokens beyond the first, for each width.
_SLOPE = 0.06  # The assumed cost of each of them, in one-token passes.
# The prior covariance of the curve, as three errors: in its level, in its slope, and in each step.
_DOUBT = 0.2**2 + 0.2**2 * np.outer(_EXTRA, _EXTRA) + 0.03**2 * np.minimum.outer(_EXTRA, _EXTRA)
_NOISE = 0.08  # The relative error of one timing.
_DRIFT = 0.03  # Of the whole machine's speed, from pass to pass.
_RESHAPING = 5e-5  # The share of the prior covariance that each pass adds back.
_LEAST_MARGIN = 0.01


class CostCurve:
    """Milliseconds for a target pass of each width: a Kalman filter over the whole curve.

    A shared box speeds up and slows down by far more than one width differs from the next.
    Separate averages would mistake that for the cost of width. The filter moves the whole curve
    for a drift, and lets each timing inform the widths that are rarely used.
    """

    def __init__(self, curve: NDArray[np.float64]) -> None:
        self.curve = curve
        self._covariance = _DOUBT * curve[0] ** 2

    @classmethod
    def from_one(cls, width: int, ms: float) -> "CostCurve":
        return cls(ms * (1 + _SLOPE * _EXTRA) / (1 + _SLOPE * (width - 1)))

    def record(self, width: int, ms: float) -> None:
        curve, at = self.curve, width - 1
        self._covariance += _DRIFT**2 * np.outer(curve, curve) + _RESHAPING * curve[0] ** 2 * _DOUBT
        variance = self._covariance[at, at] + (_NOISE * curve[at]) ** 2
        limit = 2 * variance**0.5  # A stall says little about the next pass.
        gain = self._covariance[:, at] / variance
        self._covariance -= np.outer(gain, self._covariance[at])
        self.curve = np.maximum(curve + gain * np.clip(ms - curve[at], -limit, limit), curve / 2)

    def of(self, width: int) -> float:
        return float(self.curve[min(width, len(self.curve)) - 1])

    def margin(self, width: int) -> float:
        """What one more token adds to a pass of `width`, in one-token passes."""
        width = min(width, len(self.curve) - 1)
        return max(_LEAST_MARGIN, (self.of(width + 1) - self.of(width)) / self.of(1))
