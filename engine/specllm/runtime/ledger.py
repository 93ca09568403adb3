"""The figures of finished replies."""

import threading
from collections import deque
from typing import Any

Figures = dict[str, Any]  # The fields are listed in docs/api.md.
COUNTS = ("prompt_tokens", "cached_tokens", "output_tokens")


class Ledger:
    """The last replies' figures, and the totals since start."""

    def __init__(self) -> None:
        self.totals = dict.fromkeys(("requests", *COUNTS), 0)
        self._recent: deque[Figures] = deque(maxlen=100)
        self._lock = threading.Lock()

    def add(self, figures: Figures) -> None:
        with self._lock:
            self._recent.append(figures)
            self.totals = {key: total + figures.get(key, 1) for key, total in self.totals.items()}

    def recent(self) -> list[Figures]:
        with self._lock:
            return list(self._recent)
