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
    """Each name as it sounds, with what to say and its zones. A zone's own city wins its name."""
    towns = defaultdict[str, list[str]](list)
    for town in geocoder.all_locations(geocoder.database()):
        towns[town.name].append(town.timezone)
    # Where a name may be another town's too, what is said shows which was taken.
    named = [
        (name, f"{name} ({city_of(zones[0], locale)})", zones)
        for name, zones in towns.items()
        if _zones() >= {*zones}
    ]
    for each in (Locale("en"), locale):
        for code, zones in get_global("territory_zones").items():
            country, known = each.territories.get(code, ""), [z for z in zones if z in _zones()]
            named += [(country, country, known)] * bool(country and known)
            for zone in known:
                city = city_of(zone, each)
                named.append((city, f"{city} ({country})" if zone.count("/") > 1 else city, [zone]))
    return {_spelling(name): (said, zones) for name, said, zones in named}
