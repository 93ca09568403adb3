"""Makes a whole reading of a sentence that leans on the one before it."""

from collections.abc import Sequence
from dataclasses import replace

from ..context import TurnContext
from ..home.entities import Entity
from ..types import Clause, Outcome, Question, Reading, Span
from .targets import is_at, places_of, tied
from .text import is_said, most_like

_DETAILS = ("value", "time", "length")
_MOST_COMPARED = 20
_DAY = {"day", "weekday", "period", "shift", "month", "date"}
_PICKING = ("wake.skip", "cancel", "pending", "pending.pause", "pending.resume")
_WITH_DESTINATION = ("play.group", "play.move", "announce")  # Their place is not what is chosen.
_BARE = ("answer", "also", "instead", "ignore")


def resolved(context: TurnContext, reply: Reading) -> Reading | None:
    """The whole request, if the sentence is an answer, an addition or a correction."""
    if reply.kind == "also" and _is_about_music(context, reply):
        return replace(reply, kind="play.group")
    if (last := context.dialogue.last) is None:
        return None
    if last.talks and reply.kind in ("yes", "no", "also", "instead"):  # The talk goes on.
        return replace(reply, kind="chat.more", clauses=())
    if last.verdict.allowed.question:
        return _completed(context, last, reply)
    if reply.kind not in ("also", "instead") or not last.reading.clauses:
        return None
    if last.reading.kind == "announce":
        return _redirected(last.reading, reply)
    return _varied(context, last, reply, last.entities if reply.kind == "instead" else ())


def _is_about_music(context: TurnContext, reply: Reading) -> bool:
    """ "In the kitchen too", after music was started, or while it plays and nothing came before."""
    last, players = context.dialogue.last, context.home.of("media_player")
    is_after = last is None or (last.reading.topic == "play" and not last.verdict.allowed.when)
    is_place = {span.name for clause in reply.clauses for span in clause.spans} == {"place"}
    is_on = any(context.state(each).state == "playing" for each in players)
    return is_after and is_place and is_on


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
        clause = clause if asked.kind in _WITH_DESTINATION else clause.without("place")
        clause = replace(clause, chosen=(*clause.chosen, *picks))
    elif not given.first(question.span):
        return None
    else:
        earlier = clause.fields.get(question.span, {})
        clause = replace(clause.taking(given, question.span), unreadable=given.unreadable)
        merged = earlier | clause.fields.get(question.span, {})
        clause = replace(clause, fields={**clause.fields, question.span: merged})
    clauses[question.clause] = clause
    # The speaker has gone along with the question, which settles what kind of request it is.
    settled = min(1, asked.words_confidence / asked.odds.get("kind", 1))
    confidence = min(settled, 1 if question.options else reply.words_confidence)
    sentence = f"{asked.sentence} {reply.sentence}"
    return replace(_anew(asked, clauses, confidence), sentence=sentence)


def _redirected(earlier: Reading, reply: Reading) -> Reading | None:
    """The same words for another place. They never go to the same person again."""
    if {span.name for span in reply.clause.spans} != {"place"}:
        return None
    clause = earlier.clause.without("person").taking(reply.clause, "place")
    return _anew(earlier, [clause], reply.words_confidence)


def _on_the_same_day(earlier: Clause, clause: Clause) -> Clause:
    """ "No, at 9:30" changes only the hour."""
    old, new = earlier.fields.get("time", {}), clause.fields.get("time", {})
    if "clock" not in new or new.keys() & _DAY:
        return clause
    return replace(
        clause, fields={**clause.fields, "time": {k: old[k] for k in old.keys() & _DAY} | new}
    )


def _varied(
    context: TurnContext, last: Outcome, reply: Reading, barred: Sequence[Entity]
) -> Reading:
    """The last request again, with the target, place, value or time that the reply has."""
    earlier, before = last.reading.clause, last.entities
    clauses = [clause for clause in last.reading.clauses if clause.role != "do"]
    for given in reply.clauses or (Clause(),):
        clause = earlier.taking(given, *_DETAILS, "except_target", "except_place")
        clause = _on_the_same_day(earlier, clause)
        if last.reading.kind in _PICKING and given.fields.get("time"):  # "No, on Friday."
            clause = replace(clause, fields={"which": given.fields["time"]})
        target = given.first("target")
        device = given.means("target", "device")
        if (
            target and device != "it" and (device != "other" or tied(target))
        ):  # Not "the other one".
            clause = clause.without("place", "quantity").taking(given, "place", "quantity")
            clause = _aimed(clause, _without(target, barred))
        elif given.first("place") or device == "other" or (barred and not given.all(*_DETAILS)):
            clause = clause.without("place").taking(given, "place")
            clause = _aimed(clause, _alike(context, earlier, before, barred or before, given))
        elif before:
            clause = replace(clause, chosen=tuple(entity.entity_id for entity in before))
        clauses.append(replace(clause, unreadable=given.unreadable))
    # It must not be surer than a reading that was held back for a yes.
    confidence = min(reply.words_confidence, last.reading.confidence if last.verdict.held else 1)
    return replace(_anew(last.reading, clauses, confidence), sentence=reply.sentence)


def _anew(earlier: Reading, clauses: Sequence[Clause], confidence: float) -> Reading:
    return Reading(earlier.sentence, earlier.kind, tuple(clauses), confidence, confidence)


def _picks(context: TurnContext, question: Question, reply: Reading) -> list[str]:
    """The options that a reply to "which one?" means: one of them, or all."""
    options, clause = question.options, reply.clause
    places = places_of(context, clause.all("place"))
    if clause.means("quantity", "quantifier") == "all" and not places:
        return list(options)
    there = {entity.entity_id for entity in context.home.find(options) if is_at(entity, places)}
    linked = {key for span in clause.all("target") for key in tied(span) if key in options}
    shown = dict(list(options.items())[:_MOST_COMPARED])
    said = {key for key, label in shown.items() if is_said(label, reply.sentence)}
    alike = set(most_like(shown, reply.sentence))
    return next((list(e) for e in (said, there & linked, there, alike, linked) if len(e) == 1), [])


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
    is_lit = first.domain == "light" and bool(given.first("place"))
    meaning = {"plural": "yes" if before[1:] or is_lit else "no"}
    fits = dict.fromkeys((entity.entity_id for entity in pool), 1.0)
    return Span("target", target.text if target else first.name, meaning, fits=fits)
