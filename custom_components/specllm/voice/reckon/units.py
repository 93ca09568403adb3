"""Reads a conversion. CLDR has the units' names, and Home Assistant their sizes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from babel import Locale
from babel.units import format_unit
from homeassistant.util import unit_conversion as ha

from .lexicon import Lexicon, as_word, plain
from .sums import MARK, Working

_IMPERIAL_OUNCE = 28.4130625  # In millilitres.
# Each unit by its name in CLDR, as so many of one that Home Assistant knows.
_SIZES: dict[type[ha.BaseUnitConverter], dict[str, tuple[str, float]]] = {
    ha.DistanceConverter: {
        f"length-{name}": (unit, 1)
        for name, unit in {
            "millimeter": "mm", "centimeter": "cm", "meter": "m", "kilometer": "km", "inch": "in",
            "foot": "ft", "yard": "yd", "mile": "mi", "nautical-mile": "nmi",
        }.items()
    },
    ha.MassConverter: {
        "mass-milligram": ("mg", 1), "mass-gram": ("g", 1), "mass-kilogram": ("kg", 1),
        "mass-tonne": ("kg", 1000), "mass-ounce": ("oz", 1), "mass-pound": ("lb", 1),
        "mass-stone": ("st", 1),
    },
    ha.VolumeConverter: {
        "volume-milliliter": ("mL", 1), "volume-centiliter": ("mL", 10),
        "volume-deciliter": ("mL", 100), "volume-liter": ("L", 1), "volume-cubic-meter": ("m³", 1),
        "volume-teaspoon": ("fl. oz.", 1 / 6), "volume-tablespoon": ("fl. oz.", 0.5),
        "volume-fluid-ounce": ("fl. oz.", 1), "volume-cup": ("fl. oz.", 8),
        "volume-pint": ("fl. oz.", 16), "volume-quart": ("fl. oz.", 32),
        "volume-gallon": ("gal", 1),
    },
    ha.TemperatureConverter: {
        "temperature-celsius": ("°C", 1), "temperature-fahrenheit": ("°F", 1),
        "temperature-kelvin": ("K", 1),
    },
    ha.SpeedConverter: {
        "speed-kilometer-per-hour": ("km/h", 1), "speed-mile-per-hour": ("mph", 1),
        "speed-meter-per-second": ("m/s", 1), "speed-knot": ("kn", 1),
    },
    ha.AreaConverter: {
        "area-square-meter": ("m²", 1), "area-square-kilometer": ("km²", 1),
        "area-square-foot": ("ft²", 1), "area-square-mile": ("mi²", 1), "area-acre": ("ac", 1),
        "area-hectare": ("ha", 1),
    },
    ha.DurationConverter: {
        "duration-second": ("s", 1), "duration-minute": ("min", 1), "duration-hour": ("h", 1),
        "duration-day": ("d", 1), "duration-week": ("d", 7), "duration-year": ("d", 365),
        "duration-month": ("d", 365 / 12),
    },
    ha.EnergyConverter: {
        "energy-kilojoule": ("kJ", 1), "energy-kilocalorie": ("kcal", 1),
        "energy-kilowatt-hour": ("kWh", 1),
    },
    ha.PowerConverter: {
        "power-watt": ("W", 1), "power-kilowatt": ("kW", 1), "power-horsepower": ("W", 745.699872),
    },
    ha.PressureConverter: {
        "pressure-bar": ("bar", 1), "pressure-hectopascal": ("hPa", 1),
        "pressure-pound-force-per-square-inch": ("psi", 1),
    },
}  # fmt: skip
_CONVERTERS = {unit: converter for converter, units in _SIZES.items() for unit in units}
UNITS = tuple(_CONVERTERS)
# Where kitchens do not go by the American sizes, in millilitres.
_METRIC = {"volume-teaspoon": 5.0, "volume-tablespoon": 15.0, "volume-cup": 250.0}
_IMPERIAL = {
    f"volume-{name}": ounces * _IMPERIAL_OUNCE
    for name, ounces in {"fluid-ounce": 1, "pint": 20, "quart": 40, "gallon": 160}.items()
}
_OTHER_SCALE = {"temperature-fahrenheit": "temperature-celsius"}
_OTHER_SCALE |= {back: there for there, back in _OTHER_SCALE.items()}
_IMPERIAL_COUNTRIES = ("GB", "IE", "AU", "NZ", "CA", "ZA", "IN")
_ABBREVIATIONS = (
    "mm",
    "cm",
    "m",
    "km",
    "ft",
    "mg",
    "g",
    "kg",
    "oz",
    "lb",
    "ml",
    "cl",
    "dl",
    "l",
    "°c",
    "°f",
    "kw",
)
_INFLECTED = 5  # A name of this length may take another ending.
_FIRST_SIGN = 0xF0000  # A unit stands in the text as one character of private use.
_SIGN = "[\U000f0000-\U000ffffd]"


@dataclass(frozen=True)
class Conversion:
    """Several `given` amounts add up, as feet and inches do."""

    given: tuple[tuple[float, str], ...]
    unit: str

    def result(self, country: str) -> float:
        converter = _CONVERTERS[self.unit]
        own = dict(_METRIC if country != "US" else {})
        own |= _IMPERIAL if country in _IMPERIAL_COUNTRIES else {}
        own |= {"volume-cup": 200} if country == "JP" else {}
        sizes = _SIZES[converter] | {unit: ("mL", size) for unit, size in own.items()}
        base, count = sizes[self.unit]
        return (
            sum(
                converter.convert(n * sizes[unit][1], sizes[unit][0], base)
                for n, unit in self.given
            )
            / count
        )


def read_conversion(text: str, lexicon: Lexicon) -> Conversion | None:
    """None unless it names one unit to convert to, and others of the same quantity."""
    text, named = find_units(text, lexicon)
    working = Working(text, lexicon)
    signs = {ord(m[0]) - _FIRST_SIGN: m.start() for m in re.finditer(_SIGN, working.text)}
    amounts: dict[int, float] = {}
    for found in re.finditer(MARK, working.text):
        # An amount is its next unit's, but for a language that says "Fahrenheit 350".
        gaps = {at: start - found.start() for at, start in signs.items() if at not in amounts}
        next_gap = 1 + working.text.startswith(" ", found.end())
        touching = [at for gap in (next_gap, -1) for at in gaps if gaps[at] == gap]
        # A word between them, as in "5 troy ounces", would make it another unit.
        apart = [at for at, gap in gaps.items() if gap > 0]
        apart = [at for at in apart if working.is_idle(working.text[found.end() : signs[at]])]
        if not (owners := touching or apart):
            return None
        amounts[owners[0]] = working.term(found[0]).value
    if not amounts and len(signs) == 2:  # "How many grams in an ounce?"
        is_asked = re.search(f"{as_word(lexicon.asking)} ?$", working.text[: signs[0]])
        amounts = {int(bool(is_asked)): 1}
    if len(named) == len(amounts) == 1 and (other := _OTHER_SCALE.get(named[0][0])):
        return Conversion(((amounts[0], named[0][0]),), other)
    if not amounts or len(wanted := signs.keys() - amounts.keys()) != 1:
        return None
    for unit, *sources in product(named[wanted.pop()], *(named[at] for at in amounts)):
        if unit not in sources and all(_CONVERTERS[each] is _CONVERTERS[unit] for each in sources):
            return Conversion(tuple(zip(amounts.values(), sources, strict=True)), unit)
    return None


def find_units(text: str, lexicon: Lexicon) -> tuple[str, list[list[str]]]:
    """The text with a sign for each unit's name, and the units that each may be, in its order."""
    text, names = re.sub(_SIGN, " ", plain(text)), _cldr_names(lexicon.locale)
    matches = [
        (found.start(), found.end(), looseness, unit)
        for looseness, patterns in enumerate((names[0], lexicon.units, names[1]))
        for unit, pattern in patterns.items()
        for found in re.finditer(f"{as_word(pattern)}(?!')", text)
        # In many languages "minus" looks like a form of "minute".
        if unit != "duration-minute" or not re.match(r" ?\d", text[found.end() :])
    ]
    fitting = defaultdict[tuple[int, int], list[str]](list)
    for start, end, looseness, unit in sorted(matches, key=lambda m: (m[0] - m[1], m[2])):
        is_free = all(end <= first or start >= last for first, last in fitting)
        if is_free or ((start, end) in fitting and looseness < 2):
            fitting[start, end].append(unit)
    for at, (start, end) in reversed(list(enumerate(sorted(fitting)))):
        text = text[:start] + chr(_FIRST_SIGN + at) + text[end:]
    return text, [fitting[each] for each in sorted(fitting)]


