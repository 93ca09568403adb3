"""Turns timed replies into each side's figures."""

import statistics
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from specllm.bench.experiment import PLAIN_SIDE, Side
from specllm.bench.rig import Measurement
from specllm.bench.titles import side_title
from specllm.bench.verdict import Comparison

FIGURES: Mapping[str, Callable[[Measurement], float | None]] = {
    "latency_ms": lambda reply: reply.latency_ms,
    "ttft_ms": lambda reply: reply.ttft_ms,
    "tokens_per_second": lambda reply: reply.stats.tokens_per_second,
    "acceptance_rate": lambda reply: reply.stats.acceptance_rate,
    "accepted_length": lambda reply: reply.stats.accepted_length,
    "draft_ms": lambda reply: reply.stats.draft_ms + reply.stats.draft_prefill_ms,
    "verify_ms": lambda reply: reply.stats.verify_ms,
    "peak_mb": lambda reply: reply.peak_mb,
}


@dataclass(frozen=True)
class Round:
    """Every side's reply to one prompt, decoded one after another."""

    workload: str
    temperature: float
    replies: Mapping[Side, Measurement]


def summarise(rounds: Sequence[Round], without: Collection[str] = ()) -> dict[str, Any]:
    """The figures of each side at each temperature, and the verdict on `auto` at the first."""
    temperatures = list(dict.fromkeys(one.temperature for one in rounds))
    sides = [
        _side(side, [one for one in rounds if one.temperature == value], len(temperatures) > 1)
        for value in temperatures
        for side in rounds[0].replies
        if side.drafter not in without
    ]
    auto = next(side for side in sides if side["drafter"] == "auto")
    verdict = auto["verdict"]
    rivals = [side for side in sides if side["temperature"] == auto["temperature"] and side["gain"]]
    if rivals and not auto["gain"]:
        best = max(rivals, key=lambda side: side["speedup"])
        verdict += f" {side_title(best, sides)}, when forced, did gain: {best['speedup']:.2f}x."
    return {"verdict": verdict, "speedup": auto["speedup"], "sides": sides}


def _compare(side: Side, rounds: Sequence[Round]) -> Comparison:
    return Comparison(
        [one.replies[PLAIN_SIDE] for one in rounds], [one.replies[side] for one in rounds]
    )


def _side(side: Side, rounds: Sequence[Round], name_temperature: bool) -> dict[str, Any]:
    comparison = _compare(side, rounds)
    temperature, pooled = rounds[0].temperature, _pooled(comparison)
    return {
        "name": f"{side.label}, temperature {temperature:g}" if name_temperature else side.label,
        "drafter": side.drafter,
        "depth": side.allowance.depth,
        "temperature": temperature,
        "speedup": round(comparison.speedup, 2),
        "speedup_error": round(comparison.error, 2),
        "gain": comparison.gain,
        "identical": comparison.identical,
        "verdict": None if side == PLAIN_SIDE else comparison.verdict(),
        "figures": {
            name: _spread([figure(reply) for reply in comparison.replies], pooled.get(name))
            for name, figure in FIGURES.items()
        },
        "workloads": {
            name: round(_compare(side, [one for one in rounds if one.workload == name]).speedup, 2)
            for name in dict.fromkeys(one.workload for one in rounds)
        },
    }


def _pooled(comparison: Comparison) -> dict[str, float | None]:
    """Figures made from the same totals as the speed-up and the verdict, so that they all agree."""
    tokens_a_ms = comparison.ratio("output_tokens", "decode_ms")
    return {
        "latency_ms": statistics.mean(ours for _, ours in comparison.latencies),
        "tokens_per_second": tokens_a_ms and 1000 * tokens_a_ms,
        "acceptance_rate": comparison.ratio("accepted", "drafted"),
        "accepted_length": comparison.ratio("output_tokens", "passes"),
        "peak_mb": max(reply.peak_mb for reply in comparison.replies),
    }


def _spread(values: Sequence[float | None], pooled: float | None) -> dict[str, float] | None:
    """`overall` is the figure that is shown: the pooled one if there is one, or else the mean."""
    known = [value for value in values if value is not None]
    if not known:
        return None
    spread = {
        "overall": statistics.mean(known) if pooled is None else pooled,
        "median": statistics.median(known),
        "min": min(known),
        "max": max(known),
    }
    return {name: round(value, 3) for name, value in spread.items()}
