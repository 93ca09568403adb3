"""SpecLLM against llama.cpp, on the same model, bit width, threads and tokens."""

import argparse
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from llama_cpp.llama_speculative import LlamaPromptLookupDecoding

from benchmarks import common
from benchmarks.common import OUTPUT_TOKENS, Prompt, note
from benchmarks.rivals import peers_llama, peers_openai, peers_passes
from specllm.chat.codec import Codec
from specllm.decoding.drafters.base import Drafter
from specllm.decoding.drafters.head import HeadDrafter
from specllm.decoding.drafters.lookup import LookupDrafter
from specllm.decoding.task import PLAIN, Allowance, Task
from specllm.models.base import Model, Quant
from specllm.models.load import set_threads

_CONTEXT = 2304
_TUNING = "Give three tips for saving energy at home, then repeat them as a short list."


def _passes(
    args: argparse.Namespace, model: Model, quant: Quant, text: Sequence[int]
) -> list[dict[str, Any]]:
    start = partial(
        peers_llama.open_peer, common.folder_of(args.model), quant, args.threads, _CONTEXT
    )
    peers = {"flash attention": start(), "no flash attention": start(flash_attn=False)}
    return list(peers_passes.measure(model, peers, text))


def _peer_sides(
    args: argparse.Namespace, quant: Quant, codec: Codec, flash: bool
) -> dict[str, Callable[[Prompt], float]]:
    """Plain, lookup and model drafting, each at the depth that does best on a tuning prompt."""
    start = partial(peers_llama.open_peer, threads=args.threads, context=_CONTEXT, flash_attn=flash)
    peer = start(common.folder_of(args.model), quant, logits_all=True)
    draft = None
    if name := common.draft_name(args):
        folder = common.folder_of(name)
        if Codec(folder, 1).vocabulary_id == codec.vocabulary_id:  # The peer can use no other.
            draft = start(folder, "int8")

    def rate(hook: Any, prompt: Prompt, count: int = OUTPUT_TOKENS) -> float:
        if isinstance(hook, peers_llama.ModelDraft):
            hook(np.array(prompt.tokens, np.intc))  # Reads the prompt, untimed.
        peer.draft_model = hook
        return peers_llama.decoding_rate(peer, prompt.tokens, count, codec.end_tokens)

    tuning = Prompt("", _TUNING, common.encode_question(codec, _TUNING))
    families: list[dict[str, Any]] = [
        {f"lookup {depth}": LlamaPromptLookupDecoding(3, depth) for depth in (1, 3, 7)}
    ]
    if draft:
        families.append({f"model {d}": peers_llama.ModelDraft(draft, d) for d in (1, 2, 3, 5)})
    hooks = [max(family.items(), key=lambda item: rate(item[1], tuning)) for family in families]
    return {f"peer {label}": partial(rate, hook) for label, hook in [("plain", None), *hooks]}


def _spec_bench(
    args: argparse.Namespace,
    model: Model,
    quant: Quant,
    codec: Codec,
    prompts: list[Prompt],
    flash: bool,
) -> Iterator[dict[str, Any]]:
    drafters: list[Drafter] = [LookupDrafter()]
    if name := common.draft_name(args):
        drafters.append(common.load_drafter(name, model, codec))
    if args.heads and (head := HeadDrafter.load(args.heads, model)):
        drafters.append(head)
    decoder, draft_reading = common.decoder_for(model, *drafters), []

    def ours(allowance: Allowance, prompt: Prompt) -> float:
        task = Task(prompt.tokens, OUTPUT_TOKENS, codec.end_tokens, learn=False, turns=prompt.turns)
        stats = common.decode_only(decoder, task, allowance).stats
        draft_reading.append(stats.draft_prefill_ms)
        return stats.tokens_per_second or 0.0

    sides: dict[str, Callable[[Prompt], float]] = {
        "plain": partial(ours, PLAIN),
        "auto": partial(ours, Allowance()),
    }
    for side in sides.values():
        side(Prompt("", _TUNING, common.encode_question(codec, _TUNING)))
    sides |= _peer_sides(args, quant, codec, flash)
    if args.peer:
        remote = partial(peers_openai.decoding_rate, args.peer, args.peer_model or args.model)
        sides[args.peer] = lambda prompt: remote(prompt.text, OUTPUT_TOKENS)
    rates: dict[str, list[float]] = {side: [] for side in sides}
    draft_reading.clear()
    for i, prompt in enumerate(prompts):
        note(f"{quant}: prompt {i + 1} of {len(prompts)}")
        for label in list(sides)[:: -1 if i % 2 else 1]:
            common.settle()
            rates[label].append(sides[label](prompt))
    medians = {label: statistics.median(values) for label, values in rates.items()}
    best = max((label for label in medians if label.startswith("peer ")), key=medians.__getitem__)
    pairs = [("plain", "peer plain"), ("auto", best), ("auto", "plain")]
    for mine, other in pairs + [("auto", args.peer)] * bool(args.peer):
        yield {
            "case": f"Spec-Bench, {mine}",
            "ours": medians[mine],
            "peer": medians[other],
            "unit": "tokens/s",
            "ratio": medians[mine] / medians[other],
            "peer_setting": "our plain" if other == "plain" else other.removeprefix("peer "),
        }
    for label in medians:
        if label.startswith("peer "):
            yield {"case": f"Spec-Bench, {label}", "peer": medians[label], "unit": "tokens/s"}
    yield {
        "case": "our draft reading a prompt",
        "ours": sum(draft_reading) / len(prompts),
        "unit": "ms",
    }


def main(argv: list[str]) -> None:
    parser = common.parser_for(__doc__)
    parser.add_argument("--quant", nargs="+", choices=("int4", "int8"), default=["int4"])
    parser.add_argument("--only", choices=("passes", "spec"), help="run one of the two parts")
    parser.add_argument("--heads", type=Path, metavar="DIR", help="let auto use a head from here")
    parser.add_argument(
        "--peer", metavar="URL", help="an OpenAI-compatible server, as one more peer"
    )
    parser.add_argument("--peer-model", help="that server's name for the model")
    parser.add_argument("--plot", type=Path, metavar="FILE.png", help="plot cost against width")
    args = parser.parse_args(argv)
    set_threads(args.threads)
    rows: list[dict[str, Any]] = []
    for quant in args.quant:
        model = common.load(args.model, quant)
        codec = Codec(common.folder_of(args.model), model.vocab_size)
        prompts = common.spec_bench(args, codec)
        found = []
        if args.only != "spec":
            note(f"{quant}: timing passes")
            text = [token for prompt in prompts for token in prompt.tokens]
            found += _passes(args, model, quant, text * (1 + _CONTEXT // len(text)))
        if args.only != "passes":
            votes = [row["peer_setting"] == "flash attention" for row in found if "peer" in row]
            flash = 2 * sum(votes) >= len(votes)
            found += _spec_bench(args, model, quant, codec, prompts, flash)
        rows += [{"quant": quant, **row} for row in found]
    if args.plot and args.only != "spec":
        peers_passes.plot(rows, args.plot)
    common.report(args, rows, peer=peers_llama.description())
