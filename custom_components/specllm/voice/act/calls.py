"""Calls Home Assistant's actions, as the user who spoke."""

import asyncio
from collections.abc import Awaitable, Mapping
from typing import Any

import voluptuous as vol
from homeassistant.exceptions import HomeAssistantError

from ...const import LOGGER
from ..context import TurnContext
from ..home.entities import Entity

ANSWER_SECONDS = 10.0


class ActError(Exception):
    """The text is for the debug view, and `problem` is a phrase's key."""

    def __init__(self, detail: str, problem: str = "failed") -> None:
        super().__init__(detail)
        self.problem = problem


async def async_guarded[T](work: Awaitable[T]) -> T:
    """Raises ActError and nothing else."""
    try:
        return await work
    except (HomeAssistantError, vol.Invalid) as err:
        raise ActError(str(err) or type(err).__name__) from err
    except Exception as err:
        LOGGER.exception("An action failed")
        raise ActError("an unexpected error") from err


async def async_call(
    context: TurnContext,
    action: str,
    data: Mapping[str, Any],
    patience: float,
    answers: bool = False,
) -> Any:
    """Its response. A call that takes longer goes on, and gives None. Raises ActError."""
    hass, (domain, service) = context.hass, action.split(".")
    call = hass.services.async_call(
        domain, service, dict(data), True, context.origin, None, answers
    )
    task = hass.async_create_background_task(async_guarded(call), f"specllm {action}")
    if (await asyncio.wait([task], timeout=patience))[0]:
        return task.result()
    task.add_done_callback(_log_failure)
    return None


async def async_ask_entity(
    context: TurnContext, action: str, entity: Entity, data: Mapping[str, Any]
) -> Any:
    """An entity's answer to an action that only reads. None if it gives none in time."""
    try:
        fields = {**data, "entity_id": entity.entity_id}
        answers = await async_call(context, action, fields, ANSWER_SECONDS, answers=True)
    except ActError:
        return None
    return (answers or {}).get(entity.entity_id)


def _log_failure(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (error := task.exception()):
        LOGGER.warning("%s failed after the reply: %s", task.get_name(), error)
