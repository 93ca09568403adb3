"""Whether ten times the home, the history or the prompt costs more than it costs the model."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from benchmarks import common
from benchmarks.serving import soak_traffic
from harness.serving import CHAT, Server
from specllm.models.base import Model

Build = Callable[[random.Random, int], dict[str, Any]]

USUAL: dict[str, tuple[Build, int]] = {
    "home": (soak_traffic.home, 30),
    "history": (soak_traffic.history, 5),
    "prompt": (soak_traffic.long_prompt, 300),
}
# Two timings of the same work differ by about a tenth on a shared machine. A cost that grew with
# the square of the size would show as several times.
NOISE = 1.25
_ROUNDS = 3


def _model_seconds(model: Model, cached: int, tokens: int) -> float:
    """The bare model's time for those positions. Attention makes that grow faster than length."""
    cache = model.new_cache()
    if cached:
        model.forward(cache, [9] * cached, 0)
    return common.seconds(partial(model.forward, cache, [9] * (tokens - cached)))


def _measure(server: Server, model: Model, body: dict[str, Any]) -> dict[str, float]:
    """One cold request. Its memory is the most that the process grew while it ran."""
    process = psutil.Process(server.process.pid)
    Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # Resets the peak.
    before, began = process.memory_info().rss, time.perf_counter()
    response = server.post(CHAT, body | {"max_tokens": 1})
    seconds = time.perf_counter() - began
    response.raise_for_status()
    peak_kib = Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]
    figures = response.json()["specllm"]
    return {
        "tokens": figures["prompt_tokens"],
        "work": _model_seconds(model, figures["cached_tokens"], figures["prompt_tokens"]),
        "seconds": seconds,
        "memory_mb": (int(peak_kib) * 1024 - before) / 2**20,
    }


def compare(server: Server, model: Model, name: str, scale: float) -> dict[str, Any]:
    """The usual size against ten times it: medians over requests that nothing is cached for."""
    build, size = USUAL[name]
    size = max(1, round(size * scale))
    server.post(CHAT, build(random.Random(0), 1)).raise_for_status()
    rounds = [
        [_measure(server, model, build(random.Random(f"{n} {i}"), size * n)) for n in (1, 10)]
        for i in range(_ROUNDS)
    ]
    usual, large = (
        {key: statistics.median(each[key] for each in side) for key in side[0]}
        for side in zip(*rounds, strict=True)
    )
    # Only the first round shows memory: later ones take over what the allocator has kept.
    usual["memory_mb"], large["memory_mb"] = (each["memory_mb"] for each in rounds[0])
    ratios = {key: large[key] / max(usual[key], 1e-3) for key in usual}
    in_step = ratios["seconds"] <= NOISE * ratios["work"] and ratios["memory_mb"] <= NOISE * 10
    return {"usual": usual, "ten_times": large, "ratios": ratios, "in_step": in_step}
