"""Each family at full size against llama.cpp. Both run the same Q4_0 file, of random weights."""

import math
import tempfile
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import gguf
import llama_cpp
import numpy as np

from benchmarks import common
from benchmarks.rivals import peers_llama
from harness import gguf_files, gguf_layout
from specllm.models.architecture import Architecture, Parameter
from specllm.models.base import Model
from specllm.models.families import native_architecture
from specllm.models.load import load_model, set_threads
from specllm.registry.catalogue import catalogue

_GEMMA3 = {
    "model_type": "gemma3_text",
    "hidden_size": 2560,
    "intermediate_size": 10240,
    "num_hidden_layers": 34,
    "sliding_window": 1024,
}
SHAPES: dict[str, Mapping[str, Any]] = {
    "qwen3.5-4b": catalogue()["Qwen/Qwen3.5-4B"].shape,
    "gemma-3-4b": _GEMMA3,
    "gemma-4-e2b": catalogue()["google/gemma-4-E2B-it"].shape,
    "gemma-4-e4b": catalogue()["google/gemma-4-E4B-it"].shape,
    "ministral-3-3b": catalogue()["mistralai/Ministral-3-3B-Instruct-2512"].shape,
    "granite-4.1-3b": catalogue()["ibm-granite/granite-4.1-3b"].shape,
}
_TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"  # Any will do: the passes take token IDs.
_PROMPT = 512
# Where each type keeps its scale in a block, and roughly the size of the levels that it multiplies.
_SCALES = {"Q4_0": (0, 4.6), "Q6_K": (208, 1370.0)}


def _tensors(arch: Architecture, entry: Parameter) -> Iterator[tuple[str, tuple[int, ...]]]:
    rows = [entry.shape[0] // len(entry.sources)] * len(entry.sources)
    if len(rows) == 3:
        heads = arch.attention(entry.layer).heads if entry.layer is not None else arch.heads
        keys = heads.keys * heads.size
        rows = [entry.shape[0] - 2 * keys, keys, keys]
    return (
        (name, (count, *entry.shape[1:])) for name, count in zip(entry.sources, rows, strict=True)
    )


def _write_random(arch: Architecture, path: Path) -> None:
    """As llama.cpp's quantiser does at Q4_0, the vocabulary's matrices are Q6_K."""
    writer, random = gguf_layout.start(path, arch), np.random.default_rng(0)
    gguf_files.add_tokenizer(writer, common.folder_of(_TOKENIZER), arch.vocab_size)
    has_norms = bool(arch.delta or arch.window_heads)
    for entry in arch.family.parameters(arch):
        if entry.optional and not (has_norms and entry.name.endswith("_norm")):
            continue
        for name, shape in _tensors(arch, entry):
            if not entry.is_matrix:
                values = random.uniform(0.2, 0.6, shape).astype(np.float32) - entry.offset
                writer.add_tensor(
                    gguf_layout.name_of(arch, name), gguf_layout.values_of(arch, name, values)
                )
                continue
            kind = gguf.GGMLQuantizationType["Q6_K" if shape[0] == arch.vocab_size else "Q4_0"]
            (weights, size), (at, level) = gguf.GGML_QUANT_SIZES[kind], _SCALES[kind.name]
            count = math.prod(shape) // weights
            words = random.integers(1 << 64, size=count * size // 8 + 1, dtype=np.uint64)
            blocks = words.view(np.uint8)[: count * size].reshape(count, size)
            signs = random.integers(2, size=count, dtype=np.int8) * 2 - 1
            blocks.view(np.float16)[:, at // 2] = signs * np.float16(shape[1] ** -0.5 / level)
            writer.add_tensor(
                gguf_layout.name_of(arch, name), blocks.reshape(shape[0], -1), raw_dtype=kind
            )
    gguf_files.finish(writer)


class _Ours:
    def __init__(self, model: Model) -> None:
        self._model, self._cache = model, model.new_cache()

    def __call__(self, tokens: list[int], fresh: bool) -> Any:
        self._cache = self._model.new_cache() if fresh else self._cache
        return self._model.forward(self._cache, tokens, 1 if fresh else len(tokens)).logits[-1]


class _Theirs:
    """Both sides only ever append, since llama.cpp cannot rewind a recurrent layer."""

    def __init__(self, path: Path, threads: int, flash: bool) -> None:
        settings = {"n_threads": threads, "n_threads_batch": threads, "flash_attn": flash}
        self._peer = llama_cpp.Llama(str(path), n_ctx=1024, verbose=False, **settings)
        self._length = 0

    def __call__(self, tokens: list[int], fresh: bool) -> Any:
        self._length = 0 if fresh else self._length
        peers_llama.forward(self._peer, self._length, tokens, not fresh)
        self._length += len(tokens)
        return np.ctypeslib.as_array(self._peer._ctx.get_logits_ith(-1), (self._peer.n_vocab(),))


def _measure(name: str, folder: Path, threads: int) -> Iterator[dict[str, Any]]:
    arch = native_architecture(SHAPES[name])
    assert arch
    _write_random(arch, path := folder / "model.gguf")
    sides: dict[str, Callable[[list[int], bool], Any]] = {
        "ours": _Ours(load_model(path, "int4", folder)),
        "flash attention": _Theirs(path, threads, True),
        "plain attention": _Theirs(path, threads, False),
    }
    tokens = np.random.default_rng(0).integers(1000, 40000, _PROMPT).tolist()
    ours, theirs, _ = (side(tokens[:32], True) for side in sides.values())
    agreement = float(np.corrcoef(ours, theirs)[0, 1])  # Near 1 if both compute the same model.

    def timed(side: str, width: int) -> float:
        run = partial(sides[side], tokens[:width], width == _PROMPT)
        if width < _PROMPT:
            run()  # Decoding runs back to back, so the threads are awake.
        return 1000 * common.seconds(run)

    for width, rounds in ((1, 15), (4, 11), (_PROMPT, 3)):
        times = common.alternate({side: partial(timed, side, width) for side in sides}, rounds)
        own, best = times.pop("ours"), min(times.values())
        figures = {"ours_ms": own, "peer_ms": best, "ratio": best / own, "agreement": agreement}
        yield {"shape": name, "tokens": width, **figures}


def main(argv: list[str]) -> None:
    parser = common.parser_for(__doc__, prompts=False)
    parser.set_defaults(model="random weights")
    parser.add_argument("--only", nargs="+", choices=SHAPES, default=list(SHAPES))
    args = parser.parse_args(argv)
    set_threads(args.threads)
    rows: list[dict[str, Any]] = []
    for name in args.only:
        common.note(name)
        with tempfile.TemporaryDirectory() as folder:
            rows += _measure(name, Path(folder), args.threads)
    common.report(args, rows, peer=peers_llama.description())
