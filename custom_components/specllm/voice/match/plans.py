"""Reads a template's intent and slots as a Plan, to be checked and reported like any other."""

from dataclasses import replace
from typing import Any

from hassil import RecognizeResult
from homeassistant.helpers.intent import IntentResponse, IntentResponseType

from ..act.reversal import timer_reversal
from ..actions import LEVELS, OFF, ON, TIMER_ACTIONS, VOLUME_STEP, Action
from ..model.calls import TIMER, write
from ..outcome import Deed
from ..plan import EVERYWHERE, Call, Change, Plan, Purpose, Target
from ..step import Result, Step
from .templates import is_taught

# The goal that each intent stands for, and the domain that it implies.
_GOALS = {
    "HassMediaPause": ("paused", "media_player"),
    "HassMediaUnpause": ("playing", "media_player"),
    "HassMediaNext": ("next", "media_player"),
    "HassMediaPrevious": ("previous", "media_player"),
    "HassMediaPlayerMute": ("muted", "media_player"),
    "HassMediaPlayerUnmute": ("unmuted", "media_player"),
    "HassVacuumStart": ("started", "vacuum"),
    "HassVacuumReturnToBase": ("docked", "vacuum"),
    "HassLawnMowerStartMowing": ("started", "lawn_mower"),
    "HassLawnMowerDock": ("docked", "lawn_mower"),
    "HassListAddItem": ("add", "todo"),
    "HassListCompleteItem": ("done", "todo"),
    "HassListRemoveItem": ("remove", "todo"),
}
_SWITCHED = {
    "lock": ("locked", "unlocked"),
    **dict.fromkeys(("cover", "valve"), ("open", "closed")),
}
_ONE_AT_A_TIME = ("media_player", "vacuum", "lawn_mower")


def to_plan(result: RecognizeResult) -> Plan | None:
    """None for what a Plan has no words for, such as a timer or the household's own intent."""
    slots = {name: entity.value for name, entity in result.entities.items()}
    given = slots.get("domain") or result.context.get("domain") or ""
    if is_taught(result) or not isinstance(given, str):
        return None
    goal, value, domain = _goal(result.intent.name, slots, given)
    device_class = slots.get("device_class") or ""
    if not goal or not domain or not isinstance(device_class, str):
        return None
    name = "" if slots.get("name") == "all" else str(slots.get("name") or "")
    area = str(slots.get("area") or slots.get("floor") or "")
    # Some languages have no template for "everywhere" but the one for the speaker's room.
    if not name and (str(result.response).endswith("_all") or _is_all(result)):
        area = EVERYWHERE
    if not name and domain in (*_ONE_AT_A_TIME, "climate"):
        name = domain.replace("_", " ")
    change = Change(Target(name, area, domain, device_class), goal, value)
    shown = Target(name or f"{device_class or domain}s", area)
    written = (write(replace(change, target=shown)),)
    return Plan(Purpose.ACT, (change,), matched=True, written=written)


def handed_over(sentence: str, result: RecognizeResult, response: IntentResponse) -> Deed | None:
    """What Home Assistant's own handler changed. Of all that, only timers can be undone."""
    name = result.intent.name
    asks = name.startswith(("HassGet", "HassClimateGet", "HassTimerStatus", "HassNevermind"))
    if asks or response.response_type is not IntentResponseType.ACTION_DONE:
        return None
    slots = {key: entity.value for key, entity in result.entities.items()}
    for goal, action in TIMER_ACTIONS.items():
        if action.intent == name:
            step = Step(action, None, goal, call=Call(TIMER, slots))
            return Deed(sentence, [Result(step, undo=timer_reversal(step))])
    return Deed(sentence, [Result(Step(Action("run", name), None))])


def is_reliable_query(result: RecognizeResult) -> bool:
    """Templates look for open doors and windows among covers alone, and would miss the sensors."""
    slots = result.entities
    return result.intent.name != "HassGetState" or "name" in slots or "device_class" not in slots


def _is_all(result: RecognizeResult) -> bool:
    return (result.intent_metadata or {}).get("slot_combination") == "domain_all"


def _goal(intent: str, slots: dict[str, Any], domain: str) -> tuple[str, Any, str]:
    """The goal, its value and the domain."""
    if intent in (ON, OFF):
        return _SWITCHED.get(domain, ("on", "off"))[intent == OFF], None, domain
    if intent in _GOALS:
        goal, domain = _GOALS[intent]
        return goal, (str(slots["item"]).strip(),) if "item" in slots else None, domain
    if intent == VOLUME_STEP:
        step = slots.get("volume_step")
        if isinstance(step, int | float):
            return "higher" if step > 0 else "lower", abs(float(step)), "media_player"
        return "higher" if step == "up" else "lower", None, "media_player"
    if intent == "HassLightSet" and "brightness" not in slots:
        return "color", slots.get("color") or float(slots["temperature"]), "light"
    for owner, level in LEVELS.items():
        if intent == level.intent and level.slot in slots:
            return "level", float(slots[level.slot]), domain or owner
    return "", None, ""
