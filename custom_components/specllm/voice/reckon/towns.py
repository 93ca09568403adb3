"""Finds the time zone of a town or a country."""

import re
from collections import defaultdict
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo, available_timezones

from astral import geocoder
from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from ..link.text import SHORT, is_unspaced, joined, letters
from .lexicon import Lexicon, plain

_ENDING = 2


def find_zone(words: str, lexicon: Lexicon, now: datetime) -> tuple[str, ZoneInfo] | None:
    """With the name to say. None also for a country with several times. This reads files."""
    for key, towns in lexicon.towns.items():
        if re.fullmatch(towns, plain(words)):
            return words.title(), ZoneInfo(key)
    if words in _zones():
        return city_of(words, lexicon.locale), ZoneInfo(words)
    places = _places(lexicon.locale)
    said = _spelling(words)
    for key in [said] if said in places else [each for each in places if _is_form(said, each)]:
        name, zones = places[key]
        if len({now.astimezone(ZoneInfo(zone)).utcoffset() for zone in zones}) == 1:
            return name, ZoneInfo(zones[0])
    return None


def _spelling(name: str) -> str:
    """By its sound, but in Chinese characters too many names sound the same."""
    return letters(name) if any(map(is_unspaced, name)) else joined(name)


def _is_form(said: str, name: str) -> bool:
    """Whether it is the name with a case's ending, as Warszawie is."""
    stem = name[:-1] if name.endswith(tuple("aeiouy")) else name
    return len(stem) >= SHORT and said.startswith(stem) and len(said) - len(stem) <= _ENDING


def city_of(zone: str, locale: Locale) -> str:
    return get_timezone_location(ZoneInfo(zone), locale, return_city=True)


@lru_cache(maxsize=1)
def _zones() -> set[str]:
    return available_timezones()


@lru_cache(maxsize=4)
def _places(locale: Locale) -> dict[str, tuple[str, list[str]]]:
    """Each name as it sounds, with its spelling and its zones. A zone's own city wins its name."""
    towns = defaultdict[str, list[str]](list)
    for town in geocoder.all_locations(geocoder.database()):
        towns[town.name].append(town.timezone)
    named = list(towns.items())
    for each in (Locale("en"), locale):
        for country, zones in get_global("territory_zones").items():
            known = [zone for zone in zones if zone in _zones()]
            named.append((each.territories.get(country, ""), known))
            named += ((city_of(zone, each), [zone]) for zone in known)
    return {
        _spelling(name): (name, zones)
        for name, zones in named
        if name and _zones() >= {*zones} != set()
    }
