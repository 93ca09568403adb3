"""Carries out a verb on each of its targets, and checks what became of them."""

import asyncio
from dataclasses import dataclass, field

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant, State

from ..api import Json
from .facts import level_of
from .home import Thing
from .toolbox import NO_MATCH, VOLUME_STEP, Toolbox, ToolError
from .verbs import LEVELS, OFF, ON, Verb

SETTLE_SECONDS = 0.5
POLL_SECONDS = 0.05
_UNDER_WAY = ("locking", "unlocking", "opening", "closing", "buffering")
_GOALS = {
    (ON, "lock"): ("locked",),
    (OFF, "lock"): ("unlocked", "open"),
    **{(ON, domain): ("open",) for domain in ("cover", "valve")},
    **{(OFF, domain): ("closed",) for domain in ("cover", "valve")},
    ("HassMediaPause", "media_player"): ("paused", "idle"),
    ("HassMediaUnpause", "media_player"): ("playing",),
}
_MOMENTARY = ("scene", "button", "input_button", "camera")
_COLOR_TEMPERATURES = {"warm": 2700, "warm white": 2700, "cool white": 5000, "daylight": 6500}


@dataclass
class Step:
    """One intent for one thing, or for none if it is a timer's."""

    intent: str
    thing: Thing | None
    slots: Json = field(default_factory=dict)
    result: Json = field(default_factory=dict)
    error: str = ""
    pending: bool = False  # It was accepted, but the state does not show it yet.


async def async_perform(
    hass: HomeAssistant, toolbox: Toolbox, verb: Verb, thing: Thing, values: Json
) -> Step:
    """Act on one thing. An intent reports success for unavailable and slow devices alike."""
    step = Step(verb.intents[thing.domain], thing)
    state = hass.states.get(thing.entity_id)
    try:
        if state is None or state.state == STATE_UNAVAILABLE:
            raise ToolError("it is unavailable")
        _fill_slots(step, verb, state, values)
        target = {"name": thing.entity_id, "domain": [thing.domain]}
        step.result = await toolbox.call(step.intent, target | step.slots)
        step.pending = not await _settles(hass, step, thing.entity_id)
    except ToolError as err:
        step.error = "it did not respond" if thing.entity_id in str(err) else str(err)
        if step.error == NO_MATCH:  # It was named by its ID, so its state is what did not fit.
            step.error = f"it is {thing.state}"
    return step


def _fill_slots(step: Step, verb: Verb, state: State, values: Json) -> None:
    level = LEVELS.get(state.domain)
    if "color" in values:
        kelvin = _COLOR_TEMPERATURES.get(str(values["color"]).casefold())
        step.slots = {"temperature": kelvin} if kelvin else values
    elif level is None or step.intent != level.intent:
        step.slots = values
    elif (value := values.get("percent", values.get("degrees", values.get("to")))) is not None:
        step.slots = {level.slot: value}
    else:
        sign = 1 if verb.name == "increase" else -1
        now = 0 if state.state == "off" and state.domain == "light" else level_of(state)
        if now is not None:
            value = now + sign * abs(values.get("by") or level.step)
            step.slots = {
                level.slot: round(min(100, max(0, value))) if level.unit == "%" else value
            }
        elif state.domain == "media_player":
            step.intent, step.slots = VOLUME_STEP, {"volume_step": "up" if sign > 0 else "down"}
        else:
            raise ToolError("its present level is unknown")


async def _settles(hass: HomeAssistant, step: Step, entity_id: str) -> bool:
    """Whether the state shows the change, after a short wait for devices that report late."""
    for _ in range(round(SETTLE_SECONDS / POLL_SECONDS)):
        state = hass.states.get(entity_id)
        if state is None or state.state in (STATE_UNAVAILABLE, "jammed", "error"):
            raise ToolError(f"it is {state.state if state else STATE_UNAVAILABLE}")
        if _reached(step, state):
            return True
        if state.state in _UNDER_WAY:
            break
        await asyncio.sleep(POLL_SECONDS)
    return False


def _reached(step: Step, state: State) -> bool:
    if goal := _GOALS.get((step.intent, state.domain)):
        return state.state in goal
    if step.intent in (ON, OFF) and state.domain not in _MOMENTARY:
        return (state.state in ("off", "standby")) == (step.intent == OFF)
    level = LEVELS.get(state.domain)
    if level and level.slot in step.slots:
        # A fan has only a few speeds, and takes the nearest.
        slack = state.attributes.get("percentage_step") or (1 if level.unit == "%" else 0.5)
        return bool(abs((level_of(state) or 0) - step.slots[level.slot]) <= slack)
    return True
