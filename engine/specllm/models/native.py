"""A model of any of the families, on the C kernels."""

import hashlib
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate

import numpy as np

from specllm import kernels
from specllm.kernels.graph import MAX_WIDTH, Graph, Placement, rows_buffer
from specllm.kernels.matrix import TILE, padded
from specllm.models.architecture import Architecture
from specllm.models.base import Arrays, Cache, Feed, Floats, Mask, Model, Output
from specllm.models.cache.paged import PagedCache
from specllm.models.rope import Rotations
from specllm.models.weights import Weights

_CACHE_VERSION = 1  # Raise it when a change to the kernels alters keys or values.


def _digest(weights: Weights) -> str:
    digest = hashlib.sha256()
    for matrix in weights.matrices.values():
        digest.update(matrix.data[:: max(1, len(matrix.data) // 1021)].tobytes())
    for vector in weights.vectors.values():
        digest.update(vector.tobytes())
    return digest.hexdigest()[:20]


class NativeModel(Model):
    """Logits are bit-identical whatever the width, chunking, thread count or cache state."""

    backend = "native"
    shares_passes = True

    def __init__(self, arch: Architecture, weights: Weights, skipped: Collection[int] = ()) -> None:
        self.arch = arch
        self.weights = weights
        self.fingerprint = weights.origin
        shape = hashlib.sha256(repr(arch).encode()).hexdigest()[:8]
        self.identity = f"{_digest(weights)}-{shape}-{kernels.name()}-{_CACHE_VERSION}"
        self.vocab_size = arch.vocab_size
        self.max_context = arch.max_context
        self.nbytes = weights.nbytes
        self.cache_bytes_per_token = arch.cache_bytes_per_token
        self.embedding = weights.matrices["embedding"]
        self.output = weights.matrices.get("output", self.embedding)
        self._rotations = Rotations(arch.heads.size, arch.rope)
        self._layers = arch.family.layers(arch, weights.matrices, weights.vectors)
        self._logits = rows_buffer(padded(arch.vocab_size))
        self._graph = Graph(arch.epsilon)
        self._hidden = self._record([i for i in range(arch.layers) if i not in skipped])

    def _record(self, layers: list[int]) -> Floats:
        """Write the model down as a graph. Returns the buffer of the output layer's input."""
        for i in layers:
            self._layers.record(self._graph, i, last=i == layers[-1])
        norm, scale = self.weights.vectors["output.norm"], self.arch.logit_scale
        return self._graph.linear(
            self._layers.stream, self.output, self._logits, norm=norm, scale=scale, sparse=True
        )

    def without(self, layers: Collection[int]) -> "NativeModel":
        """A cheaper model that skips `layers`, and shares our weights and caches."""
        return NativeModel(self.arch, self.weights, layers)

    def new_cache(self) -> PagedCache:
        return PagedCache(self.cache_bytes_per_token)

    def restore(self, tokens: Sequence[int], arrays: Arrays) -> PagedCache:
        cache = self.new_cache()
        cache.fill(list(tokens), arrays)
        return cache

    def forward(
        self, cache: Cache, tokens: Sequence[int], outputs: int = 1, only: Mask | None = None
    ) -> Output:
        parts = []
        for start in range(0, len(tokens), MAX_WIDTH):
            chunk = tokens[start : start + MAX_WIDTH]
            wanted = min(len(chunk), max(0, outputs - (len(tokens) - start - len(chunk))))
            parts.append(self._pass([(cache, chunk)], wanted, only))
        if len(parts) == 1:
            return Output(*parts[0])
        return Output(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))

    def prefill(self, cache: Cache, tokens: Sequence[int], give_up: Callable[[], bool]) -> None:
        for start in range(0, len(tokens), MAX_WIDTH):
            self._pass([(cache, tokens[start : start + MAX_WIDTH])], 0, None, give_up)
            if give_up():
                return

    def forward_together(self, feeds: Sequence[Feed]) -> list[Output]:
        ends = list(accumulate(len(feed.tokens) for feed in feeds))
        if ends[-1] > MAX_WIDTH:
            half = len(feeds) // 2
            if not half:
                return super().forward_together(feeds)
            return self.forward_together(feeds[:half]) + self.forward_together(feeds[half:])
        masks = [feed.only for feed in feeds if feed.only is not None]
        only = np.logical_or.reduce(masks) if len(masks) == len(feeds) else None
        logits, hidden = self._pass([(feed.cache, feed.tokens) for feed in feeds], ends[-1], only)
        rows = (slice(end - feed.outputs, end) for feed, end in zip(feeds, ends, strict=True))
        return [Output(logits[own], hidden[own]) for own in rows]

    def forward_each(self, caches: Sequence[Cache], tokens: Sequence[int]) -> Output:
        """Append one token to each of several caches, in a single pass."""
        rows = [(cache, [token]) for cache, token in zip(caches, tokens, strict=True)]
        return Output(*self._pass(rows, len(rows), None))

    def _pass(
        self,
        sequences: Sequence[tuple[Cache, Sequence[int]]],
        outputs: int,
        only: Mask | None,
        give_up: Callable[[], bool] | None = None,
    ) -> tuple[Floats, Floats]:
        tokens: list[int] = []
        positions: list[int] = []
        tables, addresses = [], []
        for cache, new in sequences:
            assert isinstance(cache, PagedCache)
            tables.append(cache.make_room(len(new)))
            addresses += [tables[-1].ctypes.data] * len(new)
            positions += range(len(cache.tokens), len(cache.tokens) + len(new))
            tokens += new
        if not 0 <= min(tokens) <= max(tokens) < self.vocab_size:
            raise ValueError("A token is outside the model's vocabulary.")
        count, scored = len(tokens), slice(len(tokens) - outputs, len(tokens))
        self._layers.stream[:count] = self.embedding.take(tokens) * self.arch.embedding_scale
        tiles = None
        if only is not None and outputs:
            marks = np.zeros(padded(self.vocab_size), np.bool_)
            marks[: len(only)] = only
            halves = marks.view(np.uint64).reshape(-1, TILE // 8)
            tiles = np.flatnonzero(halves[:, 0] | halves[:, 1]).astype(np.int32)
            self._logits[scored] = -np.inf
        rotations = self._rotations.through(max(positions))
        placement = Placement(
            np.array(positions, np.int32), np.array(addresses, np.uintp), rotations
        )
        if self._graph.run(count, outputs, placement, tiles, give_up):
            for cache, new in sequences:
                cache.tokens += new
        return self._logits[scored, : self.vocab_size].copy(), self._hidden[scored].copy()
