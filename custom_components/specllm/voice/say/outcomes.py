"""An outcome in the agent's own words, and its account for Assist's debug view."""

from homeassistant.exceptions import HomeAssistantError

from ...client.api import Json
from ...client.exceptions import (
    SpecLLMBusyError,
    SpecLLMConnectionError,
    SpecLLMDataError,
    SpecLLMError,
    SpecLLMUpstreamError,
)
from ...needs import Readiness, Stage
from ..act.announcing import speaker_of
from ..act.keeping import steps_now
from ..context import TurnContext
from ..types import Clause, Job, Note, Outcome, Plan, Step
from .phrasebook import Phrasebook
from .report import Reporter

MOST_OPTIONS = 5
_RINGING = ("remind", "notify", "alarm")
MOST_SHOWN = 50  # Of the steps and entities in an account.


def words_for(context: TurnContext, outcome: Outcome) -> str:
    """What changed, what is told, what was refused, and last the one question."""
    book, reporter, verdict = context.phrasebook, Reporter(context), outcome.verdict
    parts = [reporter.results(outcome.results), verdict.allowed.told]
    kept = [r.step.record for r in outcome.results if r.step.action in _RINGING and not r.problem]
    if any(isinstance(e, Job) and not speaker_of(context.hass, e.caller) for e in kept):
        parts.append(book.statement("as_notification"))
    named = [
        r.step.record for r in outcome.results if r.step.action == "remember" and not r.problem
    ]
    if any(isinstance(each, Note) and each.is_alias for each in named):
        parts.append(book.statement("aliased"))
    parts += dict.fromkeys(
        book.statement(e.phrase, name=e.name) for e in verdict.refusals[:MOST_OPTIONS]
    )
    if offered := outcome.offered:
        parts.append(book.statement("confirm", order=reporter.order(steps_now(context, offered))))
    elif question := verdict.allowed.question:
        names = book.shortened(list(question.options.values()), MOST_OPTIONS, "or")
        parts.append(book.statement(question.phrase, names=names))
    return " ".join(filter(None, parts))


def excuse_for(book: Phrasebook, readiness: Readiness) -> str:
    """What is missing, or how far it has come."""
    if readiness.stage is Stage.READY:
        return book.statement("needs_model")
    if readiness.stage in (Stage.DOWN, Stage.NO_MODEL, Stage.UPSTREAM_DOWN):
        return book.statement(readiness.stage)
    if readiness.percent in (None, 0, 100):
        return book.statement("warming")
    return f"{book.statement('warming')} {book.statement('progress', percent=readiness.percent)}"


def apology_for(book: Phrasebook, err: HomeAssistantError) -> str:
    """A refusal is passed on in the engine's own words, which say what to change."""
    if isinstance(err, SpecLLMUpstreamError):
        is_away = err.code == "upstream_unavailable"
        return book.statement("upstream_down" if is_away else "upstream_failed")
    if isinstance(err, SpecLLMDataError) or not isinstance(err, SpecLLMError):
        return book.statement("silent")
    if isinstance(err, SpecLLMBusyError):
        return book.statement("warming")
    return book.statement("down") if isinstance(err, SpecLLMConnectionError) else err.detail


def account_of(context: TurnContext, outcome: Outcome, model_requests: int) -> Json:
    """docs/voice.md has the keys."""
    reading, verdict = outcome.reading, outcome.verdict
    question, held = verdict.allowed.question, verdict.held or Plan()
    steps = (*verdict.allowed.undoing, *verdict.allowed.steps, *held.undoing, *held.steps)
    links = {
        span.text: dict(span.links) for each in reading.clauses for span in each.spans if span.links
    }
    linked = context.home.find(key for each in links.values() for key in each)
    entities = [*outcome.entities, *context.home.find(question.options if question else ())]
    asks = question and ("which" if question.options else "detail")
    problems = [f"{each.problem}: {each.detail}" for each in outcome.results if each.detail]
    account = {
        "route": reading.route.value,
        "topic": reading.topic,
        "topics": {kind: round(odds, 2) for kind, odds in reading.kinds.items()},
        "certainty": {
            "plan": round((verdict.held or verdict.allowed).confidence, 2),
            "reading": round(reading.confidence, 2),
            **reading.odds,
        },
        "reading": [reading.kind, *map(_clause, reading.clauses)],
        "links": {
            text: {key or "none": odds for key, odds in e.items()} for text, e in links.items()
        },
        "candidates": list(dict.fromkeys(entity.name for entity in linked)),
        "plan": list(map(_step, steps[:MOST_SHOWN])),
        "check": [*reading.notes, *verdict.reasons, *problems][:MOST_SHOWN],
        "asks": "yes_or_no" if outcome.offered else asks,
        "entities": [entity.entity_id for entity in entities[:MOST_SHOWN]],
        "talk": outcome.talks,
        "model_requests": model_requests,
    }
    return {key: value for key, value in account.items() if value}


def _clause(clause: Clause) -> Json:
    labels = {"role": clause.role, "goal": clause.goal, "aspect": clause.aspect}
    shown: Json = {key: label for key, label in labels.items() if label not in ("do", "none")}
    spans = [[span.name, span.text, *span.meaning.values()] for span in clause.spans]
    return shown | {"spans": spans} | dict(clause.fields)


def _step(step: Step) -> list[object]:
    fields = {"entity_id": step.entity and step.entity.entity_id, "value": step.value} | step.data
    return [step.action, {key: value for key, value in fields.items() if value is not None}]
