"""Whether ten times the home, the history or the prompt costs no more than the work it adds."""

import json
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil

from benchmarks import soak_traffic
from harness.serving import CHAT, Server

Build = Callable[[random.Random, int], dict[str, Any]]

USUAL: dict[str, tuple[Build, int]] = {
    "home": (soak_traffic.home, 30),
    "history": (soak_traffic.history, 5),
    "prompt": (soak_traffic.long_prompt, 300),
}
NOISE = 1.25  # A ratio may exceed the work's by this factor before it counts.
FLOAT_COST = 4  # Attention multiplies floats, of which a vector holds a quarter as many as bytes.


def multiplications(folder: Path, cached: int, tokens: int) -> float:
    """What reading a prompt takes in a Llama-shaped model. Attention grows with the square."""
    config = json.loads((folder / "config.json").read_text())
    width = config["hidden_size"]
    key_width = width * config["num_key_value_heads"] / config["num_attention_heads"]
    per_token = width * (2 * width + 2 * key_width + 3 * config["intermediate_size"])
    return float(per_token * (tokens - cached) + FLOAT_COST * width * (tokens**2 - cached**2))


def _measure(server: Server, folder: Path, body: dict[str, Any]) -> dict[str, float]:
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
        "work": multiplications(folder, figures["cached_tokens"], figures["prompt_tokens"]),
        "seconds": seconds,
        "memory_mb": (int(peak_kib) * 1024 - before) / 2**20,
    }


def compare(server: Server, folder: Path, name: str, scale: float) -> dict[str, Any]:
    """The usual size against ten times it, on an engine that has cached nothing of either."""
    build, size = USUAL[name]
    size = max(1, round(size * scale))
    server.post(CHAT, build(random.Random(0), 1)).raise_for_status()
    usual, large = (_measure(server, folder, build(random.Random(n), size * n)) for n in (1, 10))
    ratios = {key: large[key] / max(usual[key], 1e-3) for key in usual}
    in_step = ratios["seconds"] <= NOISE * ratios["work"] and ratios["memory_mb"] <= NOISE * 10
    return {"usual": usual, "ten_times": large, "ratios": ratios, "in_step": in_step}
