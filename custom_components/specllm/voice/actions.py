"""What each goal of a Plan means for each domain, and the intent that brings it about.

The model says only what state something should be in. Home Assistant's own tools would mislead it:
there, "turn off" unlocks.
"""

from dataclasses import dataclass

from homeassistant.util.color import COLORS

from .home import Entity

ON, OFF, VOLUME_STEP = "HassTurnOn", "HassTurnOff", "HassSetVolumeRelative"
HVAC_MODE, HUMIDIFIER_MODE = "climate.set_hvac_mode", "HassHumidifierMode"
KELVIN = {"warm": 2700, "warm white": 2700, "cool white": 5000, "daylight": 6500}
LEAST_KELVIN = 1000
_VACUUM_CAN_PAUSE = 4


@dataclass(frozen=True)
class Level:
    """A domain's one adjustable quantity. With no `attribute`, it is the state."""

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
    "number": Level("number.set_value", "value", "", "", 1, 1, ""),
    "input_number": Level("input_number.set_value", "value", "", "", 1, 1, ""),
}


@dataclass(frozen=True)
class Action:
    """`name` is its key in the phrase files. `shown_by` has the states that prove it was done.

    Where Assist has no intent for it, `intent` is an action's name, which has a dot.
    """

    name: str
    intent: str
    shown_by: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # States that tell which of several entities is meant.


@dataclass(frozen=True)
class Goal:
    """`also` forgives a near miss of the goal. It serves only an entity that was singled out."""

    does: dict[str, Action]
    also: dict[str, Action]


def _each(action: Action, domains: str) -> dict[str, Action]:
    return dict.fromkeys(domains.split(), action)


def _player(name: str, intent: str, shown_by: tuple[str, ...] = ()) -> dict[str, Action]:
    return {"media_player": Action(name, intent, shown_by, ("playing",))}


_SWITCHED = "light switch fan media_player input_boolean humidifier"
_APPLIANCES = "climate water_heater siren remote automation camera group"
_TURN_ON = _each(Action("turn_on", ON), _SWITCHED)
_TURN_OFF = _each(Action("turn_off", OFF), _SWITCHED) | _player("turn_off", OFF)
_OPEN = _each(Action("open", ON, ("open",)), "cover valve")
_CLOSE = _each(Action("close", OFF, ("closed",)), "cover valve")
_LOCK = {"lock": Action("lock", ON, ("locked",))}
_UNLOCK = {"lock": Action("unlock", OFF, ("unlocked", "open"))}
_RUN = _each(Action("run", ON), "scene script button input_button")
_START = {
    "vacuum": Action("start", "HassVacuumStart"),
    "lawn_mower": Action("start", "HassLawnMowerStartMowing"),
}
_DOCK = {
    "vacuum": Action("dock", "HassVacuumReturnToBase"),
    "lawn_mower": Action("dock", "HassLawnMowerDock"),
}
_PAUSE = _player("pause", "HassMediaPause", ("paused", "idle"))
_HALT = {"vacuum": Action("pause", "vacuum.pause", ("paused",))}
_RESUME = {"media_player": Action("resume", "HassMediaUnpause", ("playing",), ("paused",))}
_SET = {domain: Action("set", level.intent) for domain, level in LEVELS.items()}
_SET |= _player("set", LEVELS["media_player"].intent)
_ANY_ON = _TURN_ON | _each(Action("turn_on", ON), _APPLIANCES) | _OPEN | _RUN | _START
_ANY_OFF = _TURN_OFF | _each(Action("turn_off", OFF), _APPLIANCES) | _CLOSE | _DOCK
_STOP = {"cover": Action("stop", "HassStopMoving")}

_BEYOND = {"set": {"onoff"}, "color": {"onoff", "brightness"}}  # Colour modes that fall short.

STATES = {
    "on": Goal(_TURN_ON, _ANY_ON),
    "off": Goal(_TURN_OFF, _ANY_OFF),
    "open": Goal(_OPEN, _UNLOCK | _TURN_ON),
    "closed": Goal(_CLOSE, _LOCK | _TURN_OFF),
    "locked": Goal(_LOCK, {"cover": _CLOSE["cover"]}),
    "unlocked": Goal(_UNLOCK, {"cover": _OPEN["cover"]}),
    "paused": Goal(_PAUSE | _HALT, _ANY_OFF | _STOP),
    "playing": Goal(_RESUME, _ANY_ON),
    "next": Goal(_player("next", "HassMediaNext"), {}),
    "previous": Goal(_player("previous", "HassMediaPrevious"), {}),
    "muted": Goal(_player("mute", "HassMediaPlayerMute"), {}),
    "unmuted": Goal(_player("unmute", "HassMediaPlayerUnmute"), {}),
    "started": Goal(_START, _ANY_ON | _RESUME),
    "stopped": Goal(_PAUSE | _DOCK | _STOP, _ANY_OFF),
    "docked": Goal(_DOCK, {}),
    **dict.fromkeys(("higher", "lower"), Goal(_SET, {})),
    **{
        mode: Goal({"climate": Action("mode", HVAC_MODE, (mode,))}, {}) for mode in ("heat", "cool")
    },
    "maximum": Goal(_SET, {}),
    "minimum": Goal(_SET, {}),
}
LIST_GOALS = {
    "add": Goal({"todo": Action("add", "HassListAddItem")}, {}),
    "done": Goal({"todo": Action("complete", "HassListCompleteItem")}, {}),
    "remove": Goal({"todo": Action("remove", "HassListRemoveItem")}, {}),
}
GOALS = {
    **STATES,
    **LIST_GOALS,
    "level": Goal(_SET, {}),
    "color": Goal({"light": Action("color", "HassLightSet")}, {}),
}

PLAY = Action("play", "media_player.play_media", ("playing",))

TIMER_ACTIONS = {
    "start": Action("start_timer", "HassStartTimer"),
    "cancel": Action("cancel_timer", "HassCancelTimer"),
    "cancel_all": Action("cancel_timer", "HassCancelAllTimers"),
    "pause": Action("change_timer", "HassPauseTimer"),
    "resume": Action("change_timer", "HassUnpauseTimer"),
    "extend": Action("change_timer", "HassIncreaseTimer"),
    "shorten": Action("change_timer", "HassDecreaseTimer"),
    "status": Action("read", "HassTimerStatus"),
}
INTENTS = frozenset(
    {VOLUME_STEP, HUMIDIFIER_MODE}
    | {action.intent for goal in GOALS.values() for action in goal.does.values()}
    | {action.intent for action in TIMER_ACTIONS.values()}
)


def is_color(name: str) -> bool:
    return name.casefold() in KELVIN or name.replace(" ", "").casefold() in COLORS


def action_for(goal: str, entity: Entity, value: object = None) -> Action | None:
    """`value` is the amount, without which to raise a blind is to open it."""
    if entity.domain in _OPEN and not value:
        goal = {"higher": "open", "maximum": "open", "lower": "closed", "minimum": "closed"}.get(
            goal, goal
        )
    if goal == "paused" and entity.domain == "vacuum" and not entity.features & _VACUUM_CAN_PAUSE:
        goal = "docked"
    if goal not in GOALS:
        return None
    action = GOALS[goal].does.get(entity.domain) or GOALS[goal].also.get(entity.domain)
    # Asked for what it cannot do, a light just comes on.
    lacking = _BEYOND.get(action.name, set()) if action and entity.color_modes else set()
    return None if lacking and entity.color_modes <= lacking else action
