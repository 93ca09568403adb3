"""Finds the date of a feast or a public holiday."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

import holidays
from dateutil.easter import EASTER_ORTHODOX, EASTER_WESTERN, easter

from ..link.text import found, is_most_of
from .lexicon import Lexicon, plain


def next_feast(words: str, lexicon: Lexicon, country: str, today: date) -> tuple[str, date] | None:
    """With the name to say. This reads files."""
    years = today.year, today.year + 1
    for key, names in lexicon.feasts.items():
        if re.fullmatch(names, plain(words)):
            return words, min(day for year in years if (day := _date_of(key, year)) >= today)
    fitting = [
        (-found(words, name), len(name), day, name)
        for day, name in _holidays(country, lexicon.locale.language, years)
        if day >= today and is_most_of(words, name)
    ]
    return (min(fitting)[3], min(fitting)[2]) if fitting else None


def _date_of(key: str, year: int) -> date:
    """A key is a month and a day, or Easter and the days from it: `easter+49`."""
    if moving := re.fullmatch(r"([a-z]+)([-+]\d+)?", key):
        sunday = easter(year, EASTER_ORTHODOX if moving[1] == "orthodox" else EASTER_WESTERN)
        return sunday + timedelta(int(moving[2] or 0))
    return date.fromisoformat(f"{year}-{key}")


def _holidays(country: str, language: str, years: tuple[int, int]) -> Iterator[tuple[date, str]]:
    try:
        sample = holidays.country_holidays(country)
    except NotImplementedError:
        return
    tag = next((each for each in sample.supported_languages if each.startswith(language)), None)
    days = holidays.country_holidays(
        country, years=years, observed=False, language=tag, categories=sample.supported_categories
    )
    yield from ((day, name) for day in days for name in days.get_list(day))
