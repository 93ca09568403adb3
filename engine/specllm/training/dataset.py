"""Feeds stored pairs to training within a memory budget, and scores heads on held-out ones."""

import itertools
from collections import deque
from collections.abc import Generator, Iterator

import numpy as np
from numpy.typing import NDArray

from specllm.decoding.drafters.head import HeadDrafter, Tables
from specllm.errors import SpecLLMError
from specllm.kernels.matrix import BLOCK
from specllm.models.base import Arrays, Floats
from specllm.training.pairs import SHARD_ROWS, Pairs, PairStore

_SHARE_OF_TARGET = 0.035  # Of its bytes, and so roughly of its time.
_LARGEST_VOCABULARY = 12288
_SCORED_AT_ONCE = 256


def inner_size(tables: Tables) -> int:
    """Half the hidden size, or less if the network would take over half the head's budget."""
    hidden_size = tables.embedding.cols
    for inner in range(hidden_size // 2 // BLOCK * BLOCK, BLOCK, -BLOCK):
        if _network_size(hidden_size, inner) <= _SHARE_OF_TARGET * tables.model_bytes / 2:
            return inner
    return BLOCK


def _network_size(hidden_size: int, inner: int) -> int:
    return 3 * hidden_size * inner + 6 * inner**2


def survey(store: PairStore, tables: Tables) -> Generator[None, None, tuple[Arrays, int]]:
    """The inputs' centre and spread, the commonest tokens, and the number of training rows."""
    hidden_size = tables.embedding.cols
    counts, moments, rows, shards = (
        np.zeros(tables.output.rows),
        np.zeros((2, 2 * hidden_size)),
        0,
        0,
    )
    for pairs in filter(None, map(store.read, store.shards("train"))):
        counts += np.bincount(np.concatenate([pairs.tokens, pairs.best]), minlength=len(counts))
        some = slice(None, None, max(1, len(pairs.tokens) // 256))
        inputs = np.hstack([pairs.states[some], tables.embedding.take(pairs.tokens[some].tolist())])
        moments += [inputs.mean(0), np.square(inputs).mean(0)]
        rows, shards = rows + len(pairs.starts(2)), shards + 1
        yield
    if not rows:
        raise SpecLLMError("There is too little text to train on. Allow more time.")
    centre, square = moments / shards
    spread = np.sqrt(np.maximum(square - centre**2, 1e-12))
    room = _SHARE_OF_TARGET * tables.model_bytes - _network_size(hidden_size, inner_size(tables))
    size = int(np.clip(room // hidden_size, 256, _LARGEST_VOCABULARY))
    # Among unseen tokens the lowest IDs win: tokenizers number theirs by frequency.
    vocabulary = np.sort(np.argsort(-counts, kind="stable")[:size]).astype(np.int32)
    scales = {"centre": centre.astype(np.float32), "spread": spread.astype(np.float32)}
    return {**scales, "vocabulary": vocabulary}, rows


def batches(
    store: PairStore, tables: Tables, size: int, steps: int, memory_bytes: int
) -> Iterator[tuple[NDArray[np.float16], Floats]]:
    """Endless random runs, drawn from a window of shards that moves through all of them."""
    random, hidden_size, paths = (
        np.random.default_rng(),
        tables.embedding.cols,
        store.shards("train"),
    )
    room = max(1, min(len(paths), memory_bytes // (2 * SHARD_ROWS * hidden_size)))
    window: deque[tuple[Pairs, NDArray[np.intp]]] = deque(maxlen=room)
    for index in itertools.cycle(random.permutation(len(paths))):
        pairs = store.read(paths[index])
        if pairs and len(starts := pairs.starts(steps)):
            window.append((pairs, starts))
        elif not window and not store.shards("train"):
            raise SpecLLMError("The training pairs are gone.")
        for _ in range(SHARD_ROWS * len(window) // (size * room) + bool(window)):
            lengths = np.array([len(starts) for _, starts in window])
            states, tokens = [], []
            shares = random.multinomial(size, lengths / lengths.sum())
            for (shard, starts), count in zip(window, shares, strict=True):
                rows = random.choice(starts, count) + np.arange(steps + 1)[:, None]
                states.append(shard.states[rows])
                tokens.append(shard.tokens[rows[:-1]])
            order = random.permutation(size)
            embedded = tables.embedding.take(np.hstack(tokens)[:, order].ravel().tolist())
            yield np.hstack(states)[:, order], embedded.reshape(steps, size, hidden_size)


def score(store: PairStore, head: HeadDrafter) -> Generator[None, None, float | None]:
    """How often a head's first draft is the target's best token, on held-out text."""
    right = total = 0
    for pairs in filter(None, map(store.read, store.shards("held"))):
        starts = pairs.starts(1)
        for at in range(0, len(starts), _SCORED_AT_ONCE):
            rows = starts[at : at + _SCORED_AT_ONCE]
            states = head.advance(
                pairs.states[rows].astype(np.float32), pairs.tokens[rows].tolist()
            )
            right += int((head.best_tokens(states) == pairs.best[rows + 1]).sum())
            total += len(rows)
            yield
    return right / total if total else None
