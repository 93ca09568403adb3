"""The figures of the agents' turns. A turn is a sentence and its answer, whatever it took."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from ..client.api import Json

RECENT_TURNS = 100


@dataclass(frozen=True)
class TurnFigures:
    """Both times count from when the agent got the sentence."""

    matched: bool  # Whether a template or a taught phrase answered.
    model_requests: int
    seconds: float
    first_words_seconds: float


class RecentTurns:
    """The two times are those of the last turn, or of a later reply that was part of no turn."""

    def __init__(self) -> None:
        """Start with nothing known."""
        self._turns: deque[TurnFigures] = deque(maxlen=RECENT_TURNS)
        self.total = 0
        self.response_ms: float | None = None
        self.first_words_ms: float | None = None

    def add(self, turn: TurnFigures) -> None:
        """Count a turn that has ended."""
        self._turns.append(turn)
        self.total += 1
        self._note_times(1000 * turn.seconds, 1000 * turn.first_words_seconds)

    def note_reply(self, reply: Json) -> None:
        """A request of priority `voice` is only a part of a turn, so its times are not shown."""
        if reply.get("priority") != "voice":
            self._note_times(reply["total_ms"], reply["ttft_ms"])

    def percent(self, applies: Callable[[TurnFigures], bool]) -> float | None:
        """Give a share of the recent turns, or None before the first."""
        turns = self._turns
        return round(100 * sum(map(applies, turns)) / len(turns), 2) if turns else None

    def _note_times(self, response_ms: float, first_words_ms: float) -> None:
        self.response_ms, self.first_words_ms = round(response_ms, 2), round(first_words_ms, 2)
