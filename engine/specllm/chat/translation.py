"""Between the tokens of a target and those of a draft model that has another tokenizer."""

from collections.abc import Sequence

import numpy as np

from specllm.chat.codec import Codec
from specllm.chat.prompt.template import Turn
from specllm.chat.vocabulary import BREAK, Vocabulary
from specllm.decoding.task import Task
from specllm.models.base import Mask

# Tokenizers number their tokens by frequency. A longer token that is this many times further down
# the list is too rare to spend a step of the draft model on ruling it out.
_RARER = 12
_FIRST_MERGED = 256  # Single bytes come before these, whatever their frequency.
_GAP = " … "


def _text_tokens(vocabulary: Vocabulary) -> dict[bytes, int]:
    controls = set(vocabulary.controls.values())
    numbered = reversed(list(enumerate(vocabulary.pieces)))
    return {piece: token for token, piece in numbered if piece and token not in controls}


class CodecTranslator:
    """Implements `decoding.drafters.text.Translator`. Making one takes about half a second."""

    def __init__(self, target: Codec, draft: Codec) -> None:
        self._target, self._draft, self._draft_codec = target.vocabulary, draft.vocabulary, draft
        self.target_end = target.turn_end
        self.draft_ends = draft.end_tokens
        ours, theirs = _text_tokens(self._target), _text_tokens(self._draft)
        self._draft_controls = frozenset(self._draft.controls.values())

        # For each draft token, the longest target token that it starts with.
        self._first = np.full(len(self._draft.pieces), -1, np.intp)
        for piece, token in theirs.items():
            starts = (ours.get(piece[:size], -1) for size in range(len(piece), 0, -1))
            self._first[token] = next((start for start in starts if start >= 0), -1)
        if self.target_end is not None:
            self._first[list(self.draft_ends)] = self.target_end

        # The draft writes a token that it lacks in parts. These are the texts after such a part.
        self._growing: set[bytes] = set()
        for piece, token in ours.items():
            done = 0
            while piece not in theirs:
                ends = range(len(piece), done, -1)
                done = next((end for end in ends if piece[done:end] in theirs), len(piece))
                if done == len(piece):
                    break
                part = piece[:done]
                is_common = token <= _RARER * max(ours.get(part, token), _FIRST_MERGED)
                if is_common or part.decode(errors="replace").endswith("\ufffd"):
                    self._growing.add(part)  # Part of a character nearly always grows.

    def prompt(self, task: Task, most: int) -> list[int]:
        """The start and the end of a long prompt are kept: what is asked is usually at one."""
        if not task.turns:
            tail = [token for token in task.prompt[-most:] if token not in self._target.special]
            return self.draft_tokens(self._target.to_bytes(tail))[-most:]
        # The text of a turn was escaped for the target, and gets escaped for the draft instead.
        turns = [(role, text.replace(BREAK, "")) for role, text in task.turns]
        escaped = [Turn(role, self._draft.escape(_clipped(text, 8 * most))) for role, text in turns]
        tokens = self._draft_codec.render(escaped[:1] + escaped[1:][-most // 8 :])
        if len(tokens) <= most:
            return tokens
        gap, start = self._draft.spell(_GAP), most // 2
        return tokens[:start] + gap + tokens[start + len(gap) - most :]

    def target_bytes(self, tokens: Sequence[int]) -> bytes:
        return self._target.to_bytes(token for token in tokens if token not in self._target.special)

    def draft_bytes(self, token: int) -> bytes:
        return b"" if token in self._draft_controls else self._draft.pieces[token]

    def draft_tokens(self, text: bytes) -> list[int]:
        return self._draft.spell_bytes(text)

    def target_token(self, text: bytes, mask: Mask | None) -> int | None:
        for size in range(len(text), 0, -1):
            first = self._target.spell_bytes(text[:size])[:1]
            if first and first[0] < len(self._target.pieces) and (mask is None or mask[first[0]]):
                return first[0]
        return None

    def draft_mask(self, mask: Mask) -> Mask:
        allowed: Mask = mask[self._first] & (self._first >= 0)
        return allowed

    def may_grow(self, text: bytes) -> bool:
        return text in self._growing


def _clipped(text: str, most: int) -> str:
    """Spares tokenising a middle that will be cut in any case."""
    return text if len(text) <= most else text[: most // 2] + _GAP + text[-most // 2 :]
