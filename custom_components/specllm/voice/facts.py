"""Current values of just the things asked about, in few words."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime

from homeassistant.components.sensor import async_rounded_state
from homeassistant.core import HomeAssistant, State
from homeassistant.util import dt as dt_util

from ..api import Json
from . import english
from .home import Thing
from .targets import Situation
from .toolbox import EVENTS, LIST_ITEMS, Toolbox, ToolError
from .verbs import LEVELS

MOST_LINES = 12
MOST_ENTRIES = 20
READ_SECONDS = 5
AGENDA = ("todo", "calendar")
_COUNTED = ("light", "switch", "fan", "lock", "cover", "valve", "binary_sensor", "input_boolean")
_BINARY = {
    "battery": ("not low", "low"),
    "lock": ("locked", "unlocked"),
    "moisture": ("dry", "wet"),
    "connectivity": ("disconnected", "connected"),
    **dict.fromkeys(("door", "garage_door", "window", "opening"), ("closed", "open")),
    **dict.fromkeys(
        ("motion", "occupancy", "presence", "sound", "smoke", "gas", "tamper", "vibration"),
        ("nothing detected", "detected"),
    ),
}
_DETAILS = {
    "climate": "currently {current_temperature}°|humidity {current_humidity}%",
    "water_heater": "currently {current_temperature}°|set to {temperature}°",
    "media_player": "{media_title}|by {media_artist}",
    "weather": "{temperature} {temperature_unit}|humidity {humidity}%"
    "|wind {wind_speed} {wind_speed_unit}",
}


def asked_about(at: Situation) -> list[Thing]:
    """The things that a question is about, as far as its words tell."""
    sentence, things = at.sentence, at.home.things
    recent = [thing for thing in things if thing.entity_id in at.recent]
    if sentence.is_follow_up and recent:
        kinds = {(thing.domain, thing.device_class) for thing in recent}
        alike = [t for t in things if (t.domain, t.device_class) in kinds]
        if found := [t for t in sentence.best_described(alike) if sentence.hits(t)]:
            return found
    found = [t for t in sentence.best_described(things) if sentence.hits(t)]
    if not any(map(sentence.names, found)) and sentence.word_set & english.PERSONAL:
        return found + at.home.of(AGENDA)
    same = [thing for thing in recent if thing in found or not found]
    if same and sentence.word_set & {"it", "they", "that"} and not sentence.asks_the_time:
        return same
    if not sentence.is_plural:
        named = [t for t in found if sentence.says_whole(t.names) and t.name_words - t.place_words]
        settled = {sentence.hits(thing) for thing in named}
        found = [t for t in found if t in named or sentence.hits(t) not in settled]
    here = [thing for thing in found if thing.area == at.room != ""]
    anywhere = sentence.is_plural or any(sentence.hits(t) - t.kind_words for t in found)
    return here if here and ("here" in sentence.word_set or not anywhere) else found


async def async_describe(hass: HomeAssistant, toolbox: Toolbox, things: Sequence[Thing]) -> str:
    """A line for each thing, or for each state if there are several that merely switch."""
    things = [t for t in things if not _is_echo(t, things)]
    states = {t: state for t in things if (state := hass.states.get(t.entity_id))}
    devices = [thing for thing in states if thing.domain not in AGENDA]
    if devices[2:] and all(thing.domain in _COUNTED for thing in devices):
        lines = _by_state({thing: _word(states[thing]) for thing in devices})
    else:
        lines = [f"{_label(t)}: {_value(hass, t, states[t])}" for t in devices[:MOST_LINES]]
        lines += _rest(devices, MOST_LINES)
    agenda = [thing for thing in states if thing.domain in AGENDA]
    lines += await asyncio.gather(*(_entries(toolbox, thing) for thing in agenda[:MOST_LINES]))
    return "\n".join(lines + _rest(agenda, MOST_LINES))


def _by_state(words: dict[Thing, str]) -> list[str]:
    """Counted here, because a small model cannot count."""
    lines, mixed = [], len({thing.domain for thing in words}) > 1
    for word, count in reversed(Counter(words.values()).most_common()):
        labels = [_label(t) if mixed else t.label for t in words if words[t] == word]
        lines.append(
            f"{count} {word}: " + ", ".join(labels[:MOST_LINES] + _rest(labels, MOST_LINES))
        )
    return lines


def _rest(items: Sequence[object], shown: int) -> list[str]:
    return [f"{len(items) - shown} more are not shown."] if items[shown:] else []


def _label(thing: Thing) -> str:
    """With the kind, if the name does not give it away."""
    kind = " ".join(filter(None, (thing.device_class, thing.domain))).replace("_", " ")
    return thing.label if thing.name_words & thing.kind_words else f"{thing.label} ({kind})"


def level_of(state: State) -> float | None:
    """The adjustable quantity, in the unit that its tool takes."""
    level = LEVELS.get(state.domain)
    value = state.attributes.get(level.attribute) if level else None
    if level is None or not isinstance(value, int | float):
        return None
    return round(value * level.scale, 0 if level.unit == "%" else 1)


def _is_echo(thing: Thing, things: Sequence[Thing]) -> bool:
    """Whether it is a yes-or-no twin of something that tells more, like a low-battery flag."""
    return thing.domain == "binary_sensor" and any(
        other.domain != thing.domain
        and (other.name, other.area) == (thing.name, thing.area)
        and thing.device_class in (other.device_class, other.domain)
        for other in things
    )


def _word(state: State) -> str:
    if state.domain == "binary_sensor" and state.state in ("on", "off"):
        words = _BINARY.get(state.attributes.get("device_class", ""), ("off", "on"))
        return words[state.state == "on"]
    return state.state.replace("_", " ").replace("partlycloudy", "partly cloudy")


def _value(hass: HomeAssistant, thing: Thing, state: State) -> str:
    text = _word(state)
    if thing.domain == "sensor":
        text = async_rounded_state(hass, state.entity_id, state)
        if thing.device_class == "timestamp" and (moment := dt_util.parse_datetime(text)):
            text = _when(moment.isoformat())
    if (unit := state.attributes.get("unit_of_measurement")) and text[-1:].isdigit():
        text += unit if unit == "%" else f" {unit}"
    parts = [text]
    known = {k: f"{v:g}" if isinstance(v, float) else v for k, v in state.attributes.items()}
    for detail in filter(None, _DETAILS.get(thing.domain, "").split("|")):
        if known.get(detail.partition("{")[2].partition("}")[0]) is not None:
            parts.append(detail.format_map(Counter(known)))
    if (level := level_of(state)) is not None:
        parts.append(f"{LEVELS[thing.domain].noun} {level:g}{LEVELS[thing.domain].unit}")
    return ", ".join(parts)


async def _entries(toolbox: Toolbox, thing: Thing) -> str:
    """A list's open items or a calendar's week, through the API's own tools."""
    try:
        async with asyncio.timeout(READ_SECONDS):
            if thing.domain == "todo":
                data = await toolbox.call(LIST_ITEMS, {"todo_list": thing.name})
            else:
                data = await toolbox.call(EVENTS, {"calendar": thing.name, "range": "week"})
    except ToolError, TimeoutError:
        return f"{thing.name}: cannot be read now"
    entries = data.get("items") or data.get("events") or data.get("result") or []
    if thing.domain == "todo":
        head, lines = f"{thing.name} list, {len(entries)} to do", list(map(_item, entries))
    else:
        head, lines = f"{thing.name} calendar, next seven days", _events(entries)
    shown = [*lines[:MOST_ENTRIES], *_rest(lines, MOST_ENTRIES)]
    return "\n- ".join([f"{head}:", *shown]) if shown else f"{head}: nothing"


def _item(item: Json) -> str:
    return f"{item['summary']}, due {_when(item['due'])}" if item.get("due") else item["summary"]


def _events(events: Sequence[Json]) -> list[str]:
    """An event that repeats takes one line, and is counted for the model."""
    starts: dict[tuple[str, str], list[str]] = {}
    for event in events:
        place = f", at {event['location']}" if event.get("location") else ""
        starts.setdefault((event["summary"], place), []).append(_when(event["start"]))
    return [
        f"{summary}{f', {len(days)} times' if days[1:] else ''} ({', '.join(days[:7])}{place})"
        for (summary, place), days in starts.items()
    ]


def _when(text: str) -> str:
    """Days by name, since a small model cannot work them out from dates."""
    moment = dt_util.as_local(datetime.fromisoformat(text)) if "T" in text else None
    day = moment.date() if moment else date.fromisoformat(text)
    days = (day - dt_util.now().date()).days
    name = {0: "today", 1: "tomorrow"}.get(days) or f"{day:%A}"
    name = name if 0 <= days < 7 else f"{day:%A %d %B %Y}"
    return f"{name} {moment:%H:%M}" if moment else name
