"""The operations of a sum, and how each is read back."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

_POWER, _PRODUCT, _SUM = 1, 2, 3


@dataclass(frozen=True)
class Term:
    """`shown` has a point for decimals. `looseness` is 0 for a mere number."""

    value: float
    shown: str
    looseness: int = 0
    is_percent: bool = False
    is_word: bool = False  # A word such as "quarter" or "dozen" stood for it.

    def within(self, looseness: int) -> str:
        return f"({self.shown})" if self.looseness > looseness else self.shown


def number(value: float, is_word: bool = False) -> Term:
    if is_word and 0 < value < 1:
        return Term(value, str(Fraction(value).limit_denominator(1000)), is_word=True)
    return Term(value, f"{value:.15g}" if value.is_integer() else f"{value:.6g}", is_word=is_word)


def _decimal(a: Term, b: Term) -> Term | None:
    is_digits = a.shown.isdigit() and b.shown.isdigit()
    return Term(float(f"{a.shown}.{b.shown}"), f"{a.shown}.{b.shown}") if is_digits else None


def _fraction(a: Term, b: Term) -> Term | None:
    if b.value == 100:
        return _percent(a)
    return _slash(a, b)


def _slash(a: Term, b: Term) -> Term | None:
    """Between two mere numbers it binds as tightly as a fraction."""
    is_plain = not (a.looseness or b.looseness or a.is_percent or b.is_percent)
    return Term(a.value / b.value, f"{a.shown}/{b.shown}", _PRODUCT) if is_plain else None


def _side_by_side(a: Term, b: Term) -> Term | None:
    """As in "three quarters", "two dozen" and "1 1/2"."""
    if b.is_word and a.value > b.value >= 100:  # "2 million 500 thousand".
        return number(a.value + b.value, is_word=True) if a.is_word else None
    if b.is_word and b.value < 1 and round(1 / b.value, 3) % 1:  # "2 three quarters".
        return number(a.value + b.value)
    if b.is_word:
        return number(a.value * b.value, is_word=True)
    return number(a.value + b.value) if "/" in b.shown and b.value < 1 else None


def _mixed(a: Term, b: Term) -> Term | None:
    """As in "two and a half" and "a hundred and 5"."""
    is_one = (b.is_word and b.value < 1) or (a.is_word and b.value < a.value)
    return number(a.value + b.value) if is_one else None


def _percent(a: Term) -> Term:
    return Term(a.value / 100, f"{a.within(0)}%", is_percent=True)


def _power(a: Term, b: Term) -> Term:
    raised = {"2": "²", "3": "³"}.get(b.shown, f"^{b.within(0)}")
    return Term(math.pow(a.value, b.value), f"{a.within(0)}{raised}", _POWER)


def _product(a: Term, b: Term) -> Term:
    return Term(a.value * b.value, f"{a.within(_PRODUCT)} × {b.within(_POWER)}", _PRODUCT)


def _part(a: Term, b: Term) -> Term | None:
    return _product(a, b) if a.is_percent or 0 < a.value < 1 else None


def _quotient(a: Term, b: Term) -> Term:
    return Term(a.value / b.value, f"{a.within(_PRODUCT)} ÷ {b.within(_POWER)}", _PRODUCT)


def _sum(a: Term, b: Term, sign: int = 1) -> Term:
    """As on a till, 80 plus 15% is 92."""
    step = b.value * (a.value if b.is_percent and not a.is_percent else 1)
    shown = f"{a.shown} {'+' if sign > 0 else '−'} {b.within(_PRODUCT)}"
    return Term(a.value + sign * step, shown, _SUM, a.is_percent and b.is_percent)


@dataclass(frozen=True)
class Operation:
    """`work` gives None if it does not apply. `signs` are how every language writes it."""

    work: Callable[..., Term | None]
    signs: tuple[str, ...] = ()


# In the order in which they bind. Within a rank the leftmost goes first.
RANKS: list[dict[str, Operation]] = [
    {
        "decimal": Operation(_decimal),
        "fraction": Operation(_fraction),
        "slash": Operation(_slash, (r"(?<![*^/])(?<![*^/]\s)#[/⁄]#(?!\s?(?:\^|\*\*))",)),
    },
    {"side_by_side": Operation(_side_by_side, ("# #",))},
    {"mixed": Operation(_mixed)},
    {"percent": Operation(_percent, ("# %",))},
    {
        "square": Operation(lambda a: _power(a, number(2.0))),
        "cube": Operation(lambda a: _power(a, number(3.0))),
        "power": Operation(_power, (r"# (?:\^|\*\*) #",)),
        "root": Operation(
            lambda a: Term(math.sqrt(a.value), f"√{a.within(0)}", _POWER), ("(?:√|sqrt) #",)
        ),
        "cube_root": Operation(lambda a: Term(math.cbrt(a.value), f"∛{a.within(0)}", _POWER)),
        "double": Operation(lambda a: _product(number(2.0), a)),
        "triple": Operation(lambda a: _product(number(3.0), a)),
    },
    {"negative": Operation(lambda a: Term(-a.value, f"−{a.within(_POWER)}"), ("[-−] #",))},
    {
        "share": Operation(lambda a, b: replace(_quotient(a, b), is_percent=True)),
        "part_of": Operation(_part),
    },
    {
        "multiply": Operation(_product, ("# [*×x·] #",)),
        "divide": Operation(_quotient, ("# [/÷] #",)),
    },
    {
        "add": Operation(_sum, (r"# \+ #",)),
        "subtract": Operation(lambda a, b: _sum(a, b, -1), ("# [-−–] #",)),
    },
]
