"""What an entity's state says: a number, or whether a goal holds. None is "cannot be told"."""

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import HomeAssistant, State

from ..types import Condition, Step
from .controls import LEVELS, level_of
from .entities import Entity

UNKNOWN = (STATE_UNAVAILABLE, STATE_UNKNOWN)
OPENINGS = ("door", "garage_door", "window", "opening")
LOW_BATTERY = 20
# The device classes of the sensors that measure each aspect.
MEASURES = {
    "temperature": ("temperature",),
    "humidity": ("humidity", "moisture"),
    "battery": ("battery",),
    "power": ("power",),
    "energy": ("energy", "gas", "water"),
    "brightness": ("illuminance",),
    "air": ("aqi", "carbon_dioxide", "pm25", "pm10", "volatile_organic_compounds"),
}
# The states that integrations give to something that is at work, and to something that is not.
_BUSY = {
    "on", "open", "opening", "running", "run", "cleaning", "mowing", "playing", "washing", "drying",
    "charging",
}  # fmt: skip
_IDLE = {
    "off", "closed", "idle", "paused", "stop", "stopped", "docked", "standby", "returning",
    "finished", "done", "complete", "completed", "end", "inactive", "ready",
}  # fmt: skip
_MOVED = ("light", "cover", "valve", "fan", "media_player")  # Their level measures nothing.
_OPPOSITES = {"off": "on", "close": "open", "lock": "unlock", "away": "home", "unmute": "mute"}
_SYNONYMS = {"start": "on", "stop": "off", "toggle": "read", "none": "read"}
# The states that show that an action has been done.
_SHOWN_BY = {
    "open": ("open",),
    "close": ("closed",),
    "lock": ("locked",),
    "unlock": ("unlocked", "open"),
    "pause": ("paused", "idle"),
    "resume": ("playing",),
    "play": ("playing",),
    "restore": ("on",),
}


def measures(entity: Entity, aspect: str) -> bool:
    """Whether it is a sensor of that aspect."""
    by_unit = aspect == "temperature" and entity.unit in ("°C", "°F")
    is_sensor = entity.domain in ("sensor", "binary_sensor")
    return is_sensor and (by_unit or entity.device_class in MEASURES.get(aspect, ()))


def number_of(state: State, aspect: str = "none") -> float | None:
    """The reading that a comparison or a threshold is about."""
    attributes, key = state.attributes, None
    if state.domain in ("climate", "water_heater"):
        key = "current_humidity" if aspect == "humidity" else "current_temperature"
    elif state.domain == "weather":
        key = {"humidity": "humidity", "wind": "wind_speed"}.get(aspect, "temperature")
    elif aspect == "battery" and "battery_level" in attributes:
        key = "battery_level"
    elif state.domain in LEVELS:
        is_other = aspect in MEASURES.keys() - {"brightness"} and state.domain in _MOVED
        return None if is_other else level_of(state)
    try:
        return float(attributes[key] if key else state.state)
    except KeyError, TypeError, ValueError:
        return None


def is_in(
    state: State | None, goal: str, value: float | str | None = None, aspect: str = "none"
) -> bool | None:
    """Whether a state is the one that the reader names by a goal."""
    goal = _SYNONYMS.get(goal, goal)
    if goal == "unavailable":
        return state is None or state.state == STATE_UNAVAILABLE
    if state is None or state.state in UNKNOWN:
        return None
    if goal in _OPPOSITES:
        answer = is_in(state, _OPPOSITES[goal])
        return None if answer is None else not answer
    if goal in ("up", "down", "set"):
        return _compare(state, goal, value, aspect)
    word, domain, kind = state.state.casefold(), state.domain, state.attributes.get("device_class")
    is_flag = domain == "binary_sensor"
    match goal:
        case "is":
            return word == str(value).casefold()
        case "home" if domain in ("person", "device_tracker"):
            return word == "home"
        case "home" | "open" if is_flag and kind != "lock":
            return word == "on"
        case "open" if domain in ("cover", "valve"):
            return word != "closed"
        case "open" if domain == "lock":  # A door that is unlocked may still be shut.
            return {"locked": False, "open": True}.get(word)
        case "unlock" if domain == "lock" or (is_flag and kind == "lock"):
            return None if word == "jammed" else word not in ("locked", "off")
        case "on" | "unlock" if domain == "alarm_control_panel":
            is_armed = {"armed": True, "disarmed": False}.get(word.partition("_")[0])
            return None if is_armed is None else is_armed == (goal == "on")
        case "resume" | "pause" | "dock":
            return word == {"resume": "playing", "pause": "paused", "dock": "docked"}[goal]
        case "mute":
            return state.attributes.get("is_volume_muted")
        case "on" if domain in ("media_player", "climate", "water_heater"):
            return word not in ("off", "standby")
        case "on" | "open" if word in _BUSY or word in _IDLE:
            return word in _BUSY
    return None


def holds(hass: HomeAssistant, condition: Condition) -> bool | None:
    """One entity that cannot be read leaves it open, unless the others settle it."""
    answers = {
        is_in(hass.states.get(each), condition.goal, condition.value, condition.aspect)
        for each in condition.entity_ids
    }
    deciding = not condition.of_all
    return deciding if deciding in answers else None if None in answers else not deciding


def shows(step: Step, state: State) -> bool | None:
    """Whether a state is the one that a step aims at. None if no state would show it."""
    if step.action == "option":
        [(field, option)] = step.data.items()
        return bool(str(state.attributes.get(field, state.state)) == option)
    if step.action in ("turn_on", "turn_off") and state.state not in UNKNOWN:
        return (state.state in ("off", "standby")) == (step.action == "turn_off")
    if step.action == "open" and (state.attributes.get("current_position") or 100) < 100:
        return False
    return state.state in _SHOWN_BY[step.action] if step.action in _SHOWN_BY else None


def _compare(state: State, goal: str, value: float | str | None, aspect: str) -> bool | None:
    if value is None and goal == "down" and state.attributes.get("device_class") == "battery":
        if state.domain == "binary_sensor":
            return state.state == "on"
        value = LOW_BATTERY
    if (number := number_of(state, aspect)) is None or not isinstance(value, int | float):
        return None
    return {"up": number > value, "down": number < value, "set": number == value}[goal]
