"""Sentences from Home Assistant's own templates, in all their languages."""

import random
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from hassil import parse_sentence
from hassil.expression import (
    Alternative,
    Expression,
    Group,
    ListReference,
    Permutation,
    RuleReference,
    TextChunk,
)
from home_assistant_intents import get_intents, get_languages

from specllm.reader import labels

from .lesson import Lesson, Stretch
from .lexicon import Lexicon
from .public import MEANINGS, read_meaning
from .sentence import Mark, Mention, Piece, join
from .things import THINGS

_WILDCARDS = {"message": "text", "search_query": "title", "item": "item", "name": "which"}
_CLOCK_UNITS = ("hours", "minutes", "seconds")


class _UnfitError(Exception):
    """The template needs something that cannot be filled in truthfully."""


@cache
def _intents(language: str) -> Any:
    return get_intents(language)


@cache
def _parsed(template: str) -> Expression:
    return parse_sentence(template).expression


class Templates:
    """`lexicon_for` gives the words for a language's devices, and `words_for` any of its words."""

    def __init__(
        self,
        chance: random.Random,
        lexicon_for: Callable[[str], Lexicon],
        words_for: Callable[[str], list[str]],
    ) -> None:
        self._random, self._lexicon_for, self._words_for = chance, lexicon_for, words_for
        self.languages = sorted(get_languages())

    def lesson(self, language: str) -> Lesson | None:
        file = _intents(language)
        known = [name for name in file["intents"] if name in MEANINGS["templates"]]
        if not known:
            return None
        # Devices' intents have the most to teach.
        intent = self._random.choice(known + [name for name in known if "HassTurn" in name] * 4)
        block = self._random.choice(file["intents"][intent]["data"])
        domain = block.get("slots", {}).get("domain") or block.get("requires_context", {}).get(
            "domain"
        )
        domain = self._random.choice(domain) if isinstance(domain, list) else domain
        meaning = MEANINGS["templates"].get(f"{intent} {domain}", MEANINGS["templates"][intent])
        filler = _Filler(self._random, file, block, self._lexicon_for(language[:2]), domain)
        filler.words = self._words_for(language[:2])
        try:
            text, marks = join(filler.fill(_parsed(self._random.choice(block["sentences"]))))
        except _UnfitError:
            return None
        kinds, clause = read_meaning(meaning)
        clause |= filler.goal
        spans = [
            Stretch(mark.start, mark.end, {"tag": (mark.name,)}, mark.mention)
            for mark in marks
            if mark.name in labels.KINDS[kinds[0]]
        ]
        return (
            Lesson(text, language[:2], kinds, "none", [Stretch(0, len(text), clause)], spans)
            if text
            else None
        )


class _Filler:
    def __init__(
        self, chance: random.Random, file: Any, block: Any, lexicon: Lexicon, domain: str | None
    ) -> None:
        self._random, self._lexicon, self._domain = chance, lexicon, domain
        self._rules = file["expansion_rules"] | block.get("expansion_rules", {})
        self._lists = file["lists"] | block.get("lists", {})
        self.words: list[str] = []
        step = block.get("slots", {}).get("volume_step")
        self.goal: dict[str, tuple[str, ...]] = {"goal": (step,)} if step in ("up", "down") else {}

    def fill(self, expression: Expression) -> Iterator[Piece]:
        match expression:
            case TextChunk():
                yield expression.original_text, ()
            case Alternative():
                yield from self.fill(self._random.choice(expression.items))
            case Permutation():
                for item in self._random.sample(expression.items, len(expression.items)):
                    yield from self.fill(item)
            case Group():
                for item in expression.items:
                    yield from self.fill(item)
            case RuleReference() if expression.rule_name in self._rules:
                yield from self.fill(_parsed(self._rules[expression.rule_name]))
            case ListReference():
                yield from self._slot(expression.list_name, expression.slot_name)
            case _:
                raise _UnfitError

    def _slot(self, name: str, slot: str) -> Iterator[Piece]:
        found = self._lists.get(name, {})
        if name in ("name", "area", "floor"):
            yield self._named(name)
        elif "range" in found:
            number = self._random.randint(
                max(0, int(found["range"]["from"])), int(found["range"]["to"])
            )
            if name.startswith("volume_step_"):
                self.goal = {"goal": (name.rpartition("_")[2],)}
            yield str(number), () if slot.endswith(_CLOCK_UNITS) else (Mark("value"),)
        elif "values" in found:
            value = self._random.choice(found["values"])
            if isinstance(value, dict) and value["out"] in ("up", "down"):
                self.goal = {"goal": (value["out"],)}
            yield from self.fill(_parsed(value["in"] if isinstance(value, dict) else value))
        elif slot in _WILDCARDS and self.words:
            yield self._random.choice(self.words), (Mark(_WILDCARDS[slot]),)
        else:
            raise _UnfitError

    def _named(self, name: str) -> Piece:
        if name == "name":
            things = [
                thing.name
                for thing in THINGS.values()
                if not thing.silent
                and self._domain in [t.partition(".")[0] for t in thing.types[:1]]
            ]
            if not things:
                raise _UnfitError
            concept = self._random.choice(things)
            return self._lexicon.word(concept), (Mark("target", mention=Mention(concept)),)
        entry, mention = self._lexicon.pick("place", ())
        return entry.forms[0], (Mark("place", mention=mention),)
