"""SpecLLM: a local voice assistant, answered by an engine on the home's own server."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.typing import ConfigType

from .agents.holdings import Holdings, async_release_retired
from .client.apps import async_share_app_load
from .const import DOMAIN
from .coordinator import SpecLLMConfigEntry, SpecLLMCoordinator, client_for
from .flows.pipeline import async_forget_pipeline, async_retire_pipelines, entry_agents
from .health.issues import async_clear_issues, async_update_issues
from .health.registry import async_update_identity, async_update_name
from .repairs import async_report_damage, async_watch_pipelines
from .review import async_setup_review
from .services import async_setup_services
from .voice.household import HOUSEHOLDS, Household
from .voice.store.performing import Performer
from .voice.store.scheduler import Scheduler

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)
PLATFORMS = [
    Platform.CONVERSATION,
    Platform.AI_TASK,
    Platform.BINARY_SENSOR,
    Platform.BUTTON,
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
    household = hass.data.setdefault(HOUSEHOLDS, {})[entry.entry_id] = Household(hass, entry)
    await household.async_open()
    async_report_damage(household)
    scheduler = Scheduler(hass, household.jobs, Performer(household).async_perform)
    scheduler.async_start()
    entry.async_on_unload(scheduler.async_stop)
    # The agents go first, or Ready would say yes before any of them had been asked.
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS[:1])
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS[1:])
    data, holdings, is_tidied = entry.data, Holdings(hass, entry, coordinator.client), False

    @callback
    def on_status() -> None:
        nonlocal is_tidied
        if coordinator.compatible and not is_tidied:
            is_tidied = True
            entry.async_create_background_task(hass, async_release_retired(entry), "specllm pins")
        if coordinator.compatible and holdings.is_owing:
            entry.async_create_background_task(hass, holdings.async_release(), "specllm release")
        if coordinator.connected:
            async_update_identity(hass, entry)
        async_update_issues(hass, entry)

    async def on_entry_changed(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
        """Only a new address or token needs a reload, which would disturb every entity."""
        if entry.data != data:
            hass.config_entries.async_schedule_reload(entry.entry_id)
            return
        async_update_name(hass, entry)
        await on_subentries_changed()

    async def on_subentries_changed(event: object = None) -> None:
        coordinator.async_note_subentries()
        await holdings.async_release()

    @callback
    def was_disabled(change: er.EventEntityRegistryUpdatedData) -> bool:
        if change["action"] != "update" or "disabled_by" not in change["changes"]:
            return False
        entity = er.async_get(hass).async_get(change["entity_id"])
        return bool(entity and entity.disabled and entity.config_subentry_id in entry.subentries)

    on_status()
    entry.async_on_unload(coordinator.async_add_listener(on_status))
    entry.async_on_unload(entry.add_update_listener(on_entry_changed))
    entry.async_on_unload(
        hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, on_subentries_changed, was_disabled)
    )
    async_share_app_load(hass, entry)
    await async_watch_pipelines(hass, entry)
    await async_setup_review(hass, entry)
    return True


async def async_unload_entry(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> bool:
    """Unload an engine's entities. The entry cancels the event stream."""
    is_unloaded = await hass.config_entries.async_unload_platforms(entry, PLATFORMS)
    if entry.disabled_by:  # Nothing else would ever end them.
        async_clear_issues(hass, entry)
    return is_unloaded


async def async_remove_entry(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """Leave nothing behind, here or pinned in the engine."""
    async_clear_issues(hass, entry)
    await async_retire_pipelines(hass, entry, entry_agents(hass, entry))
    await async_forget_pipeline(hass, entry)
    household = hass.data.get(HOUSEHOLDS, {}).pop(entry.entry_id, None)
    await (household or Household(hass, entry)).async_erase()
    await Holdings(hass, entry, client_for(hass, entry.data)).async_release(everything=True)
