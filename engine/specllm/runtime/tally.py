"""Where one request's time has gone so far, and the figures that it ends with."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace

from specllm.decoding.task import Stats
from specllm.governor.reasons import Ruling, speed_reason
from specllm.runtime.ledger import ABANDONED, COUNTS, FAILED, Figures
from specllm.runtime.work import Priority, new_id

_STATS = (
    *(*COUNTS, "cache_miss", "prefill_ms", "decode_ms", "draft_ms", "verify_ms"),
    *("draft_prefill_ms", "passes", "drafted", "accepted", "tokens_per_second"),
    *("acceptance_rate", "accepted_length", "speedup"),
)
_UPSTREAM_WAIT: ContextVar[float] = ContextVar("upstream_wait", default=0.0)


@contextmanager
def after_upstream_wait(seconds: float) -> Iterator[None]:
    """A request that is submitted inside this has already lost `seconds` on the upstream."""
    token = _UPSTREAM_WAIT.set(seconds)
    try:
        yield
    finally:
        _UPSTREAM_WAIT.reset(token)


def failed(figures: Figures, cause: str) -> Figures:
    """The figures so far, as those of a request that ended in an error."""
    return figures | {"finish_reason": FAILED, "error": cause, "reason": FAILED, "reason_text": ""}


class Tally:
    """The worker writes it, and any thread may read it.

    It refers to no model, so a handle's callback can hold it without keeping one in memory.
    """

    def __init__(self, model: str) -> None:
        self.id = new_id()
        self.stats = Stats()
        self._model = model
        self._wait_ms = 1000 * _UPSTREAM_WAIT.get()
        self._arrived = time.perf_counter() - self._wait_ms / 1000
        self._queue_ms: float | None = None
        self._first_token_ms: float | None = None

    def note_start(self) -> None:
        self._queue_ms = self._elapsed_ms()

    def note_token(self) -> None:
        self._first_token_ms = self._first_token_ms or self._elapsed_ms()

    def finished(self, priority: Priority, finish_reason: str, ruling: Ruling) -> Figures:
        """`ruling` is the one that held at the last pass."""
        stats = self.stats
        speculated = bool(stats.drafted or stats.forced or ruling.allowance.insist)
        reason = ruling.reason, ruling.text
        if ruling.unhindered and speculated:
            reason = speed_reason(stats.speedup)
        elif ruling.unhindered:
            reason = "not_faster", "No draft was expected to make this reply faster."
        figures = self._figures(stats, priority, finish_reason, speculated, reason)
        return figures | {"ttft_ms": figures["ttft_ms"] or figures["total_ms"]}

    def abandoned(self, priority: Priority) -> Figures:
        stats = replace(self.stats)  # The worker may still be in a pass.
        if self._queue_ms is None:
            stage = "the request was waiting for its turn"
        elif self._first_token_ms is None:
            stage = "the model was reading the prompt"
        else:
            stage = "the model was writing the reply"
        reason = ABANDONED, f"The client gave up while {stage}."
        return self._figures(
            stats, priority, ABANDONED, bool(stats.drafted or stats.forced), reason
        )

    def _figures(
        self,
        stats: Stats,
        priority: Priority,
        finish_reason: str,
        speculated: bool,
        reason: tuple[str, str],
    ) -> Figures:
        total_ms = self._elapsed_ms()
        figures = {
            "id": self.id,
            "time": time.time(),
            "model": self._model,
            "served_by": "local",
            "route_text": None,
            "priority": priority,
            "finish_reason": finish_reason,
            "mode": "speculative" if speculated else "plain",
            "reason": reason[0],
            "reason_text": reason[1],
            "error": None,
            "upstream_wait_ms": self._wait_ms,
            "queue_ms": max(0.0, (self._queue_ms or total_ms) - self._wait_ms),
            "ttft_ms": self._first_token_ms,
            "total_ms": total_ms,
            **{key: getattr(stats, key) for key in _STATS},
        }
        return figures | {key: round(v, 4) for key, v in figures.items() if isinstance(v, float)}

    def _elapsed_ms(self) -> float:
        return 1000 * (time.perf_counter() - self._arrived)
