"""The base encoder's own sentence vectors."""

from collections.abc import Sequence

import numpy as np

from specllm.kernels.graph import Floats
from specllm.reader.base import Base, BaseName
from specllm.reader.encoder import Encoder


class Embedder:
    def __init__(self, base: Base, name: BaseName) -> None:
        self.model, self.size = name.model, base.shape.hidden_size
        self._base, self._pooling = base, name.pooling
        self._encoder = Encoder(base, base.arrays)

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        return [self._base.split(text, "input").ids for text in texts]

    def embed(self, tokens: Sequence[int]) -> Floats:
        """A vector of length 1."""
        rows = next(self._encoder.encode([tokens]))
        vector: Floats = rows[0] if self._pooling == "first" else rows.mean(0)
        return vector / np.float32(np.linalg.norm(vector))
