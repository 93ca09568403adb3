"""A target model with all that speeds it up."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from weakref import WeakSet

from specllm.decoding.blocks import BlockBuilder
from specllm.decoding.control.controller import Controller
from specllm.decoding.drafters.base import Drafter
from specllm.decoding.generation import Generation
from specllm.decoding.sequence import SequenceState
from specllm.decoding.task import Task
from specllm.models.base import Model
from specllm.models.cache.prefixes import PrefixCache


def _milliseconds() -> float:
    return 1000 * time.perf_counter()


@dataclass
class Decoder:
    """Starts generations. Only the caller changes `drafters`, which it may do between steps."""

    model: Model
    prefixes: PrefixCache
    controller: Controller
    drafters: Mapping[str, Drafter] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)  # Why each failed drafter is unused.
    clock: Callable[[], float] = _milliseconds
    _started: WeakSet[Generation] = field(default_factory=WeakSet, init=False)

    def start(self, task: Task) -> Generation:
        if not task.prompt:
            raise ValueError("The prompt is empty.")
        start = self.clock()
        # A reply needs the logits after the last token, so that token must go through the model.
        wanted = task.prompt[:-1] if task.max_tokens else task.prompt
        in_use = [cache for other in self._started if (cache := other.cache_to_share)]
        cache, miss = self.prefixes.checkout(wanted, in_use)
        sequence = SequenceState(task, cache)
        sequence.stats.cache_miss = miss
        sequence.stats.prefill_ms = self.clock() - start
        blocks = BlockBuilder(sequence, self.controller, self.drafters, self.failures, self.clock)
        generation = Generation(
            self.model, sequence, blocks, self.controller, self.prefixes, self.clock
        )
        self._started.add(generation)
        return generation

    def forgive(self, drafter: str) -> None:
        """Use a drafter of this name again, though an earlier one failed."""
        self.failures.pop(drafter, None)
