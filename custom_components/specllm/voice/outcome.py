"""All that came of a sentence, which say puts into words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic

from ..api import Json
from .check.verdict import Verdict
from .home import Entity
from .plan import Plan, Topic
from .step import Result, Step
from .toolbox import to_text

RESULT_CHARACTERS = 4000
CORRECTION_SECONDS = 60  # For so long, an order may be a correction of the last.
_SHOWN = 0.05
_ACKNOWLEDGEMENTS = {"success", "response_type", "data"}  # Keys of a result that say no more.


@dataclass(frozen=True)
class Deed:
    """What one sentence changed."""

    sentence: str
    results: Sequence[Result]
    record_id: str = ""  # That of its turn.
    time: float = field(default_factory=monotonic)

    @property
    def entities(self) -> set[Entity]:
        return {result.step.entity for result in self.results if result.step.entity}

    @property
    def is_fresh(self) -> bool:
        return monotonic() - self.time < CORRECTION_SECONDS


@dataclass
class Outcome:
    """`plan` is None for a yes to waiting steps, and for a reply of the model that was cut off."""

    plan: Plan | None = None
    verdict: Verdict = field(default_factory=Verdict)
    results: list[Result] = field(default_factory=list)
    read: list[Entity] = field(default_factory=list)  # What a question is answered from.
    readings: list[str] = field(default_factory=list)  # What the model words the answer from.
    told: str = ""  # An answer in the agent's own words.
    topic: Topic | None = None
    topics: dict[Topic, float] = field(default_factory=dict)  # The share of each, if it was asked.
    sentence: str = ""  # With the one before it, if it answered a question about that.
    undid: Deed | None = None
    redone: Sequence[Step] = ()  # What a correction did in its place.

    @property
    def asks(self) -> str | None:
        if self.verdict.confirm:
            return "yes_or_no"
        if self.verdict.question:
            return "detail"
        return "which" if self.verdict.which or self.verdict.either else None

    @property
    def likeliest(self) -> Topic | None:
        return next(iter(self.topics), None)

    @property
    def failed(self) -> bool:
        return any(result.problem for result in self.results)

    @property
    def deed(self) -> Deed | None:
        """An undoing is not one, so that to undo again goes further back."""
        changes = [
            result
            for result in self.results
            if not result.problem and result.step.action.name != "read"
            if not self.undid or result.step in self.redone
        ]
        return Deed(self.sentence, changes) if changes else None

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
            "topic": self.topic and self.topic.value,
            "topics": {t.value: round(p, 2) for t, p in self.topics.items() if p >= _SHOWN},
            "check": verdict.reasons + problems,
            "asks": self.asks,
            "entities": list(dict.fromkeys(entity.entity_id for entity in entities)),
            "read": bool(self.readings or self.told),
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
