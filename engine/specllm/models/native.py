"""A model of any of the families, on the C kernels."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from specllm import kernels
from specllm.kernels.graph import MAX_WIDTH, PAGE, Graph, Placement, rows_buffer
from specllm.kernels.matrix import TILE, padded
from specllm.models.architecture import PREDICTOR, Architecture
from specllm.models.base import Arrays, Cache, Feed, Floats, Mask, Model, Output
from specllm.models.cache.choice import empty_cache, fixed_bytes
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


def _chunks(cache: Cache, tokens: Sequence[int]) -> Iterator[Sequence[int]]:
    """Each must have been fed to the cache before the next is asked for."""
    assert isinstance(cache, PagedCache)
    start = 0
    while chunk := list(tokens[start : start + cache.next_width(MAX_WIDTH)]):
        start += len(chunk)
        yield chunk


class NativeModel(Model):
    """Logits are bit-identical whatever the width, chunking, thread count or cache state."""

    backend = "native"
    shares_passes = True

    def __init__(self, arch: Architecture, weights: Weights, skipped: Collection[int] = ()) -> None:
        # A fine-tuned checkpoint may have lost the predictor that its settings still name.
        self.arch = arch = replace(arch, predictor=f"{PREDICTOR}enter" in weights.matrices)
        self.weights = weights
        self.fingerprint = weights.origin
        shape = hashlib.sha256(repr(arch).encode()).hexdigest()[:8]
        self.identity = f"{_digest(weights)}-{shape}-{kernels.name()}-{_CACHE_VERSION}"
        self.vocab_size = arch.vocab_size
        self.max_context = arch.max_context
        self.nbytes = weights.nbytes
        self.cache_bytes_per_token = arch.cache_bytes_per_token
        self.cache_fixed_bytes = fixed_bytes(arch)
        self.embedding = weights.matrices["embedding"]
        self.output = weights.matrices.get("output", self.embedding)
        self._rotations = Rotations(arch.ropes)
        self._layers = arch.family.layers(arch, weights.matrices, weights.vectors)
        self._logits = rows_buffer(padded(arch.vocab_size))
        self._graph = Graph(arch.epsilon)
        self._hidden = self._record([i for i in range(arch.layers) if i not in skipped])

    def _record(self, layers: list[int]) -> Floats:
        """Write the model down as a graph. Returns the buffer of the output layer's input."""
        arch, graph, stream = self.arch, self._graph, self._layers.stream
        self._layers.open(graph)
        for i in layers:
            self._layers.record(graph, i, last=i == layers[-1] and not arch.predictor)
        norm = self.weights.vectors["output.norm"]
        logits = partial(graph.linear, scale=arch.logit_scale, cap=arch.logit_cap, sparse=True)
        if not arch.predictor:
            return logits(stream, self.output, self._logits, norm=norm)
        # The predictor needs every token's hidden state, and not only those of the outputs.
        graph.normalise(stream, norm, stream, accumulate=False)
        graph.outputs_only = True
        return logits(stream, self.output, self._logits)

    def without(self, layers: Collection[int]) -> "NativeModel":
        """A cheaper model that skips `layers`, and shares our weights and caches."""
        return NativeModel(self.arch, self.weights, layers)

    def new_cache(self) -> PagedCache:
        return empty_cache(self.arch)

    def restore(self, tokens: Sequence[int], arrays: Arrays) -> PagedCache:
        cache = self.new_cache()
        cache.fill(list(tokens), arrays)
        return cache

    def forward(
        self, cache: Cache, tokens: Sequence[int], outputs: int = 1, only: Mask | None = None
    ) -> Output:
        parts, left = [], len(tokens)
        for chunk in _chunks(cache, tokens):
            left -= len(chunk)
            wanted = min(len(chunk), max(0, outputs - left))
            parts.append(self._pass([Feed(cache, chunk, wanted, only)], wanted, only))
        if len(parts) == 1:
            return Output(*parts[0])
        return Output(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))

    def prefill(self, cache: Cache, tokens: Sequence[int], give_up: Callable[[], bool]) -> None:
        for chunk in _chunks(cache, tokens):
            before = len(cache.tokens)
            self._pass([Feed(cache, chunk, 0, None)], 0, None, give_up)
            if len(cache.tokens) == before:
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
        logits, hidden = self._pass(feeds, ends[-1], only)
        rows = (slice(end - feed.outputs, end) for feed, end in zip(feeds, ends, strict=True))
        return [Output(logits[own], hidden[own]) for own in rows]

    def forward_each(self, caches: Sequence[Cache], tokens: Sequence[int]) -> Output:
        """Append one token to each of several caches, in a single pass."""
        rows = [Feed(cache, [token], 1, None) for cache, token in zip(caches, tokens, strict=True)]
        return Output(*self._pass(rows, len(rows), None))

    def hidden_states(self, cache: Cache, start: int, stop: int) -> Floats:
        """The output layer's inputs there. Only a model with a predictor keeps them."""
        rows = [self._kept_hidden(cache, position) for position in range(start, stop)]
        return np.array(rows, np.float32)

    def _kept_hidden(self, cache: Cache, position: int) -> NDArray[np.float16]:
        assert isinstance(cache, PagedCache)
        size, (page, slot) = self.arch.hidden_size, divmod(position, PAGE)
        rows = cache.pages[page].view(np.float16)[-PAGE * size :]
        return rows[slot * size : (slot + 1) * size]

    def _embed(self, tokens: Sequence[int]) -> Floats:
        """The first layer's input."""
        if table := self.weights.layer_embedding:
            self._layers.take(table.take(tokens))
        return self.embedding.take(tokens) * np.float32(self.arch.embedding_scale)

    def _pass(
        self,
        feeds: Sequence[Feed],
        outputs: int,
        only: Mask | None,
        give_up: Callable[[], bool] | None = None,
    ) -> tuple[Floats, Floats]:
        tokens: list[int] = []
        positions: list[int] = []
        caches: list[PagedCache] = []  # Each token's.
        tables, addresses = [], []
        for cache, new, wanted, _ in feeds:
            assert isinstance(cache, PagedCache)
            tables.append(cache.prepare(len(new), wanted, revocable=give_up is not None))
            addresses += [tables[-1].ctypes.data] * len(new)
            positions += range(len(cache.tokens), len(cache.tokens) + len(new))
            caches += [cache] * len(new)
            tokens += new
        if not 0 <= min(tokens) <= max(tokens) < self.vocab_size:
            raise ValueError("A token is outside the model's vocabulary.")
        count, scored = len(tokens), slice(len(tokens) - outputs, len(tokens))
        self._layers.stream[:count] = self._embed(tokens)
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
            for feed, cache in zip(feeds, dict.fromkeys(caches), strict=True):
                cache.extend(feed.tokens)
            for row in range(count if self.arch.predictor else 0):
                self._kept_hidden(caches[row], positions[row])[:] = self._hidden[row]
        return self._logits[scored, : self.vocab_size].copy(), self._hidden[scored].copy()
