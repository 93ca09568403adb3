"""Sends a real engine a long mix of requests, and checks that what it holds levels off."""

import argparse
import json
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from huggingface_hub import snapshot_download

from benchmarks.serving import soak_scaling
from benchmarks.serving.soak_traffic import Traffic
from harness.serving import Server, serving, wait_for
from specllm.governor.watcher import SAMPLE_SECONDS
from specllm.models.load import load_model, set_threads

CLIENTS = 4
SAMPLES = 20
# How far the last quarter's peak may lie above the second quarter's: a share, plus an amount.
TOLERANCE = {
    "memory_mb": (0.05, 8),  # Without the prefix caches, whose swings would hide a leak.
    "caches_mb": (0.25, 32),  # They follow the lengths of the last few prompts.
    "threads": (0, 2),
    "handles": (0, 2),
    "disk_mb": (0.05, 1),
}


def _footprint(server: Server, data: Path) -> dict[str, float]:
    wait_for(lambda: server.status()["queue_length"] == 0)
    time.sleep(1.2 * SAMPLE_SECONDS)  # The status follows the governor's samples.
    caches_mb = server.status()["memory"]["caches_mb"]
    process = psutil.Process(server.process.pid)
    files = [path for path in data.rglob("*") if path.is_file() and not path.name.startswith(".")]
    return {
        "memory_mb": process.memory_info().rss / 2**20 - caches_mb,
        "caches_mb": caches_mb,
        "threads": process.num_threads(),
        "handles": process.num_fds(),
        "disk_mb": sum(path.stat().st_size for path in files) / 2**20,
    }


def soak(server: Server, data: Path, requests: int) -> dict[str, Any]:
    """Send the requests in batches, polling health throughout and sampling between them."""
    outcomes: list[tuple[str, bool]] = []
    samples, slowest_health, healthy = [], 0.0, True
    with ThreadPoolExecutor(CLIENTS) as clients:
        for batch in range(SAMPLES):
            seeds = range(requests * batch // SAMPLES, requests * (batch + 1) // SAMPLES)
            pending = [clients.submit(Traffic(server, seed).send_one) for seed in seeds]
            while not all(future.done() for future in pending):
                began = time.perf_counter()
                healthy &= server.get("/health").ok
                slowest_health = max(slowest_health, time.perf_counter() - began)
                time.sleep(0.1)
            outcomes += [future.result() for future in pending]
            samples.append(_footprint(server, data))

    levels = {}
    for key, (share, amount) in TOLERANCE.items():
        series = [round(sample[key], 1) for sample in samples]
        early, late = max(series[SAMPLES // 4 : SAMPLES // 2]), max(series[-SAMPLES // 4 :])
        level = late <= early * (1 + share) + amount
        levels[key] = {"early": early, "late": late, "level": level, "series": series}
    return {
        "requests": len(outcomes),
        "failed": dict(Counter(kind for kind, right in outcomes if not right)),
        "always_healthy": healthy,
        "slowest_health_seconds": round(slowest_health, 3),
        "levels": levels,
    }


def _print(result: dict[str, Any]) -> None:
    print(f"{result['requests']} requests; failed: {result['failed'] or 'none'}")
    print(f"Slowest health check: {result['slowest_health_seconds']} s\n")
    print(f"{'Peak':10}{'2nd quarter':>13}{'4th quarter':>13}  Level")
    for key, row in result["levels"].items():
        print(f"{key:10}{row['early']:13}{row['late']:13}  {row['level']}")
    print(f"\n{'Ten times':10}{'Tokens':>8}{'Model':>8}{'Time':>8}{'Memory':>8}  In step")
    for name, row in result["scaling"].items():
        ratios = "".join(f"{ratio:7.1f}x" for ratio in row["ratios"].values())
        print(f"{name:10}{ratios}  {row['in_step']}")
    print(f"\nPassed: {result['passed']}")


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench soak", description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--quant", default="int4")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument(
        "--requests", type=int, default=2000, help="the caches need about 1,000 to fill"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies the usual sizes")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args(argv)
    folder = Path(args.model)
    if not folder.is_dir():
        folder = Path(snapshot_download(args.model, allow_patterns=["*.json", "*.safetensors"]))

    with tempfile.TemporaryDirectory() as scratch:

        @contextmanager
        def fresh_engine(name: str) -> Iterator[Server]:
            flags = ("--model", folder, "--quant", args.quant, "--threads", args.threads)
            env = {"SPECLLM_WEIGHTS_DIR": Path(scratch, "weights")}
            with serving(Path(scratch, name), *flags, "--context", 8192, env=env) as server:
                yield server

        with fresh_engine("soak") as server:
            result = soak(server, Path(scratch, "soak"), args.requests)
        result["scaling"] = {}
        set_threads(args.threads)
        model = load_model(folder, args.quant, Path(scratch, "weights"))
        for name in soak_scaling.USUAL:
            with fresh_engine(name) as server:
                result["scaling"][name] = soak_scaling.compare(server, model, name, args.scale)

    result["passed"] = (
        not result["failed"]
        and result["always_healthy"]
        and result["slowest_health_seconds"] < 1
        and all(row["level"] for row in result["levels"].values())
        and all(row["in_step"] for row in result["scaling"].values())
    )
    if args.json:
        print(json.dumps(result))
    else:
        _print(result)
