"""The output layer's numbers for one sentence, as odds."""

from collections.abc import Mapping, Sequence

import numpy as np

from specllm.kernels.graph import Floats
from specllm.reader import labels


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    odds: Floats = powers / powers.sum(-1, keepdims=True)
    return odds


def sigmoid(logits: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)


def label_scales(temperatures: Mapping[str, float]) -> Floats:
    """What each output is multiplied by, for its odds to be calibrated."""
    scales = np.ones(labels.OUTPUT_COUNT, np.float32)
    for head, temperature in temperatures.items():
        scales[labels.ROWS[head]] = 1 / temperature
    return scales


class Scores:
    def __init__(self, outputs: Floats, scales: Floats) -> None:
        self._logits = outputs[:, : labels.OUTPUT_COUNT] * scales

    def each(self, head: str) -> Floats:
        """For every token, the odds of each of the head's labels."""
        return softmax(self._logits[:, labels.ROWS[head]])

    def pooled(self, head: str, tokens: range) -> Floats:
        return softmax(self._mean(tokens, labels.ROWS[head]))

    def best(self, head: str, tokens: range) -> tuple[str, float]:
        odds = self.pooled(head, tokens)
        return labels.HEADS[head][at := int(odds.argmax())], float(odds[at])

    def vector(self, sort: str, tokens: range) -> Floats:
        return self._mean(tokens, labels.VECTORS[sort])

    def _mean(self, tokens: range, columns: slice) -> Floats:
        mean: Floats = self._logits[tokens.start : tokens.stop, columns].sum(0) / len(tokens)
        return mean


def likeliest(names: Sequence[str], odds: Floats, count: int) -> dict[str, float]:
    return {names[at]: float(odds[at]) for at in np.argsort(-odds)[:count]}
