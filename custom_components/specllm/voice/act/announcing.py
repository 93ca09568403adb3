"""Finds the satellites and phones through which the agent can speak up by itself.

They need not be exposed: nothing of them is read out or changed.
"""

import re

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant, State, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent

from ..home.entities import Entity, Home, async_area_id
from ..types import Caller

# The action that each kind of step calls. Both take their message as plain text.
OUTLETS = {"announce": "assist_satellite.announce", "message": "notify.send_message"}
# Home Assistant's phone apps obey such a message, as in `command_dnd`, and do not show it.
_COMMAND = re.compile(r"\w+_\w+|TTS")


def speaker_of(hass: HomeAssistant, caller: Caller) -> str:
    """The caller's satellite, if it can announce."""
    own = entities_of(hass, caller.device_id, "assist_satellite")
    for entity_id in filter(None, (caller.satellite_id, *own)):
        if (state := hass.states.get(entity_id)) is None or _can_announce(state):
            return entity_id
    return ""


def entities_of(hass: HomeAssistant, device_id: str | None, domain: str) -> list[str]:
    entries = er.async_entries_for_device(er.async_get(hass), device_id or "")
    return [entry.entity_id for entry in entries if entry.domain == domain]


def is_there(hass: HomeAssistant, entity_id: str) -> bool:
    """An action skips what is not, in silence."""
    state = hass.states.get(entity_id)
    return state is not None and state.state != STATE_UNAVAILABLE


def as_message(text: str) -> str:
    return f"“{text}”" if _COMMAND.fullmatch(text) else text


@callback
def async_satellites(hass: HomeAssistant, home: Home) -> list[Entity]:
    """Those that can announce, each under the name of its area."""
    found = []
    for state in filter(_can_announce, hass.states.async_all("assist_satellite")):
        area = home.places.get(async_area_id(hass, state.entity_id))
        name, device = area.name if area else state.name, _device_of(hass, state.entity_id)
        found.append(Entity(state.entity_id, (name,), place=area, device_id=device))
    return sorted(found, key=lambda each: each.name)


@callback
def async_people(hass: HomeAssistant) -> list[Entity]:
    registry = er.async_get(hass)
    return [
        Entity(
            state.entity_id,
            (
                state.name,
                *intent.async_get_entity_aliases(
                    hass, registry.async_get(state.entity_id), state=state
                ),
            ),
        )
        for state in hass.states.async_all("person")
    ]


@callback
def async_phones(hass: HomeAssistant, person: Entity) -> list[Entity]:
    """The devices that track them, or else those they have logged in on, or else those so named."""
    attributes = state.attributes if (state := hass.states.get(person.entity_id)) else {}
    tracking = {_device_of(hass, each) for each in attributes.get("device_trackers") or ()} - {""}
    registry, user = er.async_get(hass), attributes.get("user_id")
    own = {
        entity.entity_id
        for app in hass.config_entries.async_entries("mobile_app")
        if user and app.data.get("user_id") == user
        for entity in er.async_entries_for_config_entry(registry, app.entry_id)
    }
    known = [Entity(each.entity_id, (each.name,)) for each in hass.states.async_all("notify")]
    return (
        [each for each in known if _device_of(hass, each.entity_id) in tracking]
        or [each for each in known if each.entity_id in own]
        or [each for each in known if _is_named_after(each, person)]
    )


def _is_named_after(phone: Entity, person: Entity) -> bool:
    """By the whole name, since a near one is somebody else's."""
    name = re.escape(person.name)
    return bool(re.search(rf"(?<![a-z]){name}s?(?![a-z])", phone.name, re.IGNORECASE))


def _device_of(hass: HomeAssistant, entity_id: str) -> str:
    entry = er.async_get(hass).async_get(entity_id)
    return (entry and entry.device_id) or ""


def _can_announce(state: State) -> bool:
    return bool(state.attributes.get("supported_features", 0) & 1)
