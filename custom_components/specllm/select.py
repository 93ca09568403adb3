"""The select for the decoding mode."""

from homeassistant.components.select import SelectEntity, SelectEntityDescription
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import MODES
from .coordinator import SpecLLMConfigEntry
from .entity import SpecLLMEntity

PARALLEL_UPDATES = 1

MODE = SelectEntityDescription(key="mode", options=MODES, entity_category=EntityCategory.CONFIG)


async def async_setup_entry(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add an engine's mode select."""
    add_entities([SpecLLMModeSelect(entry.runtime_data, MODE)])


class SpecLLMModeSelect(SpecLLMEntity, SelectEntity):
    """The mode that was asked for. The decoding mode sensor has the one in force."""

    @property
    def current_option(self) -> str | None:
        """Read the engine's setting."""
        return self.coordinator.settings.get("mode")

    async def async_select_option(self, option: str) -> None:
        """Change the engine's setting."""
        await self.coordinator.async_change_settings({"mode": option})
