"""One request as work for the inference thread, and the figures that it ends with."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from specllm.chat.events import Call, Event, Logprob
from specllm.chat.request import ChatRequest, TextRequest
from specllm.decoding.task import Odds, Sampling, Stats, Task
from specllm.errors import RequestError
from specllm.governor.reasons import Ruling, speed_reason
from specllm.governor.resident import Resident
from specllm.governor.work import Handle, Priority, Steps
from specllm.settings import MIB, Mode

Figures = dict[str, Any]  # The fields are listed in docs/api.md.
_COUNTS = ("prompt_tokens", "cached_tokens", "output_tokens")
_STATS = (
    *(*_COUNTS, "cache_miss", "prefill_ms", "decode_ms", "draft_ms", "verify_ms"),
    *("draft_prefill_ms", "passes", "drafted", "accepted", "tokens_per_second"),
    *("acceptance_rate", "accepted_length", "speedup"),
)


@dataclass(frozen=True)
class Token:
    """One token and who proposed it, for callers that ask for a trace."""

    text: str
    source: str


ReplyEvent = Event | Token | Logprob


class Ledger:
    """The last replies' figures, and the totals since start."""

    def __init__(self) -> None:
        self.totals = dict.fromkeys(("requests", *_COUNTS), 0)
        self._recent: deque[Figures] = deque(maxlen=100)
        self._lock = threading.Lock()

    def add(self, figures: Figures) -> None:
        with self._lock:
            self._recent.append(figures)
            self.totals = {key: total + figures.get(key, 1) for key, total in self.totals.items()}

    def recent(self) -> list[Figures]:
        with self._lock:
            return list(self._recent)


def _check_prompt(resident: Resident, prompt: Sequence[int]) -> None:
    if not prompt:
        raise RequestError("The prompt is empty.", "prompt")
    if len(prompt) >= resident.context:
        raise RequestError(
            f"The prompt is {len(prompt):,} tokens, and the context holds {resident.context:,} "
            "with the reply. Shorten it, or start the engine with a larger --context.",
            "messages",
            "context_length_exceeded",
        )


def _check_tokens(resident: Resident, tokens: Iterable[int], param: str) -> None:
    size = resident.model.vocab_size
    if not all(0 <= token < size for token in tokens):
        raise RequestError(f"Token IDs in {param} must be from 0 to {size - 1}.", param)


def _check_memory(resident: Resident, stats: Stats, free: int) -> None:
    """A prompt whose cache cannot fit is refused, rather than getting the engine killed."""
    need = (stats.prompt_tokens - stats.cached_tokens) * resident.model.cache_bytes_per_token
    if need > free + sum(resident.held.values()):
        message = f"Reading this prompt takes {need // MIB:,} MB, and {free // MIB:,} MB is free."
        raise RequestError(message, "messages", "does_not_fit")


def pinning(resident: Resident, request: ChatRequest, name: str, free: int) -> Steps[Figures]:
    """Check the request at once, and return the work that reads and pins its prefix."""
    prompt = resident.codec.prefix(request)
    _check_prompt(resident, prompt)

    def steps() -> Steps[Figures]:
        task = Task(prompt, 0, pin=name, learn=False)
        with closing(resident.decoder.start(task)) as generation:
            _check_memory(resident, generation.stats, free)
            while generation.finish is None:
                yield None
                generation.step(resident.allowance())
        cached = generation.stats.cached_tokens
        return {"name": name, "tokens": len(prompt), "cached_tokens": cached}

    return steps()


class Reply:
    """Made on the caller's thread, so that templates and grammars do not hold up the worker."""

    def __init__(
        self,
        resident: Resident,
        request: ChatRequest | TextRequest,
        sampling: Sampling,
        max_tokens: int | None,
        on_event: Callable[[ReplyEvent], None],
        trace: bool,
        top_logprobs: int | None = None,
    ) -> None:
        self._arrived = time.perf_counter()
        self.handle: Handle[Figures] = Handle(resident.name)
        _check_tokens(resident, sampling.logit_bias, "logit_bias")
        if isinstance(request, TextRequest) and not isinstance(request.prompt, str):
            _check_tokens(resident, request.prompt, "prompt")
        prepared = resident.codec.prepare(request)
        _check_prompt(resident, prepared.prompt)
        left = resident.context - len(prepared.prompt)
        self.task = Task(
            prepared.prompt,
            left if max_tokens is None else min(max_tokens, left),
            frozenset(resident.codec.end_tokens),
            sampling,
            prepared.constraint,
            prepared.prediction,
            top_logprobs=top_logprobs,
        )
        self._resident = resident
        self._reader = prepared.reader
        self._on_event = on_event
        self._trace = trace
        self._called = False
        self._first_token_ms: float | None = None

    def steps(
        self,
        mode: Mode | None,
        priority: Priority,
        free: Callable[[], int],
        on_end: Callable[[Figures], None],
    ) -> Steps[Figures]:
        """The governor is asked before every pass, so it can step in mid-reply."""
        resident, queue_ms = self._resident, self._elapsed_ms()
        # The callbacks go on a copy, or the reply and its task would keep each other alive.
        task = replace(self.task, on_token=self._on_token, on_odds=self._on_odds)
        with closing(resident.decoder.start(task)) as generation:
            stats = generation.stats
            _check_memory(resident, stats, free())
            ruling = resident.ruling(mode)
            while generation.finish is None:
                ruling = resident.ruling(mode)
                generation.step(ruling.allowance)
                if generation.finish is None:
                    yield None
            self._emit(self._reader.finish())
        finish = "stop" if self._reader.stopped else generation.finish
        total_ms = self._elapsed_ms()
        figures = {
            "id": self.handle.id,
            "time": time.time(),
            "model": resident.name,
            "priority": priority,
            "finish_reason": "tool_calls" if self._called and finish == "stop" else finish,
            **_outcome(ruling, stats),
            "queue_ms": queue_ms,
            "ttft_ms": self._first_token_ms or total_ms,
            "total_ms": total_ms,
            **{key: getattr(stats, key) for key in _STATS},
        }
        figures |= {key: round(v, 4) for key, v in figures.items() if isinstance(v, float)}
        on_end(figures)
        return figures

    def _elapsed_ms(self) -> float:
        return 1000 * (time.perf_counter() - self._arrived)

    def _on_token(self, token: int, source: str) -> bool:
        self._first_token_ms = self._first_token_ms or self._elapsed_ms()
        if self._trace:
            self._on_event(Token(self._resident.codec.token_text(token), source))
        self._emit(self._reader.feed(token))
        return self._reader.stopped

    def _on_odds(self, odds: Odds) -> None:
        piece = self._resident.codec.token_bytes
        top = tuple((piece(token), logprob) for token, logprob in odds.top)
        self._on_event(Logprob(piece(odds.token), odds.logprob, top))

    def _emit(self, events: Iterable[Event]) -> None:
        for event in events:
            self._called |= isinstance(event, Call)
            self._on_event(event)


def _outcome(ruling: Ruling, stats: Stats) -> dict[str, str]:
    """What the reply used, and the reason that held at its last pass."""
    speculated = bool(stats.drafted or stats.forced or ruling.allowance.insist)
    reason, text = ruling.reason, ruling.text
    if ruling.unhindered and speculated:
        reason, text = speed_reason(stats.speedup)
    elif ruling.unhindered:
        reason, text = "not_faster", "No draft was expected to make this reply faster."
    return {"mode": "speculative" if speculated else "plain", "reason": reason, "reason_text": text}
