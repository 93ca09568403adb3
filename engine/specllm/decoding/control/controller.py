"""Decides, token by token, whether another draft is worth its time, and from which drafter.

Time is counted in plain one-token passes. If decoding lately makes g tokens in such a unit, a
draft that is reached with probability P, is accepted with probability a, and adds t to the pass
is worth P * a - g * t tokens. Taking exactly the drafts that are worth more than nothing
maximises tokens per second, and gives depth 0 where none is.
"""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from specllm.decoding.control import measurements
from specllm.decoding.control.acceptance import Acceptance
from specllm.decoding.control.costs import Costs
from specllm.decoding.control.curve import MAX_DEPTH
from specllm.decoding.control.earnings import Earnings
from specllm.decoding.control.probes import Probes
from specllm.decoding.control.situation import ReplyPlace, Situation
from specllm.decoding.drafters.base import Drafter
from specllm.errors import StorageError

_LOGGER = logging.getLogger(__name__)
_PREFILL_SHARE = 0.3  # Of what a drafter should save, the most to spend on its prompt.


class Controller:
    """One model's measurements, kept across requests and, with a `path`, across restarts."""

    def __init__(self, path: Path | None = None) -> None:
        self.costs, self.acceptance, self.probes = Costs(), Acceptance(), Probes()
        self.earnings = Earnings()
        self._path = path
        if path:
            try:
                self.costs, self.acceptance = measurements.read(path)
            except (StorageError, ValueError) as error:
                _LOGGER.warning("Speeds will be measured afresh: %s", error)
        # Depth grows by steps, so that a wrong first guess at the costs wastes little.
        self.deepest = MAX_DEPTH if self.costs.curves else 1

    def save(self) -> None:
        if self._path:
            measurements.write(self._path, self.costs, self.acceptance)

    def record_pass(
        self, at: Situation, width: int, ms: float, draft_ms: float, tokens: int
    ) -> None:
        spent = self.costs.record_pass(at, width, ms, draft_ms, tokens)
        self.probes.record_pass(at.kind, width, spent)
        self.deepest = min(MAX_DEPTH, max(self.deepest, 3 * width))

    @property
    def gain(self) -> float | None:
        """The recent speed-up over plain decoding."""
        overall = self.costs.overall
        return overall.gain if overall.time.weight else None

    def worth(self, at: Situation, chance: float, time: float) -> float:
        """Tokens gained by a draft, less those that its time would have made anyway."""
        speed = max(1.0, self.costs.by_kind[at.kind].gain)
        return chance - speed * self.costs.shared_speed(at) * time

    def prospect(self, at: Situation, drafter: Drafter, place: ReplyPlace, rival: float) -> float:
        """The worth of asking a costly drafter, where the best free draft has the chance `rival`.

        It must beat both ending the block and taking that free draft. Against the free draft, more
        than one token is at stake, since a wrong draft also wastes those that follow it.
        """
        chance = self.acceptance.outlook(at, drafter.name, place.depth)
        cost = self.costs.draft(drafter)
        at_stake = sum(
            chance**ahead
            for ahead in range(MAX_DEPTH - place.depth)
            if self.worth(at, place.reach * chance ** (ahead + 1), cost + place.margin) > 0
        )
        return min(
            self.worth(at, place.reach * chance, cost + place.margin),
            self.worth(at, place.reach * (chance - rival) * at_stake, cost),
        )

    def pays_to_prefill(
        self, at: Situation, drafter: Drafter, backlog: int, done: int, left: int
    ) -> bool:
        """Whether the rest of this reply should earn back the prefill of a drafter's backlog."""
        cost = self.costs.draft(drafter, backlog) * self.costs.shared_speed(at)
        return self._saving(at, drafter, done, left) > cost

    def affordable_prefill(self, at: Situation, drafter: Drafter, left: int) -> int:
        """How many tokens of a new prompt are worth giving to a drafter that can do with fewer."""
        per_token = self.costs.draft(drafter, 1) - self.costs.draft(drafter)
        return int(_PREFILL_SHARE * self._saving(at, drafter, 0, left) / max(per_token, 1e-6))

    def _saving(self, at: Situation, drafter: Drafter, done: int, left: int) -> float:
        """The one-token passes that the drafter should save in the rest of this reply."""
        free = self.acceptance.free_chance(at)
        without = self._best_speed(at, lambda _: free, 0.0)
        outlook = partial(self.acceptance.outlook, at, drafter.name)
        speed = self._best_speed(at, outlook, self.costs.draft(drafter))
        # A reply that has outlasted the usual length tends to go on for as long again.
        expected = min(left, max(self.acceptance.usual_length(at) - done, done))
        return expected * (1 / without - 1 / speed)

    def probe(self, at: Situation, drafter: Drafter, backlog: int) -> bool:
        """Whether to try a losing drafter again now."""
        return self.probes.claim(at.kind, drafter.name, self.costs.draft(drafter, backlog))

    def _best_speed(self, at: Situation, chance: Callable[[int], float], cost: float) -> float:
        """Tokens in the time of a plain pass, at the best fixed depth."""
        tokens = time = reach = speed = 1.0
        price = self.costs.shared_speed(at)
        for depth in range(MAX_DEPTH):
            reach *= chance(depth)
            tokens += reach
            time += price * (cost + self.costs.shared_margin(at, (depth + 1) * at.sharing))
            speed = max(speed, tokens / time)
        return speed
