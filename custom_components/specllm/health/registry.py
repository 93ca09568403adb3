"""Keeps Home Assistant's records of an engine up to date."""

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr

from ..const import DOMAIN
from ..coordinator import SpecLLMConfigEntry


@callback
def async_update_identity(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """Follow an upgrade's version, and a reinstall's new ID so that it is not offered as new."""
    status = entry.runtime_data.data
    devices = dr.async_get(hass)
    if device := devices.async_get_device_by_identifier((DOMAIN, entry.entry_id), entry.entry_id):
        devices.async_update_device(device.id, sw_version=status.get("version"))
    engine_id = status.get("engine_id")
    if engine_id and not hass.config_entries.async_entry_for_domain_unique_id(DOMAIN, engine_id):
        hass.config_entries.async_update_entry(entry, unique_id=engine_id)


@callback
def async_update_name(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """Name the engine's device after its entry."""
    devices = dr.async_get(hass)
    if device := devices.async_get_device_by_identifier((DOMAIN, entry.entry_id), entry.entry_id):
        devices.async_update_device(device.id, name=entry.title)
