"""A whole run, as a job that pauses after every pass, so that requests can go first."""

import platform
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from specllm.bench.experiment import PLAIN_SIDE, Experiment, Side, sides_of
from specllm.bench.gauge import PROMPT_TOKEN
from specllm.bench.rig import Measurement, Rig
from specllm.bench.summary import Round, summarise
from specllm.bench.titles import DECODINGS, WORKLOAD_TITLES
from specllm.bench.workloads import Case, asking
from specllm.chat.request import ChatRequest
from specllm.decoding.task import DRAFTER_NAMES, Sampling
from specllm.errors import RequestError, SpecLLMError
from specllm.registry.resident import Resident
from specllm.settings import Settings

_WARM_UP = Case("warm-up", ChatRequest(asking("Describe a rainy afternoon by the sea.")))
_WARM_UP_TOKENS = 24
_FEWEST_TOKENS, _MOST_TOKENS = 8, 64
_CALIBRATED_BY, _WARM_BY = 0.25, 0.4  # Shares of the time limit.
_CALIBRATION_STEPS, _CALIBRATION_STEP = 64, 3  # For the gauge: about how many, and the work of one.


@dataclass(frozen=True)
class _Sized:
    """A case, with the tokens before its last message and those from there on."""

    case: Case
    standing: int
    own: int


