"""The figures of requests that have ended."""

import threading
from collections import deque
from typing import Any

Figures = dict[str, Any]  # The fields are listed in docs/api.md.
COUNTS = ("prompt_tokens", "cached_tokens", "output_tokens")
ABANDONED = "abandoned"  # The `finish_reason` of a request whose client left before its end.
FAILED = "error"  # That of one which ended in an error.


def event_name(figures: Figures) -> str:
    """What listeners hear the end of this request as."""
    return {ABANDONED: ABANDONED, FAILED: "failed"}.get(figures["finish_reason"], "reply")


class Ledger:
    """The last requests' figures, and the totals of replies since start.

    One that failed or was abandoned is listed, but is no reply: its figures stop at any point.
    """

    def __init__(self) -> None:
        self.totals = dict.fromkeys(("requests", *COUNTS), 0)
        self.last_reply: Figures | None = None
        self._recent: deque[Figures] = deque(maxlen=100)
        self._lock = threading.Lock()

    def add(self, figures: Figures) -> None:
        with self._lock:
            self._recent.append(figures)
            if event_name(figures) == "reply":
                self.last_reply = figures
                self.totals = {key: sum_ + figures.get(key, 1) for key, sum_ in self.totals.items()}

    def recent(self) -> list[Figures]:
        with self._lock:
            return list(self._recent)
