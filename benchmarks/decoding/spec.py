"""Each set of drafters against plain decoding, by the Spec-Bench method."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import common
from benchmarks.common import OUTPUT_TOKENS, note
from specllm.chat.codec import Codec
from specllm.decoding.drafters.base import Drafter
from specllm.decoding.drafters.heads import head_for
from specllm.decoding.drafters.lookup import LookupDrafter
from specllm.decoding.drafters.self_draft import SelfDrafter
from specllm.decoding.generation import Generation
from specllm.decoding.task import PLAIN, Allowance, Sampling, Stats, Task
from specllm.errors import SpecLLMError
from specllm.models.cache.prefixes import PrefixCache
from specllm.models.load import set_threads

_WARM_UP = "Explain how a heat pump works, and why it saves energy."


def _transformers(folder: Path, threads: int) -> Callable[[Sequence[int], int], float]:
    """The decoding rate of `generate` in bf16, from its first token on."""
    import torch
    from transformers import AutoModelForCausalLM

    torch.set_num_threads(threads)
    model: Any = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.bfloat16)
    # Reading the prompt is not timed, and in bf16 it takes minutes on a CPU without that type.
    reader: Any = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)

    def rate(prompt: Sequence[int], count: int) -> float:
        stamps = []

        def stamp(_tokens: Any, scores: Any) -> Any:
            stamps.append(time.perf_counter())
            return scores

        tokens = torch.tensor([prompt])
        with torch.no_grad():
            cache = reader(tokens[:, :-1], use_cache=True, logits_to_keep=1).past_key_values
        for layer in cache.layers:
            layer.keys, layer.values = layer.keys.bfloat16(), layer.values.bfloat16()
        settings = {
            "past_key_values": cache,
            "min_new_tokens": 2,
            "max_new_tokens": count,
            "do_sample": False,
            "use_cache": True,
        }
        model.generate(
            tokens, attention_mask=torch.ones_like(tokens), logits_processor=[stamp], **settings
        )
        return (len(stamps) - 1) / (stamps[-1] - stamps[0])

    return rate


def _row(side: str, replies: list[Generation], plain: list[Generation]) -> dict[str, Any]:
    def rate(some: list[Generation]) -> float:
        return statistics.median(reply.stats.tokens_per_second or 0.0 for reply in some)

    def total(figure: Callable[[Stats], float], some: list[Generation] = replies) -> float:
        return sum(figure(reply.stats) for reply in some)

    def spent(stats: Stats) -> float:
        return stats.decode_ms + stats.draft_prefill_ms

    drafted = total(lambda stats: stats.drafted)
    return {
        "side": side,
        "tokens_per_second": rate(replies),
        "against_plain": rate(replies) / rate(plain),
        "with_draft_reading": total(spent, plain) / total(spent),
        "acceptance": total(lambda stats: stats.accepted) / drafted if drafted else None,
        "accepted_length": total(lambda stats: stats.output_tokens)
        / total(lambda stats: stats.passes),
        "draft_reading_ms": total(lambda stats: stats.draft_prefill_ms) / len(replies),
        "same_text": all(a.tokens == b.tokens for a, b in zip(replies, plain, strict=True)),
    }


def main(argv: list[str]) -> None:
    parser = common.parser_for(__doc__)
    add = parser.add_argument
    add("--quant", choices=("int4", "int8"), default="int8")
    add("--sides", nargs="+", help="drafters joined by +; a final ! insists on drafting")
    add("--heads", type=Path, metavar="DIR", help="the folder of trained heads")
    add("--temperature", type=float, default=0.0)
    add("--max-tokens", type=int, default=OUTPUT_TOKENS)
    add("--transformers", action="store_true", help="also time transformers' generate in bf16")
    args = parser.parse_args(argv)
    set_threads(args.threads)
    model, draft = common.load(args.model, args.quant), common.draft_name(args)
    codec = Codec(common.folder_of(args.model), model.vocab_size)
    prompts = common.spec_bench(args, codec)
    small = common.load_drafter(draft, model, codec) if draft else None
    makers: dict[str, Callable[[], Drafter | None]] = {
        "lookup": LookupDrafter,
        "model": lambda: small.fresh() if small else None,
        "self": partial(SelfDrafter, model),
        "head": lambda: head_for(model, args.heads or common.CACHE / "heads"),
    }

    def drafter(name: str) -> Drafter:
        if name not in makers or (made := makers[name]()) is None:
            raise SpecLLMError(f"There is no {name} drafter for this model.")
        return made

    # The sides share the target's prefill of each prompt, and nothing else.
    prefixes = PrefixCache(model, model.cache_bytes(4096))
    sides = {"plain": (common.decoder_for(model, prefixes=prefixes), PLAIN)}
    for side in args.sides or (["model", "lookup", "model+lookup"] if draft else ["lookup"]):
        drafters = map(drafter, side.removesuffix("!").split("+"))
        decoder = common.decoder_for(model, *drafters, prefixes=prefixes)
        sides[side] = decoder, Allowance(insist=side.endswith("!"))
    sampling = Sampling(temperature=args.temperature, seed=0)
    task = Task(
        common.encode_question(codec, _WARM_UP),
        args.max_tokens,
        codec.end_tokens,
        sampling,
        learn=False,
        turns=[("user", _WARM_UP)],
    )
    for decoder, allowance in sides.values():
        common.decode_only(decoder, replace(task, max_tokens=OUTPUT_TOKENS), allowance)
    peer = _transformers(common.folder_of(args.model), args.threads) if args.transformers else None

    replies: dict[str, list[Generation]] = {side: [] for side in sides}
    peer_rates = []
    for i, prompt in enumerate(prompts):
        note(f"Prompt {i + 1} of {len(prompts)}")
        for side in list(sides)[:: -1 if i % 2 else 1]:
            decoder, allowance = sides[side]
            reply = common.decode_only(
                decoder, replace(task, prompt=prompt.tokens, turns=prompt.turns), allowance
            )
            replies[side].append(reply)
        if peer:
            peer_rates.append(peer(prompt.tokens, args.max_tokens))
            common.settle()
    rows = [_row(side, replies[side], replies["plain"]) for side in sides]
    if peer_rates:
        rate = statistics.median(peer_rates)
        against = rate / rows[0]["tokens_per_second"]
        rows.append({"side": "transformers", "tokens_per_second": rate, "against_plain": against})
    common.report(args, rows, quant=args.quant, prompts=len(prompts))
