"""Current values of just the entities asked about, in few words."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime

from homeassistant.components.sensor import async_rounded_state
from homeassistant.core import HomeAssistant, State
from homeassistant.util import dt as dt_util

from ..actions import LEVELS
from ..home import Entity
from ..kinds import kind_of
from ..recall.text import contains

MOST_LINES = 12
AGENDA = ("todo", "calendar")
MEASURING = ("sensor", "climate")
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
_SPELLED = {"partlycloudy": "partly cloudy", "home": "at home", "not_home": "away"}
_DETAILS = {
    "climate": "currently {current_temperature}°|humidity {current_humidity}%"
    "|preset {preset_mode}|fan {fan_mode}",
    "fan": "preset {preset_mode}",
    "humidifier": "mode {mode}",
    "water_heater": "currently {current_temperature}°|set to {temperature}°",
    "media_player": "{media_title}|by {media_artist}",
    "weather": "{temperature} {temperature_unit}|humidity {humidity}%"
    "|wind {wind_speed} {wind_speed_unit}",
}


def describe(hass: HomeAssistant, entities: Sequence[Entity]) -> list[str]:
    """A line for each entity, or for each state if there are several that merely switch."""
    entities = [t for t in entities if not _is_echo(t, entities)]
    states = {t: state for t in entities if (state := hass.states.get(t.entity_id))}
    devices = list(states)
    if devices[2:] and all(entity.domain in _COUNTED for entity in devices):
        return _by_state({entity: word_for(states[entity]) for entity in devices})
    lines = [f"{label(t)} is {_value(hass, t, states[t])}" for t in devices[:MOST_LINES]]
    return lines + rest(devices, MOST_LINES) + _comparison(states)


def _by_state(words: dict[Entity, str]) -> list[str]:
    """Counted here, because a small model cannot count."""
    lines, mixed = [], len({entity.domain for entity in words}) > 1
    for word, count in reversed(Counter(words.values()).most_common()):
        labels = [label(t) if mixed else _placed(t) for t in words if words[t] == word]
        lines.append(
            f"{count} {'is' if count == 1 else 'are'} {word}: "
            + ", ".join(labels[:MOST_LINES] + rest(labels, MOST_LINES))
        )
    return lines


def rest(items: Sequence[object], shown: int) -> list[str]:
    return [f"{len(items) - shown} more are not shown."] if items[shown:] else []


def _placed(entity: Entity) -> str:
    """The name, with the area unless the name already tells."""
    told = not entity.area or contains(entity.name, entity.area)
    return entity.name if told else f"{entity.area} {entity.name}"


def label(entity: Entity) -> str:
    """With the kind, if the name does not give it away."""
    kind = kind_of(entity)
    told = kind == "sensor" or contains(entity.name, kind)
    return _placed(entity) + ("" if told else f" ({kind})")


def number_of(state: State) -> float | None:
    """The reading that a comparison or a threshold is about."""
    key = {"climate": "current_temperature", "weather": "temperature"}.get(state.domain)
    if not key and state.domain in LEVELS:
        return level_of(state)
    try:
        return float(state.attributes[key] if key else state.state)
    except KeyError, TypeError, ValueError:
        return None


def _comparison(states: dict[Entity, State]) -> list[str]:
    """Worked out here, because a small model cannot subtract."""
    numbers = {e: n for e, state in states.items() if (n := number_of(state)) is not None}
    sensors = [entity for entity in numbers if entity.domain == "sensor"]
    if not sensors[1:] or len({(entity.unit, entity.device_class) for entity in sensors}) > 1:
        return []
    low, *_, high = sorted(sensors, key=numbers.__getitem__)
    gap = f"{round(numbers[high] - numbers[low], 2):g} {high.unit}".strip()
    if numbers[high] == numbers[low]:
        return ["They are the same."]
    more, less = ("warmer", "colder") if high.unit in ("°C", "°F") else ("higher", "lower")
    top, bottom = (e.area if high.area != low.area and e.area else e.name for e in (high, low))
    return [f"So {top} is {more} than {bottom}, and {bottom} is {less}. The difference is {gap}."]


def level_of(state: State) -> float | None:
    """The adjustable quantity, in the unit that its tool takes."""
    level = LEVELS.get(state.domain)
    if level and not level.attribute:
        return float(state.state) if state.state[-1:].isdigit() else None
    value = state.attributes.get(level.attribute) if level else None
    if level is None or not isinstance(value, int | float):
        return None
    return round(value * level.scale, 0 if level.unit == "%" else 1)


def _is_echo(entity: Entity, entities: Sequence[Entity]) -> bool:
    """Whether it is a yes-or-no twin of something that tells more, like a low-battery flag."""
    return entity.domain == "binary_sensor" and any(
        other.domain != entity.domain
        and (other.name, other.area) == (entity.name, entity.area)
        and entity.device_class in (other.device_class, other.domain)
        for other in entities
    )


def word_for(state: State) -> str:
    if state.domain == "binary_sensor" and state.state in ("on", "off"):
        words = _BINARY.get(state.attributes.get("device_class", ""), ("off", "on"))
        return words[state.state == "on"]
    return _SPELLED.get(state.state) or state.state.replace("_", " ")


def _value(hass: HomeAssistant, entity: Entity, state: State) -> str:
    text = word_for(state)
    if entity.domain == "sensor":
        text = async_rounded_state(hass, state.entity_id, state)
        if entity.device_class == "timestamp" and (moment := dt_util.parse_datetime(text)):
            text = when_of(moment)
    if (unit := state.attributes.get("unit_of_measurement")) and text[-1:].isdigit():
        text += unit if unit == "%" else f" {unit}"
    parts = [text]
    known = {k: f"{v:g}" if isinstance(v, float) else v for k, v in state.attributes.items()}
    for detail in filter(None, _DETAILS.get(entity.domain, "").split("|")):
        if known.get(detail.partition("{")[2].partition("}")[0]) is not None:
            parts.append(detail.format_map(Counter(known)))
    if (level := level_of(state)) is not None and LEVELS[entity.domain].noun:
        parts.append(f"{LEVELS[entity.domain].noun} {level:g}{LEVELS[entity.domain].unit}")
    return ", ".join(parts)


def when_of(moment: date) -> str:
    """Days by name, since a small model cannot work them out from dates."""
    local = dt_util.as_local(moment) if isinstance(moment, datetime) else None
    day = local.date() if local else moment
    days = (day - dt_util.now().date()).days
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(days) or f"{day:%A}"
    name = near if -1 <= days < 7 else f"{day:%A %d %B %Y}"
    return f"{name} {local:%H:%M}" if local else name
