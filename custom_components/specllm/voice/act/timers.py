"""Home Assistant's timers, which have intents and no actions."""

from dataclasses import replace

from homeassistant.components import conversation
from homeassistant.helpers import intent

from ...client.api import Json
from ...const import DOMAIN
from ..context import TurnContext
from ..types import Step
from .calls import async_guarded

UNITS = {"hours": 3600, "minutes": 60, "seconds": 1}
INTENTS = {
    "start_timer": intent.INTENT_START_TIMER,
    "cancel_timer": intent.INTENT_CANCEL_TIMER,
    "pause_timer": intent.INTENT_PAUSE_TIMER,
    "resume_timer": intent.INTENT_UNPAUSE_TIMER,
    "extend_timer": intent.INTENT_INCREASE_TIMER,
    "shorten_timer": intent.INTENT_DECREASE_TIMER,
}
_OPPOSITES = {"pause_timer": "resume_timer", "extend_timer": "shorten_timer"}
_OPPOSITES |= {back: there for there, back in _OPPOSITES.items()}


def slots_of(seconds: float) -> Json:
    whole = round(seconds)
    counts = (whole // 3600, whole // 60 % 60, whole % 60)
    return {unit: count for unit, count in zip(UNITS, counts, strict=True) if count}


async def async_call_timers(context: TurnContext, name: str, slots: Json) -> Json:
    """Gives the slots for its response. Raises ActError."""
    caller = context.caller
    handling = intent.async_handle(
        context.hass,
        DOMAIN,
        name,
        {key: {"value": value} for key, value in slots.items()},
        context=context.origin,
        language=caller.language,
        assistant=conversation.DOMAIN,
        device_id=caller.device_id,
    )
    return (await async_guarded(handling)).speech_slots


def timer_reversal(step: Step) -> tuple[Step, ...] | None:
    if step.action == "start_timer":
        slots = {key if key == "name" else f"start_{key}": each for key, each in step.data.items()}
        return (Step("cancel_timer", data=slots),)
    return (replace(step, action=_OPPOSITES[step.action]),) if step.action in _OPPOSITES else None
