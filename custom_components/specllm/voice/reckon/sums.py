"""Reads a sum. Each operation that is found takes the place of its words, until one term is left.

A word that has no meaning here makes the whole sum unreadable, so none is ever skipped.
"""

import re
from fractions import Fraction

from babel.numbers import get_decimal_symbol

from .lexicon import Lexicon, as_word, plain
from .terms import RANKS, Term, number

MARK = "[\ue000-\uf8ff]"  # A term stands in the text as one character of private use.
_FIRST_MARK = 0xE000
_NUMERAL = re.compile(r"\d{1,3}(?: \d{3})+(?![\d/])(?:[.,]\d+)?|\d+(?:[.,]\d+)*")
_BRACKETED = re.compile(r"\(([^()]*)\)")
_REVERSED = "_reversed"


class Working:
    """A text whose numbers and operations have become marks.

    Raises ArithmeticError or ValueError for a sum with no result, such as a division by zero.
    """

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self._lexicon, self._terms = lexicon, list[Term]()
        text = _NUMERAL.sub(self._numeral, plain(re.sub(f"{MARK}|[$€£¥]", "", plain(text))))
        for value, words in lexicon.constants.items():
            text = re.sub(as_word(words), self._mark(number(float(Fraction(value)), True)), text)
        while found := _BRACKETED.search(text):
            text = text[: found.start()] + self._reduced(found[1]) + text[found.end() :]
        self.text = self._reduced(text)

    def term(self, mark: str) -> Term:
        return self._terms[ord(mark) - _FIRST_MARK]

    def without_fillers(self) -> str:
        """One may also stand inside the sum, as a currency does."""
        return self._reduced(self._unfilled(self.text))

    def is_idle(self, words: str) -> bool:
        return not any(map(str.isalpha, self._unfilled(words)))

    def _unfilled(self, text: str) -> str:
        longest_first = sorted(self._lexicon.fillers, key=len, reverse=True)
        return " ".join(re.sub(as_word("|".join(map(re.escape, longest_first))), "", text).split())

    def _mark(self, term: Term) -> str:
        self._terms.append(term)
        return chr(_FIRST_MARK + len(self._terms) - 1)

    def _numeral(self, found: re.Match[str]) -> str:
        """The last separator is a decimal one, unless it can be the language's for thousands."""
        digits = found[0].replace(" ", "")
        *whole, last = re.split("[.,]", digits)
        is_point = whole and digits[-len(last) - 1] == get_decimal_symbol(self._lexicon.locale)
        if whole and (is_point or len(last) != 3 or not int(whole[0])):
            last = f".{last}"
        written = "".join(whole) + last
        return self._mark(Term(float(written), written))

    def _reduced(self, text: str) -> str:
        while step := next(filter(None, (self._step(text, at) for at in range(len(RANKS)))), None):
            text = step
        return text

    def _step(self, text: str, rank: int) -> str | None:
        """The text with the leftmost operation of a rank worked out, if it has one."""
        found = [
            (match, name, is_reversed)
            for name, operation in RANKS[rank].items()
            for is_reversed in (False, True)
            for words in (
                *self._lexicon.operations.get(name + _REVERSED * is_reversed, ()),
                *(() if is_reversed else operation.signs),
            )
            for match in re.finditer(f"(?=({_expression(words)}))", text)
        ]
        for match, name, is_reversed in sorted(found, key=lambda e: (e[0].start(), -e[0].end(1))):
            before, terms = text[: match.start()], list(map(self.term, re.findall(MARK, match[1])))
            if name == "negative" and re.search(f"{MARK} ?$", before):
                continue  # It is a subtraction.
            if term := RANKS[rank][name].work(*(terms[::-1] if is_reversed else terms)):
                return before + self._mark(term) + text[match.end(1) :]
        return None


def read_sum(text: str, lexicon: Lexicon) -> Term | None:
    """None unless the text is one sum and nothing more. Raises as `Working` does."""
    working = Working(text, lexicon)
    rest = re.sub(r"[\s.,;:?!¿¡=。、'\"]", "", working.without_fillers())
    return term if re.fullmatch(MARK, rest) and (term := working.term(rest)).looseness else None


def _expression(words: str) -> str:
    return as_word(words.replace(" ", " ?").replace("#", MARK))
