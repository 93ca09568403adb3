"""Carries out steps, and checks what became of them."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant, State

from ...api import Json
from ..actions import HVAC_MODE, KELVIN, LEVELS, LIST_GOALS, PLAY, VOLUME_STEP
from ..options import OPTION, shows_option
from ..step import Result, Step
from ..toolbox import Toolbox, ToolError
from .facts import level_of
from .music import async_play
from .reversal import reversal

SETTLE_SECONDS = 0.5
POLL_SECONDS = 0.05
MOST_REPEATS = 10
_UNDER_WAY = ("locking", "unlocking", "opening", "closing", "buffering")
_BROKEN = {STATE_UNAVAILABLE: "unavailable", "jammed": "jammed", "error": "failed"}


async def async_run(hass: HomeAssistant, toolbox: Toolbox, steps: Sequence[Step]) -> list[Result]:
    """Entities are served side by side, and each one's steps in their order."""
    results = [Result(step) for step in steps]
    queues: dict[object, list[Result]] = {}
    for result in results:
        result.undo = reversal(hass, toolbox.home, result.step)
        queues.setdefault(None if result.step.call else result.step.entity, []).append(result)

    async def serve(queue: list[Result]) -> None:
        for result in queue:
            with _noting(result):
                await _perform(hass, toolbox, result)

    await asyncio.gather(*map(serve, queues.values()))
    return results


async def async_run_task(step: Step) -> Result:
    assert step.task
    with _noting(result := Result(step)):
        await step.task(result)
    return result


@contextmanager
def _noting(result: Result) -> Iterator[None]:
    try:
        yield
    except ToolError as err:
        result.problem, result.detail = err.problem, str(err)


def shows(step: Step, state: State) -> bool | None:
    """Whether a state is the one that a step aims at. None if no state would show it."""
    if step.goal == OPTION:
        return shows_option(step, state)
    if step.action.shown_by:
        return state.state in step.action.shown_by
    if step.action.name in ("turn_on", "turn_off"):
        return (state.state in ("off", "standby")) == (step.action.name == "turn_off")
    return None


async def _perform(hass: HomeAssistant, toolbox: Toolbox, result: Result) -> None:
    """An intent reports success for unavailable and slow devices alike, so the state is read."""
    step = result.step
    if step.task:
        await step.task(result)
        return
    if step.call:
        result.slots = step.call.arguments
        if tool := toolbox.tool_for(step.call.name, step.entity.entity_id if step.entity else ""):
            result.data = await toolbox.call_tool(tool, result.slots)
        else:
            result.data = await toolbox.call(step.action.intent, result.slots)
        return
    assert step.entity
    state = hass.states.get(step.entity.entity_id)
    if state is None or state.state == STATE_UNAVAILABLE:
        result.problem = "unavailable"
        return
    if state.entity_id not in toolbox.home.by_id:
        raise ToolError(f"{state.entity_id} is no longer exposed")
    result.was_so = bool(shows(step, state))
    intent, result.slots = _intent_and_slots(step, state)
    if step.action == PLAY:
        result.slots = {"title": await async_play(toolbox, step)}
    elif "." in intent:
        await toolbox.call_action(intent, state.entity_id, result.slots)
    else:
        target = {"name": step.entity.entity_id, "domain": [step.entity.domain]}
        count = int(step.value or 1) if step.goal in ("next", "previous") else 1
        for _ in range(min(max(count, 1), MOST_REPEATS)):
            result.data = await toolbox.call(intent, target | result.slots)
    await _await_state(hass, result, step.entity.entity_id)


def _intent_and_slots(step: Step, state: State) -> tuple[str, Json]:
    if step.data is not None:
        return step.action.intent, step.data
    if step.action.intent == HVAC_MODE:
        return HVAC_MODE, {"hvac_mode": step.goal}
    if step.goal in LIST_GOALS:
        return step.action.intent, {"item": step.value}
    if step.goal == "color":
        kelvin = KELVIN.get(step.value.casefold()) if isinstance(step.value, str) else step.value
        return step.action.intent, {"temperature": kelvin} if kelvin else {"color": step.value}
    if step.action.name != "set":
        return step.action.intent, {}
    if (value := level_for(step, state)) is not None:
        return step.action.intent, {LEVELS[state.domain].slot: value}
    if state.domain != "media_player":
        raise ToolError("its present level is unknown")
    return VOLUME_STEP, {"volume_step": "up" if step.goal == "higher" else "down"}


def level_for(step: Step, state: State) -> float | None:
    """The level that a step sets. None if it is relative to one that is unknown."""
    level, given = LEVELS[state.domain], float(step.value or 0)
    least, most = 0, 100
    if state.domain == "climate":
        least, most = state.attributes["min_temp"], state.attributes["max_temp"]
    elif not level.attribute:
        least, most = state.attributes["min"], state.attributes["max"]
    if step.goal == "level":
        return round(given) if level.unit == "%" else given
    if step.goal == "maximum":
        return most
    if step.goal == "minimum":  # At zero a light would be off, not dim.
        return 1 if state.domain == "light" else least
    now = 0 if state.state == "off" and state.domain == "light" else level_of(state)
    if now is None:
        return None
    size = level.step if level.attribute else state.attributes.get("step", level.step)
    value = now + (1 if step.goal == "higher" else -1) * abs(given or size)
    value = min(most, max(least, value))
    return round(value) if level.unit == "%" else value


async def _await_state(hass: HomeAssistant, result: Result, entity_id: str) -> None:
    """Some devices report late, so a change gets a moment to show."""
    for _ in range(round(SETTLE_SECONDS / POLL_SECONDS)):
        state = hass.states.get(entity_id)
        if state is None or state.state in _BROKEN:
            result.problem = _BROKEN[state.state if state else STATE_UNAVAILABLE]
            return
        if _reached(result, state):
            return
        if state.state in _UNDER_WAY:
            break
        await asyncio.sleep(POLL_SECONDS)
    result.under_way = True


def _reached(result: Result, state: State) -> bool:
    level = LEVELS.get(state.domain)
    if level and result.step.action.name == "set" and level.slot in result.slots:
        # A fan has only a few speeds, and takes the nearest.
        slack = state.attributes.get("percentage_step") or (1 if level.unit == "%" else 0.5)
        return bool(abs((level_of(state) or 0) - result.slots[level.slot]) <= slack)
    return shows(result.step, state) is not False
