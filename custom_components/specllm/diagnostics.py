"""Diagnostics that are safe to post in public: no token, no address, and nobody's words."""

from homeassistant.components.diagnostics import async_redact_data
from homeassistant.const import CONF_PROMPT, CONF_TOKEN, CONF_URL
from homeassistant.core import HomeAssistant

from .api import Json
from .coordinator import SpecLLMConfigEntry
from .exceptions import SpecLLMError

PRIVATE = {CONF_PROMPT, CONF_TOKEN, CONF_URL, "engine_id"}


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: SpecLLMConfigEntry
) -> Json:
    """Give the settings, the last status and the recent replies' figures."""
    coordinator = entry.runtime_data
    try:
        recent = await coordinator.client.request("GET", "/api/requests")
    except SpecLLMError as err:
        recent = {"requests_error": err.key}  # The detail would name the address.
    report = {
        "entry": dict(entry.data),
        "subentries": [
            {"type": subentry.subentry_type, **subentry.data}
            for subentry in entry.subentries.values()
        ],
        "connected": coordinator.connected,
        "status": coordinator.data,
        **recent,
    }
    return async_redact_data(report, PRIVATE)
