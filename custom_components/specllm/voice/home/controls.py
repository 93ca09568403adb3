"""What each kind of entity can be told to do, and the action of Home Assistant's that does it."""

from dataclasses import dataclass

from homeassistant.components.climate.const import ClimateEntityFeature as Climate
from homeassistant.components.cover import CoverEntityFeature as Cover
from homeassistant.components.fan import FanEntityFeature as Fan
from homeassistant.components.media_player.const import MediaPlayerEntityFeature as Player
from homeassistant.components.vacuum.const import VacuumEntityFeature as Vacuum
from homeassistant.core import State

from ..types import Step
from .entities import Entity

RELATIVE = ("raise", "lower")
SHARING = ("join", "transfer")  # These give a player what the `source` in their data plays.
WHITES = {"warm_white": 2700.0, "white": 4000.0, "cool_white": 5000.0, "daylight": 6500.0}


@dataclass(frozen=True)
class Level:
    """A domain's one adjustable quantity. With no `attribute`, it is the state."""

    service: str
    field: str
    attribute: str
    aspect: str = "none"
    feature: int = 0
    step: float = 10
    unit: str = "%"
    scale: float = 1  # From the attribute to the unit.
    bounds: tuple[str, str] = ("", "")  # The attributes that hold them, if they are not 0 and 100.


_DEGREES = ("set_temperature", "temperature", "temperature", "temperature")
_HEATED = Level(*_DEGREES, Climate.TARGET_TEMPERATURE, 1, "°", bounds=("min_temp", "max_temp"))
_NUMBER = Level("set_value", "value", "", step=1, unit="", bounds=("min", "max"))
LEVELS = {
    "light": Level("turn_on", "brightness_pct", "brightness", "brightness", scale=100 / 255),
    "media_player": Level("volume_set", "volume_level", "volume_level", "volume", scale=100),
    "fan": Level("set_percentage", "percentage", "percentage", "speed", Fan.SET_SPEED, 25),
    "cover": Level(
        "set_cover_position", "position", "current_position", feature=Cover.SET_POSITION
    ),
    "valve": Level(
        "set_valve_position", "position", "current_position", feature=Cover.SET_POSITION
    ),
    "humidifier": Level(
        "set_humidity", "humidity", "humidity", "humidity", bounds=("min_humidity", "max_humidity")
    ),
    "climate": _HEATED,
    "water_heater": _HEATED,
    "number": _NUMBER,
    "input_number": _NUMBER,
}


def _each(service: str, domains: str) -> dict[str, str]:
    return dict.fromkeys(domains.split(), service)


_SWITCHED = (
    "light switch fan media_player input_boolean humidifier climate water_heater siren remote"
    " automation camera"
)
# For each action, the service that does it in each domain. One with a dot is another domain's.
SERVICES = {
    "turn_on": _each("turn_on", _SWITCHED) | {"group": "homeassistant.turn_on"},
    "turn_off": _each("turn_off", _SWITCHED) | {"group": "homeassistant.turn_off"},
    "open": {"cover": "open_cover", "valve": "open_valve"},
    "close": {"cover": "close_cover", "valve": "close_valve"},
    "lock": {"lock": "lock"},
    "unlock": {"lock": "unlock"},
    "run": _each("turn_on", "scene script") | _each("press", "button input_button"),
    "start": {"vacuum": "start", "lawn_mower": "start_mowing"},
    "dock": {"vacuum": "return_to_base", "lawn_mower": "dock"},
    "stop": {"cover": "stop_cover"},
    "pause": {"media_player": "media_pause"} | _each("pause", "vacuum lawn_mower"),
    "resume": {"media_player": "media_play"},
    "next": {"media_player": "media_next_track"},
    "previous": {"media_player": "media_previous_track"},
    "mute": {"media_player": "volume_mute"},
    "unmute": {"media_player": "volume_mute"},
    "play": {"media_player": "play_media"},
    **{action: {"media_player": "join"} for action in SHARING},
    "leave": {"media_player": "unjoin"},
    "color": {"light": "turn_on"},
    "restore": {"light": "turn_on"},
    "add": {"todo": "add_item"},
    "remove": {"todo": "remove_item"},
    "complete": {"todo": "update_item"},
    "reopen": {"todo": "update_item"},
    "event": {"calendar": "create_event"},
    **{name: {key: each.service for key, each in LEVELS.items()} for name in ("set", *RELATIVE)},
}
# By its field, the service that sets a mode.
_SETTERS = {"option": "select_option", "source": "select_source"}
_FEATURES: dict[tuple[str, str], int] = {
    ("turn_on", "media_player"): Player.TURN_ON,
    ("turn_off", "media_player"): Player.TURN_OFF,
    ("play", "media_player"): Player.SEARCH_MEDIA | Player.PLAY_MEDIA,
    ("pause", "vacuum"): Vacuum.PAUSE,
    ("event", "calendar"): 1,
}
_WITHOUT_HUES = {"onoff", "brightness", "color_temp", "white", "unknown"}


