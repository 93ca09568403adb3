"""What a reply may use under a decision, and why, in a stable code and a sentence."""

from collections.abc import Set
from dataclasses import dataclass

from specllm.decoding.task import PLAIN, Allowance
from specllm.governor.policy import Decision, Level
from specllm.settings import Mode

# On a busy CPU, the later drafts of a block cost the same and are the least likely to be right.
CROWDED_DEPTH = 3


@dataclass(frozen=True)
class Ruling:
    allowance: Allowance
    reason: str
    text: str
    unhindered: bool = False  # Only measured speed decides.

    @property
    def mode(self) -> str:
        return "speculative" if self.allowance.speculate else "plain"


NO_MODEL = Ruling(PLAIN, "no_model", "No model is loaded.")


@dataclass(frozen=True)
class DraftSupply:
    """What one model has to draft with."""

    names: Set[str] = frozenset()
    waiting_mb: int = 0  # The size of a draft model that is waiting for memory.
    error: str | None = None
    gain: float | None = None  # Recent speed over plain decoding.
    resting: bool = False  # The draft model was unloaded because it did not pay.


def rule(decision: Decision, mode: Mode, supply: DraftSupply) -> Ruling:
    """Memory binds every mode. Other apps' CPU binds only `auto`."""
    if mode == "plain":
        return Ruling(PLAIN, "plain_selected", "Plain decoding is selected.")
    if decision.level >= Level.PLAIN:
        return Ruling(PLAIN, "memory_low", f"Speculation is off: {decision.memory_text}.")
    if mode == "auto" and (app := decision.busy_app):
        text = f"Giving way to {app.name}, which uses {app.cores:.0%} of a core."
        return Ruling(PLAIN, "app_busy", text)

    crowded = mode == "auto" and decision.cpu_text is not None
    allowance = Allowance(
        speculate=bool(supply.names),
        drafters=frozenset(supply.names),
        insist=mode == "speculative" and bool(supply.names),
        costly_depth=CROWDED_DEPTH if crowded else None,
    )
    if supply.error:
        return Ruling(allowance, "draft_failed", supply.error)
    if supply.waiting_mb:
        cause = f"it loads once {supply.waiting_mb:,} MB are free above the reserve"
        if decision.level >= Level.NO_DRAFT:
            cause = decision.memory_text
        return Ruling(allowance, "draft_unloaded", f"Draft model unloaded: {cause}.")
    if supply.resting and not supply.names:
        return Ruling(allowance, "not_faster", "The draft model gained nothing, and is unloaded.")
    if not supply.names:
        return Ruling(allowance, "no_drafter", "This model has no drafter.")
    if decision.level > Level.FULL:
        return Ruling(allowance, "caches_dropped", f"Caches dropped: {decision.memory_text}.")
    if crowded:
        threads = f"{decision.threads} thread{'s' * (decision.threads > 1)}"
        text = f"Using {threads} and short drafts: {decision.cpu_text}."
        return Ruling(allowance, "cpu_busy", text)
    if mode == "speculative":
        return Ruling(allowance, "speculative_selected", "Speculative decoding is selected.")
    return Ruling(allowance, *speed_reason(supply.gain), unhindered=True)


def speed_reason(gain: float | None) -> tuple[str, str]:
    if gain is None:
        return "measuring", "Speculation is allowed, and its gain is not measured yet."
    if gain > 1.005:
        return "faster", f"Speculation ran at {gain:.2f} times the speed of plain decoding."
    return "not_faster", f"Speculation gained nothing: {gain:.2f} times plain decoding's speed."
