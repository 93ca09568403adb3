"""Finds the satellites and phones through which the agent can speak up by itself."""

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant, State, callback
from homeassistant.helpers import entity_registry as er

from ..home.entities import Home, Place, async_area_id
from ..types import Caller


def speaker_of(hass: HomeAssistant, caller: Caller) -> str:
    """The caller's satellite, if it can announce."""
    own = entities_of(hass, caller, "assist_satellite")
    for entity_id in filter(None, (caller.satellite_id, *own)):
        if (state := hass.states.get(entity_id)) is None or _can_announce(state):
            return entity_id
    return ""


def entities_of(hass: HomeAssistant, caller: Caller, domain: str) -> list[str]:
    entries = er.async_entries_for_device(er.async_get(hass), caller.device_id or "")
    return [entry.entity_id for entry in entries if entry.domain == domain]


@callback
def async_satellites(hass: HomeAssistant, home: Home, caller: Caller) -> dict[str, list[Place]]:
    """Those that can announce now, but for the caller's, each with its area and its floor."""
    own, found = speaker_of(hass, caller), {}
    for state in hass.states.async_all("assist_satellite"):
        if state.entity_id != own and state.state != STATE_UNAVAILABLE and _can_announce(state):
            area = home.places.get(async_area_id(hass, state.entity_id))
            found[state.entity_id] = [each for each in (area, area and area.floor) if each]
    return found


def _can_announce(state: State) -> bool:
    return bool(state.attributes.get("supported_features", 0) & 1)
