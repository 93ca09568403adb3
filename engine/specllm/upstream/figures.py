"""A reply's figures, from what the upstream reports and what we timed."""

import asyncio
import math
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from prometheus_client.parser import text_string_to_metric_families

from specllm.errors import RequestError
from specllm.upstream.link import Link
from specllm.upstream.probes import PROBE_SECONDS
from specllm.upstream.reading import ChunkReader
from specllm.upstream.state import Endpoint, Standing

_OF_AN_ENGINE = (
    *("queue_ms", "draft_ms", "verify_ms", "draft_prefill_ms"),
    *("accepted_length", "speedup"),
)
_COUNTERS = ("vllm:spec_decode_num_draft_tokens", "vllm:spec_decode_num_accepted_tokens")
_AT_ONCE_SECONDS = 0.001  # Chunks this close together say nothing about the server's speed.


@dataclass
class Timing:
    """By `time.monotonic`. `first` and `last` are of output."""

    arrived: float
    first: float | None = None
    last: float | None = None

    def note_output(self) -> None:
        self.last = time.monotonic()
        self.first = self.first or self.last


def figures_of(reader: ChunkReader, timing: Timing) -> dict[str, Any]:
    """All but those that name the request."""
    usage, llama, ours = (reader.reports.get(key, {}) for key in ("usage", "timings", "specllm"))
    now, details = time.monotonic(), usage.get("prompt_tokens_details")
    first, last = timing.first or now, timing.last or now
    count = int(_figure(usage, "completion_tokens") or reader.pieces)
    if last - first > _AT_ONCE_SECONDS and count > 1 and not reader.hidden_pieces:
        timed = (count - 1) / (last - first)
    else:
        timed = count / (now - timing.arrived)
    # llama.cpp times a reply from its first token, so it gives a single one a speed of millions.
    speed = _figure(llama, "predicted_per_second") if count > 1 else None
    speed = _figure(ours, "tokens_per_second") or speed or timed
    return {
        "time": time.time(),
        "served_by": "upstream",
        "finish_reason": reader.finish_reason,
        "prompt_tokens": int(_figure(usage, "prompt_tokens") or 0),
        "cached_tokens": int(_figure(details, "cached_tokens") or _figure(llama, "cache_n") or 0),
        "output_tokens": count,
        "cache_miss": None,
        "error": None,
        "upstream_wait_ms": 0,
        **{key: _figure(ours, key) for key in _OF_AN_ENGINE},
        "prefill_ms": _figure(ours, "prefill_ms") or _figure(llama, "prompt_ms"),
        # As for a local reply, it covers every token, so that totals give a true throughput.
        "decode_ms": round(1000 * count / speed, 4) if speed else None,
        "ttft_ms": round(1000 * (first - timing.arrived), 4),
        "total_ms": round(1000 * (now - timing.arrived), 4),
        "tokens_per_second": round(speed, 4) if speed else None,
        "passes": int(_figure(ours, "passes") or 0),
        **drafting(
            _figure(ours, "drafted") or _figure(llama, "draft_n") or 0,
            _figure(ours, "accepted") or _figure(llama, "draft_n_accepted") or 0,
        ),
    }


def drafting(drafted: float, accepted: float) -> dict[str, Any]:
    return {
        "mode": "speculative" if drafted else "plain",
        "drafted": int(drafted),
        "accepted": int(min(accepted, drafted)),
        "acceptance_rate": round(min(accepted / drafted, 1), 4) if drafted else None,
    }


def _figure(report: object, key: str) -> float | None:
    value = report.get(key) if isinstance(report, Mapping) else None
    return value if isinstance(value, int | float) and 0 <= value < 2**53 else None


class DraftCounters:
    """vLLM reports its drafts only as totals, in its metrics. A reply gets their latest growth."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._totals: dict[Endpoint, tuple[float, float] | None] = {}  # None: it has none.
        self._reading = asyncio.Lock()

    def may_have(self, standing: Standing) -> bool:
        """A server that we do not recognise may be vLLM under another name, and is asked once."""
        untried = self._totals.get(standing.endpoint, ()) is not None
        return standing.server == "vllm" or (standing.server == "other" and untried)

    async def growth(self, endpoint: Endpoint) -> tuple[float, float]:
        """Tokens drafted and accepted since the last call."""
        async with self._reading:
            before, after = self._totals.get(endpoint), await self._read(endpoint)
            self._totals = {endpoint: after or before}
        if after is None:
            return 0, 0
        if before is None or after[0] < before[0]:  # A restart has reset them.
            return after
        return after[0] - before[0], max(0, after[1] - before[1])

    async def _read(self, endpoint: Endpoint) -> tuple[float, float] | None:
        with suppress(RequestError, TimeoutError, ValueError):
            async with asyncio.timeout(PROBE_SECONDS):
                text = (await self._link.fetch(endpoint, "GET", "/metrics")).decode()
            lines = [line for line in text.splitlines() if line.startswith(_COUNTERS)]
            families = text_string_to_metric_families("\n".join(lines))
            samples = [sample for family in families for sample in family.samples]
            drafted, accepted = (
                sum(sample.value for sample in samples if sample.name == f"{name}_total")
                for name in _COUNTERS
            )
            return (drafted, accepted) if samples and math.isfinite(drafted + accepted) else None
        return None
