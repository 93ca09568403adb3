"""When to try something that seems not to pay, so that a change for the better is noticed."""

from collections import defaultdict
from dataclasses import dataclass

from specllm.decoding.control.situation import Kind

_FIRST_INTERVAL, _LONGEST_INTERVAL = 8, 256  # Passes between probes.
_SHARE = 0.01  # The share of decoding time that probes of drafters may take.
_MOST_SAVED = 50  # One-token passes.


@dataclass
class _Backoff:
    waited: int = 0
    interval: int = _FIRST_INTERVAL

    @property
    def due(self) -> bool:
        return self.waited >= self.interval


class Probes:
    def __init__(self) -> None:
        self._drafters: defaultdict[str, _Backoff] = defaultdict(_Backoff)
        # By kind, so that what long prose has saved up is not spent on a short command.
        self._budgets: defaultdict[Kind, float] = defaultdict(float)
        self._streak = _Backoff(interval=1)  # Counts passes that were all plain, or all wider.
        self._streak_is_plain = False

    def record_pass(self, kind: Kind, width: int, spent: float) -> None:
        self._budgets[kind] = min(self._budgets[kind] + _SHARE * spent, _MOST_SAVED)
        for backoff in self._drafters.values():
            backoff.waited += 1
        streak = self._streak
        if (width == 1) != self._streak_is_plain:
            if streak.due:
                streak.interval = min(2 * streak.interval, _LONGEST_INTERVAL // 2)
            streak.waited, self._streak_is_plain = 0, width == 1
        streak.waited += 1

    def depth_to_time(self) -> int | None:
        """0 or 1, if a pass of that depth is overdue.

        The cost of width is the difference between plain and wider passes, so both need timing.
        """
        return int(self._streak_is_plain) if self._streak.due else None

    def record_use(self, drafter: str) -> None:
        """A drafter that was chosen on merit starts again at the shortest interval."""
        self._drafters[drafter] = _Backoff()

    def claim(self, kind: Kind, drafter: str, cost: float) -> bool:
        """Whether to try a losing drafter now. Each probe doubles the wait for the next."""
        backoff = self._drafters[drafter]
        if not backoff.due or cost > self._budgets[kind]:
            return False
        self._budgets[kind] -= cost
        backoff.waited, backoff.interval = 0, min(2 * backoff.interval, _LONGEST_INTERVAL)
        return True
