"""SpecLLM: a local voice assistant, answered by an engine on the home's own server."""

from homeassistant.const import CONF_MODEL, Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType

from .apps import async_share_app_load
from .const import DOMAIN
from .coordinator import SpecLLMConfigEntry, SpecLLMCoordinator, client_for
from .flows.pipeline import async_forget_pipeline, async_retire_pipelines, entry_agents
from .issues import async_clear_issues, async_update_issues
from .registry import async_release, async_release_retired, async_update_identity, async_update_name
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
    data, models, is_tidied = entry.data, _models_by_subentry(entry), False

    @callback
    def on_status() -> None:
        nonlocal is_tidied
        if coordinator.compatible and not is_tidied:
            is_tidied = True
            entry.async_create_background_task(hass, async_release_retired(entry), "specllm pins")
        if coordinator.connected:
            async_update_identity(hass, entry)
            async_update_issues(hass, entry)

    async def on_entry_changed(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
        """Only a new address or token needs a reload, which would disturb every entity."""
        nonlocal models
        if entry.data != data:
            hass.config_entries.async_schedule_reload(entry.entry_id)
            return
        old_models, models = models, _models_by_subentry(entry)
        async_update_name(hass, entry)
        coordinator.async_note_subentries()
        await async_release(coordinator.client, old_models, models)

    on_status()
    entry.async_on_unload(coordinator.async_add_listener(on_status))
    entry.async_on_unload(entry.add_update_listener(on_entry_changed))
    async_share_app_load(hass, entry)
    await async_watch_pipelines(hass, entry)
    await async_setup_review(hass, entry)
    return True


async def async_unload_entry(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> bool:
    """Unload an engine's entities. The entry cancels the event stream."""
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """Leave nothing behind, here or pinned in the engine."""
    async_clear_issues(hass, entry)
    await async_retire_pipelines(hass, entry, entry_agents(hass, entry))
    await async_forget_pipeline(hass, entry)
    household = hass.data.get(HOUSEHOLDS, {}).pop(entry.entry_id, None)
    await (household or Household(hass, entry)).async_erase()
    client = client_for(hass, entry.data)
    await async_release(client, _models_by_subentry(entry), {})


def _models_by_subentry(entry: SpecLLMConfigEntry) -> dict[str, str | None]:
    return {key: subentry.data.get(CONF_MODEL) for key, subentry in entry.subentries.items()}
