"""Carries out what the gate allows, and reads what became of it."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import State
from homeassistant.helpers import llm

from ...client.api import Json
from ..context import TurnContext
from ..home.controls import LEVELS, RELATIVE, SHARING, call_for, level_for, level_of
from ..home.entities import Entity
from ..home.lists import items_of
from ..home.scripts import responds, service_of
from ..home.states import shows
from ..home.tools import async_toolbox, llm_context
from ..pacing import paced
from ..types import Result, Step, Verdict
from .announcing import OUTLETS, as_message
from .calls import ANSWER_SECONDS, ActError, async_call, async_guarded
from .keeping import async_narrow, async_store, ending, steps_now
from .media import async_play
from .reversal import reversal
from .sharing import async_leave, async_share
from .timers import INTENTS, async_call_timers

CALL_SECONDS = 1.0  # A device that takes longer to accept an order is said to be at it.
SETTLE_SECONDS, POLL_SECONDS = 0.5, 0.05
MOST_REPEATS = 10
AT_ONCE = 24
_UNDER_WAY = ("locking", "unlocking", "opening", "closing", "buffering")
_BROKEN = {STATE_UNAVAILABLE: "unavailable", "jammed": "jammed", "error": "failed"}


async def async_act(context: TurnContext, verdict: Verdict) -> tuple[Result, ...]:
    """What is done for a while is not begun until its end has been saved."""
    plan, count = verdict.allowed, len(verdict.allowed.undoing)
    steps = steps_now(context, plan)
    if not plan.lasts or plan.when:
        return tuple(await _run(context, await _prepared(context, steps)))
    undone = await _run(context, await _prepared(context, steps[:count]))
    passing = await _prepared(context, steps[count:])
    if (end := ending(context, passing, plan.lasts)) is None:
        return (*undone, *await _run(context, passing))
    [kept] = await _run(context, await _prepared(context, [end]))
    if kept.problem:
        return (*undone, kept)
    done = await _run(context, passing)
    narrowed = await async_narrow(context, kept, done, plan.lasts)
    return (*undone, *done, *filter(None, [narrowed]))


async def _prepared(context: TurnContext, steps: Sequence[Step]) -> list[Result]:
    """With all that depends on the states before any step has run."""
    return [
        Result(
            step,
            was_so=bool(step.entity and shows(step, context.state(step.entity))),
            undo=reversal(context, step),
        )
        async for step in paced(steps)
    ]


async def _run(context: TurnContext, prepared: Sequence[Result]) -> list[Result]:
    """Entities are served side by side, and each one's steps in their order."""
    results = list(prepared)
    by_entity: dict[Entity | None, list[int]] = defaultdict(list)
    for at, result in enumerate(results):
        if result.step.action not in SHARING:
            by_entity[result.step.entity].append(at)
    queues = iter(by_entity.values())

    async def serve() -> None:
        for queue in queues:
            for at in queue:
                results[at] = await _attempt(context, results[at])
            await asyncio.sleep(0)

    await asyncio.gather(*(serve() for _ in range(min(AT_ONCE, len(by_entity)))))
    return await async_share(context, results)  # Last, since its source may only just have begun.


async def _attempt(context: TurnContext, result: Result) -> Result:
    step = result.step
    try:
        if step.record:
            await async_store(context, step)
        elif step.action in INTENTS:
            return replace(
                result, data=await async_call_timers(context, INTENTS[step.action], step.data)
            )
        elif step.action == "silence":
            context.ringer.stop(step.data["uid"])
        elif step.entity is None:
            answer = await async_guarded(_call_tool(context, step))
            if answer.get("success") is False:
                raise ActError(str(answer.get("error") or answer))
            return replace(result, data=answer)
        elif context.state(step.entity).state == STATE_UNAVAILABLE:
            raise ActError("", "unavailable")
        elif step.action in OUTLETS:
            data = {"entity_id": step.entity.entity_id, "message": as_message(str(step.value))}
            await async_call(context, OUTLETS[step.action], data, CALL_SECONDS)
        elif step.action == "leave":
            await async_leave(context, step.entity)
        elif step.entity.domain == "script" and step.action in ("run", "read"):
            return replace(result, data=await _run_script(context, step, step.entity))
        else:
            return await _control(context, result, step.entity)
    except ActError as err:
        return replace(result, problem=err.problem, detail=str(err))
    return result


async def _call_tool(context: TurnContext, step: Step) -> Json:
    given, origin = step.data, llm_context(context.caller, context.origin)
    toolbox = await async_toolbox(context.hass, [given["api"]], origin)
    if (found := toolbox.tools.get(given["name"])) is None:
        return {"error": "the tool is gone", "success": False}
    answer: Any = await found.api.async_call_tool(
        llm.ToolInput(found.tool.name, given["arguments"])
    )
    data: Json = getattr(answer, "data", answer)  # Before Home Assistant 2026.10 it was bare.
    return data | {"success": False} if getattr(answer, "error", False) else data


async def _run_script(context: TurnContext, step: Step, script: Entity) -> Json:
    hass, key = context.hass, script.entity_id
    patience = ANSWER_SECONDS if responds(hass, key) else CALL_SECONDS
    return (
        await async_call(context, f"script.{service_of(hass, key)}", step.data, patience, True)
        or {}
    )


async def _control(context: TurnContext, result: Result, entity: Entity) -> Result:
    """An action returns whether or not the device obeys, so the state is read."""
    step, before = result.step, context.state(entity)
    value: float | str | None = (
        level_for(step, before) if step.action in ("set", *RELATIVE) else None
    )
    if step.action == "pause" and before.state == "off":
        raise ActError("it is off")
    if step.action == "play":
        value = await async_play(context, step)
    elif call := call_for(_by_uid(context, step, entity), before):
        count = int(step.value or 1) if step.action in ("next", "previous") else 1
        for _ in range(min(max(count, 1), MOST_REPEATS)):
            await async_call(
                context, call[0], call[1] | {"entity_id": entity.entity_id}, CALL_SECONDS
            )
    else:
        raise ActError("its present level is unknown")
    result = replace(result, value=value)
    for _ in range(round(SETTLE_SECONDS / POLL_SECONDS)):  # Some devices report late.
        state = context.state(entity)
        if state.state in _BROKEN:
            raise ActError("", _BROKEN[state.state])
        if _is_reached(result, state):
            return result
        if state.state in _UNDER_WAY:
            break
        await asyncio.sleep(POLL_SECONDS)
    return replace(result, under_way=True)


def _by_uid(context: TurnContext, step: Step, entity: Entity) -> Step:
    """By its name, Home Assistant takes an item that was ticked off long ago for the open one."""
    if step.action not in ("complete", "remove", "reopen"):
        return step
    is_done = step.action == "reopen" or bool(step.data.get("done"))
    items = [e for e in items_of(context.hass, entity, is_done) if e.summary == step.value]
    return replace(step, data={"item": items[-1].uid} if items and items[-1].uid else {})


def _is_reached(result: Result, state: State) -> bool:
    if not isinstance(result.value, int | float):
        return shows(result.step, state) is not False
    # A fan has only a few speeds, and takes the nearest.
    slack = state.attributes.get("percentage_step") or (
        1 if LEVELS[state.domain].unit == "%" else 0.5
    )
    return bool(abs((level_of(state) or 0) - result.value) <= slack)
