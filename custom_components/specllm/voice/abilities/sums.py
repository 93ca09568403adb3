"""Arithmetic, units, spelling and chance. What was understood is read back with its result."""

import random
import re
import unicodedata

from babel.units import format_unit

from ..context import TurnContext
from ..reckon.lexicon import load_lexicon
from ..reckon.sums import read_sum
from ..reckon.units import read_conversion
from ..say.phrasebook import Phrasebook
from ..thresholds import SURE_ENOUGH
from ..types import Plan, Reading, refusing

LARGEST = 1e15  # Beyond this, a float's last digits are not true.
SUM_PLACES, UNIT_PLACES, LEAST_DIGITS = 4, 2, 3
LONGEST_SPELLED = 45


async def calculate(context: TurnContext, reading: Reading) -> Plan:
    """The reader may take a conversion for a sum, or a sum for a conversion."""
    return Plan(told=await context.hass.async_add_executor_job(_calculated, context, reading))


async def spell(context: TurnContext, reading: Reading) -> Plan:
    word, book = unicodedata.normalize("NFC", reading.clause.words("text")), context.phrasebook
    letters = [each.upper() if each != "ß" else each for each in word if each.isalnum()]
    if not 1 < len(letters) <= LONGEST_SPELLED or word.lower() == word.upper():
        raise refusing("silent", "it has no word of an alphabet")
    return Plan(told=book.closed(f"{word}: {', '.join(letters)}"))


async def toss(context: TurnContext, reading: Reading) -> Plan:
    return _by_chance(reading, context.phrasebook.statement(random.choice(("heads", "tails"))))


async def roll(context: TurnContext, reading: Reading) -> Plan:
    return _by_chance(reading, context.phrasebook.statement("rolled", value=random.randint(1, 6)))


def _by_chance(reading: Reading, told: str) -> Plan:
    """No span bears such a reading out, so an unsure one is left to the language model."""
    return Plan(told=told * (reading.confidence >= SURE_ENOUGH))


def _calculated(context: TurnContext, reading: Reading) -> str:
    spans, outside = reading.clause.all("text"), reading.sentence
    for span in spans:
        outside = outside.replace(span.text, "", 1)
    said = " ".join(span.text for span in spans)
    digits = " ".join(span.meaning.get("digits", span.text) for span in spans)
    # A number that was left out belongs to it, and "3 and 9" may be of an average.
    pairs = load_lexicon(context.caller.language).operations.get("mixed", ())
    is_pair = any(re.fullmatch(each.replace("#", r"[\d.,]+"), digits) for each in pairs)
    if not spans or is_pair or any(map(str.isdigit, outside)):
        texts = [reading.sentence]
    else:
        # Beside digits, a number word is more likely part of another word: "15 per cento".
        texts = [said, digits] if any(map(str.isdigit, said)) else [digits]
    for text in texts:
        if told := _worked_out(context, text):
            return told
    raise refusing("silent", "its words are no sum and no conversion")


def _worked_out(context: TurnContext, text: str) -> str:
    book, lexicon = context.phrasebook, load_lexicon(context.caller.language)
    try:
        if term := read_sum(text, lexicon):
            value, about = _rounded(term.value * (100 if term.is_percent else 1), SUM_PLACES)
            shown = term.shown.replace(".", book.phrases["decimal"])
            return _equation(book, shown, book.number(value, None) + "%" * term.is_percent, about)
        if conversion := read_conversion(text, lexicon):
            value, about = _rounded(conversion.result(context.country), UNIT_PLACES)

            def worded(amount: float, unit: str) -> str:
                return format_unit(amount, unit, format="0.##########", locale=lexicon.locale)

            given = book.listed([worded(round(n, 6), unit) for n, unit in conversion.given])
            return _equation(book, given, worded(value, conversion.unit), about)
    except (ArithmeticError, ValueError) as err:
        raise refusing("no_result", f"it has no result: {err}") from err
    return ""


def _rounded(value: float, places: int) -> tuple[float, bool]:
    """And whether that changed it. A small number keeps its first digits."""
    if not abs(value) < LARGEST or 0 < abs(value) < 1e-7:
        raise OverflowError("it has too many digits")
    near = round(value, places) if abs(value) >= 0.1 else float(f"{value:.{LEAST_DIGITS}g}")
    return near + 0.0, abs(near - value) > abs(value) * 1e-12


def _equation(book: Phrasebook, given: str, value: str, is_near: bool) -> str:
    return book.statement("about" if is_near else "equals", name=given, value=value)
