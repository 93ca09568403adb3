"""Times single replies on a resident model, apart from everything that the engine has learned."""

import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass

import psutil

from specllm.bench.plan import Side
from specllm.bench.workloads import Case
from specllm.decoding.controller import Controller
from specllm.decoding.decoder import Decoder
from specllm.decoding.drafters.head import HeadDrafter
from specllm.decoding.drafters.lookup import LookupDrafter
from specllm.decoding.drafters.model import ModelDrafter
from specllm.decoding.drafters.reduced import SelfDrafter
from specllm.decoding.task import Allowance, Sampling, Stats, Task
from specllm.errors import ModelError, SpecLLMError
from specllm.governor.resident import Resident
from specllm.models.prefix_cache import PrefixCache
from specllm.settings import MIB

_PIN = "bench"


@dataclass(frozen=True)
class Reply:
    """One timed reply. Its times leave out whatever ran between its passes."""

    tokens: Sequence[int]
    stats: Stats
    ttft_ms: float
    latency_ms: float
    peak_mb: float


class Rig:
    """A private decoder. It shares only weights with the engine, and stores nothing."""

    def __init__(self, resident: Resident, drafters: Sequence[str]) -> None:
        self._resident = resident
        budget = resident.context * resident.model.cache_bytes_per_token
        self._prefixes = PrefixCache(resident.model, budget)
        self.decoder = Decoder(resident.model, self._prefixes, Controller())
        self._pinned: list[int] = []
        self._process = psutil.Process()
        self.missing: dict[str, str] = {}  # Why a drafter could not be measured.
        for name in drafters:
            try:
                self._add_drafter(name)
            except SpecLLMError as error:
                self.missing[name] = str(error)

    def _add_drafter(self, name: str) -> None:
        resident, drafters = self._resident, self.decoder.drafters
        if name == "lookup":
            drafters[name] = LookupDrafter()
        elif name == "self":
            drafters[name] = SelfDrafter(resident.model)
        elif name == "model":
            if resident.draft_model is None:
                raise ModelError(resident.draft_error or "No draft model is loaded.")
            drafters[name] = ModelDrafter(resident.draft_model, resident.model)
        elif head := HeadDrafter.load(resident.heads_dir, resident.model):
            drafters[name] = head
        else:
            raise ModelError("No head has been trained for this model.")

    def warm(self, case: Case) -> Generator[None, None, float]:
        """Cache the case's standing part in every model. Returns the milliseconds spent."""
        prefix = self._resident.codec.prefix(case.standing) if case.standing else []
        if not prefix or prefix == self._pinned:
            return 0.0
        self._pinned = prefix
        reading = yield from self._run(
            Task(prefix, 0, pin=_PIN, learn=False), Allowance(insist=True)
        )
        return reading.latency_ms

    def reply(
        self, case: Case, side: Side, sampling: Sampling, max_tokens: int
    ) -> Generator[None, None, Reply]:
        """Decode one reply, with only the standing part cached. Yields after each pass."""
        self._prefixes.drop_unpinned()
        for drafter in self.decoder.drafters.values():
            drafter.shed()
        codec = self._resident.codec
        prepared = codec.prepare(case.request)
        task = Task(
            prepared.prompt,
            min(max_tokens, self._resident.context - len(prepared.prompt)),
            frozenset(codec.end_tokens),
            sampling,
            prepared.constraint,
            learn=False,
        )
        return (yield from self._run(task, side.allowance))

    def _run(self, task: Task, allowance: Allowance) -> Generator[None, None, Reply]:
        spent = peak = 0.0
        first = None
        resumed = time.perf_counter()
        generation = self.decoder.start(task)
        try:
            while generation.finish is None:
                generation.step(allowance)
                spent += 1000 * (time.perf_counter() - resumed)
                if first is None and generation.stats.output_tokens:
                    first = spent
                peak = max(peak, self._memory_mb(allowance))
                yield
                self._check_draft()
                resumed = time.perf_counter()
        finally:
            generation.close()
        return Reply(list(generation.tokens), generation.stats, first or spent, spent, peak)

    def _memory_mb(self, allowance: Allowance) -> float:
        """The process's memory, less the drafters that are loaded only for the other sides."""
        used = allowance.drafters if allowance.speculate else frozenset()
        idle = sum(one.nbytes for name, one in self.decoder.drafters.items() if name not in used)
        return float(self._process.memory_info().rss - idle) / MIB

    def _check_draft(self) -> None:
        """The governor can only free the draft model's memory if we let go of it too."""
        if "model" in self.decoder.drafters and self._resident.draft_model is None:
            self.decoder.drafters.clear()
            raise ModelError(
                "The run stopped because the draft model was unloaded to free memory. "
                "Try again when the machine has more to spare."
            )
