"""Runs an encoder on the native kernels."""

import threading
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain

import numpy as np

from specllm.kernels.graph import MAX_ENCODED, Floats, Graph, rows_buffer
from specllm.reader.base import Base
from specllm.reader.layers import Arrays, matrix_of

OUTPUT_BITS = 16
_PASS_TOKENS = 64  # Short sequences share a pass up to this, and other threads get turns between.


class Encoder:
    """The base's word vectors, then the layers in `arrays`, and their `output` layer if any."""

    def __init__(self, base: Base, arrays: Arrays) -> None:
        self._base, self._lock = base, threading.Lock()
        shape, size = base.shape, base.shape.hidden_size
        self._graph = graph = Graph(shape.epsilon, MAX_ENCODED)
        hidden, qkv, mixed, wide = (
            rows_buffer(cols, MAX_ENCODED) for cols in (size, 3 * size, size, shape.mlp_size)
        )
        ones = np.broadcast_to(np.ones(shape.mlp_size, np.float32), wide.shape)
        self._input = self._output = hidden
        graph.standardise(hidden, base.arrays["norm"], base.arrays["norm.bias"])
        for layer in range(shape.layers):
            own = {k.partition(".")[2]: v for k, v in arrays.items() if k.startswith(f"{layer}.")}
            graph.linear(hidden, matrix_of(own, "qkv", size), qkv, bias=own["qkv.bias"])
            graph.attend_all(qkv, shape.heads, mixed)
            mix = matrix_of(own, "mix", size)
            graph.linear(mixed, mix, hidden, bias=own["mix.bias"], accumulate=True)
            graph.standardise(hidden, own["mix_norm"], own["mix_norm.bias"])
            graph.linear(hidden, matrix_of(own, "up", size), wide, bias=own["up.bias"])
            down = matrix_of(own, "down", shape.mlp_size)
            graph.linear(
                wide, down, hidden, gate="gelu", factor=ones, bias=own["down.bias"], accumulate=True
            )
            graph.standardise(hidden, own["down_norm"], own["down_norm.bias"])
        if "output" in arrays:
            output = matrix_of(arrays, "output", size, OUTPUT_BITS)
            self._output = rows_buffer(output.rows, MAX_ENCODED)
            graph.linear(hidden, output, self._output, bias=arrays["output.bias"])

    def encode(
        self, sequences: Sequence[Sequence[int]], context: Floats | None = None
    ) -> Iterator[Floats]:
        """A row for each token of each sequence. `context` is added to every token's input."""
        waiting: list[Sequence[int]] = []
        for sequence in sequences:
            if waiting and sum(map(len, waiting)) + len(sequence) > _PASS_TOKENS:
                yield from self._run(waiting, context)
                waiting = []
            waiting.append(sequence)
        if waiting:
            yield from self._run(waiting, context)

    def _run(self, sequences: Sequence[Sequence[int]], context: Floats | None) -> list[Floats]:
        positions = np.concatenate([np.arange(len(each), dtype=np.int32) for each in sequences])
        inputs = (
            self._base.words.take([*chain(*sequences)]) + self._base.arrays["positions"][positions]
        )
        with self._lock:
            self._input[: len(inputs)] = inputs if context is None else inputs + context
            self._graph.run_alone(positions)
            outputs = self._output[: len(inputs)].copy()
        ends = list(accumulate(map(len, sequences)))
        return [outputs[end - len(each) : end] for each, end in zip(sequences, ends, strict=True)]
