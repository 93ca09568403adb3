"""Switches for what the engine may learn. Each key is the name of an engine setting."""

from typing import Any

from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .coordinator import SpecLLMConfigEntry
from .entities.household_entities import KeepTurns
from .entity import SpecLLMEntity
from .voice.household import HOUSEHOLDS

PARALLEL_UPDATES = 1

SWITCHES = tuple(
    SwitchEntityDescription(key=key, entity_category=EntityCategory.CONFIG)
    for key in ("lookup_learning", "idle_training", "train_on_requests")
)


async def async_setup_entry(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add an engine's switches."""
    add_entities(SpecLLMSwitch(entry.runtime_data, description) for description in SWITCHES)
    add_entities([KeepTurns(hass.data[HOUSEHOLDS][entry.entry_id])])


class SpecLLMSwitch(SpecLLMEntity, SwitchEntity):
    """One on-or-off setting, which the engine stores."""

    @property
    def is_on(self) -> bool | None:
        """Read the engine's setting."""
        return self.coordinator.settings.get(self.entity_description.key)

    async def async_turn_on(self, **kwargs: Any) -> None:
        """Turn the setting on."""
        await self.coordinator.async_change_settings({self.entity_description.key: True})

    async def async_turn_off(self, **kwargs: Any) -> None:
        """Turn the setting off."""
        await self.coordinator.async_change_settings({self.entity_description.key: False})
