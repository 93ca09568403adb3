"""The steps that would take a step back, worked out from the states just before it runs."""

from dataclasses import replace

from homeassistant.core import HomeAssistant, State

from ..actions import LEVELS, TIMER_ACTIONS, Action, action_for
from ..home import Entity, Home
from ..options import OPTION, present_options
from ..plan import Call
from ..step import Step
from .facts import level_of

_OPPOSITES = {"add": "remove", "remove": "add", "next": "previous", "previous": "next"}
_TIMER_OPPOSITES = {"pause": "resume", "resume": "pause", "extend": "shorten", "shorten": "extend"}
_TIMER_OPPOSITES["start"] = "cancel"
_GOALS_BY_STATE = {
    **dict.fromkeys(("off", "standby"), "off"),
    **dict.fromkeys(("open", "opening"), "open"),
    **dict.fromkeys(("closed", "closing"), "closed"),
    **dict.fromkeys(("paused", "idle"), "paused"),
    **dict.fromkeys(("cleaning", "mowing"), "started"),
    **dict.fromkeys(("docked", "returning"), "docked"),
    **{state: state for state in ("on", "locked", "unlocked", "playing")},
}
_COLORS = {"color_temp": "color_temp_kelvin"}
_COLORS |= {mode: f"{mode}_color" for mode in ("hs", "xy", "rgb", "rgbw", "rgbww")}
_MOMENTARY = ("script", "button", "input_button", "calendar")
_CAN_SET_POSITION = 4


def reversal(hass: HomeAssistant, home: Home, step: Step) -> list[Step] | None:
    """None if it cannot be taken back."""
    if step.action.name == "read":
        return []
    if step.entity is None:
        return timer_reversal(step) if step.call else None
    entity, before = step.entity, hass.states.get(step.entity.entity_id)
    if before is None or step.task or step.call or entity.domain in _MOMENTARY:
        return None
    if entity.domain == "scene":
        members = [home.by_id.get(each) for each in before.attributes.get("entity_id", ())]
        states = ((each, hass.states.get(each.entity_id)) for each in members if each)
        return [s for each, state in states if state for s in _whole(each, state)] or None
    if step.goal in _OPPOSITES:
        return _to(entity, _OPPOSITES[step.goal], step.value)
    if step.goal == "done":
        data = {"item": step.value, "status": "needs_action"}
        return [Step(Action("reopen", "todo.update_item"), entity, value=step.value, data=data)]
    return _attribute(step, entity, before) or _state(entity, before) or None


def _attribute(step: Step, entity: Entity, before: State) -> list[Step]:
    """For a step that changes something other than the state."""
    if step.goal == OPTION and step.action.name == OPTION:
        return [each for each in present_options(entity, before) if each.action == step.action]
    if step.action.name in ("mute", "unmute"):
        return _to(entity, "muted" if before.attributes.get("is_volume_muted") else "unmuted")
    if step.action.name == "set" and entity.domain not in ("light", "fan"):
        return _level(entity, before)
    return []


def _whole(entity: Entity, before: State) -> list[Step]:
    keeps_level = entity.domain in ("climate", "humidifier", "media_player")
    return _state(entity, before) + (_level(entity, before) if keeps_level else [])


def _state(entity: Entity, before: State) -> list[Step]:
    attributes, goal = before.attributes, _GOALS_BY_STATE.get(before.state, "")
    if entity.domain == "light" and goal == "on":
        # A percentage would round the brightness.
        keys = ("brightness", _COLORS.get(attributes.get("color_mode", ""), ""))
        data = {key: attributes[key] for key in keys if attributes.get(key) is not None}
        return [Step(Action("restore", "light.turn_on", ("on",)), entity, data=data)]
    if entity.domain == "fan" and goal == "on":
        return list(present_options(entity, before)) or _level(entity, before) or _to(entity, goal)
    if entity.domain in ("cover", "valve") and entity.features & _CAN_SET_POSITION:
        return _level(entity, before) or _to(entity, goal)
    if entity.domain in ("climate", "water_heater", "select", "input_select"):
        return list(present_options(entity, before))[:1]
    if entity.domain in LEVELS and not LEVELS[entity.domain].attribute:
        return _level(entity, before)
    return _to(entity, goal)


def _level(entity: Entity, before: State) -> list[Step]:
    return [] if (level := level_of(before)) is None else _to(entity, "level", float(level))


def _to(entity: Entity, goal: str, value: float | str | None = None) -> list[Step]:
    action = action_for(goal, entity, value)
    return [Step(action, entity, goal, value)] if action else []


def timer_reversal(step: Step) -> list[Step] | None:
    assert step.call
    if step.goal not in _TIMER_OPPOSITES:
        return None
    goal, slots = _TIMER_OPPOSITES[step.goal], step.call.arguments
    if goal == "cancel":
        slots = {key if key == "name" else f"start_{key}": each for key, each in slots.items()}
    return [replace(step, action=TIMER_ACTIONS[goal], goal=goal, call=Call(step.call.name, slots))]
