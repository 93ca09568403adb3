"""The last turns, for administrators to review. They are never written anywhere."""

from collections import deque
from dataclasses import dataclass, field
from datetime import datetime

from homeassistant.util import dt as dt_util
from homeassistant.util.ulid import ulid_now

from .link.reader import LONGEST_SENTENCE
from .store.records import RecordStore
from .types import Caller, Correction, Outcome

MOST_TURNS = 200
_OFF = "keeps_no_turns"


@dataclass(frozen=True)
class PastOutcome:
    heard: str
    caller: Caller
    outcome: Outcome
    reply: str
    seconds: float
    at: datetime = field(default_factory=dt_util.utcnow)
    uid: str = field(default_factory=ulid_now)


class TurnLog:
    """Whether it is on is stored beside the corrections."""

    def __init__(self, corrections: RecordStore[Correction]) -> None:
        self._corrections = corrections
        self.turns: deque[PastOutcome] = deque(maxlen=MOST_TURNS)

    @property
    def is_on(self) -> bool:
        return not self._corrections.extras.get(_OFF)

    def add(self, heard: str, caller: Caller, outcome: Outcome, reply: str, seconds: float) -> None:
        if self.is_on:
            self.turns.append(
                PastOutcome(heard[:LONGEST_SENTENCE], caller, outcome, reply, seconds)
            )

    async def async_switch(self, on: bool) -> None:
        """Turning it off also erases it. Raises StoreError."""
        try:
            await self._corrections.async_change(lambda _: {} if on else {_OFF: True})
        finally:
            if not on:
                self.turns.clear()
