"""What a sentence says about the things in the home, without the help of a model."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from . import english
from .home import Thing
from .words import split, stem, stems

type Hits = frozenset[str]


@dataclass(frozen=True)
class Sentence:
    """What was said. Outside English, the properties that need its grammar are false."""

    text: str
    in_english: bool
    _hits: dict[Thing, Hits] = field(default_factory=dict, init=False, compare=False, repr=False)

    @cached_property
    def words(self) -> list[str]:
        """The stems, without the verb that opens an order: "lock the door" names no Lock."""
        order = self.in_english and english.ORDER.match(self.text)
        return [stem(word) for word in split(self.text[order.end() if order else 0 :])]

    @cached_property
    def word_set(self) -> frozenset[str]:
        return frozenset(self.words)

    @property
    def is_order(self) -> bool:
        return self.in_english and bool(english.ORDER.match(self.text))

    @property
    def is_question(self) -> bool:
        """Whether it asks for information and for nothing else."""
        return self._only(english.QUESTION.search(self.text))

    @property
    def may_be_question(self) -> bool:
        """In other languages there is only the ending to go by, and polite orders share it."""
        return not self.in_english and bool(re.search(r"(?:[?？;؟]|[か吗]。?)\s*$", self.text))

    @property
    def asks_the_time(self) -> bool:
        return self.is_question and bool(self.word_set & english.CLOCK)

    @property
    def is_follow_up(self) -> bool:
        """Whether it repeats the last request for another target: "and the bedroom?"."""
        return self._only(english.FOLLOW_UP.match(self.text))

    @property
    def says_all(self) -> bool:
        return bool(self.word_set & english.EVERY) and "here" not in self.word_set

    @property
    def is_plural(self) -> bool:
        plurals = {stem(word) for word in split(self.text) if stem(word) != word}
        return self.in_english and bool(plurals & english.KIND_WORDS or self.says_all)

    def clauses(self) -> list[Sentence]:
        """One part for each order in it."""
        parts = english.NEXT_CLAUSE.split(self.text) if self.in_english else [self.text]
        return [replace(self, text=part) for part in parts if part.strip()] or [self]

    def split_exception(self) -> tuple[Sentence, Sentence]:
        """What comes before "except", and what comes after."""
        parts = english.EXCEPT.split(self.text, 1) if self.in_english else [self.text]
        return replace(self, text=parts[0]), replace(self, text="".join(parts[1:]))

    def without(self, values: Iterable[object]) -> Sentence:
        """The sentence less a call's values, so that "clean the kitchen" is only a list item."""
        text = self.text
        for value in values:
            spelled = f"{value:g}" if isinstance(value, float) else str(value)
            if found := list(re.finditer(rf"(?<!\w){re.escape(spelled)}(?!\w)", text, re.I)):
                at = found[0 if isinstance(value, str) else -1]
                text = f"{text[: at.start()]} {text[at.end() :]}"
        return replace(self, text=text)

    def heard(self, words: frozenset[str]) -> Hits:
        """Those of `words` that were said. Other languages may inflect or compound them."""
        if self.in_english:
            return words & self.word_set
        text = self.text.casefold()
        return frozenset(w for w in words if w in self.word_set or (len(w) > 4 and w[:-1] in text))

    def hits(self, thing: Thing) -> Hits:
        """The words that point to a thing. One is better described if it has another's and more."""
        if thing not in self._hits:
            self._hits[thing] = self._find_hits(thing)
        return self._hits[thing]

    def _find_hits(self, thing: Thing) -> Hits:
        if not self.in_english:
            return self.heard(thing.name_words | thing.place_words)
        narrow = self.heard(thing.name_words & english.NARROW)
        heard = (w for w in self.heard(thing.words) if w not in self._weak or self._joins(w, thing))
        return frozenset([*heard, *(f"named {word}" for word in narrow)])

    def names(self, thing: Thing) -> bool:
        """Whether more was said of a thing than where it is."""
        return bool(self.hits(thing) & (thing.kind_words | thing.name_words - thing.place_words))

    def sends(self, thing: Thing) -> bool:
        """Whether it orders the chore that this thing does: "clean the kitchen"."""
        chore = english.CHORES.get(thing.domain)
        return self.in_english and bool(chore and chore.match(self.text))

    def says_whole(self, names: Iterable[str]) -> bool:
        """Whether every word of one of these names was said."""
        wanted = (stems(name) - english.ARTICLES for name in names)
        return any(words and self.heard(words) == words for words in wanted)

    def best_described(self, things: Sequence[Thing]) -> list[Thing]:
        """The things than which no other is better described."""
        hits = {thing: self.hits(thing) for thing in things}
        distinct = set(hits.values())
        best = {each for each in distinct if not any(each < other for other in distinct)}
        return [thing for thing in things if hits[thing] in best]

    def qualifiers(self, thing: Thing) -> set[str]:
        """Words that narrow down the target and do not fit this thing, as in "the attic lamp"."""
        found = set()
        for at, word in enumerate(self.words):
            following, before = self.words[at + 1 : at + 3], self.words[max(0, at - 2) : at]
            if following[:1] == ["room"]:
                following = following[1:]
            describes = bool(following) and following[0] in thing.words
            locates = before[:1] in (["in"], ["at"]) and before[-1] in english.ARTICLES
            names = not self.names(thing) and {"the", "my", *thing.place_words} & set(before[-1:])
            if (describes or locates or names) and not word.isdigit():
                found.add(word)
        return found - thing.words - english.FILLER

    @cached_property
    def _weak(self) -> set[str]:
        common = english.FILLER - english.KIND_WORDS
        return {word for word in self.words if word in common or word.isdigit()}

    def _joins(self, word: str, thing: Thing) -> bool:
        """Whether a common word is part of a name here: "the back door", not "turn it back on"."""
        padded = ["", *self.words, ""]
        own = thing.name_words | thing.place_words
        leads = own - (frozenset() if word.isdigit() else thing.kind_words)
        follows = thing.name_words if word in ("floor", "room") else thing.words | {"1"}
        return any(
            padded[at - 1] in leads or (padded[at + 1] in follows and not word.isdigit())
            for at, each in enumerate(padded)
            if each == word
        )

    def _only(self, match: object) -> bool:
        return self.in_english and bool(match) and not english.COMMAND.search(self.text)
