"""What passes, prefill and drafts cost on this machine, and what speculation has gained."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import fmean

from specllm.decoding.control.average import Average
from specllm.decoding.control.curve import MAX_DEPTH, CostCurve
from specllm.decoding.control.situation import Kind, Situation
from specllm.decoding.drafters.base import Drafter

_COMPUTE_BOUND = 8  # In a wider pass, one more token costs about what it does in prefill.


@dataclass
class DraftCost:
    """One drafter's time, in one-token passes of the target."""

    proposal: Average = field(default_factory=Average)
    prefill: Average = field(default_factory=Average)  # For each token.


@dataclass
class Throughput:
    """The tokens that recent passes made, and their time in one-token passes."""

    tokens: Average = field(default_factory=Average)
    time: Average = field(default_factory=Average)

    @property
    def gain(self) -> float:
        """The speed, where plain decoding has 1."""
        return self.tokens.mean(1.0) / self.time.mean(1.0)


def _band(context: int) -> int:
    """Attention makes a pass dearer as the context grows, so each doubling has its own curve."""
    return (context // 256).bit_length()


class Costs:
    def __init__(self) -> None:
        self.curves: dict[int, CostCurve] = {}  # By band.
        self.prefill = Average()  # Milliseconds for each token.
        self.drafters: defaultdict[str, DraftCost] = defaultdict(DraftCost)
        self.by_kind: defaultdict[Kind, Throughput] = defaultdict(Throughput)
        self.overall = Throughput()

    def pass_ms(self, context: int, width: int = 1) -> float | None:
        curve = self._nearest_curve(context)
        return curve.of(width) if curve else None

    def margin(self, context: int, width: int) -> float:
        """What one more token adds to a pass of `width`, in one-token passes."""
        curve = self._nearest_curve(context)
        if curve is None:
            return CostCurve.from_one(1, 1.0).margin(width)
        if width > _COMPUTE_BOUND:
            return max(curve.margin(width), 0.8 * self.prefill_ms(0.0) / curve.of(1))
        return curve.margin(width)

    def shared_margin(self, at: Situation, width: int) -> float:
        """What each token adds when all who share a pass of `width` add one.

        A pass gets dearer faster as it widens, so the first of those tokens is no guide.
        """
        return fmean(self.margin(at.context, width + i) for i in range(at.sharing))

    def shared_speed(self, at: Situation) -> float:
        """Tokens in the time of a one-token pass, when all who share a pass decode plainly.

        Time spent on one sequence's draft is lost to all of them, so it is dearer by this much.
        """
        curve = self._nearest_curve(at.context) if at.sharing > 1 else None
        return at.sharing * curve.of(1) / curve.of(at.sharing) if curve else at.sharing

    def prefill_ms(self, unknown: float) -> float:
        """The time for each token of a prompt, or `unknown` until that is measured."""
        return self.prefill.mean(unknown, 0.01)

    def draft(self, drafter: Drafter, backlog: int = 0) -> float:
        """The cost of one proposal, after a prefill of `backlog` tokens."""
        measured = self.drafters[drafter.name]
        proposal = measured.proposal.mean(drafter.cost, 1.0)
        return proposal + backlog * measured.prefill.mean(proposal / 10, 0.1)

    def record_prefill(self, tokens: int, ms: float) -> None:
        if tokens >= _COMPUTE_BOUND:
            self.prefill.add(ms / tokens, 4)

    def record_proposal(self, drafter: Drafter, context: int, ms: float) -> None:
        """One stall must not rule a drafter out, so a timing counts as at most three usual ones."""
        if unit := self.pass_ms(context):
            self.drafters[drafter.name].proposal.add(min(ms / unit, 3 * self.draft(drafter)), 40)

    def record_draft_prefill(self, drafter: Drafter, context: int, ms: float, tokens: int) -> None:
        if unit := self.pass_ms(context):
            self.drafters[drafter.name].prefill.add(ms / unit / tokens, 8)

    def record_pass(
        self, at: Situation, width: int, ms: float, draft_ms: float, tokens: int
    ) -> float:
        """Note a pass that made `tokens`. Returns its time with drafting, in one-token passes."""
        curve = self.record_width(at.context, min(width, MAX_DEPTH + 1), ms)
        spent = (curve.of(width) + min(draft_ms, 4 * curve.of(width))) / curve.of(1)
        for throughput in (self.by_kind[at.kind], self.overall):
            throughput.tokens.add(tokens, 100)
            throughput.time.add(spent, 100)
        return spent

    def record_width(self, context: int, width: int, ms: float) -> CostCurve:
        band, nearest, ms = _band(context), self._nearest_curve(context), max(ms, 1e-3)
        if band not in self.curves:
            fresh = CostCurve(nearest.curve.copy()) if nearest else CostCurve.from_one(width, ms)
            self.curves[band] = fresh
        self.curves[band].record(width, ms)
        return self.curves[band]

    def _nearest_curve(self, context: int) -> CostCurve | None:
        band = _band(context)
        nearest = min(self.curves, key=lambda known: abs(known - band), default=None)
        return None if nearest is None else self.curves[nearest]
