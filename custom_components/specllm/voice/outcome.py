"""All that came of a sentence, which say puts into words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..api import Json
from .check.verdict import Verdict
from .home import Entity
from .plan import Plan
from .step import Result
from .toolbox import to_text

RESULT_CHARACTERS = 4000
_ACKNOWLEDGEMENTS = {"success", "response_type", "data"}  # Keys of a result that say no more.


@dataclass
class Outcome:
    """`plan` is None for a yes to waiting steps, and for a reply of the model that was cut off."""

    plan: Plan | None = None
    verdict: Verdict = field(default_factory=Verdict)
    results: list[Result] = field(default_factory=list)
    read: list[Entity] = field(default_factory=list)  # What a question is answered from.

    @property
    def asks(self) -> str | None:
        if self.verdict.confirm:
            return "yes_or_no"
        return "which" if self.verdict.which or self.verdict.either else None

    @property
    def failed(self) -> bool:
        return any(result.problem for result in self.results)

    def account(self, route: str, candidates: Sequence[Entity]) -> Json:
        """For Assist's debug view, and for the next turn."""
        plan, verdict = self.plan, self.verdict
        steps = [*(result.step for result in self.results), *verdict.confirm, *verdict.either]
        entities = [*(step.entity for step in steps if step.entity), *verdict.which, *self.read]
        problems = [f"{r.problem}: {r.detail}" for r in self.results if r.detail]
        account = {
            "route": route,
            "candidates": [entity.name for entity in candidates],
            "plan": [[call.name, call.arguments] for call in plan.written] if plan else [],
            "certainty": {key.value: round(p, 2) for key, p in plan.odds.items()} if plan else {},
            "check": verdict.reasons + problems,
            "asks": self.asks,
            "entities": list(dict.fromkeys(entity.entity_id for entity in entities)),
            "read": bool(self.read),
        }
        return {key: value for key, value in account.items() if value}


def tool_answers(results: Sequence[Result]) -> str:
    """What scripts and other tools gave back, beyond that they ran."""
    text = "\n".join(
        f"Result: {to_text(result.data)}"
        for result in results
        if result.step.call and result.step.entity and not result.problem
        if any(result.data.get(key) for key in result.data.keys() - _ACKNOWLEDGEMENTS)
    )
    cut = "\n(The rest is too long to show.)" if text[RESULT_CHARACTERS:] else ""
    return text[:RESULT_CHARACTERS] + cut
