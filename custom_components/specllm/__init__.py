"""SpecLLM: a local voice assistant, answered by an engine on the home's own server."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant

from .coordinator import SpecLLMConfigEntry, SpecLLMCoordinator

PLATFORMS = [Platform.CONVERSATION]


async def async_setup_entry(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> bool:
    """Set up an engine, whether or not it is running yet."""
    entry.runtime_data = SpecLLMCoordinator(hass, entry)
    await entry.runtime_data.async_start()
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    entry.async_on_unload(entry.add_update_listener(_async_reload))
    return True


async def async_unload_entry(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> bool:
    """Unload an engine's entities. The entry cancels the event stream."""
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def _async_reload(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    hass.config_entries.async_schedule_reload(entry.entry_id)
