"""What speech-to-text does to a sentence."""

import random
import re

from specllm.reader import labels

from .language import Language
from .sentence import Piece

_PUNCTUATION = re.compile(r"(?<!\d)[,.:]|[,.:](?!\d)|[;!?¿¡，。、！？：；“”«»\"…–—]")
_WORD = re.compile(r"[^\W\d]+")
_ENDINGS = ".?!。？！"
_RESPACED = 0.12
_SLIPS = {"target": 4, "except_target": 4, "place": 2}  # Against 1 for words in no span.
_MARKED = (*labels.SPANS, "part")
_LONG_WORD = re.compile(r"[^\W\d]{4,}")
_ACRONYM = re.compile(r"\b[A-Z]{2,3}\b")
_GAP = re.compile(r"(?<=[^\W\d])[ -](?=[^\W\d])")
_VOWELS = "aeiouyàáâãäåąèéêęìíòóôõöùúüаеёиоуыэюя"
_SYLLABLE = re.compile(f"[^{_VOWELS}][{_VOWELS}]")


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
    return _respaced(pieces, chance) if chance.random() < _RESPACED else pieces


def _respaced(pieces: list[Piece], chance: random.Random) -> list[Piece]:
    """Parts a word or joins two, in a device's name, a place, or the verbs around them."""
    weights = [
        max((_SLIPS.get(mark.name, 0) for mark in marks if mark.name in _MARKED), default=1)
        * bool(_LONG_WORD.search(text) or _ACRONYM.search(text))
        for text, marks in pieces
    ]
    if not any(weights):
        return pieces
    at = chance.choices(range(len(pieces)), weights)[0]
    text, marks = pieces[at]
    gaps = list(_GAP.finditer(text))
    if gaps and chance.random() < 0.4:
        gap = chance.choice(gaps)
        text = text[: gap.start()] + text[gap.end() :]
    else:
        word = chance.choice([*_LONG_WORD.finditer(text), *_ACRONYM.finditer(text)])
        text = text[: word.start()] + _parted(word[0], chance) + text[word.end() :]
    return [*pieces[:at], (text, marks), *pieces[at + 1 :]]


def _parted(word: str, chance: random.Random) -> str:
    """Into its letters, or in two or three: at syllables, or with a letter by itself."""
    if _ACRONYM.fullmatch(word):
        return " ".join(word)
    anywhere = range(1, len(word))
    syllables = [found.start() for found in _SYLLABLE.finditer(word, 2)] or anywhere
    places = chance.choice([syllables, syllables, anywhere, (1, len(word) - 1)])
    cuts = chance.choices(places, k=1 + (len(word) > 7 and chance.random() < 0.4))
    return "".join(" " * (at in cuts) + letter for at, letter in enumerate(word))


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
