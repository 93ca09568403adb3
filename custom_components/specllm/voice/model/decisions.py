"""The model's earlier decisions, so that a sentence which it has planned before costs no time.

A decision is greedy, so the same request always gets the same answer. A request holds the sentence,
the room and the devices that may be meant, and is reused only if all of them are equal. What
follows from the answer is still checked against the home as it is.
"""

import json
from dataclasses import dataclass
from hashlib import sha256

from homeassistant.util.limited_size_dict import LimitedSizeDict

from ...client.api import Json

MOST_DECISIONS = 512
_BASIS = ("lookup_epoch", "model", "models", "quant")


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Json


class Decisions:
    """They are kept in memory only, and follow the engine's learned drafts: on, off or erased."""

    def __init__(self) -> None:
        self._answers: LimitedSizeDict[bytes, list[Call]] = LimitedSizeDict(
            size_limit=MOST_DECISIONS
        )
        self._basis: list[object] = []
        self._learning = False
        self._expected = "local"

    def follow(self, status: Json, upstream_model: str | None = None) -> None:
        basis = [status.get(key) for key in _BASIS]
        basis += [upstream_model, status["settings"]["upstream"]] if upstream_model else []
        self._expected = "upstream" if upstream_model else "local"
        if basis != self._basis:
            self._basis = basis
            self._answers.clear()
        self._learning = bool(basis[0] and status["settings"]["lookup_learning"])

    def key(self, request: Json) -> bytes:
        """The basis is part of it, so an answer that arrives after an erasure is never found."""
        return sha256(json.dumps([self._basis, request]).encode()).digest()

    def recall(self, key: bytes) -> list[Call] | None:
        if (answer := self._answers.pop(key, None)) is not None:
            self._answers[key] = answer  # The least recently used goes first.
        return answer

    def keep(self, key: bytes, answer: list[Call], served_by: str) -> None:
        """What the local model said in a slow upstream's place must not outlive that moment."""
        if self._learning and served_by == self._expected:
            self._answers[key] = answer
