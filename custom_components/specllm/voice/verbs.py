"""The tools that the model sees, named as people speak, and the intents that carry them out.

Home Assistant's own tools mislead a small model: "turn off" unlocks, and six optional parameters
pick the target. These take a name and perhaps an area.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..api import Json

ON, OFF = "HassTurnOn", "HassTurnOff"
PERCENT: Json = {"type": "integer", "minimum": 0, "maximum": 100}
NUMBER: Json = {"type": "number"}
TEXT: Json = {"type": "string"}


@dataclass(frozen=True)
class Level:
    """A domain's one adjustable quantity. It is a percentage everywhere but in a temperature."""

    intent: str
    slot: str
    attribute: str
    noun: str
    scale: float = 1
    step: float = 10
    unit: str = "%"


LEVELS = {
    "light": Level("HassLightSet", "brightness", "brightness", "brightness", 100 / 255),
    "media_player": Level("HassSetVolume", "volume_level", "volume_level", "volume", 100),
    "fan": Level("HassFanSetSpeed", "percentage", "percentage", "speed", step=25),
    "climate": Level(
        "HassClimateSetTemperature", "temperature", "temperature", "set to", 1, 1, "°"
    ),
    "cover": Level("HassSetPosition", "position", "current_position", "position"),
    "valve": Level("HassSetPosition", "position", "current_position", "position"),
    "humidifier": Level("HassHumidifierSetpoint", "humidity", "humidity", "set to"),
}


@dataclass(frozen=True)
class Verb:
    """`does` gives the intent for each domain, the likeliest first.

    `also` has the domains that it serves only when the model names such a thing: they forgive a
    near miss in the choice of verb, and are never swept into a group.
    """

    name: str
    does: Mapping[str, str]
    also: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, Json] = field(default_factory=dict)
    optional: bool = False  # Whether the values may be left out.
    about: str = ""
    prefers: tuple[str, ...] = ()  # States that tell which of several is meant.

    @property
    def intents(self) -> dict[str, str]:
        return {**self.does, **self.also}


def _all(intent: str, domains: str) -> dict[str, str]:
    return dict.fromkeys(domains.split(), intent)


def _levels(domains: str) -> dict[str, str]:
    return {domain: LEVELS[domain].intent for domain in domains.split()}


def _setter(name: str, domains: str) -> Verb:
    others = " ".join(d for d in LEVELS if d not in domains and d != "climate")
    return Verb(name, _levels(domains), _levels(others), {"percent": PERCENT}, prefers=_PLAYING)


def _media(name: str, intent: str, also: Mapping[str, str] | None = None) -> Verb:
    return Verb(name, {"media_player": intent}, also or {}, prefers=_PLAYING)


_PLAYING = ("playing",)
_SWITCHED = "light switch fan media_player input_boolean humidifier"
_ALSO_SWITCHED = "climate valve cover water_heater siren remote automation camera group"
_OPENED = "cover valve"
_START = {"vacuum": "HassVacuumStart", "lawn_mower": "HassLawnMowerStartMowing"}
_DOCK = {"vacuum": "HassVacuumReturnToBase", "lawn_mower": "HassLawnMowerDock"}
_PRESS = _all(ON, "scene button input_button")
_ADJUSTED = _levels("light media_player fan climate")
_STEP = {"by": NUMBER, "to": NUMBER}

VERBS = {
    verb.name: verb
    for verb in (
        Verb("turn_on", _all(ON, _SWITCHED), _all(ON, _ALSO_SWITCHED) | _PRESS | _START),
        Verb("turn_off", _all(OFF, _SWITCHED), _all(OFF, _ALSO_SWITCHED) | _DOCK, prefers=_PLAYING),
        Verb("open", _all(ON, _OPENED), {"lock": OFF}),
        Verb("close", _all(OFF, _OPENED), {"lock": ON}),
        Verb("lock", {"lock": ON}, {"cover": OFF}),
        Verb("unlock", {"lock": OFF}),
        Verb("start", _START, _all(ON, f"{_SWITCHED} valve") | _PRESS),
        Verb("dock", _DOCK, about="stop, or return to base"),
        Verb("stop_moving", {"cover": "HassStopMoving"}, _DOCK | _all(OFF, f"{_SWITCHED} valve")),
        _setter("set_brightness", "light"),
        _setter("set_volume", "media_player"),
        _setter("set_speed", "fan"),
        _setter("set_position", _OPENED),
        _setter("set_humidity", "humidifier"),
        Verb("set_temperature", _levels("climate"), values={"degrees": NUMBER}),
        Verb("set_color", {"light": "HassLightSet"}, values={"color": TEXT}),
        Verb("increase", _ADJUSTED, _levels(_OPENED), _STEP, True, "brighter, louder", _PLAYING),
        Verb("decrease", _ADJUSTED, _levels(_OPENED), _STEP, True, "dimmer, quieter", _PLAYING),
        _media("pause", "HassMediaPause", _DOCK),
        Verb("resume", {"media_player": "HassMediaUnpause"}, _START, prefers=("paused",)),
        _media("next_track", "HassMediaNext"),
        _media("previous_track", "HassMediaPrevious"),
        _media("mute", "HassMediaPlayerMute"),
        _media("unmute", "HassMediaPlayerUnmute"),
        Verb("add_to_list", {"todo": "HassListAddItem"}, values={"item": TEXT}),
        Verb("check_off", {"todo": "HassListCompleteItem"}, values={"item": TEXT}),
        Verb("remove_from_list", {"todo": "HassListRemoveItem"}, values={"item": TEXT}),
    )
}

TIMER_INTENTS = {
    "start": "HassStartTimer",
    "cancel": "HassCancelTimer",
    "cancel_all": "HassCancelAllTimers",
    "pause": "HassPauseTimer",
    "resume": "HassUnpauseTimer",
    "add": "HassIncreaseTimer",
    "subtract": "HassDecreaseTimer",
    "status": "HassTimerStatus",
}


def opens_door(intent: str, domain: str) -> bool:
    """Whether an intent, given to a lock or a door, may let someone in."""
    return intent == OFF if domain == "lock" else intent in (ON, "HassSetPosition")
