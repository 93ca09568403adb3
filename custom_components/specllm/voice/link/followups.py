"""Makes a whole reading of a sentence that leans on the one before it."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from ..context import TurnContext
from ..home.entities import Entity
from ..types import Clause, Outcome, Question, Reading, Route, Span
from .targets import answered, tied
from .text import most_like

_DETAILS = ("value", "time", "length")
_BARE = ("answer", "also", "instead", "ignore")


def resolved(context: TurnContext, reply: Reading) -> Reading | None:
    """The whole request, if the sentence is an answer, an addition or a correction."""
    if (last := context.dialogue.last) is None:
        return None
    if last.verdict.allowed.question:
        return _completed(context, last, reply)
    if reply.kind not in ("also", "instead") or not last.reading.clauses:
        return None
    return _varied(context, last, reply, last.entities if reply.kind == "instead" else ())


def _completed(context: TurnContext, last: Outcome, reply: Reading) -> Reading | None:
    """The last request with the detail that it lacked, or None if the reply is no such thing."""
    question, asked = last.verdict.allowed.question, last.reading
    assert question
    clauses = list(asked.clauses) or [Clause()]
    clause, given = clauses[question.clause], reply.clause
    if reply.kind not in _BARE:
        return None
    if question.options:
        picks = _picks(context, question, reply)
        if not picks:
            return None
        clause = replace(clause.without("place"), chosen=tuple(picks))
    elif not given.first(question.span):
        return None
    else:
        earlier = clause.fields.get(question.span, {})
        clause = replace(clause.taking(given, question.span), unreadable=given.unreadable)
        merged = earlier | clause.fields.get(question.span, {})
        clause = replace(clause, fields={**clause.fields, question.span: merged})
    clauses[question.clause] = clause
    # The speaker has gone along with the question, which settles the kind and the links.
    rest = prod(odds for part, odds in asked.odds.items() if part not in ("kind", "links"))
    confidence = min(max(asked.confidence, rest), 1 if question.options else reply.confidence)
    sentence = f"{asked.sentence} {reply.sentence}"
    return replace(_anew(asked, clauses, confidence), sentence=sentence)


def _varied(
    context: TurnContext, last: Outcome, reply: Reading, barred: Sequence[Entity]
) -> Reading:
    """The last request again, with the target, place, value or time that the reply has."""
    earlier, before = last.reading.clause, last.entities
    clauses = [clause for clause in last.reading.clauses if clause.role != "do"]
    for given in reply.clauses or (Clause(),):
        clause = earlier.taking(given, *_DETAILS, "except_target", "except_place")
        target = given.first("target")
        if target and target.meaning.get("device") != "it":
            clause = clause.without("place", "quantity").taking(given, "place", "quantity")
            clause = _aimed(clause, _without(target, barred))
        elif given.first("place") or (barred and not given.all(*_DETAILS)):
            clause = clause.without("place").taking(given, "place")
            clause = _aimed(clause, _alike(context, earlier, before, barred, given))
        elif before:
            clause = replace(clause, chosen=tuple(entity.entity_id for entity in before))
        clauses.append(replace(clause, unreadable=given.unreadable))
    # It must not be surer than a reading that was held back for a yes.
    confidence = min(reply.confidence, last.reading.confidence if last.verdict.held else 1)
    return replace(_anew(last.reading, clauses, confidence), sentence=reply.sentence)


def _anew(earlier: Reading, clauses: Sequence[Clause], confidence: float) -> Reading:
    return Reading(earlier.sentence, earlier.kind, tuple(clauses), confidence, Route.READER)


def _picks(context: TurnContext, question: Question, reply: Reading) -> list[str]:
    picks = answered(context, question, reply.clause, reply.sentence)
    if reply.clause.first("quantity") and picks:
        return picks
    options = {key: question.options[key] for key in picks} or question.options
    picks = picks if len(picks) == 1 else most_like(options, reply.sentence)
    return picks if len(picks) == 1 else []


def _aimed(clause: Clause, target: Span | None) -> Clause:
    spans = (*clause.without("target").spans, *filter(None, [target]))
    return replace(clause, spans=spans, chosen=())


def _without(target: Span, barred: Sequence[Entity]) -> Span:
    """For "the other lamp", whose words fit the wrong one as well."""
    ids = {entity.entity_id for entity in barred}
    if not ids & set(tied(target)):
        return target
    fits = {key: fit for key, fit in target.fits.items() if key not in ids}
    links: dict[str | None, float] = {key: 1.0 for key in tied(target) if key not in ids}
    return replace(target, links=links, fits=fits)


def _alike(
    context: TurnContext,
    earlier: Clause,
    before: Sequence[Entity],
    barred: Sequence[Entity],
    given: Clause,
) -> Span | None:
    """A target for the entities of the last one's kind. With no place, the nearest of them."""
    target = earlier.first("target")
    if not before:
        return target and replace(target, links={})
    first = before[0]
    pool = [e for e in context.home.of(first.domain) if e.device_class == first.device_class]
    pool = [entity for entity in pool if entity not in barred]
    if not given.first("place"):
        twins = [entity for entity in pool if entity.name == first.name]
        pool = twins or [entity for entity in pool if entity.place == first.place] or pool
    meaning = {"plural": "yes" if before[1:] else "no"}
    fits = dict.fromkeys((entity.entity_id for entity in pool), 1.0)
    return Span("target", target.text if target else first.name, meaning, fits=fits)
