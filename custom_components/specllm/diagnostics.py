"""Diagnostics that are safe to post in public: no token, no address, and nobody's words."""

import re
from typing import Any

from homeassistant.components.diagnostics import REDACTED, async_redact_data
from homeassistant.const import CONF_PROMPT, CONF_TOKEN, CONF_URL
from homeassistant.core import HomeAssistant
from yarl import URL

from .client.api import Json
from .client.exceptions import SpecLLMError
from .coordinator import SpecLLMConfigEntry

PRIVATE = {CONF_PROMPT, CONF_TOKEN, CONF_URL, "engine_id", "route_text"}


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
    if (upstream := coordinator.data.get("upstream")) and upstream["state"] == "up":
        # Its error is then about a request, and may quote that.
        report["status"] = coordinator.data | {"upstream": async_redact_data(upstream, {"error"})}
    if address := coordinator.settings.get("upstream"):
        report = _without(report, address)
    return async_redact_data(report, PRIVATE)


def _without(value: Any, address: str) -> Any:
    """The upstream's address is a setting, and an error of that server's may quote its host."""
    if isinstance(value, dict):
        return {key: _without(each, address) for key, each in value.items()}
    if isinstance(value, list):
        return [_without(each, address) for each in value]
    if isinstance(value, str):
        host = re.escape(URL(address).raw_host or address)
        return re.sub(rf"{re.escape(address)}|(?<!\w){host}(?!\w)", REDACTED, value)
    return value
