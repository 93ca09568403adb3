"""Puts a sentence's clauses, spans and values together from the encoder's odds."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from specllm.reader import labels
from specllm.reader.linking.phrases import Phrase, asks, place_phrase, thing_phrase
from specllm.reader.reading import Candidate, Clause, Span
from specllm.reader.scores import Scores, likeliest
from specllm.reader.segments import (
    Tagged,
    find_clauses,
    find_spans,
    joined_targets,
    part_labels,
    tag_odds,
)
from specllm.reader.tokens import Pieces
from specllm.reader.values.numbers import NumberReader
from specllm.reader.values.parts import Part, UnreadableError, is_spelled, with_numbers
from specllm.reader.values.spans import fields_of

# The parts of a reading. The odds of the whole are worked out from theirs.
PARTS = ("kind", "clauses", "goals", "spans", "meanings", "values", "links")
Linker = Callable[[Phrase], tuple[Candidate, ...]]
Fitter = Callable[[Phrase], dict[str, float]]

_KINDS_SHOWN = 3
_ANSWER, _IGNORE = map(labels.HEADS["kind"].index, ("answer", "ignore"))
_MEANINGS = {
    **dict.fromkeys(labels.TARGETS, ("device", "plural")),
    **dict.fromkeys(labels.PLACES, ("scope",)),
    "quantity": ("quantifier",),
}
_UNLINKED = ("it", "everything", "here", "everywhere")
_WHOLE_WORDS = (*labels.TARGETS, "item", "title", "text", "phrase", "town")
_FOLLOW_UPS = ("also", "instead", "answer")  # These may name several targets.
_TIMING = ("time", "end", "length", "repeat")
_SEVERAL = ("number", "fraction", "unit", "weekday")  # A span can have several labels of these.
_SUMS = ("chat.maths", "chat.convert")
_ROBOTS = ("vacuum.", "lawn_mower.")


class Decoding:
    """With no `link`, there is no home, and spans have no links."""

    def __init__(
        self,
        text: str,
        pieces: Pieces,
        scores: Scores,
        numbers: NumberReader,
        link: Linker | None,
        asked: str = labels.NONE,
        fit: Fitter | None = None,
    ) -> None:
        self._text, self._ranges, self._scores = text, pieces.ranges, scores
        self._numbers, self._link, self._fit = numbers, link, fit
        odds = scores.pooled("kind", range(len(pieces.ids)))
        if asked == labels.NONE:  # With no question open, an answer is half a sentence.
            odds[_IGNORE], odds[_ANSWER] = odds[_IGNORE] + odds[_ANSWER], 0
        self.kinds = likeliest(labels.HEADS["kind"], odds, _KINDS_SHOWN)
        self.kind = next(iter(self.kinds))
        self.odds = dict.fromkeys(PARTS, 1.0) | {"kind": self.kinds[self.kind]}
        self.clauses = tuple(self._clauses()) if labels.KINDS[self.kind] else ()
        if self.kind.startswith("later") and not any(map(_waits, self.clauses)):
            self.odds["values"] = 0

    def _clauses(self) -> Iterator[Clause]:
        self._part_odds = {head: self._scores.each(head) for head in labels.PART_HEADS}
        has_part = np.any([odds[:, 0] < 0.5 for odds in self._part_odds.values()], axis=0)
        tags, boundaries = self._scores.each("tag"), self._scores.each("boundary")[:, 1]
        found = joined_targets(find_spans(tags, self.kind), boundaries)
        tagged = [each for each in found if len({*self._extent(each.tokens)}) > 1]
        self._taken = [range(*self._extent(each.tokens)) for each in tagged]
        self._tag_odds = tag_odds(tags, tagged, has_part)
        self.odds["spans"] = float(self._tag_odds.prod())
        stretches = [range(len(tags))]
        if self.kind in labels.WITH_GOALS or self.kind in _FOLLOW_UPS:
            stretches, self.odds["clauses"] = find_clauses(boundaries, tagged)
        for tokens in self._without_echoes(stretches, tagged):
            yield self._clause(tokens, [each for each in tagged if each.tokens.start in tokens])

    def _without_echoes(self, stretches: list[range], tagged: list[Tagged]) -> Iterator[range]:
        """A stretch that names nothing, and has no goal of its own, is part of its neighbour."""
        names = [{t.name for t in tagged if t.tokens.start in each} for each in stretches]
        bare = [not each - {"except_target", "except_place"} for each in names]
        aims = [
            [self._scores.best(head, each)[0] for head in ("role", "goal")] for each in stretches
        ]
        start, is_bare = 0, bare[0]
        for at in range(1, len(stretches)):
            idle = self.kind.startswith("teach") and bare[at] and aims[at][1] == labels.NONE
            if idle or ((is_bare or bare[at]) and aims[at] == aims[at - 1]):
                is_bare = is_bare and bare[at]
            else:
                yield range(start, stretches[at].start)
                start, is_bare = stretches[at].start, bare[at]
        yield range(start, stretches[-1].stop)

    def _clause(self, tokens: range, tagged: list[Tagged]) -> Clause:
        best = {head: self._scores.best(head, tokens) for head in labels.CLAUSE_HEADS}
        if self.kind not in labels.WITH_GOALS:
            best |= {"role": ("do", 1.0), "goal": (labels.NONE, 1.0)}
        odds = {head: each for head, (_, each) in best.items()}
        self.odds["goals"] *= float(np.prod([*odds.values()]))
        role, goal, aspect = (label for label, _ in best.values())
        spans = {each: self._span(each) for each in tagged}
        clause = Clause(*self._extent(tokens), role, goal, aspect, odds, (*spans.values(),), {})
        if self._link:
            clause = _with_own_goal(replace(clause, spans=self._linked(self._link, clause, spans)))
        parts = defaultdict[str, list[Part]](list)
        try:
            for each in tagged:
                if each.name in labels.MEASURED:
                    parts[each.name] += with_numbers(
                        self._parts(each.tokens), self._text, self._numbers
                    )
            fields = fields_of(parts)
            if empty := [name for name in _TIMING if fields.get(name) == {}]:
                raise UnreadableError(f"its {empty[0]} cannot be read")
        except UnreadableError as error:
            self.odds["values"] = 0
            return replace(clause, unreadable=str(error))
        return replace(clause, fields=fields)

    def _extent(self, tokens: range) -> tuple[int, int]:
        """Without the spaces and the sentence's punctuation at either end."""
        start, end = self._ranges[tokens[0]][0], self._ranges[tokens[-1]][1]
        while start < end and _is_padding(self._text[start]):
            start += 1
        while start < end and _is_padding(self._text[end - 1]):
            end -= 1
        return start, end

    def _whole_words(self, start: int, end: int) -> tuple[int, int]:
        """Takes in the rest of a word that a span cuts, unless another span has it."""

        def continues(inner: int, outer: int) -> bool:
            letters = self._text[min(inner, outer) : max(inner, outer) + 1]
            is_word = outer >= 0 and len(letters) == 2 and is_spelled(letters)
            return is_word and not any(outer in each for each in self._taken)

        while continues(start, start - 1):
            start -= 1
        while continues(end - 1, end):
            end += 1
        self._taken.append(range(start, end))
        return start, end

    def _span(self, tagged: Tagged) -> Span:
        start, end = self._extent(tagged.tokens)
        meaning = {}
        for head in _MEANINGS.get(tagged.name, ()):
            meaning[head], odds = self._scores.best(head, tagged.tokens)
            if head == "device" and meaning[head] not in _UNLINKED:
                # The links tell which device it is, so only these two would be a mistake.
                each = self._scores.pooled(head, tagged.tokens)
                odds = 1 - sum(
                    float(each[labels.HEADS[head].index(label)]) for label in _UNLINKED[:2]
                )
            self.odds["meanings"] *= odds
        if tagged.name in _WHOLE_WORDS and meaning.get("device") != "it":
            start, end = self._whole_words(start, end)
        if tagged.name == "text" and self.kind in _SUMS:
            meaning["digits"] = self._numbers.in_digits(self._text[start:end])
        odds = float(self._tag_odds[tagged.tokens.start : tagged.tokens.stop].prod())
        return Span(tagged.name, start, end, self._text[start:end], odds, meaning)

    def _parts(self, tokens: range) -> Iterator[Part]:
        for head, odds in self._part_odds.items():
            own = odds[tokens.start : tokens.stop]
            best = part_labels(own, head not in _SEVERAL)
            self.odds["values"] *= float(own[np.arange(len(own)), best].prod())
            if not best.any():
                continue
            for label, run in groupby(zip(tokens, best, strict=True), key=lambda each: each[1]):
                if label:
                    found = [token for token, _ in run]
                    start, end = self._ranges[found[0]][0], self._ranges[found[-1]][1]
                    if end > start:
                        yield Part(start, end, head, labels.PART_HEADS[head][label])

    def _linked(self, link: Linker, clause: Clause, spans: dict[Tagged, Span]) -> tuple[Span, ...]:
        """Places go first, since where a device is helps to tell which it is."""
        purpose = asks(self.kind, clause.role), clause.goal, clause.aspect
        phrases: dict[str, list[Phrase]] = defaultdict(list)
        for sort, names in (("place", labels.PLACES), ("thing", labels.TARGETS)):
            for tagged, span in spans.items():
                if span.name not in names or {*span.meaning.values()} & {*_UNLINKED}:
                    continue
                if sort == "place":
                    phrase = place_phrase(span.text, self._scores, tagged.tokens)
                else:
                    places = phrases["place" if span.name == "target" else "except_place"]
                    phrase = thing_phrase(span.text, self._scores, tagged.tokens, purpose)
                    phrase = replace(phrase, places=tuple(places))
                links = link(phrase)
                phrases[span.name].append(replace(phrase, links=links))
                fits = self._fit(phrase) if self._fit and sort == "thing" else {}
                spans[tagged] = replace(span, links=links, fits=fits)
                self.odds["links"] *= _link_odds(links)
        return tuple(spans.values())


def _with_own_goal(clause: Clause) -> Clause:
    """A robot starts and stops, and its name may be all that shows it to be one."""
    linked = (span.links[0].id for span in clause.spans if span.name == "target" and span.links)
    if any(each and each.startswith(_ROBOTS) for each in linked):
        return replace(clause, goal=labels.ROBOT_GOALS.get(clause.goal, clause.goal))
    return clause


def _link_odds(links: tuple[Candidate, ...]) -> float:
    """Words can mean several things equally, as "the lights" do, and then each is right."""
    best = links[0]
    if best.id is None:
        return best.odds
    unlisted = max(0.0, 1 - sum(link.odds for link in links))
    doubt = links[-1].odds + sum(link.odds * (1 - link.odds / best.odds) for link in links[:-1])
    return max(0.0, 1 - doubt - unlisted * (1 - links[-2].odds / best.odds))


def _waits(clause: Clause) -> bool:
    return clause.role in ("when", "whenever") or any(span.name in _TIMING for span in clause.spans)


def _is_padding(character: str) -> bool:
    return (
        character.isspace()
        or unicodedata.normalize("NFKC", character) in ",.?!;:¿¡。、\"“”«»「」'’"
    )
