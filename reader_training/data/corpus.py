"""Draws lessons from all the sources, in fixed shares."""

import random
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from .language import Language, is_held_out
from .lesson import Lesson, lesson_of
from .lexicon import Lexicon
from .naming import Namer
from .novelty import Known
from .public import Massive, clinc_lessons, listed_devices
from .speaker import Speaker
from .templates import Templates

_SHARES = {"patterns": 0.57, "times": 0.08, "massive": 0.3, "clinc": 0.015, "templates": 0.035}
_ENGLISH_WEIGHT = 2.5
_WRITTEN_WEIGHT = 4  # In the public sets, of a language that has patterns against one with none.
_ORDER_WEIGHT = 3  # MASSIVE's orders to devices are few, and matter most.
_QUESTIONS = ("state", "agenda", "pending", "forecast", "chat", "online")


class Corpus:
    """All chance comes from `random`, so seeding that fixes what is drawn next.

    With no folder of `public` sets, there are only the patterns. If some patterns are `known`
    already, the others are drawn more often.
    """

    def __init__(
        self,
        languages: Mapping[str, Language],
        public: Path | None,
        held_out: bool,
        known: Mapping[str, Known] | None = None,
    ) -> None:
        self.random = random.Random(0)
        self._massive = Massive(public / "massive", languages["en"]) if public else None
        self._clinc = clinc_lessons(public / "clinc") if public else []
        self._sources = ("patterns", "massive") if held_out else tuple(_SHARES)
        self.listed = listed_devices(public / "device-lists", held_out) if public else []
        words = self._massive.names if self._massive else {}
        self.lexicons = {
            code: Lexicon(
                language, self.random, self._listed_names(languages) | {"": words.get(code, [])}
            )
            for code, language in languages.items()
        }
        self._speakers = {
            code: Speaker(each, held_out, known[code] if known else None)
            for code, each in self.lexicons.items()
        }
        self._templates = Templates(self.random, self._lexicon, lambda code: words.get(code, []))
        rows = next(iter(self._massive.rows.values())) if self._massive else []
        self._rows = [
            at
            for at, (request, intent, _) in enumerate(rows)
            if is_held_out(request, one_in=40) == held_out
            for _ in range(_ORDER_WEIGHT if intent.startswith(("iot", "audio", "alarm")) else 1)
        ]

    def _listed_names(self, languages: Mapping[str, Language]) -> dict[str, list[str]]:
        """Those that are no word of ours, since a word's meaning is labelled already."""
        english = languages["en"]
        known = {
            e.forms[0].lower() for each in (english.things | english.places).values() for e in each
        }
        names: dict[str, set[str]] = {}
        for device in self.listed:
            for sort, name in ((device.thing, device.name), ("place", device.room)):
                if name and not any(name.lower().endswith(word) for word in known):
                    names.setdefault(sort, set()).add(name)
        return {sort: sorted(each) for sort, each in names.items()}

    def _lexicon(self, code: str) -> Lexicon:
        return self.lexicons.get(code, self.lexicons["en"])

    def namer(self, code: str) -> Namer:
        """Many homes have English names, whatever is spoken in them."""
        return Namer(self._lexicon("en" if self.random.random() < 0.2 else code))

    def language(self, codes: list[str]) -> str:
        weights = [
            (_ENGLISH_WEIGHT if code[:2] == "en" else 1)
            * (_WRITTEN_WEIGHT if code[:2] in self.lexicons else 1)
            for code in codes
        ]
        return self.random.choices(codes, weights)[0]

    def speaker(self) -> Speaker:
        return self._speakers[self.language(list(self._speakers))]

    def lesson(self) -> Lesson:
        source = self.random.choices(self._sources, [_SHARES[name] for name in self._sources])[0]
        if source == "patterns" or not self._massive:
            return lesson_of(self.speaker().sentence())
        if source == "times":
            known = lesson_of(self.speaker().time_alone())
            return replace(known, kinds=("later", "ignore", "answer", "also"), clauses=[])
        lesson: Lesson | None
        if source == "massive":
            locale = self.language(list(self._massive.rows))
            lesson = self._massive.lesson(
                locale, self._massive.rows[locale][self.random.choice(self._rows)]
            )
        elif source == "clinc":
            lesson = self.random.choice(self._clinc)
        else:
            lesson = self._templates.lesson(self.language(self._templates.languages))
        return self._punctuated(lesson) if lesson else self.lesson()

    def _punctuated(self, lesson: Lesson) -> Lesson:
        """The public sets have no punctuation, which must not come to be a sign of their kinds."""
        if self.random.random() < 0.6:
            return lesson
        asks = self.random.random() < (0.7 if lesson.kinds[0].startswith(_QUESTIONS) else 0.1)
        stop = "。" if lesson.language in ("ja", "zh") else "."
        return replace(lesson, text=lesson.text + ("?" if asks else stop))
