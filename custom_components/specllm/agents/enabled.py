"""Which agents and tasks are in use. One that is disabled holds nothing and needs nothing."""

from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er


def enabled_subentries(hass: HomeAssistant, entry: ConfigEntry) -> list[ConfigSubentry]:
    """A new one counts, though it has no entity yet."""
    entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    disabled = {entity.config_subentry_id for entity in entities if entity.disabled}
    return [each for each in entry.subentries.values() if each.subentry_id not in disabled]
