"""Whether a drafter gains enough to be worth its memory."""

from collections import defaultdict
from dataclasses import dataclass, field

TRIAL_PASSES = 1000
_LEAST_GAIN = 0.02  # Tokens a pass, which is about the gain in speed.
_LONGEST_REST = 64 * TRIAL_PASSES


@dataclass
class _Record:
    passes: int = 0
    gained: float = 0.0
    rest_left: int = 0
    next_rest: int = field(default_factory=lambda: TRIAL_PASSES // 2)


class Earnings:
    """A drafter that gains too little over a trial rests, each time for twice as long.

    Only prose counts towards a rest's end: inside calls, free drafts leave it little to gain.
    """

    def __init__(self) -> None:
        self._records: defaultdict[str, _Record] = defaultdict(_Record)

    def pays(self, drafter: str) -> bool:
        return self._records[drafter].rest_left == 0

    def record_gain(self, drafter: str, tokens: float) -> None:
        """Note what a draft was expected to gain, net of its time."""
        self._records[drafter].gained += tokens

    def record_pass(self, offered: list[str], is_prose: bool) -> None:
        """Note a pass in which the controller was free to use the `offered` drafters."""
        for name, record in self._records.items():
            if record.rest_left and is_prose and name not in offered:
                record.rest_left -= 1
        for record in map(self._records.__getitem__, offered):
            record.passes += 1
            if record.passes < TRIAL_PASSES:
                continue
            if record.gained < _LEAST_GAIN * record.passes:
                record.rest_left = record.next_rest
                record.next_rest = min(2 * record.next_rest, _LONGEST_REST)
            else:
                record.rest_left, record.next_rest = 0, _Record().next_rest
            record.passes, record.gained = 0, 0.0