@lru_cache(maxsize=8)
def _cldr_names(locale: Locale) -> tuple[dict[str, str], dict[str, str]]:
    """Patterns for the names as they stand, and with any ending. English holds everywhere."""
    exact, loose = {}, {}
    for unit in UNITS:
        names = sorted({*_names(unit, locale)}, key=len, reverse=True)
        exact[unit] = "|".join(map(re.escape, names))
        loose[unit] = "|".join(" ".join(map(_inflected, name.split())) for name in names)
    return exact, loose


def _names(unit: str, locale: Locale) -> Iterator[str]:
    yield unit.partition("-")[2].replace("-", " ")
    for each, count in product((locale, Locale("en"), Locale("en", "GB")), (1, 2, 5, 1.5)):
        for length in ("long", "short"):
            written = plain(format_unit(count, unit, length, locale=each))
            name = re.sub(r"(?<!\^)\d[\d.,]*", "", written).strip(" .")
            # A sign such as "in", "d" or "st" is also a word, or the end of one.
            if length == "long" or len(name) > 2 or name in _ABBREVIATIONS:
                yield name


def _inflected(word: str) -> str:
    return (
        f"{re.escape(word[:-1])}[^\\W\\d]{{0,4}}"
        if len(word) >= _INFLECTED and word.lower() != word.upper()
        else re.escape(word)
    )
