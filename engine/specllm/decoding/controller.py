"""Decides, token by token, whether another draft is worth its time, and from which drafter.

Time is counted in plain one-token passes. If decoding lately makes g tokens in such a unit, a
draft that is reached with probability P, is accepted with probability a, and adds t to the pass
is worth P * a - g * t tokens. Taking exactly the drafts that are worth more than nothing
maximises tokens per second, and gives depth 0 where none is.
"""

import logging
import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import partial
from pathlib import Path

import numpy as np

from specllm.decoding.costs import MAX_DEPTH, Average, PassCosts
from specllm.decoding.drafters.base import Drafter
from specllm.decoding.sampling import Draft
from specllm.errors import StorageError
from specllm.storage import read_json, write_json

_LOGGER = logging.getLogger(__name__)

FORMAT_VERSION = 1
_HOPE = 0.7  # The acceptance assumed of an untried drafter, so that it gets tried.
_FREE_IN_CALLS = 0.7  # The same for the grammar and lookup together, inside a call.
_USUAL_REPLY = 48
_FIRST_PROBE, _RAREST_PROBE = 8, 256  # Passes between probes.
_PROBE_SHARE = 0.01  # Of decoding time.
_COMPUTE_BOUND = 8  # In a wider pass, a token costs what it does in a prompt.


@dataclass(frozen=True)
class Situation:
    """What costs and acceptance depend on."""

    context: int
    structured: bool
    temperature: float

    @property
    def kind(self) -> str:
        heat = "cold" if self.temperature < 0.3 else "warm" if self.temperature < 0.85 else "hot"
        return f"{'call' if self.structured else 'prose'} {heat}"


@dataclass(frozen=True)
class Place:
    """A position in a block."""

    depth: int
    reach: float  # The chance that every draft before it is accepted.
    margin: float  # What a draft here adds to the pass.


@dataclass
class _Probe:
    idle: int = 0
    interval: int = _FIRST_PROBE


