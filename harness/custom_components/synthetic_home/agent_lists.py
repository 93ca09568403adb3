"""Reads and empties the agent's to-do lists of what is scheduled and what it remembers."""

from datetime import datetime
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from .base import Spec
from .journal import local_text


async def read(hass: HomeAssistant, key: str) -> list[Spec]:
    """The open items of the lists with this translation key, of which there may be none."""
    return [
        {
            "summary": item["summary"],
            "description": item.get("description"),
            "due": local_text(datetime.fromisoformat(item["due"])) if item.get("due") else None,
        }
        for items in (await _lists(hass, key)).values()
        for item in items
        if item.get("status") != "completed"
    ]


async def empty(hass: HomeAssistant) -> None:
    """Delete every item of both, and stop an alarm that rings."""
    for entity_id in _ours(hass, "button", "stop_alarm"):
        await hass.services.async_call("button", "press", {"entity_id": entity_id}, blocking=True)
    for key in ("scheduled", "memory"):
        for entity_id, items in (await _lists(hass, key)).items():
            if items:
                data = {"entity_id": entity_id, "item": [item["uid"] for item in items]}
                await hass.services.async_call("todo", "remove_item", data, blocking=True)


def _ours(hass: HomeAssistant, domain: str, key: str) -> list[str]:
    return [
        entry.entity_id
        for entry in er.async_get(hass).entities.values()
        if (entry.domain, entry.platform, entry.translation_key) == (domain, "specllm", key)
        and (state := hass.states.get(entry.entity_id))
        and state.state != "unavailable"
    ]


async def _lists(hass: HomeAssistant, key: str) -> dict[str, list[Spec]]:
    entity_ids = _ours(hass, "todo", key)
    if not entity_ids:
        return {}
    answer: Any = await hass.services.async_call(
        "todo", "get_items", {"entity_id": entity_ids}, blocking=True, return_response=True
    )
    return {entity_id: each["items"] for entity_id, each in answer.items()}
