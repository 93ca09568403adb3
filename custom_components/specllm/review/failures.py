"""Finds what keeps failing: words that fit nothing, and names that cannot be told apart."""

from collections import defaultdict
from collections.abc import Sequence

from ..client.api import Json
from ..voice.home.entities import Entity, Home
from ..voice.household import Household
from ..voice.link.targets import tied
from ..voice.link.text import contains, joined, letters
from ..voice.pacing import paced
from ..voice.recent import PastOutcome
from ..voice.thresholds import FITS
from ..voice.types import Outcome, Span
from .turns import MOST_IDS, PLACES, naming_spans

MOST_FAILURES = 50  # Of each sort.
_NOT_OF_THE_HOME = ("chat", "online", "ignore", "unknown", "forecast")


class _Explained:
    """What the household has corrected or taught, and that still holds."""

    def __init__(self, household: Household, home: Home) -> None:
        corrections = household.corrections.records.values()
        known = {note.words: note.entity_id for note in household.notes.records.values()}
        known |= {each.words: each.meant for each in corrections}
        self._words = {joined(w) for w, k in known.items() if k in home.by_id or k in home.places}
        self._sentences = {letters(each.words) for each in corrections if not each.meant}

    def has(self, words: str, heard: str = "") -> bool:
        """A correction of "snug lamp" also explains the "snug" of a sentence that has both."""
        said, whole = joined(words), joined(heard)
        return (
            said in self._words
            or letters(heard) in self._sentences
            or any(said in each and each in whole for each in self._words)
        )


async def async_failures(household: Household, home: Home, turns: Sequence[PastOutcome]) -> Json:
    """The most frequent come first. `turns` are the newest first, and each names its newest."""
    explained = _Explained(household, home)
    names = {letters(name) async for each in paced(home.entities) for name in each.names}
    names |= {letters(name) for place in home.places.values() for name in place.names}
    unknown, alike = dict[str, Json](), dict[tuple[str, frozenset[Entity]], Json]()
    async for turn in paced(turns):
        for key, span in {joined(s.text): s for s in _unknown_spans(turn.outcome)}.items():
            # The language model may have written a name that nobody said.
            is_open = contains(turn.heard, span.text) and letters(span.text) not in names
            if is_open and not explained.has(span.text, turn.heard):
                found = {"words": span.text, "is_place": span.name in PLACES, "turn": turn.uid}
                unknown.setdefault(key, found | {"count": 0})["count"] += 1
        words, options = _asked_about(turn.outcome, home)
        if words and options[1:] and not explained.has(words, turn.heard):
            found = _alike(words, options) | {"turn": turn.uid}
            alike.setdefault((joined(words), frozenset(options)), found)["count"] += 1
    for name, twins in await _async_twins(home):
        if not explained.has(name):
            alike.setdefault((joined(name), frozenset(twins)), _alike(name, twins))
    return {
        key: sorted(each, key=lambda failure: -failure["count"])[:MOST_FAILURES]
        for key, each in (("unknown", unknown.values()), ("alike", alike.values()))
    }


def _unknown_spans(outcome: Outcome) -> list[Span]:
    """A word that fits nothing did no harm if the rest of the sentence settled what was meant."""
    verdict = outcome.verdict
    if outcome.reading.topic in _NOT_OF_THE_HOME:
        return []
    refused = [each.name for each in verdict.refusals if each.phrase in ("no_entity", "no_area")]
    is_fruitless = not (outcome.entities or outcome.results or verdict.allowed.question)
    is_guess = verdict.held is not None and not outcome.results
    spans = naming_spans(outcome)
    if any(span.name == "place" for span in spans):
        # "The lights" is a known word, even if the place is unknown or has none.
        spans = [span for span in spans if max(span.fits.values(), default=0) < FITS]
    return [
        span
        for span in spans
        if span.links and not tied(span)
        if is_fruitless
        or (is_guess and span.name == "target")
        or any(contains(name, span.text) for name in refused)
    ]


def _asked_about(outcome: Outcome, home: Home) -> tuple[str, list[Entity]]:
    """The words that made the agent ask which entity, and those that it offered."""
    if (question := outcome.verdict.allowed.question) is None:
        return "", []
    options = home.find(question.options)
    fitting = (
        span.text
        for span in naming_spans(outcome)
        if any(each.entity_id in span.links or each.entity_id in span.fits for each in options)
    )
    return next(fitting, ""), options


async def _async_twins(home: Home) -> list[tuple[str, list[Entity]]]:
    """Entities of one domain and one area that answer to the same name, and that name."""
    groups = defaultdict[tuple[str, str, str], dict[Entity, str]](dict)
    async for entity in paced(home.entities):
        for name in entity.names:
            groups[entity.domain, entity.area, letters(name) or name][entity] = name
    return [(next(iter(e.values())), list(e)) for e in groups.values() if len(e) > 1]


def _alike(words: str, entities: Sequence[Entity]) -> Json:
    """If each is in an area of its own, the speaker can tell them apart by saying the room."""
    areas = {each.area for each in entities if each.area}
    return {
        "words": words,
        "entities": [each.entity_id for each in entities[:MOST_IDS]],
        "room_tells": len(areas) == len(entities),
        "count": 0,
    }
