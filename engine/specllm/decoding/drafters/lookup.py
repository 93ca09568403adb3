"""Drafts what followed the last few tokens before: in the prompt, or in earlier replies."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from specllm.arrayfile import read_arrays, write_arrays
from specllm.decoding.drafters.base import Context, Drafter
from specllm.decoding.sampling import Draft
from specllm.decoding.task import Task
from specllm.errors import StorageError
from specllm.models.base import Mask
from specllm.models.cache.prefixes import Tokens
from specllm.storage import remove

_LOGGER = logging.getLogger(__name__)

FORMAT_VERSION = 1
MAX_TOKENS = 1 << 16
_LONGEST_MATCH = 16
_BREAK = -1  # Between replies, so that no match runs from one into the next.


def continuation(source: str, text: Tokens, sequence: Tokens, mask: Mask | None) -> Draft | None:
    """The commonest allowed token after the longest suffix of `sequence` found in `text`."""
    ends = np.flatnonzero(text[:-1] == sequence[-1])
    ends = ends[text[ends + 1] != _BREAK]
    if mask is not None:
        ends = ends[mask[text[ends + 1]]]
    if not len(ends):
        return None
    back = np.arange(1, min(_LONGEST_MATCH, len(sequence)))
    earlier = ends[:, None] - back
    same = (text[np.maximum(earlier, 0)] == sequence[-1 - back]) & (earlier >= 0)
    lengths = 1 + np.logical_and.accumulate(same, axis=1).sum(axis=1)
    length = int(lengths.max())
    votes = Counter(text[ends[lengths == length][::-1] + 1].tolist())  # The latest wins a tie.
    token, count = votes.most_common(1)[0]
    agreement = "split" if len(votes) > 1 else "once" if count == 1 else "always"
    grade = length if length < 4 else length.bit_length() + 1
    return Draft(token, source, f"{grade} {agreement}", min(0.85, 0.15 * grade))


class LookupDrafter(Drafter):
    """Remembers the latest replies, each with the last few tokens of its prompt."""

    name = "lookup"

    def __init__(self, path: Path | None = None) -> None:
        self.learning = True
        self._path = path
        self._history: Tokens = np.empty(0, np.int32)
        self._unsaved = False
        if path and path.exists():
            try:
                stored = read_arrays(path, FORMAT_VERSION)[1]["tokens"]
                self._history = stored.astype(np.int32).ravel()[-MAX_TOKENS:]
            except (StorageError, KeyError) as error:
                _LOGGER.warning("Learned drafts start empty: %s", error)

    @property
    def nbytes(self) -> int:
        return self._history.nbytes

    def propose(self, context: Context) -> Draft | None:
        text = np.concatenate([self._history, context.sequence])
        return continuation(self.name, text, context.sequence, context.mask)

    def learn(self, task: Task, reply: list[int]) -> None:
        if self.learning and reply:
            entry = np.array([*task.prompt[-_LONGEST_MATCH:], *reply, _BREAK], np.int32)
            self._history = np.concatenate([self._history, entry])[-MAX_TOKENS:]
            self._unsaved = True

    def save(self) -> None:
        if self._path and self._unsaved:
            write_arrays(self._path, FORMAT_VERSION, {}, [("tokens", self._history)])
            self._unsaved = False

    def erase(self) -> None:
        self._history, self._unsaved = np.empty(0, np.int32), False
        if self._path:
            remove(self._path)


class PredictionDrafter(Drafter):
    """Follows the text that the caller expects, and finds its place again after a difference."""

    name = "prediction"

    def __init__(self, prompt: Sequence[int], prediction: Sequence[int]) -> None:
        self._text = np.array([*prompt[-_LONGEST_MATCH:], *prediction], np.int32)

    def propose(self, context: Context) -> Draft | None:
        return continuation(self.name, self._text, context.sequence, context.mask)
