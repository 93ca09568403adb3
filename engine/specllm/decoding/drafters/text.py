"""Drafts with a smaller model that has another tokenizer.

The draft model writes text, which is cut into the target's tokens. A draft is then just a guess at
the target's next token, and the target makes its own choice, so no sampling setting is disturbed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self

import numpy as np

from specllm.decoding.drafters.base import Context
from specllm.decoding.drafters.model import ModelDrafter
from specllm.decoding.sampling import Draft, graded, likeliest
from specllm.decoding.task import Task
from specllm.models.base import Mask, Model
from specllm.models.cache.prefixes import Tokens

_MOST_STEPS = 4  # Of the draft model, for one token of the target.
_LEAST_PROMPT = 128
_RESPELLED = 48  # Only so many of the reply's last tokens are spelled again for each draft.


class Translator(Protocol):
    """Between two models' tokens, by way of the bytes that they stand for."""

    target_end: int | None
    draft_ends: frozenset[int]

    def prompt(self, task: Task, most: int) -> list[int]:
        """The draft's own prompt for the task, cut to about `most` tokens."""

    def target_bytes(self, tokens: Sequence[int]) -> bytes: ...

    def draft_bytes(self, token: int) -> bytes:
        """Empty for a control token."""

    def draft_tokens(self, text: bytes) -> list[int]: ...

    def target_token(self, text: bytes, mask: Mask | None) -> int | None:
        """The allowed token that the target would begin `text` with."""

    def draft_mask(self, mask: Mask) -> Mask:
        """The draft's tokens that begin with an allowed token of the target's."""

    def may_grow(self, text: bytes) -> bool:
        """Whether the target is likely enough to have a token that is `text` and more."""


@dataclass
class _Writing:
    """The draft model's side of one sequence."""

    settled: list[int]  # Its prompt, and the reply up to `start`.
    start: int  # In the target's sequence.
    # From there on: the reply and then what the draft expects, as text and as its own tokens.
    text: bytes = b""
    tokens: list[int] = field(default_factory=list)
    sureness: list[tuple[int, float]] = field(default_factory=list)  # By where each guess ends.
    ended: bool = False  # It expects the reply to end after `text`.


class TextDrafter(ModelDrafter):
    def __init__(self, model: Model, target: Model, translator: Translator) -> None:
        super().__init__(model, target)
        self._translator = translator
        self._writings: dict[int, _Writing] = {}

    def fresh(self) -> Self:
        twin = super().fresh()
        twin._writings = {}
        return twin

    def begin(self, context: Context, affordable: int) -> None:
        """A prefix that is only being pinned has no use here, since its tokens are the target's."""
        task = context.task
        if task and task.max_tokens and context.sequence_id not in self._writings:
            # A power of two, so that like requests are cut alike, and share a cached start.
            most = min(
                1 << max(affordable, _LEAST_PROMPT).bit_length() - 1, self.model.max_context // 2
            )
            if prompt := self._translator.prompt(task, most):
                self._writings[context.sequence_id] = _Writing(prompt, len(task.prompt))

    def propose(self, context: Context) -> Draft | None:
        translator = self._translator
        writing, at = self._caught_up(context)
        for _ in range(_MOST_STEPS):
            ahead = writing.text[at:]
            if writing.ended or (ahead and not translator.may_grow(ahead)):
                break
            if not self._write(context, writing, None if ahead else context.mask):
                break
        ahead = writing.text[at:]
        token = translator.target_token(ahead, context.mask) if ahead else translator.target_end
        if token is None or not (ahead or writing.ended):
            return None
        if context.mask is not None and not context.mask[token]:
            return None
        end, sureness = at + len(translator.target_bytes([token])), 1.0
        for guess_end, sure in writing.sureness if ahead else writing.sureness[-1:]:
            sureness *= sure if guess_end > at or not ahead else 1.0
            if guess_end >= end:
                break
        return graded(token, self.name, sureness)

    def end(self, sequence_id: int) -> None:
        self._writings.pop(sequence_id, None)
        super().end(sequence_id)

    def forget_prompts(self) -> None:
        self._writings.clear()
        super().forget_prompts()

    def _tokens(self, context: Context) -> Tokens | None:
        if context.sequence_id not in self._writings:
            return None
        writing, _ = self._caught_up(context)
        return np.array(writing.settled + writing.tokens, np.int32)

    def _caught_up(self, context: Context) -> tuple[_Writing, int]:
        """The draft's side, made to agree with the sequence, and where in its text that ends.

        Text that it wrote ahead is kept for as long as the sequence follows it.
        """
        writing, translator = self._writings[context.sequence_id], self._translator
        said = translator.target_bytes(context.sequence[writing.start :].tolist())
        if not writing.text.startswith(said):
            if context.confirmed - writing.start > 2 * _RESPELLED:
                self._settle(writing, context)
                said = translator.target_bytes(context.sequence[writing.start :].tolist())
            writing.text, writing.tokens = said, translator.draft_tokens(said)
            writing.sureness, writing.ended = [], False
        return writing, len(said)

    def _settle(self, writing: _Writing, context: Context) -> None:
        """Move `start` forward, to before a space if there is one: tokenizers cut there too."""
        last, translator = context.confirmed - _RESPELLED, self._translator
        places = range(last, writing.start, -1)
        spaced = (i for i in places if translator.target_bytes([context.sequence[i]])[:1] == b" ")
        start = next(spaced, last)
        text = translator.target_bytes(context.sequence[writing.start : start].tolist())
        writing.settled, writing.start = writing.settled + translator.draft_tokens(text), start

    def _write(self, context: Context, writing: _Writing, mask: Mask | None) -> bool:
        """Add the draft model's likeliest token, if it has one that is text or the end."""
        translator = self._translator
        only = None if mask is None else translator.draft_mask(mask)
        cache, uncached = self._aligned(context)
        logits = self.model.forward(cache, uncached.tolist(), 1, only).logits[0]
        if only is not None:
            np.putmask(logits, ~only, -np.inf)
        token, sureness = likeliest(logits)
        piece = translator.draft_bytes(token)
        writing.ended = bool(sureness) and token in translator.draft_ends
        if not sureness or not (piece or writing.ended):
            return False
        if piece:
            writing.text += piece
            writing.tokens.append(token)
        writing.sureness.append((len(writing.text), sureness))
        return True
