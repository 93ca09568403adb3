"""Builds one pass's block of drafts, asking the controller at each position."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from weakref import WeakSet

import numpy as np

from specllm.decoding.control.controller import Controller
from specllm.decoding.control.curve import MAX_DEPTH
from specllm.decoding.control.situation import ReplyPlace, Situation
from specllm.decoding.drafters.base import Context, Drafter
from specllm.decoding.drafters.lookup import PredictionDrafter
from specllm.decoding.sampling import Draft
from specllm.decoding.sequence import SequenceState
from specllm.decoding.task import Allowance
from specllm.models.base import Mask

_LOGGER = logging.getLogger(__name__)

FORCED = "forced"
NO_TOKEN = -1
_SMALL_BACKLOG = 24  # Prefilled along with a proposal. A longer one takes steps of its own.
_PREFILL_CHUNK = 256
_INSISTED_DEPTH = 2


@dataclass(frozen=True)
class Slot:
    """One position that a pass gives logits for."""

    at: Situation
    mask: Mask | None
    draft: Draft | None
    rivals: list[Draft] = field(default_factory=list)  # Not chosen, but their outcome is recorded.
    free: int | None = None  # The best draft that cost nothing, if any were sought.


def needed_logits(block: list[Slot]) -> Mask | None:
    masks = [slot.mask for slot in block if slot.mask is not None]
    return np.logical_or.reduce(masks) if len(masks) == len(block) else None


class BlockBuilder:
    """One sequence's use of the drafters.

    It looks them up afresh at each step, so that their owner can free one in the middle of a reply.
    One that raises is noted in `failures`, and is not asked again.
    """

    def __init__(
        self,
        sequence: SequenceState,
        controller: Controller,
        drafters: Mapping[str, Drafter],
        failures: dict[str, str],
        clock: Callable[[], float],
    ) -> None:
        self._sequence = sequence
        self._controller = controller
        self._drafters = drafters
        self._failures = failures
        self._clock = clock
        task = sequence.task
        self._own = [PredictionDrafter(task.prompt, task.prediction)] if task.prediction else []
        self._probing: set[str] = set()
        self._met: WeakSet[Drafter] = WeakSet()

    def _working(self) -> list[Drafter]:
        return [d for name, d in self._drafters.items() if name not in self._failures]

    def _allowed(self, allowance: Allowance, costly: bool) -> list[Drafter]:
        named = [d for d in self._working() if d.name in allowance.drafters]
        return [d for d in (*self._own, *named) if allowance.speculate and bool(d.cost) == costly]

    @contextmanager
    def _contained(self, drafter: Drafter) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            _LOGGER.exception("The %s drafter failed, and is no longer used", drafter.name)
            self._failures[drafter.name] = f"A drafter failed, and is no longer used: {error}"

    def _introduce(self, drafter: Drafter) -> None:
        if drafter not in self._met:
            self._met.add(drafter)
            sequence = self._sequence
            most = self._controller.affordable_prefill(sequence.situation(), drafter, sequence.left)
            drafter.begin(sequence.context(), most)

    def catch_up(self, allowance: Allowance) -> bool:
        """Let a drafter prefill a chunk of a long backlog, if that pays. Says whether one did."""
        sequence, controller = self._sequence, self._controller
        always = allowance.insist or allowance.depth or not sequence.task.max_tokens
        for drafter in self._allowed(allowance, costly=True):
            with self._contained(drafter):
                self._introduce(drafter)
                backlog = drafter.backlog(sequence.context()) or 0
                if backlog <= _SMALL_BACKLOG:
                    continue
                at, progress = sequence.situation(), (sequence.stats.output_tokens, sequence.left)
                if not (always or controller.pays_to_prefill(at, drafter, backlog, *progress)):
                    if not (
                        drafter.name in self._probing or controller.probe(at, drafter, backlog)
                    ):
                        continue
                    self._probing.add(drafter.name)
                count, start = min(backlog, _PREFILL_CHUNK), self._clock()
                drafter.prefill(sequence.context(), count)
                ms = self._clock() - start
                controller.costs.record_draft_prefill(drafter, sequence.length, ms, count)
                sequence.stats.draft_prefill_ms += ms
                return True
        return False

    def block(self, allowance: Allowance) -> list[Slot]:
        """The slots of the next pass. The drafts of all but the last are fed to the target.

        The last slot's draft, if any, was not worth a wider pass. It is still checked: that costs
        nothing, and it means that where a block ends cannot bias what is sampled there. The
        constraint is left advanced through the drafts that are fed.
        """
        sequence, controller = self._sequence, self._controller
        constraint = sequence.task.constraint
        wanted = MAX_DEPTH if allowance.insist else controller.deepest
        if allowance.depth is not None:
            wanted = min(allowance.depth, MAX_DEPTH)
        limit = min(wanted, sequence.left - 1) if allowance.speculate else 0
        least = insisted = allowance.depth or (_INSISTED_DEPTH if allowance.insist else 0)
        due = controller.probes.depth_to_time()
        if not least and sequence.uncached == sequence.sharing == 1 and due is not None:
            least, limit = due, limit if due else 0
        cached, uncached = len(sequence.cache.tokens), sequence.uncached
        slots: list[Slot] = []
        reach = 1.0
        while True:
            depth, at = len(slots), sequence.situation()
            mask = constraint.mask() if constraint else None
            if depth >= limit:
                slots.append(Slot(at, mask, None))
                break
            width = uncached + depth + (at.sharing - 1) * (1 + depth)  # The others draft too.
            place = ReplyPlace(depth, reach, controller.costs.shared_margin(at, width))
            slots.append(self._slot(allowance, sequence.context(depth, mask), at, place, insisted))
            draft = slots[-1].draft
            if draft is None or draft.token in sequence.task.end_tokens:
                break
            reach *= controller.acceptance.chance(at, draft)
            if depth >= least and controller.worth(at, reach, place.margin) <= 0:
                break
            sequence.tokens[sequence.length + depth] = draft.token
            if constraint:
                constraint.advance(draft.token)
        if len(sequence.cache.tokens) > cached:  # The self drafter works in the target's cache.
            sequence.cache.rewind(cached)
        if not insisted and sequence.sharing == 1:
            offered = [drafter.name for drafter in self._allowed(allowance, costly=True)]
            controller.earnings.record_pass(offered, is_prose=not slots[0].at.structured)
        return slots

    def _slot(
        self,
        allowance: Allowance,
        context: Context,
        at: Situation,
        place: ReplyPlace,
        insisted: int,
    ) -> Slot:
        chance = partial(self._controller.acceptance.chance, at)
        drafts = sorted(self._free_drafts(allowance, context), key=chance, reverse=True)
        free, rival = (drafts[0].token, chance(drafts[0])) if drafts else (NO_TOKEN, 0.0)
        must = place.depth < insisted and rival < 0.5
        drafter = self._costly_drafter(allowance, context, at, place, rival, must)
        if drafter and (proposal := self._timed_proposal(drafter, context)):
            if any(draft.token == proposal.token for draft in drafts):
                proposal = replace(proposal, evidence=f"{proposal.evidence} seconded")
            drafts.insert(0, proposal)
            # A sampled draft must be used whatever it is, or the result's distribution would shift.
            if proposal.drawn_from is None:
                drafts.sort(key=chance, reverse=True)
        return Slot(at, context.mask, drafts[0] if drafts else None, drafts[1:], free)

    def _free_drafts(self, allowance: Allowance, context: Context) -> list[Draft]:
        drafts: list[Draft | None] = []
        if constraint := self._sequence.task.constraint:
            if forced := constraint.forced():
                drafts.append(Draft(forced[0], "grammar", FORCED, 0.95))
            elif (guess := constraint.guess()) is not None:
                drafts.append(Draft(guess, "grammar", "guess", 0.6))
        for drafter in self._allowed(allowance, costly=False):
            with self._contained(drafter):
                drafts.append(drafter.propose(context))
        usable = [d for d in drafts if d and (context.mask is None or context.mask[d.token])]
        tokens = [draft.token for draft in usable]
        return [
            replace(draft, evidence=f"{draft.evidence} seconded", prior=max(draft.prior, 0.8))
            if tokens.count(draft.token) > 1 and draft.evidence != FORCED
            else draft
            for draft in usable
        ]

    def _costly_drafter(
        self,
        allowance: Allowance,
        context: Context,
        at: Situation,
        place: ReplyPlace,
        rival: float,
        must: bool,
    ) -> Drafter | None:
        sequence, controller = self._sequence, self._controller
        depth, best, probed, bar = place.depth, None, None, -np.inf if must else 0.0
        if allowance.costly_depth is not None and depth >= allowance.costly_depth:
            return None
        for drafter in self._allowed(allowance, costly=True):
            with self._contained(drafter):
                self._introduce(drafter)
                backlog = drafter.backlog(context)
                if backlog is None or backlog > _SMALL_BACKLOG + depth:
                    continue
                worth = controller.prospect(at, drafter, place, rival)
                if worth > bar:
                    best, bar = drafter, worth
                elif (
                    not (depth or probed)
                    and sequence.stats.passes
                    and (drafter.name in self._probing or controller.probe(at, drafter, backlog))
                ):
                    self._probing.discard(drafter.name)
                    probed = drafter
        if best:
            controller.probes.record_use(best.name)
            controller.earnings.record_gain(best.name, max(bar, 0.0))
        return probed or best

    def _timed_proposal(self, drafter: Drafter, context: Context) -> Draft | None:
        with self._contained(drafter):
            backlog, start = drafter.backlog(context) or 0, self._clock()
            draft = drafter.propose(context)
            ms = self._clock() - start
            if backlog <= 2:  # Otherwise the time is mostly prefill.
                self._controller.costs.record_proposal(drafter, context.confirmed, ms)
            return draft
        return None

    def end(self) -> None:
        for drafter in self._working():
            with self._contained(drafter):
                drafter.end(self._sequence.id)

    def learn(self) -> None:
        for drafter in self._working():
            with self._contained(drafter):
                drafter.learn(self._sequence.task, self._sequence.reply)
