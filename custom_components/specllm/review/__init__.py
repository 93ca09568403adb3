"""The administrators' page: the recent turns, what keeps failing, and the corrections."""

from homeassistant.core import HomeAssistant

from ..coordinator import SpecLLMConfigEntry
from .commands import async_register_commands
from .panel import async_show_panel


async def async_setup_review(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """Offer the page for as long as this engine, or any other, is loaded."""
    async_register_commands(hass)
    await async_show_panel(hass, entry)
