"""Sums, units, towns and feasts are read from the words, or not at all."""

import json
import re
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from custom_components.specllm.voice.reckon import lexicon
from custom_components.specllm.voice.reckon.feasts import next_feast
from custom_components.specllm.voice.reckon.lexicon import load_lexicon
from custom_components.specllm.voice.reckon.sums import read_sum
from custom_components.specllm.voice.reckon.terms import RANKS
from custom_components.specllm.voice.reckon.towns import find_zone
from custom_components.specllm.voice.reckon.units import UNITS, read_conversion

LANGUAGES = sorted(path.stem for path in Path(lexicon.__file__).parent.glob("words/*.json"))
NOW = datetime(2026, 5, 13, 12, tzinfo=UTC)


def examples(language):
    """Each text's result, or None for one that must not be read. Whole numbers come as digits."""
    return json.loads((Path(__file__).parent / f"reckonings/{language}.json").read_bytes())


@pytest.mark.parametrize("language", LANGUAGES)
def test_sums(language):
    cases = examples(language)["sums"]
    terms = {text: read_sum(text, load_lexicon(language)) for text in cases}
    assert {text: term and round(term.value, 4) for text, term in terms.items()} == cases


@pytest.mark.parametrize("language", LANGUAGES)
def test_conversions(language):
    cases = examples(language)["conversions"]
    found = {text: read_conversion(text, load_lexicon(language)) for text in cases}
    assert {text: each and round(each.result("US"), 2) for text, each in found.items()} == cases


@pytest.mark.parametrize("language", LANGUAGES)
def test_towns_and_feasts(language):
    cases, words = examples(language), load_lexicon(language)
    zones = {text: find_zone(text, words, NOW) for text in cases["towns"]}
    hours = {
        text: found and NOW.astimezone(found[1]).utcoffset().total_seconds() / 3600
        for text, found in zones.items()
    }
    assert hours == cases["towns"]
    days = {text: next_feast(text, words, cases["country"], NOW.date()) for text in cases["feasts"]}
    assert {text: found and str(found[1]) for text, found in days.items()} == cases["feasts"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_lexicon_names_only_what_the_code_knows(language):
    words = load_lexicon(language)
    known = {name for rank in RANKS for name in rank}
    assert {name.removesuffix("_reversed") for name in words.operations} <= known
    assert words.units.keys() <= {*UNITS}
    for pattern in (*words.feasts.values(), *words.towns.values()):
        assert not re.fullmatch(pattern, "")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("multiply 2 plus 3 by 4", "(2 + 3) × 4"),
        ("1 + 2 * (3 + 4)", "1 + 2 × (3 + 4)"),
        ("10 - (3 - 1)", "10 − (3 − 1)"),
        ("take 3 from 10", "10 − 3"),
    ],
)
def test_what_is_read_back_is_what_was_worked_out(text, shown):
    term = read_sum(text, load_lexicon("en"))
    assert term.shown == shown and read_sum(shown, load_lexicon("en")).value == term.value


def test_a_language_with_no_words_of_ours_has_signs_and_units():
    words = load_lexicon("fi")
    assert read_sum("1,5 * 4", words).value == 6
    assert round(read_conversion("5 mailia kilometreinä", words).result("FI"), 2) == 8.05
    assert read_sum("2 + 2", load_lexicon("tlh")).value == 4


def test_kitchen_measures_go_by_the_country():
    pint = read_conversion("a pint in ml", load_lexicon("en"))
    assert [round(pint.result(country)) for country in ("US", "GB")] == [473, 568]


def test_a_feast_that_is_today_is_not_next_years():
    day = date(2026, 12, 25)
    assert next_feast("Christmas", load_lexicon("en"), "ZZ", day) == ("Christmas", day)
    assert next_feast("Thanksgiving", load_lexicon("en"), "ZZ", day) is None
