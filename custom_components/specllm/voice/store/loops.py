"""Notices a repeat that sets itself off, by itself or through other repeats and automations."""

from collections import deque
from time import monotonic

from homeassistant.core import Context
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..types import Job
from .formats import MOST_JOBS

# For five seconds Home Assistant puts an entity's changes down to the last call, even those made
# by hand, so one lap proves nothing.
MOST_LAPS = 3
# A device that reports late, or plays an announcement, loses the cause,
# and only the pace shows its loop.
MOST_RUNS, WITHIN_SECONDS = 12, 60.0


class LoopGuard:
    def __init__(self) -> None:
        # For the context of each recent run, the jobs that led to it.
        self._chains: LimitedSizeDict[str | None, tuple[str, ...]] = LimitedSizeDict(size_limit=256)
        self._runs: LimitedSizeDict[str, deque[float]] = LimitedSizeDict(size_limit=MOST_JOBS)

    def admit(self, job: Job, cause: Context | None) -> Context | None:
        """The context to run it in, or None if it is in a loop."""
        chain = cause and (self._chains.get(cause.id) or self._chains.get(cause.parent_id))
        if job.when.recurs:
            runs = self._runs[job.uid] = self._runs.get(job.uid) or deque(maxlen=MOST_RUNS)
            is_racing = len(runs) == MOST_RUNS and monotonic() - runs[0] < WITHIN_SECONDS
            runs.append(monotonic())
            if is_racing or (chain or ()).count(job.uid) >= MOST_LAPS:
                runs.clear()
                return None
        origin = Context(job.caller.user_id, cause.id if cause else None)
        self._chains[origin.id] = (*(chain or ()), job.uid)
        return origin
