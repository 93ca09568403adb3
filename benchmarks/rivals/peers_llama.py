"""llama.cpp as a peer, through llama-cpp-python."""

import itertools
import time
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from benchmarks.rivals.peers_gguf import gguf_file


def open_peer(folder: Path, quant: str, threads: int, context: int, **settings: Any) -> Any:
    """A `llama_cpp.Llama`, with flash attention unless `settings` say otherwise."""
    return llama_cpp.Llama(
        str(gguf_file(folder, quant)),
        n_ctx=context,
        n_threads=threads,
        n_threads_batch=threads,
        verbose=False,
        **{"flash_attn": True, **settings},
    )


def description() -> str:
    features = llama_cpp.llama_print_system_info().decode().replace(" = 1 |", "").strip()
    return f"llama-cpp-python {llama_cpp.__version__}, {features}"


def forward(peer: Any, cached: int, tokens: Sequence[int], all_logits: bool) -> None:
    """Read `tokens` after the first `cached`, with none of the Python wrapper's copying."""
    peer._ctx.kv_cache_seq_rm(-1, cached, -1)
    for start in range(0, len(tokens), peer.n_batch):
        batch = tokens[start : start + peer.n_batch]
        peer._batch.set_batch(batch=batch, n_past=cached + start, logits_all=all_logits)
        peer._ctx.decode(peer._batch)
    peer._ctx.get_logits()


def decoding_rate(peer: Any, prompt: Sequence[int], count: int, ends: Collection[int]) -> float:
    """Greedy tokens per second, from the first token on."""
    stamps = []
    for token in itertools.islice(peer.generate(list(prompt), temp=0.0), count):
        stamps.append(time.perf_counter())
        if token in ends and len(stamps) > 1:
            break
    return (len(stamps) - 1) / (stamps[-1] - stamps[0])


class ModelDraft:
    """For the peer's `draft_model` hook: a smaller model that keeps its cache between calls."""

    def __init__(self, draft: Any, depth: int) -> None:
        self._draft = draft
        self._depth = depth

    def __call__(self, tokens: NDArray[np.intc]) -> NDArray[np.intc]:
        drafts = self._draft.generate(tokens.tolist(), temp=0.0)
        return np.fromiter(itertools.islice(drafts, self._depth), np.intc)
