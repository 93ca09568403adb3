"""KL divergence from the unquantised model, ours and llama.cpp's, on Spec-Bench's text."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks import common
from benchmarks.rivals import peers_llama
from benchmarks.rivals.peers_gguf import MIXES, gguf_file
from specllm.chat.codec import Codec
from specllm.models.base import Floats
from specllm.models.load import set_threads
from specllm.models.sources.safetensors import Checkpoint

_LONGEST = 256


def _log_probabilities(logits: Floats) -> NDArray[np.float64]:
    shifted = (logits - logits.max(axis=1, keepdims=True)).astype(np.float64)
    result: NDArray[np.float64] = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return result


def _reference(folder: Path, texts: Sequence[Sequence[int]]) -> list[Floats]:
    import torch
    from transformers import AutoModelForCausalLM

    model: Any = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    with torch.no_grad():
        return [model(torch.tensor([text])).logits[0].numpy() for text in texts]


def _divergence(expected: Sequence[Floats], found: Sequence[Floats]) -> tuple[float, float]:
    """The mean KL divergence, and the share of positions with the same best token."""
    divergences, agreements = [], []
    for truth, logits in zip(expected, found, strict=True):
        p, q = _log_probabilities(truth), _log_probabilities(logits)
        divergences.append((np.exp(p) * (p - q)).sum(axis=1))
        agreements.append(p.argmax(axis=1) == q.argmax(axis=1))
    return float(np.concatenate(divergences).mean()), float(np.concatenate(agreements).mean())


def main(argv: list[str]) -> None:
    parser = common.parser_for(__doc__)
    parser.add_argument(
        "--quant",
        nargs="+",
        choices=("int4", "int8", *MIXES),
        default=["int4", "int8"],
        help="with one of llama.cpp's names, both sides run the same GGUF file",
    )
    args = parser.parse_args(argv)
    set_threads(args.threads)
    folder = common.folder_of(args.model)
    codec = Codec(folder, Checkpoint(folder).config["vocab_size"])
    texts = [list(prompt.tokens[:_LONGEST]) for prompt in common.spec_bench(args, codec)]
    expected, rows = _reference(folder, texts), []
    for quant in args.quant:
        same_file = quant in MIXES and str(gguf_file(folder, quant))
        model = common.load(same_file, "int4") if same_file else common.load(args.model, quant)
        ours = [model.forward(model.new_cache(), text, len(text)).logits for text in texts]
        peer = peers_llama.open_peer(folder, quant, args.threads, _LONGEST, logits_all=True)
        theirs = []
        for text in texts:
            peer.reset()
            peer.eval(text)
            theirs.append(peer.scores[: len(text)].copy())
        sizes = model.nbytes, gguf_file(folder, quant).stat().st_size
        for side, logits, size in zip(("ours", "llama.cpp"), (ours, theirs), sizes, strict=True):
            divergence, agreement = _divergence(expected, logits)
            figures = {"mb": size >> 20, "kl_divergence": divergence, "same_best_token": agreement}
            rows.append({"quant": quant, "side": side, **figures})
    common.report(args, rows, tokens=sum(map(len, texts)), peer=peers_llama.description())
