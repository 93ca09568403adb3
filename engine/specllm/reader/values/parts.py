"""The parts of a value or a time, and the amounts that they make."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from specllm.reader.labels import PART_HEADS
from specllm.reader.values.numbers import NumberReader

Fields = dict[str, float | str | list[str]]

FRACTIONS = {
    "half": 0.5,
    "quarter": 0.25,
    "third": 1 / 3,
    "three_quarters": 0.75,
    "one_and_half": 1.5,
}
SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_NEXT_SMALLER = {3600: 60, 60: 1}
_NUMERAL = re.compile(r"\d+(?:[.,:h]\d+)*")
_CLOCK = re.compile(r"(\d{1,2})[.:h]?(\d\d)(?::00)?")
_WORD = re.compile(r"[^\W\d]+")


class UnreadableError(ValueError):
    """The parts make no sense together, or a number cannot be read."""


@dataclass(frozen=True)
class Part:
    """Characters that have one label of one of `labels.PART_HEADS`."""

    start: int
    end: int
    head: str
    label: str
    number: float = 0


def with_numbers(parts: Iterable[Part], text: str, numbers: NumberReader) -> list[Part]:
    """The parts in spoken order, with each number read from the text.

    Tokens can cut a numeral anywhere, as in "19" and ":45", so a numeral is read whole and once.
    """
    heads = list(PART_HEADS)
    read: list[Part] = []
    taken = 0
    for part in sorted(_joined(parts, text), key=lambda p: (p.start, heads.index(p.head))):
        if part.head != "number":
            read.append(part)
        elif numerals := _touched(_NUMERAL, text, part):
            for numeral in numerals:
                if numeral.end() > taken:
                    read += _from_numeral(numeral, part.label, numbers)
                    taken = numeral.end()
        else:
            read.append(_from_words(part, text, numbers))
    return read


def _joined(parts: Iterable[Part], text: str) -> list[Part]:
    """Two parts of one number word are one, whatever the token between them was taken for."""
    joined: list[Part] = []
    for part in sorted(parts, key=lambda part: (part.head, part.start)):
        last = joined[-1] if joined and joined[-1].head == part.head == "number" else None
        if last and last.label == part.label and is_spelled(text[last.end - 1 : part.start + 1]):
            joined[-1] = replace(last, end=part.end)
        else:
            joined.append(part)
    return joined


def is_spelled(letters: str) -> bool:
    """Whether they are all of a script with capitals, and so with spaces between its words."""
    return all(letter.lower() != letter.upper() for letter in letters)


def _touched(pattern: re.Pattern[str], text: str, part: Part) -> list[re.Match[str]]:
    return [m for m in pattern.finditer(text) if m.start() < part.end and m.end() > part.start]


def _from_numeral(numeral: re.Match[str], label: str, numbers: NumberReader) -> list[Part]:
    digits = unicodedata.normalize("NFKC", numeral[0])
    clock = _CLOCK.fullmatch(digits)
    found: list[tuple[str, str, float | None]]
    counter = numeral.string[numeral.end() : numeral.end() + 1]
    if label == "amount" and (counted := numbers.with_counter(digits, counter)):
        found = [("number", label, counted)]
    elif clock and label in ("hour", "coming_hour", "minute"):
        found = [("number", "hour", int(clock[1])), ("number", "minute", int(clock[2]))]
    elif clock and "h" in digits:
        found = [("number", "amount", int(clock[1]) + int(clock[2]) / 60)]
    else:
        found = [("number", label, numbers.read(digits))]
    return [Part(*numeral.span(), head, name, _known(number)) for head, name, number in found]


def _from_words(part: Part, text: str, numbers: NumberReader) -> Part:
    """A part that begins or ends inside a longer number word is that word: "six" of "sixteen"."""
    number = numbers.read(text[part.start : part.end])
    words = _touched(_WORD, text, part)
    if words and all(is_spelled(word[0]) for word in words):
        number = numbers.read(text[words[0].start() : words[-1].end()]) or number
    return Part(part.start, part.end, part.head, part.label, _known(number))


def _known(number: float | None) -> float:
    if number is None:
        raise UnreadableError("a number cannot be read")
    return number


def label_of(parts: Sequence[Part], head: str) -> str | None:
    """The one label that the parts have for this head, if any."""
    found = {part.label for part in parts if part.head == head}
    if len(found) > 1:
        raise UnreadableError(f"it has more than one {head}")
    return next(iter(found), None)


def number_of(parts: Sequence[Part], label: str) -> float | None:
    found = {part.number for part in parts if (part.head, part.label) == ("number", label)}
    if len(found) > 1:
        raise UnreadableError(f"it has more than one {label}")
    return next(iter(found), None)


def _addend(part: Part) -> float | None:
    if part.head == "fraction":
        return FRACTIONS[part.label]
    if part.head == "number" and part.label == "decimal":
        return float(f"0.{part.number:.0f}")
    return part.number if part.head == "number" and part.label == "amount" else None


def seconds_of(parts: Sequence[Part]) -> float | None:
    """An amount stands before its unit. What follows the last unit is "an hour and a half"."""
    total, amount, unit, last = 0.0, number_of(parts, "late_amount"), 0, None
    for part in parts:
        if (addend := _addend(part)) is not None:
            if amount is not None and part.label == "amount":
                raise UnreadableError("two amounts share a unit")
            amount, last = (amount or 0) + addend, part
        elif part.head == "unit" and part.label in SECONDS:
            if amount is None and unit == SECONDS[part.label]:
                continue
            unit = SECONDS[part.label]
            total, amount = total + (1 if amount is None else amount) * unit, None
    if not unit:
        return None
    if amount and last:
        if last.head == "number" and unit not in _NEXT_SMALLER:
            raise UnreadableError("an amount has no unit")
        total += amount * (_NEXT_SMALLER[unit] if last.head == "number" else unit)
    return round(total)


def value_fields(parts: Sequence[Part]) -> Fields:
    fields: Fields = {
        head: label
        for head in ("unit", "size", "color", "mode")
        if (label := label_of(parts, head))
    }
    whole = number_of(parts, "late_amount") or number_of(parts, "amount")
    rest = sum({_addend(part) or 0 for part in parts if part.label != "amount"})
    if whole is None and rest < 1 and [part.head for part in parts] == ["unit", "fraction"]:
        whole = 1  # "A degree and a half".
    if whole is not None or (rest and (fields.get("unit") == "degree" or rest > 1)):
        fields["number"] = ((whole or 0) + rest) * (-1 if label_of(parts, "sign") else 1)
    elif rest:
        fields |= {"number": round(rest * 100), "unit": "percent"}
    elif "unit" in fields:
        fields["number"] = 1  # "A degree warmer".
    if "number" in fields or "color" in fields:
        fields.pop("size", None)
    return fields


def length_fields(parts: Sequence[Part]) -> Fields:
    """With no unit there is only a `number`, and the agent has to ask."""
    seconds = seconds_of(parts)
    if seconds is not None:
        return {"seconds": seconds}
    number = number_of(parts, "amount")
    return {} if number is None else {"number": number}
