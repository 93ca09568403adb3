"""A past turn as the page shows it. The page has the plain words for each label."""

from dataclasses import replace

from homeassistant.core import HomeAssistant

from ..client.api import Json
from ..voice.home.entities import Home, async_area_id
from ..voice.link.targets import tied
from ..voice.link.text import letters
from ..voice.recent import PastOutcome
from ..voice.thresholds import TIED_PLACE
from ..voice.types import Outcome, Span

TARGETS, PLACES = ("target", "except_target"), ("place", "except_place")
MOST_IDS = 12  # Of any one list, since "everything" may be hundreds of entities.


def describe_turn(hass: HomeAssistant, home: Home, turn: PastOutcome) -> Json:
    """`read_as` is the sentence that a correction, or an earlier turn, put in its place."""
    outcome, reading = turn.outcome, turn.outcome.reading
    room = home.places.get(async_area_id(hass, turn.caller.satellite_id, turn.caller.device_id))
    is_as_heard = letters(reading.sentence) == letters(turn.heard)
    return {
        "uid": turn.uid,
        "at": turn.at.isoformat(),
        "room": room.name if room else "",
        "heard": turn.heard,
        "read_as": "" if is_as_heard else reading.sentence,
        "kind": reading.kind,
        "goals": list(dict.fromkeys(each.goal for each in reading.clauses if each.role == "do")),
        "words": [_describe_words(outcome, span) for span in naming_spans(outcome)],
        "result": _result(outcome),
        "reply": turn.reply,
        "route": reading.route.value,
        "seconds": round(turn.seconds, 3),
    }


def naming_spans(outcome: Outcome) -> list[Span]:
    """The words that name a device or a place. "It" and "here" name none.

    What an answer or the language model has chosen takes the place of a target's links.
    """
    return [
        replace(span, links=dict.fromkeys(clause.chosen, 1.0), fits={})
        if clause.chosen and span.name == "target"
        else span
        for clause in outcome.reading.clauses
        for span in sorted(clause.all(*TARGETS, *PLACES), key=lambda span: span.start)
        if span.text and (span.links or span.fits)
    ]


def _describe_words(outcome: Outcome, span: Span) -> Json:
    taken = _taken_for(outcome, span)
    candidates = dict.fromkeys(filter(None, (*taken, *span.links)))
    return {
        "text": span.text,
        "is_place": span.name in PLACES,
        "is_excepted": span.name.startswith("except"),
        "is_taught": span.is_taught,
        "taken_for": taken[:MOST_IDS],
        "count": len(taken),
        "fit": round(max((span.fits.get(k) or span.links.get(k, 0) for k in taken), default=0), 2),
        "candidates": list(candidates)[:MOST_IDS],
    }


def _taken_for(outcome: Outcome, span: Span) -> list[str]:
    """The speaker's room and the goal narrow the reader's links, so the plan has the last word."""
    if span.name in PLACES:
        return tied(span, TIED_PLACE)
    question = outcome.verdict.allowed.question
    planned = [*(e.entity_id for e in outcome.entities), *(question.options if question else ())]
    targets = [each for each in naming_spans(outcome) if each.name == "target"]
    if targets == [span] and outcome.entities and not outcome.verdict.refusals:
        return planned
    own = [key for key in planned if key in span.fits or key in tied(span)]
    return (own if span.name == "target" else []) or tied(span)


def _result(outcome: Outcome) -> str:
    verdict = outcome.verdict
    if outcome.failed:
        return "failed"
    if any(each.step.action != "read" for each in outcome.results):
        return "partly" if verdict.refusals else "done"
    if verdict.held or verdict.allowed.question:
        return "asked"
    return "refused" if verdict.refusals else "answered"