class Run:
    """Measures an experiment on one resident model."""

    def __init__(self, experiment: Experiment, resident: Resident, settings: Settings) -> None:
        self._experiment, self._resident, self._settings = experiment, resident, settings
        self._rounds: list[Round] = []
        self._schedule: list[tuple[int, _Sized, float]] = []  # Repeat, case and temperature.
        self._max_tokens = 0
        self._worked = 0.0
        self._limit = experiment.seconds or float("inf")
        self._cold = {"load_ms": 1000 * resident.load_seconds, "standing_prompt_ms": 0.0}
        self._notes: list[str] = []

    def steps(self) -> Generator[tuple[str, float], None, dict[str, Any]]:
        """Yields the stage and progress; returns the results."""
        resumed = time.monotonic()
        rig = Rig(self._resident)
        work = self._measure(rig)
        try:
            for _ in work:
                self._worked += time.monotonic() - resumed
                if self._worked > self._limit:
                    self._note_time_limit()
                    break
                progress = max(rig.gauge.fraction, self._worked / self._limit)
                yield "measuring", round(progress, 3)
                resumed = time.monotonic()
                if rig.draft_withdrawn:
                    raise SpecLLMError(
                        "The run stopped because the draft model was unloaded to free memory. "
                        "Try again when the machine has more to spare."
                    )
        finally:
            work.close()
            rig.drafters.clear()  # An error's traceback must not keep the draft loaded.
        return self._results(rig)

    def _add_drafters(self, rig: Rig) -> Generator[None, None, None]:
        """Unless the user chose some, try them all: that is how one finds out which pay."""
        chosen = self._settings.drafters
        rig.gauge.begin(self._calibration_work())
        for name in DRAFTER_NAMES if chosen == Settings.drafters else chosen:
            try:
                for _ in rig.add_drafter(name):
                    rig.gauge.advance(_CALIBRATION_STEP)
                    yield
                    if self._worked > _CALIBRATED_BY * self._limit:
                        raise SpecLLMError("Its calibration needs a longer time limit.")
            except SpecLLMError as error:
                rig.failures[name] = str(error)

    def _warm_up(self, rig: Rig) -> Generator[None, None, list[Side]]:
        """Takes the cold start out of the comparison. Returns the sides."""
        experiment, gauge = self._experiment, rig.gauge
        self._max_tokens = experiment.max_tokens or _MOST_TOKENS  # Until the speed is known.
        likely_sides = len(sides_of(experiment, DRAFTER_NAMES[:-1], ()))
        gauge.expect(_FEWEST_TOKENS + self._calibration_work() + self._work_of(likely_sides))
        gauge.begin(_FEWEST_TOKENS)
        first = yield from rig.reply(_WARM_UP, PLAIN_SIDE, Sampling(), _FEWEST_TOKENS)
        self._cold["first_reply_ms"] = first.latency_ms
        yield from self._add_drafters(rig)
        sides = sides_of(experiment, rig.drafters, self._settings.drafters)
        self._max_tokens = experiment.max_tokens or self._affordable_tokens(first, len(sides))
        gauge.expect(self._work_of(len(sides)))
        tokens = min(self._max_tokens, _WARM_UP_TOKENS)
        for side in reversed(sides[1:]):  # `auto` has the most to learn, so it goes first.
            gauge.begin(tokens)
            if self._worked < _WARM_BY * self._limit:
                yield from rig.reply(_WARM_UP, side, Sampling(), tokens)
        return sides

    def _measure(self, rig: Rig) -> Generator[None, None, None]:
        experiment = self._experiment
        cases = yield from self._cases_that_fit(rig)
        self._schedule = list(product(range(experiment.repeats), cases, experiment.temperatures))
        sides = yield from self._warm_up(rig)
        for turn, (standing_work, reply_work) in enumerate(self._work_of_rounds()):
            repeat, sized, temperature = self._schedule[turn]
            case = sized.case
            rig.gauge.begin(standing_work)
            self._cold["standing_prompt_ms"] += yield from rig.warm(case)
            # With a seed, sampled text is the same on every side too.
            sampling = Sampling(temperature=temperature, seed=repeat)
            replies: dict[Side, Measurement] = {}
            for side in _order(sides, turn):
                rig.gauge.begin(reply_work)
                replies[side] = yield from rig.reply(case, side, sampling, self._max_tokens)
            self._rounds.append(Round(case.workload, temperature, {s: replies[s] for s in sides}))

    def _calibration_work(self) -> float:
        chosen = self._settings.drafters
        calibrates = chosen == Settings.drafters or "self" in chosen
        return calibrates * _CALIBRATION_STEPS * _CALIBRATION_STEP

    def _work_of(self, sides: int) -> float:
        """Of the sides' warm-up and of every round."""
        warm_up = (sides - 1) * min(self._max_tokens, _WARM_UP_TOKENS)
        return warm_up + sum(standing + sides * reply for standing, reply in self._work_of_rounds())

    def _work_of_rounds(self) -> Iterator[tuple[float, float]]:
        """For each round, that of caching its standing part, and that of one reply."""
        cached: dict[str, int] = {}
        for _, sized, _ in self._schedule:
            is_new = cached.get(sized.case.workload) != sized.standing
            cached[sized.case.workload] = sized.standing
            reply = PROMPT_TOKEN * sized.own + self._max_tokens
            yield PROMPT_TOKEN * sized.standing * is_new, reply

    def _cases_that_fit(self, rig: Rig) -> Generator[None, None, list[_Sized]]:
        context = self._resident.context
        fitting = []
        for number, case in enumerate(self._experiment.cases, 1):
            try:
                length = len(self._resident.codec.prepare(case.request).prompt)
            except RequestError as error:
                raise RequestError(f"Prompt {number}: {error}", "prompts") from error
            yield
            if length < context:
                standing = len(rig.standing_part(case))
                fitting.append(_Sized(case, standing, length - standing))
            else:
                self._notes.append(
                    f"Prompt {number} ({WORKLOAD_TITLES[case.workload]}) was left out: "
                    f"it has {length:,} tokens, and the context holds {context:,}."
                )
        if not fitting:
            raise RequestError(f"No prompt fits the context of {context:,} tokens.", "prompts")
        return fitting

    def _affordable_tokens(self, sample: Measurement, sides: int) -> int:
        """The reply length that lets every workload have its turn in half of the time."""
        experiment, speed = self._experiment, sample.stats.tokens_per_second
        if not experiment.seconds or not speed:
            return _MOST_TOKENS
        replies = (
            len({case.workload for case in experiment.cases}) * len(experiment.temperatures) * sides
        )
        return max(_FEWEST_TOKENS, min(_MOST_TOKENS, int(experiment.seconds / 2 / replies * speed)))

    def _note_time_limit(self) -> None:
        limit = f"the time limit of {self._experiment.seconds:g} s"
        if not self._rounds:
            raise SpecLLMError(
                f"No prompt was answered in every way of decoding within {limit}. "
                "Try a smaller model, fewer tokens a reply, or a longer limit."
            )
        planned = len(self._schedule)
        self._notes.append(f"{len(self._rounds)} of {planned} rounds fitted in {limit}.")

    def _results(self, rig: Rig) -> dict[str, Any]:
        for name, why in rig.failures.items():
            self._notes.append(f"Not measured: {DECODINGS[name]}. {why}")
        resident = self._resident
        return {
            **summarise(self._rounds, without=rig.failures),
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
