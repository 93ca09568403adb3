"""Keeps Home Assistant's records of an engine, and the engine's pins for us, up to date."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256

from homeassistant.const import CONF_MODEL
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr

from .api import SpecLLMClient
from .const import DEFAULT_MODEL, DOMAIN, SUBENTRY_CONVERSATION
from .coordinator import SpecLLMConfigEntry
from .exceptions import SpecLLMError
from .voice.model.warmer import PINS, pin_name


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


async def async_release(
    client: SpecLLMClient, before: Mapping[str, str | None], after: Mapping[str, str | None]
) -> None:
    """Unpin the prefixes and models that subentries held, given each one's model by its ID."""
    for subentry_id in before.keys() - after.keys():
        await _unpin(client, subentry_id, PINS)
    for model in set(before.values()) - {*after.values(), DEFAULT_MODEL, None}:
        with suppress(SpecLLMError):
            await client.request("POST", "/api/models/pin", {"model": model, "pinned": False})


async def async_release_retired(entry: SpecLLMConfigEntry) -> None:
    """Unpin the prefixes that release 40af980 left in the engine's memory and on its disk."""
    client = entry.runtime_data.client
    for agent in entry.get_subentries_of_type(SUBENTRY_CONVERSATION):
        model = agent.data.get(CONF_MODEL, DEFAULT_MODEL)
        tag = "" if model == DEFAULT_MODEL else f"-{sha256(model.encode()).hexdigest()[:8]}"
        await _unpin(client, agent.subentry_id, ["-routines"])
        await _unpin(client, entry.entry_id + tag, ["-consent", "-judge", "-topic", "-details"])


async def _unpin(client: SpecLLMClient, owner: str, suffixes: Iterable[str]) -> None:
    for suffix in suffixes:
        with suppress(SpecLLMError):
            await client.unpin_prefix(pin_name(owner, suffix))
