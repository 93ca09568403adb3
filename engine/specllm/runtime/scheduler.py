"""The bounded priority queue, and its worker: the one thread that touches models."""

import math
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from specllm.errors import RequestError
from specllm.runtime.turns import Work, take_turn
from specllm.runtime.work import Handle, Rank, Steps

T = TypeVar("T")
STUCK_SECONDS = 120.0  # A step takes under a second, or several on a slow, swapping box.
# One command is often several requests in a row. Background work does not start between them.
VOICE_LINGER_SECONDS = 0.1


def stopping_error() -> RequestError:
    return RequestError("The engine is stopping.", code="not_ready")


class Scheduler:
    """Runs one step of the most urgent work, then looks at the queue again.

    It sets `changed` whenever the number of requests does.
    """

    def __init__(self, limit: int, changed: threading.Event) -> None:
        self.last_request = time.monotonic()  # When one last had a step.
        self._last_voice = -math.inf
        self._limit = limit
        self._changed = changed
        self._queue: list[Work] = []
        self._wake = threading.Condition()
        self._voice_waits = threading.Event()  # Set if one arrived during this turn.
        self._stopping = False
        self._step_began: float | None = None
        self._thread = threading.Thread(target=self._run, name="inference", daemon=True)

    @property
    def healthy(self) -> bool:
        began = self._step_began
        died = self._thread.ident is not None and not self._thread.is_alive()
        return not died and (began is None or time.monotonic() - began < STUCK_SECONDS)

    def requests(self, down_to: Rank = Rank.BACKGROUND) -> int:
        """How many requests are waiting or running."""
        with self._wake:
            return sum(
                work.rank.is_request and work.rank <= down_to and not work.handle.future.done()
                for work in self._queue
            )

    def has_work_for(self, model: str) -> bool:
        """Whether any work still holds that model, if only to clean up."""
        with self._wake:
            return any(work.handle.model == model for work in self._queue)

    def start(self) -> None:
        self._thread.start()

    def stop(self, last: Callable[[], None], timeout: float) -> None:
        """Fail what is queued, let it clean up, then run `last` and end."""
        with self._wake:
            abandoned = list(self._queue)
            self.call(last, Rank.IDLE)
            self._stopping = True
        for work in abandoned:
            work.handle.fail(stopping_error())
        with self._wake:
            self._wake.notify()
        if self._thread.is_alive():
            self._thread.join(timeout)

    def add(self, handle: Handle[T], rank: Rank, steps: Steps[T]) -> Handle[T]:
        """Queue work. Less urgent requests do not count, so they cannot lock a voice out."""
        with self._wake:
            if self._stopping:
                raise stopping_error()
            if rank.is_request and self.requests(rank) >= self._limit:
                message = f"The queue is full, with {self._limit} requests. Try again shortly."
                raise RequestError(message, code="queue_full")
            self._queue.append(Work(handle, rank, steps))
            if rank == Rank.VOICE:
                self._voice_waits.set()
            self._wake.notify()
        handle.future.add_done_callback(lambda _: self._nudge())
        if rank.is_request:
            self._changed.set()
        return handle

    def call(self, function: Callable[[], T], rank: Rank = Rank.CONTROL) -> Handle[T]:
        """Run `function` between two passes."""

        def steps() -> Steps[T]:
            yield from ()
            return function()

        return self.add(Handle(), rank, steps())

    def _nudge(self) -> None:
        with self._wake:
            self._wake.notify()

    def _run(self) -> None:
        while work := self._next():
            self._step_began = time.monotonic()
            stepped = take_turn(work, self._peers(work), self._voice_waits.is_set)
            self._step_began = None
            if work.rank.is_request:
                self.last_request = time.monotonic()
            if work.rank == Rank.VOICE:
                self._last_voice = self.last_request
            if any(each.over for each in stepped):
                with self._wake:
                    self._queue = [each for each in self._queue if not each.over]
                if work.rank.is_request:
                    self._changed.set()
            del work, stepped  # They may hold the last reference to a model.

    def _peers(self, work: Work) -> list[Work]:
        """The other requests that may share its passes, oldest first."""
        if not work.rank.is_request:
            return []
        with self._wake:
            same = (
                w for w in self._queue if (w.rank, w.handle.model) == (work.rank, work.handle.model)
            )
            return [other for other in same if other is not work]

    def _start_of(self, work: Work) -> float:
        if work.handle.future.done():
            return 0.0
        held = work.rank >= Rank.BACKGROUND and not self._stopping
        return max(work.not_before, self._last_voice + VOICE_LINGER_SECONDS if held else 0.0)

    def _next(self) -> Work | None:
        with self._wake:
            while self._queue or not self._stopping:
                now = time.monotonic()
                starts = {work: self._start_of(work) for work in self._queue}
                if due := [work for work, start in starts.items() if start <= now]:
                    self._voice_waits.clear()
                    return min(due, key=lambda work: work.rank)
                wait = min(starts.values()) - now if starts else None
                self._wake.wait(wait)
        return None