def can_take(step: Step) -> bool:
    """Whether its entity can do that, to the quantity that was spoken of."""
    entity, action = step.entity, step.action
    assert entity
    if action == "option":
        return all(each in entity.options for each in step.data.items())
    if entity.domain not in SERVICES.get(action, ()):
        return False
    modes, feature = set(entity.color_modes), _FEATURES.get((action, entity.domain), 0)
    if action == "color":
        lacking = _WITHOUT_HUES if isinstance(step.value, str) else _WITHOUT_HUES - {"color_temp"}
        return bool(modes - lacking)
    if action in ("set", *RELATIVE):
        level = LEVELS[entity.domain]
        if modes == {"onoff"} or (
            level.unit and step.aspect not in ("none", "percent", level.aspect)
        ):
            return False
        if step.aspect == "percent" and "%" not in (level.unit, entity.unit):
            return False
        feature = level.feature
    return entity.features & feature == feature


def level_of(state: State) -> float | None:
    """The adjustable quantity, in the unit that people say."""
    if (level := LEVELS.get(state.domain)) is None:
        return None
    try:
        value = float(state.attributes[level.attribute] if level.attribute else state.state)
    except KeyError, TypeError, ValueError:
        return None
    return round(value * level.scale, 0 if level.unit == "%" else 2)


def bounds_of(state: State) -> tuple[float, float]:
    """At zero a light would be off, and not dim."""
    least, most = LEVELS[state.domain].bounds
    return state.attributes.get(least, int(state.domain == "light")), state.attributes.get(
        most, 100
    )


def usual_step(state: State) -> float:
    """How far "a bit more" goes. A fan has only a few speeds."""
    attributes, step = state.attributes, LEVELS[state.domain].step
    return float(attributes.get("step") or max(step, attributes.get("percentage_step") or 0))


def level_for(step: Step, state: State) -> float | None:
    """The level that a step sets. None if it is relative to one that is unknown."""
    given = float(step.value or 0)
    if step.action in RELATIVE:
        is_off = state.state == "off" and state.domain in ("light", "fan")
        if (now := 0 if is_off else level_of(state)) is None:
            return None
        least, most = bounds_of(state)
        size = abs(given or usual_step(state))
        # A light that is off, and is to be dimmed, comes on dim.
        rises = step.action == "raise" or (is_off and state.domain == "light")
        given = min(most, max(least, now + size if rises else now - size))
    return round(given) if LEVELS[state.domain].unit == "%" else round(given, 2)


def call_for(step: Step, state: State) -> tuple[str, dict[str, object]] | None:
    """The service and its fields. None for a step from a level that is unknown."""
    action, domain, value = step.action, state.domain, step.value
    data: dict[str, object] = dict(step.data)
    if action == "option":
        [field] = data
        return f"{domain}.{_SETTERS.get(field, f'set_{field}')}", data
    service = SERVICES[action][domain]
    if action in ("set", *RELATIVE):
        if (number := level_for(step, state)) is not None:
            data = {LEVELS[domain].field: number / 100 if domain == "media_player" else number}
        elif domain == "media_player":
            service = "volume_up" if action == "raise" else "volume_down"
        else:
            return None
    elif action == "color":
        data = {"color_name": value} if isinstance(value, str) else {"color_temp_kelvin": value}
    elif action in ("mute", "unmute"):
        data = {"is_volume_muted": action == "mute"}
    elif domain == "todo":
        status = {"complete": "completed", "reopen": "needs_action"}.get(action)
        data = {"item": value} | data | ({"status": status} if status else {})
    elif action == "start" and data:
        service = "clean_area"
    elif domain == "climate" and (mode := _switching_mode(action, state)):
        service, data = "set_hvac_mode", {"hvac_mode": mode}
    return service if "." in service else f"{domain}.{service}", data


def option_step(entity: Entity, field: str, option: str) -> Step:
    return Step("option", entity, " ".join(option.replace("_", " ").split()), {field: option})


def _switching_mode(action: str, state: State) -> str | None:
    """A thermostat that has no switch is turned on and off by its mode."""
    switch = Climate.TURN_ON if action == "turn_on" else Climate.TURN_OFF
    if state.attributes.get("supported_features", 0) & switch:
        return None
    modes = [mode for mode in state.attributes.get("hvac_modes", ()) if mode != "off"]
    if action == "turn_off" or not modes:
        return "off"
    return next((mode for mode in (state.state, "heat_cool", "heat") if mode in modes), modes[0])
