"""Which of Home Assistant's LLM APIs an agent can use."""

from collections.abc import Iterable

from homeassistant.core import HomeAssistant
from homeassistant.helpers import llm


def _needs_admin(api: llm.API) -> bool:
    """Such an API is refused to a satellite, and to an agent that prepares its prompts."""
    return bool(getattr(api, "requires_admin", False))  # Home Assistant 2026.10 has no such APIs.


def usable_apis(hass: HomeAssistant) -> dict[str, str]:
    """Give the names of those that may be ticked, by their IDs."""
    return {api.id: api.name for api in llm.async_get_apis(hass) if not _needs_admin(api)}


def without_admin_apis(hass: HomeAssistant, ticked: Iterable[str]) -> list[str]:
    """Stored settings may have one ticked, which must not stop the agent."""
    refused = {api.id for api in llm.async_get_apis(hass) if _needs_admin(api)}
    return [each for each in ticked if each not in refused]
