"""How a real engine shares two cores and its memory with real processes that want them."""

import argparse
import json
import os
import tempfile
from typing import Any

from benchmarks.common import CACHE
from benchmarks.serving import governor_trials as trials
from harness.serving import serving, wait_for
from specllm.registry.catalogue import DEFAULT_MODEL

TRIALS = ("idle", "memory", "cpu", "voice")
# Each figure, with what it means and its target.
LINES = {
    "idle_cpu_percent": "Idle CPU, percent of a core (target: under 1)",
    "busy_against_idle": "One of two cores taken, against idle (target: 0.4 or more)",
    "busy_auto_against_plain": "One of two cores taken, auto against plain (target: 0.97 or more)",
    "voice_extra_seconds": "Extra wait of a voice request behind a job, s (target: under 1)",
    "voice_worst_extra_seconds": "The worst such wait, s",
    "release_seconds": "Reserve passed to the draft's memory returned, s (target: under 3)",
    "return_seconds": "Hog gone to the draft back in use, s",
    "failed_requests": "Requests that failed or changed under the hog (target: 0)",
}


def _arguments(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench governor", description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--draft", help="default: the catalogue's")
    parser.add_argument("--quant")
    parser.add_argument("--rounds", type=int, default=4, help="of each side of a comparison")
    parser.add_argument("--tokens", type=int, default=48, help="in each timed reply")
    parser.add_argument("--idle-seconds", type=float, default=15)
    parser.add_argument("--only", nargs="+", choices=TRIALS, default=TRIALS)
    parser.add_argument("--json", action="store_true", help="end with the figures on one line")
    return parser.parse_args(argv)


def main(argv: list[str]) -> None:
    args = _arguments(argv)
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])  # Children inherit the two cores.
    flags = ["--model", args.model, "--threads", "2"]
    for flag, value in (("--draft", args.draft), ("--quant", args.quant)):
        flags += [flag, value] if value else []
    weights = os.environ.get("SPECLLM_WEIGHTS_DIR") or CACHE / "weights"
    env = {"SPECLLM_WEIGHTS_DIR": weights, "HF_HUB_OFFLINE": os.environ.get("HF_HUB_OFFLINE")}

    with (
        tempfile.TemporaryDirectory() as data,
        serving(data, *flags, env=env, wait="listening") as server,
    ):
        wait_for(lambda: server.status()["state"] != "loading", "the model", 3600, 0.5)
        server.wait_ready()
        # No reply may be drafted from an earlier reply to the same prompt.
        server.request("PATCH", "/api/settings", {"lookup_learning": False}).raise_for_status()
        status = server.status()
        result: dict[str, Any] = {key: status[key] for key in ("model", "draft", "quant", "kernel")}
        print(", ".join(f"{key} {value}" for key, value in result.items()), flush=True)
        run = {
            "idle": lambda: trials.idle(server, args.idle_seconds),
            "cpu": lambda: trials.busy_cpu(server, args.rounds, args.tokens),
            "voice": lambda: trials.voice_behind_job(server, args.rounds),
            "memory": lambda: trials.memory_hog(server),
        }
        for name in args.only:
            figures = run[name]()
            result |= figures
            for key in (key for key in LINES if key in figures):
                print(f"{figures[key]:8.2f}  {LINES[key]}", flush=True)
    if args.json:
        print(json.dumps(result))
