"""The trials of the governor benchmark. Each returns its figures by name."""

import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median
from typing import Any

import psutil

from harness.serving import Server, content, question, wait_for
from specllm.governor.host import HostMeter
from specllm.settings import MIB

PROMPTS = (
    "Explain in a few sentences how a heat pump warms a house.",
    "Write a Python function that returns the average of a list of temperatures.",
    "List five things to check before leaving home for a week.",
    "Write a short note that tells a neighbour how to water my plants.",
)
_SETTLE_SECONDS = 3.0  # The governor leaves a core only to load that lasts.
_HEADROOM_MB = 400
# Both hogs end by themselves if the benchmark dies.
_SPIN = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**5))"
_FILL = "import sys\nheld = b'x' * ({} << 20)\nsys.stdin.read()"


@contextmanager
def _hog(code: str) -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE) as process:
        try:
            yield
        finally:
            process.kill()


def _change(server: Server, **settings: Any) -> None:
    server.request("PATCH", "/api/settings", settings).raise_for_status()


def idle(server: Server, seconds: float) -> dict[str, Any]:
    """As under Home Assistant: with a listener for events, and an app to watch for."""
    process = psutil.Process(server.process.pid)
    _change(server, give_way_to=["an-app-that-is-not-running"])
    with server.get("/api/events", stream=True):
        time.sleep(1)
        process.cpu_percent()
        time.sleep(seconds)
        percent = process.cpu_percent()
    _change(server, give_way_to=[])
    return {"idle_cpu_percent": percent}


def _speed(server: Server, prompt: str, tokens: int, mode: str) -> float:
    """Tokens a second, charging the draft model's prompt reading to decoding."""
    figures = server.chat(prompt, max_tokens=tokens, specllm={"mode": mode})["specllm"]
    spent = figures["decode_ms"] + figures["draft_prefill_ms"]
    return float(1000 * figures["output_tokens"] / spent)


def busy_cpu(server: Server, rounds: int, tokens: int) -> dict[str, Any]:
    speeds: dict[str, list[float]] = {"idle_auto": [], "busy_auto": [], "busy_plain": []}
    threads = []
    _speed(server, "Describe a kitchen.", tokens, "auto")  # The controller's first measurements.
    for number in range(rounds):
        prompt = PROMPTS[number % len(PROMPTS)]
        speeds["idle_auto"].append(_speed(server, prompt, tokens, "auto"))
        with _hog(_SPIN):
            time.sleep(_SETTLE_SECONDS)
            for mode in ("auto", "plain")[:: -1 if number % 2 else 1]:
                speeds[f"busy_{mode}"].append(_speed(server, prompt, tokens, mode))
            threads.append(server.status()["threads"])
        time.sleep(_SETTLE_SECONDS / 2)
    middle = {side: median(values) for side, values in speeds.items()}
    return {
        "busy_against_idle": middle["busy_auto"] / middle["idle_auto"],
        "busy_auto_against_plain": middle["busy_auto"] / middle["busy_plain"],
        "busy_threads": threads,
        "tokens_per_second": speeds,
    }


def voice_behind_job(server: Server, rounds: int) -> dict[str, Any]:
    """The job is reading a long prompt, where its steps are longest."""

    def speak() -> float:
        began = time.perf_counter()
        server.chat("Turn on the lamp.", max_tokens=4, specllm={"priority": "voice"})
        return time.perf_counter() - began

    speak()
    alone, behind = [], []
    for number in range(rounds):
        alone.append(speak())
        log = " ".join(f"Room {number}.{i} is at {15 + i % 9} degrees." for i in range(200))
        job = question(log, max_tokens=1000, stream=True, specllm={"priority": "background"})
        with ThreadPoolExecutor(1) as client:
            stream = client.submit(server.post, "/v1/chat/completions", job, stream=True)
            wait_for(lambda: server.status()["queue_length"], "the job to start")
            time.sleep(0.5 + 0.1 * number)  # So that the voice lands at different points of a step.
            behind.append(speak())
            if not server.status()["queue_length"]:
                raise SystemExit("The job ended before the voice request. Use a larger model.")
            stream.result().close()
        wait_for(lambda: not server.status()["queue_length"], "the job to stop")
    return {
        "voice_extra_seconds": median(behind) - median(alone),
        "voice_worst_extra_seconds": max(behind) - median(alone),
    }


def memory_hog(server: Server) -> dict[str, Any]:
    """The reserve is set just under what is free, so the hog stays small and the machine safe."""

    def free_mb() -> float:
        return probe.memory(None)[0].free / MIB

    def ask_until_stopped() -> list[bool]:
        outcomes = []
        while not stop.is_set():
            response = server.post("/v1/chat/completions", question(PROMPTS[0], max_tokens=24))
            outcomes.append(response.ok and content(response.json()) == expected)
        return outcomes

    probe, process, stop = HostMeter(), psutil.Process(server.process.pid), threading.Event()
    if not server.status()["draft_loaded"]:
        raise SystemExit("The memory trial needs a draft model: give --draft.")
    expected = content(server.chat(PROMPTS[0], max_tokens=24))
    time.sleep(1)
    ours = server.status()["memory"]
    hog_mb = 2 * _HEADROOM_MB + ours["caches_mb"] + ours["draft_mb"]
    if free_mb() < hog_mb + _HEADROOM_MB:
        raise SystemExit(f"The memory trial needs {hog_mb + _HEADROOM_MB:,} MB free.")
    reserve = int(free_mb()) - _HEADROOM_MB
    _change(server, memory_reserve=reserve)
    # The caches go first, so their memory must not pass for the draft's.
    lighter = process.memory_info().rss - 0.9 * (ours["caches_mb"] + ours["draft_mb"]) * MIB

    with ThreadPoolExecutor(1) as client:
        asking = client.submit(ask_until_stopped)
        try:
            with _hog(_FILL.format(hog_mb)):
                wait_for(lambda: free_mb() < reserve, "the hog to pass the reserve", 60, 0.01)
                passed = time.perf_counter()
                wait_for(lambda: not server.status()["draft_loaded"], "the draft to go", 60)
                wait_for(lambda: process.memory_info().rss < lighter, "its memory", 60, 0.01)
                release = time.perf_counter() - passed
                time.sleep(2)
                reason = server.status()["reason_text"]
            gone = time.perf_counter()
            wait_for(lambda: server.status()["draft_loaded"], "the draft to return", 60)
            back = time.perf_counter() - gone
        finally:
            stop.set()
    _change(server, memory_reserve=0)
    return {
        "release_seconds": release,
        "return_seconds": back,
        "failed_requests": asking.result().count(False),
        "requests_under_hog": len(asking.result()),
        "memory_reason": reason,
    }
