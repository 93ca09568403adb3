"""Base entities: those of the engine itself, and those that a subentry describes."""

from typing import Any

from homeassistant.config_entries import ConfigSubentry
from homeassistant.const import CONF_MODEL
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.entity import Entity, EntityDescription
from homeassistant.helpers.update_coordinator import CoordinatorEntity

from .client.api import Json
from .const import CONF_MAX_TOKENS, CONF_TEMPERATURE, CONF_TOP_P, DOMAIN, NAME, SUBENTRY_DEFAULTS
from .coordinator import SpecLLMConfigEntry, SpecLLMCoordinator
from .needs import READY, Needs


class SpecLLMEntity(CoordinatorEntity[SpecLLMCoordinator]):
    """A figure or a control of the engine."""

    _attr_has_entity_name = True

    def __init__(self, coordinator: SpecLLMCoordinator, description: EntityDescription) -> None:
        """Key on the entry, so that history survives a reinstalled engine."""
        super().__init__(coordinator)
        entry = coordinator.config_entry
        self.entity_description = description
        self._attr_translation_key = description.key
        self._attr_unique_id = f"{entry.entry_id}_{description.key}"
        self._attr_device_info = DeviceInfo(
            identifiers={(DOMAIN, entry.entry_id)},
            name=entry.title,
            manufacturer=NAME,
            model="Engine",
            entry_type=DeviceEntryType.SERVICE,
        )

    @property
    def available(self) -> bool:
        """Whether the engine is there."""
        return self.coordinator.compatible


class SpecLLMSubentryEntity(Entity):
    """A conversation agent or an AI Task. It stays available, to explain or to fall back."""

    _attr_has_entity_name = True
    _attr_name: str | None = None
    _attr_should_poll = False

    def __init__(self, entry: SpecLLMConfigEntry, subentry: ConfigSubentry) -> None:
        """Fill in the defaults, so that `settings` has every key."""
        self.entry = entry
        self.subentry = subentry
        self.coordinator = entry.runtime_data
        self.settings: dict[str, Any] = SUBENTRY_DEFAULTS[subentry.subentry_type] | subentry.data
        self.needs = Needs.of(subentry)
        self._attr_unique_id = subentry.subentry_id
        self._attr_device_info = DeviceInfo(
            identifiers={(DOMAIN, subentry.subentry_id)},
            name=subentry.title,
            manufacturer=NAME,
            entry_type=DeviceEntryType.SERVICE,
        )

    @property
    def has_model(self) -> bool:
        """Whether a language model that it may use, here or upstream, can answer now."""
        return self.coordinator.readiness.of(self.needs) == READY

    def base_request(self, priority: str, status: Json | None = None) -> Json:
        """Give a chat request with this subentry's model, route and sampling, and no messages.

        Its fields depend on the engine's status, so it must not be kept for later.
        """
        return {
            "model": self.settings[CONF_MODEL],
            "temperature": self.settings[CONF_TEMPERATURE],
            "top_p": self.settings[CONF_TOP_P],
            "max_tokens": int(self.settings[CONF_MAX_TOKENS]),
            "specllm": {"priority": priority, **self.needs.fields(status or self.coordinator.data)},
        }
