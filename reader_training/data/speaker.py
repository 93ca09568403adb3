"""Draws sentences from a language's patterns."""

import re
from dataclasses import replace
from itertools import accumulate

from specllm.reader import labels

from .calling import called
from .expansion import Expander, Filler, on_side
from .language import Section
from .lexicon import Lexicon
from .noise import transcribed
from .novelty import Known
from .sentence import Mark, Sentence, assemble
from .settling import settle_labels
from .syntax import Pattern, parse

# Frames that every language has, and the share of all sentences that each makes.
_FRAMES = {
    ("device", "$order"): 0.30,
    ("later", "$timed"): 0.04,
    ("later.repeat", "$repeated"): 0.015,
}
_WHOLE = 0.7  # Whole sentences drawn, for each one from all the other patterns.
_REMARKED = ("device", "later", "timer", "wake", "state", "play", "forecast", "undo")
_FRAME_WEIGHT = 3  # A frame makes far more different sentences than a plain pattern.
_EVENNESS = 0.8  # Under 1, a kind with few patterns is drawn more often than its share.
_TIMES = tuple(map(parse, ("<when>", "<when>", "<when>", "<every>")))
_USUAL_PARTS = {
    *(("number", label) for label in ("amount", "hour", "minute")),
    *(("unit", label) for label in ("minute", "hour")),
    *(("part", label) for label in ("morning", "afternoon", "evening")),
    ("weekday", "daily"),
}
_FOLLOW_UPS = ("answer", "also", "instead")
_NEW = 0.23  # With their usual draws, new patterns make about a quarter of the sentences.
_ENOUGH_NEW = 100  # Fewer get a smaller share, or they would be learned by heart.
_CONDITION = re.compile(r"\$(if|when)")


class Speaker:
    def __init__(self, lexicon: Lexicon, held_out: bool, known: Known | None = None) -> None:
        self.lexicon = lexicon
        self._random = lexicon.random
        self._expander = Expander(lexicon, held_out)
        drawn: list[tuple[Section, Pattern, float]] = []
        for section in lexicon.language.sentences:
            patterns = on_side(section.patterns, held_out)
            weights: list[float] = [_FRAME_WEIGHT if "$" in each.source else 1 for each in patterns]
            if held_out:  # All frames are on both sides, and few other patterns on this one.
                weights = [weight if weight == 1 else 0.2 for weight in weights]
            scale = sum(weights) ** (_EVENNESS - 1) if weights else 0
            drawn += [(section, p, w * scale) for p, w in zip(patterns, weights, strict=True)]
        total = sum(weight for *_, weight in drawn) / (1 - sum(_FRAMES.values()))
        whole = [(s, p) for s in lexicon.language.whole for p in on_side(s.patterns, held_out)]
        drawn += [(*each, total * _WHOLE / len(whole)) for each in whole]
        self._frames = [(Section(kind, kind, "", {}, ()), parse(text)) for kind, text in _FRAMES]
        drawn += [
            (*f, share * total) for f, share in zip(self._frames, _FRAMES.values(), strict=True)
        ]
        self._patterns = [(section, pattern) for section, pattern, _ in drawn]
        self._weights = list(accumulate(weight for *_, weight in drawn))
        self._conditional = [each for each in self._patterns if _CONDITION.search(each[1].source)]
        language = lexicon.language
        self._new = [
            (pool, section, pattern)
            for pool in (language.whole, language.sentences, language.orders, language.conditions)
            for section in pool
            for pattern in on_side(section.patterns, held_out)
            if known is not None and (section.title, pattern.source) not in known
        ]

    def _draw(self) -> tuple[Section, Pattern, Filler | None]:
        """A new order or condition comes as the filler of a frame."""
        chance = self._random
        if chance.random() >= _NEW * min(1, len(self._new) / _ENOUGH_NEW):
            return *chance.choices(self._patterns, cum_weights=self._weights)[0], None
        pool, section, pattern = chance.choice(self._new)
        if section.kind:
            return section, pattern, None
        if pool is self.lexicon.language.conditions:
            return *chance.choice(self._conditional), (section, pattern)
        frames = chance.choices(self._frames, [*_FRAMES.values()])
        return *(frames if "^" in pattern.source else self._frames)[0], (section, pattern)

    def sentence(self) -> Sentence:
        language, chance = self.lexicon.language, self._random
        section, pattern, filler = self._draw()
        pieces = self._expander.sentence(section, pattern, filler)
        space = [(" " if language.spaces else "", ())]
        if language.remarks and section.kind.startswith(_REMARKED) and chance.random() < 0.09:
            remark = self._expander.unmarked(language.remarks)
            first, second = (remark, pieces) if chance.random() < 0.4 else (pieces, remark)
            pieces = [*first, (", " if language.spaces else "，", ()), *second]
        if chance.random() < 0.12:
            pieces = self._expander.unmarked(language.rules["before"]) + space + pieces
        if chance.random() < 0.08:
            pieces = pieces + space + self._expander.unmarked(language.rules["after"])
        if section.asked != "text":
            pieces = called(pieces, language, chance)
        pieces = transcribed(pieces, language, chance)
        sentence = assemble(pieces, language.code, section.kind, self._asked(section), Mark("do"))
        for clause in sentence.clauses:
            settle_labels(sentence, clause)
        if section.asked in ("which", "time", "value") and chance.random() < 0.15:
            # With no question open, these words are half a sentence.
            return replace(sentence, kind="ignore", asked="none", marks=[], owners={})
        return sentence if sentence.text else self.sentence()

    def time_alone(self) -> Sentence:
        """The rarer ways to tell a time, which whole sentences have too seldom to teach."""
        language = self.lexicon.language
        while True:
            frame = self._random.choice(_TIMES)
            pieces = self._expander.sentence(Section("", "", "", {}, ()), frame)
            sentence = assemble(pieces, language.code, "later", "none", Mark("do"))
            parts = {
                each
                for mark in sentence.marks
                if mark.name == "part"
                for each in mark.labels.items()
            }
            if parts - _USUAL_PARTS:
                return sentence

    def _asked(self, section: Section) -> str:
        if section.asked or section.kind in _FOLLOW_UPS:
            return section.asked or "none"
        if section.kind in ("yes", "no") and self._random.random() < 0.7:
            return "yes_or_no"
        # Any words can be the text that was asked for.
        return self._random.choice(labels.ASKED[1:-1]) if self._random.random() < 0.1 else "none"