class Controller:
    """One model's measurements, kept across requests and, with a `path`, across restarts."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._costs: dict[int, PassCosts] = {}  # By doublings of the context.
        self._averages: defaultdict[str, Average] = defaultdict(Average)
        self._probes: defaultdict[str, _Probe] = defaultdict(_Probe)
        # By kind, so that what long prose has saved up is not spent on a short command.
        self._probe_budgets: defaultdict[str, float] = defaultdict(float)
        self._streak = _Probe(interval=1)  # Of passes that were all plain, or all wider.
        self._streak_is_plain = False
        self.deepest = 1  # Depth grows by steps, so that a wrong guess at the costs is cheap.
        if path:
            self._load(path)

    def _mean(self, key: str, prior: float, trust: float = 3.0) -> float:
        return self._averages[key].mean(prior, trust) if key in self._averages else prior

    # Costs

    @staticmethod
    def _band(context: int) -> int:
        return (context // 256).bit_length()

    def _curve(self, context: int) -> PassCosts | None:
        band = self._band(context)
        nearest = min(self._costs, key=lambda known: abs(known - band), default=None)
        return None if nearest is None else self._costs[nearest]

    def pass_ms(self, context: int, width: int = 1) -> float | None:
        costs = self._curve(context)
        return costs.of(width) if costs else None

    def margin(self, context: int, width: int) -> float:
        """What one more token adds to a pass of `width`."""
        costs = self._curve(context) or PassCosts.from_one(1, 1.0)
        if width > _COMPUTE_BOUND and self._curve(context):
            return max(costs.margin(width), 0.8 * self.reading_ms(0.0) / costs.of(1))
        return costs.margin(width)

    def reading_ms(self, unknown: float) -> float:
        """For each token of a prompt."""
        return self._mean("reading", unknown, 0.01)

    def draft_cost(self, drafter: Drafter, backlog: int = 0) -> float:
        token = self._mean(f"cost {drafter.name}", drafter.cost, 1.0)
        return token + backlog * self._mean(f"reading {drafter.name}", token / 10, 0.1)

    def record_reading(self, tokens: int, ms: float) -> None:
        if tokens >= _COMPUTE_BOUND:
            self._averages["reading"].add(ms / tokens, 4)

    def record_draft(self, drafter: Drafter, context: int, ms: float, read: int = 0) -> None:
        """Time one proposal, or the reading of `read` tokens of backlog."""
        if unit := self.pass_ms(context):
            if read:
                self._averages[f"reading {drafter.name}"].add(ms / unit / read, 8)
            else:
                cost = min(ms / unit, 3 * self.draft_cost(drafter))
                self._averages[f"cost {drafter.name}"].add(cost, 40)

    def record_pass(
        self, at: Situation, width: int, ms: float, draft_ms: float, tokens: int
    ) -> None:
        band, nearest = self._band(at.context), self._curve(at.context)
        width, ms = min(width, MAX_DEPTH + 1), max(ms, 1e-3)
        if band not in self._costs:
            fresh = PassCosts(nearest.curve.copy()) if nearest else PassCosts.from_one(width, ms)
            self._costs[band] = fresh
        costs = self._costs[band]
        costs.record(width, ms)
        spent = (costs.of(width) + min(draft_ms, 4 * costs.of(width))) / costs.of(1)
        for scope in (at.kind, "all"):
            self._averages[f"tokens {scope}"].add(tokens, 100)
            self._averages[f"time {scope}"].add(spent, 100)
        self._probe_budgets[at.kind] = min(self._probe_budgets[at.kind] + _PROBE_SHARE * spent, 50)
        for probe in self._probes.values():
            probe.idle += 1
        self.deepest = min(MAX_DEPTH, max(self.deepest, 3 * width))
        streak = self._streak
        if (width == 1) != self._streak_is_plain:
            if streak.idle >= streak.interval:
                streak.interval = min(2 * streak.interval, _RAREST_PROBE // 2)
            streak.idle, self._streak_is_plain = 0, width == 1
        streak.idle += 1

    def _gain(self, scope: str) -> float:
        return self._mean(f"tokens {scope}", 1.0) / self._mean(f"time {scope}", 1.0)

    @property
    def gain(self) -> float | None:
        """The recent speed-up over plain decoding."""
        return self._gain("all") if "time all" in self._averages else None

    # Acceptance

    def chance(self, at: Situation, draft: Draft) -> float:
        """That this draft is accepted, if it is reached."""
        return self._mean(f"{draft.source} {at.kind} given {draft.evidence}", draft.prior)

    def _outlook(self, at: Situation, name: str, position: int) -> float:
        """The same for a draft that has yet to be made."""
        first = self._mean(f"{name} {at.kind} at 0", _HOPE, 6.0)
        return (
            self._mean(f"{name} {at.kind} at {min(position, 3)}", first, 6.0) if position else first
        )

    def record_outcome(self, at: Situation, draft: Draft, position: int, accepted: bool) -> None:
        self._averages[f"{draft.source} {at.kind} given {draft.evidence}"].add(accepted, 60)
        self._averages[f"{draft.source} {at.kind} at {min(position, 3)}"].add(accepted, 60)

    def record_free(self, at: Situation, accepted: bool) -> None:
        """Whether the best draft that cost nothing was right. Having none counts as wrong."""
        self._averages[f"free {at.kind}"].add(accepted, 200)

    def record_reply(self, at: Situation, tokens: int) -> None:
        self._averages[f"length {at.kind}"].add(tokens, 8)

    # Decisions

    def worth(self, at: Situation, chance: float, time: float) -> float:
        """Tokens gained by a draft, less those that its time would have made anyway."""
        return chance - max(1.0, self._gain(at.kind)) * time

    def prospect(self, at: Situation, drafter: Drafter, place: Place, rival: float) -> float:
        """The worth of asking a costly drafter, where the best free draft has the chance `rival`.

        It must beat both ending the block and taking that draft. Being right more often than the
        rival also saves the drafts that will follow.
        """
        chance, cost = self._outlook(at, drafter.name, place.depth), self.draft_cost(drafter)
        at_stake = sum(
            chance**ahead
            for ahead in range(MAX_DEPTH - place.depth)
            if self.worth(at, place.reach * chance ** (ahead + 1), cost + place.margin) > 0
        )
        return min(
            self.worth(at, place.reach * chance, cost + place.margin),
            self.worth(at, place.reach * (chance - rival) * at_stake, cost),
        )

    def _best_speed(self, at: Situation, chance: Callable[[int], float], cost: float) -> float:
        """Tokens in the time of a plain pass, at the best fixed depth."""
        tokens = time = reach = speed = 1.0
        for position in range(MAX_DEPTH):
            reach *= chance(position)
            tokens += reach
            time += cost + self.margin(at.context, position + 1)
            speed = max(speed, tokens / time)
        return speed

    def pays_to_read(
        self, at: Situation, drafter: Drafter, backlog: int, done: int, left: int
    ) -> bool:
        """Whether the rest of this reply should earn back the reading of a drafter's backlog."""
        free = self._mean(f"free {at.kind}", _FREE_IN_CALLS if at.structured else 0.0, 6.0)
        without = self._best_speed(at, lambda _: free, 0.0)
        outlook = partial(self._outlook, at, drafter.name)
        speed = self._best_speed(at, outlook, self.draft_cost(drafter))
        # A reply that has outlasted the usual length tends to go on for as long again.
        expected = min(left, max(self._mean(f"length {at.kind}", _USUAL_REPLY, 1.0) - done, done))
        return expected * (1 / without - 1 / speed) > self.draft_cost(drafter, backlog)

    def depth_to_time(self) -> int | None:
        """0 or 1, if that depth is overdue. What width costs shows only when both are timed."""
        return int(self._streak_is_plain) if self._streak.idle >= self._streak.interval else None

    def used(self, drafter: Drafter) -> None:
        self._probes[drafter.name] = _Probe()

    def probe(self, at: Situation, drafter: Drafter, backlog: int) -> bool:
        """Whether to try a losing drafter again now. Probes get rarer for as long as it loses."""
        probe, cost = self._probes[drafter.name], self.draft_cost(drafter, backlog)
        if probe.idle < probe.interval or cost > self._probe_budgets[at.kind]:
            return False
        self._probe_budgets[at.kind] -= cost
        probe.idle, probe.interval = 0, min(2 * probe.interval, _RAREST_PROBE)
        return True

    # Storage

    def save(self) -> None:
        if self._path:
            costs = {band: costs.curve.tolist() for band, costs in self._costs.items()}
            averages = {key: astuple(average) for key, average in self._averages.items()}
            write_json(self._path, FORMAT_VERSION, {"costs": costs, "averages": averages})

    def _load(self, path: Path) -> None:
        try:
            stored = read_json(path, FORMAT_VERSION) or {"costs": {}, "averages": {}}
            curves = {int(band): np.array(c, np.float64) for band, c in stored["costs"].items()}
            averages = {key: Average(*map(float, two)) for key, two in stored["averages"].items()}
            numbers = [n for average in averages.values() for n in astuple(average)]
            if not all(0 <= number < math.inf for number in numbers) or not all(
                c.shape == (MAX_DEPTH + 1,) and ((c > 0) & (c < 1e9)).all() for c in curves.values()
            ):
                raise ValueError(f"{path} holds impossible figures.")
        except (StorageError, LookupError, TypeError, ValueError, AttributeError) as error:
            _LOGGER.warning("Speeds will be measured afresh: %s", error)
            return
        self._costs = {band: PassCosts(curve) for band, curve in curves.items()}
        self._averages.update(averages)
        self.deepest = MAX_DEPTH if curves else 1
