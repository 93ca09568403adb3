"""SpecLLM: a local voice assistant, answered by an engine on the home's own server."""

from homeassistant.const import CONF_MODEL, Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType

from .apps import async_share_app_load
from .const import DOMAIN
from .coordinator import SpecLLMConfigEntry, SpecLLMCoordinator, client_for
from .issues import async_clear_issues, async_update_issues
from .registry import async_release, async_release_shared, async_update_identity, shared_owners
from .services import async_setup_services
from .voice.keep.kept import async_erase_kept, async_open_kept

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)
PLATFORMS = [
    Platform.AI_TASK,
    Platform.BINARY_SENSOR,
    Platform.BUTTON,
    Platform.CONVERSATION,
    Platform.SELECT,
    Platform.SENSOR,
    Platform.SWITCH,
    Platform.TODO,
]


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register the actions, which exist even while no engine is loaded."""
    async_setup_services(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> bool:
    """Set up an engine, whether or not it is running yet."""
    coordinator = entry.runtime_data = SpecLLMCoordinator(hass, entry)
    await coordinator.async_start()
    await async_open_kept(hass, entry)
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    models, owners = _models_by_subentry(entry), shared_owners(entry)

    @callback
    def on_status() -> None:
        if coordinator.connected:
            async_update_identity(hass, entry)
            async_update_issues(hass, entry)

    async def on_entry_changed(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
        hass.config_entries.async_schedule_reload(entry.entry_id)
        await async_release(coordinator.client, models, _models_by_subentry(entry))
        await async_release_shared(coordinator.client, owners, shared_owners(entry))

    on_status()
    entry.async_on_unload(coordinator.async_add_listener(on_status))
    entry.async_on_unload(entry.add_update_listener(on_entry_changed))
    async_share_app_load(hass, entry)
    return True


async def async_unload_entry(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> bool:
    """Unload an engine's entities. The entry cancels the event stream."""
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """Leave nothing behind, here or pinned in the engine."""
    async_clear_issues(hass, entry)
    await async_erase_kept(hass, entry)
    client = client_for(hass, entry.data)
    await async_release(client, _models_by_subentry(entry), {})
    await async_release_shared(client, shared_owners(entry))


def _models_by_subentry(entry: SpecLLMConfigEntry) -> dict[str, str | None]:
    return {key: subentry.data.get(CONF_MODEL) for key, subentry in entry.subentries.items()}
