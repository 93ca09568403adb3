"""Who is asked first, when either side may answer."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from specllm.upstream.policy.patience import BEHIND_SECONDS
from specllm.upstream.state import Endpoint, Standing

# The upstream is passed over once this many first tokens in a row took this long, and took this
# many times as long as the local model's. One slow start, as from sleep, is not held against it.
SLOW_REPLIES, SLOW_SECONDS, SLOW_RATIO = 3, 2.0, 1.5
# Slow starts are forgotten after this long, so an upstream that was passed over is tried again.
MEMORY_SECONDS = 60.0


@dataclass(frozen=True)
class Prospect:
    """What can be expected of each side. Waits are recent seconds to the first token."""

    is_up: bool
    is_behind: bool = False  # It still owes the first token of a request that we answered.
    waits: Sequence[float] = ()
    local_waits: Sequence[float] = ()


@dataclass(frozen=True)
class Preference:
    upstream_first: bool
    text: str


class Pace:
    """Each side's recent seconds to the first token."""

    def __init__(self) -> None:
        self._remote: deque[tuple[Endpoint, float, float]] = deque(maxlen=8)
        self._local: deque[float] = deque(maxlen=8)

    def note_local(self, seconds: float) -> None:
        self._local.append(seconds)

    def note_remote(self, standing: Standing, seconds: float) -> None:
        self._remote.append((standing.endpoint, time.monotonic(), seconds))

    def prospect(self, standing: Standing, owed_seconds: float | None) -> Prospect:
        """`owed_seconds` is how long it has owed an earlier request a token, if it does."""
        since = time.monotonic() - MEMORY_SECONDS
        return Prospect(
            is_up=standing.state != "down",
            is_behind=owed_seconds is not None and owed_seconds < BEHIND_SECONDS,
            waits=[wait for of, at, wait in self._remote if of == standing.endpoint and at > since],
            local_waits=self._local,
        )


def prefer(prospect: Prospect, strain: str | None, insists: bool) -> Preference:
    """`strain` says why this machine should be spared. See `Sides` for `insists`."""
    if not prospect.is_up:
        return Preference(False, "The upstream is down.")
    if strain:
        return Preference(True, strain)
    if not insists and prospect.is_behind:
        return Preference(False, "The upstream has yet to start on an earlier request.")
    waits = prospect.waits[-SLOW_REPLIES:]
    if not insists and len(waits) == SLOW_REPLIES and prospect.local_waits:
        theirs, ours = min(waits), median(prospect.local_waits)
        if theirs > max(SLOW_SECONDS, SLOW_RATIO * ours):
            text = f"The upstream takes {theirs:.1f} s to start, and the local model {ours:.1f} s."
            return Preference(False, text)
    return Preference(True, "The upstream is on.")
