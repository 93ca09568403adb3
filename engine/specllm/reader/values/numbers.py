"""Reads a number from digits, or from words in any language that Unicode's CLDR can spell."""

import re
import unicodedata
from collections import ChainMap
from collections.abc import Mapping
from functools import lru_cache

from unicode_rbnf import RbnfEngine
from unicode_rbnf.engine import RbnfError

# Others are sums of these: "three hundred and forty", then "five".
_SPELLED = (*range(121), *range(130, 1000, 10), *range(1000, 10001, 100))
_CLDR_NAMES = {"nb": "no", "zh_tw": "zh_Hant", "zh_hk": "zh_Hant"}
_DIGITS = re.compile(r"\d{1,3}(?:[.,]\d{3})+(?!\d)|\d+(?:[.,]\d+)?")
_MOST_DIGITS = 12
_HAN_NUMERALS = "〇零一二两兩三四五六七八九十百千万萬"
# A word, or a numeral of a script that has no spaces.
_WORD = re.compile(rf"[{_HAN_NUMERALS}]|[^\W\d{_HAN_NUMERALS}]+")
_GAP = re.compile(r"[\s-]+")
_CLIPPED = re.compile("[百千万萬][一二两兩三四五六七八九]$")  # In Chinese, 一百二 is 120.
_MOST_WORDS = 8
_ENDING = 2  # Letters that a word may have beyond a known one, as for a grammatical case.


def squeeze(text: str) -> str:
    """Speech-to-text differs in case, spaces, hyphens and accents, and none changes a number."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(filter(str.isalnum, letters))


def cldr_language(language: str) -> str | None:
    tag = language.replace("-", "_").casefold()
    known = _cldr_languages()
    return known.get(tag) or known.get(tag.partition("_")[0])


@lru_cache(maxsize=1)
def _cldr_languages() -> dict[str, str]:
    return {name.casefold(): name for name in RbnfEngine.get_supported_languages()} | _CLDR_NAMES


@lru_cache(maxsize=8)
def _cldr_words(language: str, ordinals: bool = True) -> dict[str, float]:
    """In every gender and case."""
    engine = RbnfEngine.for_language(language)
    rulesets = [
        name
        for name, ruleset in engine.rulesets.items()
        if name.startswith("spellout") and not ruleset.is_private and "year" not in name
    ]
    words: dict[str, float] = {}
    for number in _SPELLED:
        for ruleset in (r for r in rulesets if "ordinal" not in r or (ordinals and number <= 60)):
            try:
                words.setdefault(
                    squeeze("".join(engine.iter_format_number(number, ruleset))), number
                )
            except (RbnfError, RecursionError):
                continue
    return words


class NumberReader:
    """`extra` has the words that CLDR lacks, such as "a couple"."""

    def __init__(self, language: str, extra: Mapping[str, float]) -> None:
        self._language = cldr_language(language)
        self._extra = {squeeze(word): number for word, number in extra.items()}

    def read(self, text: str) -> float | None:
        """None unless the text is one number and little else."""
        if digits := _DIGITS.findall(unicodedata.normalize("NFKC", text)):
            return _from_digits(digits[0]) if len(digits) == 1 else None
        spelled = _cldr_words(self._language) if self._language else {}
        return _from_words(squeeze(text), ChainMap(self._extra, spelled), _ENDING)

    def with_counter(self, digits: str, counter: str) -> float | None:
        """A numeral that means another number with the sign after it, as 4割 is 40 percent."""
        return self._extra.get(squeeze(digits + counter)) if counter.isalpha() else None

    def in_digits(self, text: str) -> str:
        """The text, with each whole number that is spelled out put in digits."""
        spelled = _cldr_words(self._language, ordinals=False) if self._language else {}
        words, written, done = list(_WORD.finditer(text)), "", 0
        for at, first in enumerate(words):
            before = written + text[done : first.start()]
            # Digits that touch would make one number of two: "20 mil", 3万2千.
            is_free = first.start() >= done and not before.rstrip()[-1:].isdigit()
            for last in reversed(words[at : at + _MOST_WORDS]) if is_free else ():
                number = self._spelled(text[first.start() : last.end()], spelled)
                is_zero_first = last is not first and spelled.get(squeeze(first[0])) == 0
                if number is not None and not is_zero_first:
                    if not text[last.end() :].lstrip()[:1].isdigit():
                        written, done = f"{before}{number:.0f}", last.end()
                    break
        return written + text[done:]

    def _spelled(self, words: str, spelled: Mapping[str, float]) -> float | None:
        letters = _GAP.sub("", words)
        is_clipped = str(self._language).startswith("zh") and _CLIPPED.search(letters)
        if is_clipped or not letters.isalpha():
            return None
        parts = list(map(squeeze, _GAP.split(words)))
        for at, tens in enumerate(parts):
            # CLDR's "ciento treinta" and "treinta y ocho" overlap in "ciento treinta y ocho".
            head = _from_words("".join(parts[: at + 1]), spelled, 0)
            units = spelled.get("".join(parts[at:]), 0) - spelled.get(tens, 10**9)
            if at and head and 0 < units < 10:
                return head + units
        return _from_words("".join(parts), spelled, 0)


def _from_words(letters: str, known: Mapping[str, float], most_skipped: int) -> float | None:
    total: float | None = None
    start = skipped = 0
    while start < len(letters):
        for end in range(len(letters), start, -1):
            number = known.get(letters[start:end])
            if number is not None:
                break
        else:
            start, skipped = start + 1, skipped + 1
            continue
        if not total:
            total = number
        elif number in (100, 1000) and total < number:
            total *= number
        elif any(total % place == 0 and number < place for place in (10, 100, 1000)):
            total += number
        else:
            return None
        start = end
    return total if skipped <= most_skipped else None


def _from_digits(digits: str) -> float | None:
    if len(digits) > _MOST_DIGITS:
        return None
    groups = re.split("[.,]", digits)
    if len(groups) > 1 and all(len(group) == 3 for group in groups[1:]) and int(groups[0]):
        return float("".join(groups))
    return float(".".join(groups))
