"""Reads the upstream's log probabilities, and sees that they account for all of its text."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from specllm.chat.events import Logprob
from specllm.upstream.reply_text import well_formed

_IMPOSSIBLE = -9999.0  # JSON has no minus infinity, which llama.cpp therefore sends as null.
_GARBLED = "\ufffd"


class OddsReader:
    """The tokens must spell the text, in order. They may spell more, such as a code fence that the
    server strips, and blanks do not count: llama.cpp passes on those that end a model's template.
    """

    def __init__(self, rivals: int, needs_rivals: bool) -> None:
        self._rivals, self._needs_rivals = rivals, needs_rivals
        self._has_any = self._has_placeholder = False
        self._unrated = bytearray()  # Text that no token has spelled yet.
        self._unspent = bytearray()  # Tokens whose text has not come yet.

    @property
    def is_complete(self) -> bool:
        """A client would take a token with no odds for a certain one."""
        return self._has_any and not (self._unrated or self._has_placeholder)

    def read(self, rated: Iterable[Any], text: str) -> list[Logprob]:
        """The tokens of one chunk, but for the end token."""
        odds = [each for each in map(_logprob, rated) if each.piece]
        self._has_placeholder |= any(map(self._is_placeholder, odds))
        odds = [replace(each, top=each.top[: self._rivals]) for each in odds]
        spelled = b"".join(each.piece for each in odds)
        if text and _GARBLED not in text and _GARBLED.encode() in spelled:
            # Ollama loses the bytes of tokens that share a character, so they count as one.
            odds = [Logprob(text.encode(), sum(each.logprob for each in odds), odds[0].top)]
        self._has_any |= bool(odds)
        self._unrated += b"".join(text.replace(_GARBLED, "").encode(errors="ignore").split())
        self._unspent += b"".join(each.piece for each in odds)
        while self._unrated and (at := self._unspent.find(self._unrated[0])) >= 0:
            del self._unrated[0], self._unspent[: at + 1]
        return odds

    def _is_placeholder(self, odds: Logprob) -> bool:
        """For a token that they did not rate, vLLM writes -9999, and llama.cpp 0 and no rivals."""
        return odds.logprob <= _IMPOSSIBLE or (self._needs_rivals and not odds.top)


def _logprob(rated: Any) -> Logprob:
    return Logprob(*_odds(rated), tuple(map(_odds, rated.get("top_logprobs") or ())))


def _odds(rated: Any) -> tuple[bytes, float]:
    piece = (
        bytes(list(rated["bytes"])) if rated.get("bytes") else well_formed(rated["token"]).encode()
    )
    logprob = _IMPOSSIBLE if rated["logprob"] is None else float(rated["logprob"])
    return piece, min(logprob, 0.0) if math.isfinite(logprob) else _IMPOSSIBLE
