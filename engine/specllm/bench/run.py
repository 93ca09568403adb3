"""A whole run, as a job that pauses after every pass, so that requests can go first."""

import platform
import time
from collections.abc import Generator
from itertools import product
from typing import Any

from specllm.bench.plan import PLAIN_SIDE, Plan, Side, sides_of
from specllm.bench.rig import Reply, Rig
from specllm.bench.summary import Round, summarise
from specllm.bench.workloads import Case, asking
from specllm.chat.request import ChatRequest
from specllm.decoding.task import DRAFTER_NAMES, Sampling
from specllm.errors import RequestError, SpecLLMError
from specllm.governor.resident import Resident
from specllm.settings import Settings

_WARM_UP = Case("warm-up", ChatRequest(asking("List the days of the week.")))
_WARM_UP_TOKENS = 12
_FEWEST_TOKENS, _MOST_TOKENS = 8, 64


class Run:
    """Measures a plan on one resident model."""

    def __init__(self, plan: Plan, resident: Resident, settings: Settings) -> None:
        self._plan, self._resident, self._settings = plan, resident, settings
        self._rounds: list[Round] = []
        self._planned = 1
        self._max_tokens = 0
        self._worked = 0.0
        self._cold = {"load_ms": 1000 * resident.load_seconds, "standing_prompt_ms": 0.0}
        self._notes: list[str] = []

    def steps(self) -> Generator[tuple[str, float], None, dict[str, Any]]:
        """Yields the stage and progress; returns the results."""
        limit = self._plan.seconds or float("inf")
        resumed = time.monotonic()
        rig = Rig(self._resident, self._drafters())
        work = self._measure(rig)
        try:
            for _ in work:
                self._worked += time.monotonic() - resumed
                if self._worked > limit:
                    self._note_time_limit()
                    break
                progress = max(len(self._rounds) / self._planned, self._worked / limit)
                yield "measuring", round(progress, 2)
                resumed = time.monotonic()
        finally:
            work.close()
            rig.decoder.drafters.clear()  # An error's traceback must not keep the draft loaded.
        return self._results(rig)

    def _drafters(self) -> tuple[str, ...]:
        """Unless the user chose some, try them all: that is how one finds out which pay."""
        chosen = self._settings.drafters
        return DRAFTER_NAMES if chosen == Settings.drafters else chosen

    def _measure(self, rig: Rig) -> Generator[None, None, None]:
        plan = self._plan
        cases = self._cases_that_fit()
        sides = sides_of(plan, rig.decoder.drafters, self._settings.drafters)
        schedule = list(product(range(plan.repeats), cases, plan.temperatures))
        self._planned = len(schedule)

        first = yield from rig.reply(_WARM_UP, PLAIN_SIDE, Sampling(), _WARM_UP_TOKENS)
        self._cold["first_reply_ms"] = first.latency_ms
        self._max_tokens = plan.max_tokens or self._affordable_tokens(first, len(sides))
        for side in {side.drafter: side for side in sides[1:]}.values():
            if self._worked < (plan.seconds or float("inf")) / 4:
                yield from rig.reply(_WARM_UP, side, Sampling(), _WARM_UP_TOKENS)

        for turn, (repeat, case, temperature) in enumerate(schedule):
            self._cold["standing_prompt_ms"] += yield from rig.warm(case)
            # With a seed, sampled text is the same on every side too.
            sampling = Sampling(temperature=temperature, seed=repeat)
            replies: dict[Side, Reply] = {}
            for side in _order(sides, turn):
                replies[side] = yield from rig.reply(case, side, sampling, self._max_tokens)
            self._rounds.append(Round(case.workload, temperature, {s: replies[s] for s in sides}))

    def _cases_that_fit(self) -> list[Case]:
        context = self._resident.context
        fitting = []
        for number, case in enumerate(self._plan.cases, 1):
            try:
                length = len(self._resident.codec.prepare(case.request).prompt)
            except RequestError as error:
                raise RequestError(f"Prompt {number}: {error}", "prompts") from error
            if length < context:
                fitting.append(case)
            else:
                self._notes.append(
                    f"Prompt {number} ({case.workload}) was left out: "
                    f"it has {length:,} tokens, and the context holds {context:,}."
                )
        if not fitting:
            raise RequestError(f"No prompt fits the context of {context:,} tokens.", "prompts")
        return fitting

    def _affordable_tokens(self, sample: Reply, sides: int) -> int:
        """The reply length that lets every workload have its turn in half of the time."""
        plan, speed = self._plan, sample.stats.tokens_per_second
        if not plan.seconds or not speed:
            return _MOST_TOKENS
        replies = len({case.workload for case in plan.cases}) * len(plan.temperatures) * sides
        return max(_FEWEST_TOKENS, min(_MOST_TOKENS, int(plan.seconds / 2 / replies * speed)))

    def _note_time_limit(self) -> None:
        limit = f"the time limit of {self._plan.seconds:g} s"
        if not self._rounds:
            raise SpecLLMError(
                f"No prompt was answered by every side within {limit}. "
                "Allow more `seconds`, or try a smaller model."
            )
        self._notes.append(f"{len(self._rounds)} of {self._planned} rounds fitted in {limit}.")

    def _results(self, rig: Rig) -> dict[str, Any]:
        failed = rig.decoder.failures
        for name, why in {**rig.missing, **failed}.items():
            self._notes.append(f"Not measured: {name}. {why}")
        resident = self._resident
        return {
            **summarise(self._rounds, without=failed),
            "cold_start": self._cold,
            "notes": self._notes,
            "setup": {
                "draft": resident.draft,
                "quant": resident.quant,
                "backend": resident.model.backend,
                "machine": platform.machine(),
                "rounds": len(self._rounds),
                "max_tokens": self._max_tokens,
                "seconds": round(self._worked, 1),
            },
        }


def _order(sides: list[Side], turn: int) -> list[Side]:
    """Forwards, then backwards, from a moving start, so that drift favours no side."""
    start = turn // 2 % len(sides)
    rotated = sides[start:] + sides[:start]
    return rotated[::-1] if turn % 2 else rotated
