"""Recorded replies and costs, played through the real decode loop on a simulated clock."""

import random
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from benchmarks import common
from specllm.decoding.control.controller import Controller
from specllm.decoding.control.curve import MAX_DEPTH
from specllm.decoding.decoder import Decoder
from specllm.decoding.drafters.base import Context, Drafter
from specllm.decoding.drafters.lookup import LookupDrafter
from specllm.decoding.sampling import Draft, Sampler
from specllm.decoding.task import Allowance, Task
from specllm.models.base import Arrays, Cache, Mask, Model, Output
from specllm.models.cache.prefixes import PrefixCache

_CONTEXTS = (64, 768)
_ROUNDS = 5


@dataclass(frozen=True)
class Costs:
    """Median milliseconds at each of `_CONTEXTS`, and how single timings strayed from them."""

    widths: list[list[float]]
    prefill: float  # For each token of a prompt.
    scatter: list[float]

    @classmethod
    def record(cls, model: Model, widths: int = MAX_DEPTH + 1) -> Self:
        cache, medians, scatter, prefill = model.new_cache(), [], [], 0.0

        def timed(context: int, width: int) -> float:
            cache.rewind(context)
            return 1000 * common.seconds(partial(model.forward, cache, [9] * width, width))

        for context in _CONTEXTS:
            new = list(range(len(cache.tokens), context))
            prefill = 1000 * common.seconds(partial(model.forward, cache, new, 0)) / len(new)
            rounds = [[timed(context, w + 1) for w in range(widths)] for _ in range(_ROUNDS)]
            medians.append([statistics.median(times) for times in zip(*rounds, strict=True)])
            scatter += (np.array(rounds) / medians[-1]).ravel().tolist()
        return cls(medians, prefill, scatter)

    def of(self, context: int, width: int) -> float:
        known = min(width, len(self.widths[0]))
        base = np.interp(context, _CONTEXTS, [curve[known - 1] for curve in self.widths])
        return float(base) + (width - known) * self.prefill


@dataclass(frozen=True)
class Recording:
    """A plain reply, and what the draft model would propose at each of its positions."""

    group: str
    task: Callable[[], Task]  # A fresh one, since a grammar has state.
    tokens: list[int]
    drafts: list[Draft | None]

    @classmethod
    def record(cls, group: str, task: Callable[[], Task], target: Decoder, draft: Model) -> Self:
        tokens = common.run(target, task(), Allowance(speculate=False)).tokens
        again = task()
        sequence = np.array([*again.prompt, *tokens], np.int32)
        rows = draft.forward(draft.new_cache(), sequence[:-1].tolist(), len(tokens)).logits
        sampler, grammar, drafts = Sampler(again.sampling, len(again.prompt)), again.constraint, []
        for i, logits in enumerate(rows):
            if grammar and i:
                grammar.advance(tokens[i - 1])
            history, mask = sequence[: len(again.prompt) + i], grammar.mask() if grammar else None
            drafts.append(sampler.propose("model", logits, history, mask))
        return cls(group, task, tokens, drafts)


class _Tokens(Cache):
    def __init__(self, tokens: Sequence[int] = ()) -> None:
        self.tokens = list(tokens)

    def rewind(self, length: int) -> None:
        del self.tokens[length:]

    def fork(self) -> Self:
        return type(self)(self.tokens)

    def parts(self) -> dict[int, int]:
        return {}

    def arrays(self) -> Arrays:
        return {}


class Replay(Model):
    """A target that says what was recorded. One controller lasts through all that is played."""

    def __init__(self, vocab_size: int, costs: Costs, draft_costs: Costs) -> None:
        self.vocab_size, self.identity = vocab_size, "replay"
        self.costs, self.draft_costs = costs, draft_costs
        self.now = 0.0
        self._chance = random.Random(0)
        self.controller = Controller()
        drafters = {"model": _Draft(self), "lookup": LookupDrafter()}
        self._decoder = Decoder(
            self, PrefixCache(self, 0), self.controller, drafters, clock=lambda: self.now
        )

    def play(self, recording: Recording, allowance: Allowance) -> float:
        """Milliseconds of decoding, with the draft model's prefill."""
        self.recording, task = recording, replace(recording.task(), learn=False)
        self.start = len(task.prompt)
        self._decoder.prefixes.store(_Tokens(task.prompt))
        reply = common.run(self._decoder, task, allowance)
        if reply.tokens != recording.tokens[: task.max_tokens] or self._decoder.failures:
            raise RuntimeError("The replay strayed from the recording.")
        return reply.stats.decode_ms + reply.stats.draft_prefill_ms

    def spend(self, costs: Costs, context: int, width: int) -> None:
        self.now += costs.of(context, width) * self._chance.choice(costs.scatter)

    def new_cache(self) -> Cache:
        return _Tokens()

    def restore(self, tokens: Sequence[int], arrays: Arrays) -> Cache:
        return _Tokens(tokens)

    def forward(
        self, cache: Cache, tokens: Sequence[int], outputs: int = 1, only: Mask | None = None
    ) -> Output:
        self.spend(self.costs, len(cache.tokens), len(tokens))
        cache.tokens += tokens
        first = len(cache.tokens) - outputs + 1 - self.start
        said = self.recording.tokens[first : first + outputs]
        logits = np.full((outputs, self.vocab_size), -1e4, np.float32)
        logits[range(len(said)), said] = 0
        return Output(logits)


class _Draft(Drafter):
    """After a wrong draft it goes on as it did on the right path, which is all that is known."""

    name = "model"

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.cost = replay.draft_costs.of(0, 1) / replay.costs.of(0, 1)
        self._cached = (-1, 0)  # A sequence's ID, and how many of its tokens.

    def backlog(self, context: Context) -> int:
        cached = self._cached[1] if self._cached[0] == context.sequence_id else 0
        return max(0, len(context.sequence) - 1 - cached)

    def prefill(self, context: Context, count: int) -> None:
        done = len(context.sequence) - 1 - self.backlog(context)
        self._replay.spend(self._replay.draft_costs, done, count)
        self._cached = (context.sequence_id, done + count)

    def propose(self, context: Context) -> Draft | None:
        self.prefill(context, self.backlog(context) + 1)
        drafts, at = self._replay.recording.drafts, len(context.sequence) - self._replay.start
        draft = drafts[at] if at < len(drafts) else None
        return draft if draft and (context.mask is None or context.mask[draft.token]) else None
