"""What speech-to-text does to a sentence."""

import random
import re

from .language import Language
from .sentence import Piece

_PUNCTUATION = re.compile(r"(?<!\d)[,.:]|[,.:](?!\d)|[;!?¿¡，。、！？：；“”«»\"…–—]")
_WORD = re.compile(r"[^\W\d]+")
_ENDINGS = ".?!。？！"


def transcribed(pieces: list[Piece], language: Language, chance: random.Random) -> list[Piece]:
    """Case is left alone, since the reader does not see it."""
    if chance.random() < 0.5:
        gap = " " if language.spaces or chance.random() < 0.3 else ""
        pieces = [(_without_punctuation(piece, gap), piece[1]) for piece in pieces]
    elif chance.random() < 0.6 and "".join(text for text, _ in pieces).strip()[-1:] not in _ENDINGS:
        pieces = [*pieces, ("." if language.spaces else "。", ())]
    if chance.random() < 0.14:
        at = chance.randrange(len(pieces))
        text, marks = pieces[at]
        if not any(mark.name == "part" for mark in marks):
            pieces = [*pieces[:at], (_misheard(text, language, chance), marks), *pieces[at + 1 :]]
    return pieces


def _without_punctuation(piece: Piece, gap: str) -> str:
    text, marks = piece
    in_number = any(mark.name == "part" and "number" in mark.labels for mark in marks)
    return text if in_number else _PUNCTUATION.sub(gap, text)


def _misheard(text: str, language: Language, chance: random.Random) -> str:
    swaps = [
        (found, others)
        for word, others in language.homophones.items()
        if word.lower() in text.lower()
        and (
            found := re.search(
                rf"\b{re.escape(word)}\b" if language.spaces else re.escape(word), text, re.I
            )
        )
    ]
    if swaps:
        found, others = chance.choice(swaps)
        return text[: found.start()] + chance.choice(others) + text[found.end() :]
    words = [word for word in _WORD.finditer(text) if len(word[0]) > 4]
    if not words:
        return text
    word = chance.choice(words)
    at = chance.randrange(word.start() + 2, word.end() - 1)
    return chance.choice(
        [
            f"{text[:at]} {text[at:]}",
            text[:at] + text[at + 1 :],
            text[:at] + text[at] + text[at:],
            text[: word.end()]
            + text[word.end() :].replace(" ", "", bool(text[word.end() :].strip())),
        ]
    )
