"""Finds the time zone of a town or a country."""

import re
from collections import defaultdict
from datetime import datetime
from difflib import get_close_matches
from functools import lru_cache
from zoneinfo import ZoneInfo, available_timezones

from astral import geocoder
from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from ..link.text import joined
from ..thresholds import SOUNDS_ALIKE
from .lexicon import Lexicon, plain


def find_zone(words: str, lexicon: Lexicon, now: datetime) -> tuple[str, ZoneInfo] | None:
    """With the name to say. None also for a country with several times. This reads files."""
    for key, towns in lexicon.towns.items():
        if re.fullmatch(towns, plain(words)):
            return words.title(), ZoneInfo(key)
    if words in _zones():
        return city_of(words, lexicon.locale), ZoneInfo(words)
    places, said = _places(lexicon.locale), joined(words)
    near = [name for name in places if name[:3] == said[:3]]
    for key in get_close_matches(said, near, 1, SOUNDS_ALIKE):
        name, zones = places[key]
        if len({now.astimezone(ZoneInfo(zone)).utcoffset() for zone in zones}) == 1:
            return name, ZoneInfo(zones[0])
    return None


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
        joined(name): (name, zones)
        for name, zones in named
        if name and _zones() >= {*zones} != set()
    }
