"""Calls the assistant by a name, before or after a request. The name is in no span."""

import random

from .language import EXTRAS, Language
from .sentence import Piece

_BEFORE, _AFTER = 0.08, 0.03
_OWN_WORDS = ("text", "title", "phrase", "item", "person", "town", "which")
_ENDINGS = ".?!。？！ "


def called(pieces: list[Piece], language: Language, chance: random.Random) -> list[Piece]:
    draw = chance.random()
    if draw > _BEFORE + _AFTER:
        return pieces
    call = _name(language, chance)
    if chance.random() < (0.5 if draw < _BEFORE else 0.1):
        call = chance.choice([*EXTRAS["greetings"], *language.greetings]).replace("*", call)
    comma = "、" if language.code == "ja" else "，"
    gap = chance.choice([", ", ", ", " "] if language.spaces else [comma, comma, " ", ""])
    if draw < _BEFORE:
        return [(call + gap, ()), *pieces]
    said = [at for at, (text, _) in enumerate(pieces) if text.strip(_ENDINGS)]
    if not said or any(mark.name in _OWN_WORDS for mark in pieces[said[-1]][1]):
        return pieces  # Nothing would tell the name from the last of the speaker's own words.
    text, marks = pieces[said[-1]]
    return [*pieces[: said[-1]], (text.rstrip(_ENDINGS), marks), (gap + call, ())]


def _name(language: Language, chance: random.Random) -> str:
    """In Latin letters half of the time, where the language has another script."""
    is_native = language.syllables and chance.random() < 0.5
    if chance.random() < 0.45:
        return chance.choice(language.assistants if is_native else EXTRAS["assistants"])
    syllables = language.syllables if is_native else EXTRAS["syllables"]
    name = "".join(chance.choices(syllables, k=chance.choice([2, 2, 3]))).capitalize()
    return name if is_native or chance.random() < 0.7 else name + chance.choice(EXTRAS["endings"])
