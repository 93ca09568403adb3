"""Prometheus metrics. Labels hold codes and model names, never anything from a request's text."""

from collections.abc import AsyncIterator, Iterator
from typing import Any

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector

from specllm.runtime.engine import Engine
from specllm.runtime.ledger import event_name
from specllm.settings import MIB

_SECONDS = (0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 120, 300)
# Each is keyed by the figure that it sums.
_COUNTS = {
    "prompt_tokens": ("prompt_tokens", "Prompt tokens, cached ones included"),
    "cached_tokens": ("cached_tokens", "Prompt tokens that were already cached"),
    "output_tokens": ("output_tokens", "Tokens generated"),
    "drafted": ("drafted_tokens", "Draft tokens, without those that a grammar forced"),
    "accepted": ("accepted_tokens", "Draft tokens that the target accepted"),
    "passes": ("passes", "Target passes while decoding"),
}
_TIMES = {
    "queue_ms": ("queue_seconds", "Time spent waiting for the worker"),
    "prefill_ms": ("prefill_seconds", "Time spent reading prompts"),
    "decode_ms": ("decode_seconds", "Time spent decoding"),
    "draft_ms": ("draft_seconds", "The part of decoding spent drafting"),
    "verify_ms": ("verify_seconds", "The part of decoding spent in the target"),
}
_WAITS = {
    "ttft_ms": ("time_to_first_token_seconds", "From a request's arrival to its first token"),
    "total_ms": ("response_seconds", "From a request's arrival to its end"),
}


class _StatusCollector(Collector):
    """Gauges read from the status at each scrape."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def collect(self) -> Iterator[Metric]:
        status = self._engine.status()
        for name, explanation, value in (
            ("ready", "Whether a request can be answered", status["state"] == "ready"),
            ("speculative", "Whether decoding is speculative", status["mode"] == "speculative"),
            ("draft_loaded", "Whether the draft model is in memory", status["draft_loaded"]),
            ("memory_pressure", "Whether memory is short", status["memory_pressure"]),
            ("queue_length", "Requests that are waiting", status["queue_length"]),
        ):
            yield GaugeMetricFamily(f"specllm_{name}", explanation, float(value))
        if upstream := status["upstream"]:
            is_up = float(upstream["state"] == "up")
            yield GaugeMetricFamily("specllm_upstream_up", "Whether the upstream answers", is_up)

        memory = GaugeMetricFamily("specllm_memory_bytes", "Memory, by use", labels=["part"])
        for key, size in status["memory"].items():
            if size is not None:
                memory.add_metric([key.removesuffix("_mb")], size * MIB)
        yield memory

        keys = ["version", "model", "quant", "backend", "kernel", "reason"]
        info = GaugeMetricFamily("specllm_info", "What runs, and why in this mode", labels=keys)
        info.add_metric([status[key] or "" for key in keys], 1)
        yield info


def add_routes(app: web.Application, engine: Engine) -> None:
    """Add /metrics, and count replies while the app runs."""
    registry = CollectorRegistry()
    registry.register(_StatusCollector(engine))
    ProcessCollector(registry=registry)
    common: dict[str, Any] = {"namespace": "specllm", "registry": registry}
    labels = ("mode", "priority", "finish_reason")
    requests = Counter("requests", "Requests that ended", labels, **common)
    replies = Counter("replies", "Replies finished, by who wrote them", ["served_by"], **common)
    counts = {key: Counter(*words, **common) for key, words in _COUNTS.items()}
    times = {key: Counter(*words, **common) for key, words in _TIMES.items()}
    waits = {key: Histogram(*words, buckets=_SECONDS, **common) for key, words in _WAITS.items()}

    def on_update(kind: str, figures: dict[str, Any]) -> None:
        if kind == "status":
            return
        requests.labels(*(figures[label] for label in labels)).inc()
        if event_name(figures) != "reply":
            return
        replies.labels(figures["served_by"]).inc()
        for key, counter in counts.items():
            counter.inc(figures[key] or 0)
        for key, counter in times.items():
            counter.inc((figures[key] or 0) / 1000)
        for key, histogram in waits.items():
            if figures[key] is not None:
                histogram.observe(figures[key] / 1000)

    async def subscription(app: web.Application) -> AsyncIterator[None]:
        unsubscribe = engine.subscribe(on_update)
        yield
        unsubscribe()

    async def metrics(request: web.Request) -> web.Response:
        encode, content_type = choose_encoder("text/plain")
        return web.Response(body=encode(registry), headers={"Content-Type": content_type})

    app.cleanup_ctx.append(subscription)
    app.router.add_get("/metrics", metrics)
