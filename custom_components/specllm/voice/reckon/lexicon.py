"""A language's words for sums, units, feasts and towns. docs/architecture.md has the format."""

import json
import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from babel import Locale, UnknownLocaleError

_FOLDER = Path(__file__).parent / "words"
# Where a script has spaces, a word does not begin or end beside a letter.
_LETTER = "[a-zà-ɏͰ-ԯ]"


@dataclass(frozen=True)
class Lexicon:
    """But for the fillers, each text is a regular expression, for words as `plain` leaves them."""

    locale: Locale
    fillers: list[str] = field(default_factory=list)
    asking: str = ""
    constants: dict[str, str] = field(default_factory=dict)
    operations: dict[str, list[str]] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    feasts: dict[str, str] = field(default_factory=dict)
    towns: dict[str, str] = field(default_factory=dict)


@lru_cache(maxsize=8)
def load_lexicon(language: str) -> Lexicon:
    """This reads files. A language that has none of ours still has digits, signs and CLDR."""
    code, *_ = language.split("-")
    path = _FOLDER / f"{code}.json"
    words = json.loads(path.read_bytes()) if path.exists() else {}
    return Lexicon(_locale(language, code), **words)


def plain(text: str) -> str:
    """Lower case, with one space between words, and straight apostrophes."""
    text = text.replace("²", "^2").replace("³", "^3").replace("’", "'")
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def as_word(pattern: str) -> str:
    """A pattern that matches only whole words. An empty one matches nothing."""
    edge = f"(?:(?<!{_LETTER})|(?!{_LETTER}))"
    return f"{edge}(?:{pattern}){edge}" if pattern else "(?!)"


def _locale(*tags: str) -> Locale:
    for tag in tags:
        try:
            return Locale.parse(tag, sep="-")
        except UnknownLocaleError, ValueError:
            continue
    return Locale("en")
