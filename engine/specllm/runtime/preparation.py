"""Keeps the making of prompts and grammars, on callers' threads, from holding up a voice."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager

from specllm.chat.checkpoints import checked_by
from specllm.errors import RequestError
from specllm.runtime.scheduler import Scheduler, stopping_error
from specllm.runtime.work import Rank

LIMIT_SECONDS = 10.0  # Of the thread's own CPU time, so that a busy machine refuses nothing more.
BRIEF_SECONDS = 0.05  # Work that is done within this is not worth pausing.
_POLL_SECONDS = 0.01


class Preparations:
    """Python runs one thread at a time, so a long preparation pauses for anything more urgent."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._running: list[Rank] = []
        self._closed = False

    def close(self) -> None:
        self._closed = True

    @contextmanager
    def running(self, rank: Rank, abandoned: threading.Event | None) -> Iterator[None]:
        """Inside this, the chat layer's checkpoints pause, or raise if the work should stop."""
        began = time.thread_time()

        def check() -> None:
            spent = time.thread_time() - began
            if spent > LIMIT_SECONDS:
                message = f"Preparing this request is over the limit of {LIMIT_SECONDS:g} s."
                raise RequestError(f"{message} Send simpler schemas.", "tools", "too_large")
            while True:
                if self._closed:
                    raise stopping_error()
                if abandoned and abandoned.is_set():
                    raise CancelledError
                if spent < BRIEF_SECONDS or not self._outranked(rank):
                    return
                time.sleep(_POLL_SECONDS)

        self._running.append(rank)
        try:
            with checked_by(check):
                yield
        finally:
            self._running.remove(rank)

    def _outranked(self, rank: Rank) -> bool:
        if min(tuple(self._running)) < rank:
            return True
        return rank > Rank.VOICE and self._scheduler.requests(Rank.VOICE) > 0
