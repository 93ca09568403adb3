"""Creates an Assist pipeline for a new entry's agent, and takes it away when the agent goes."""

from collections.abc import Collection
from typing import Any

from homeassistant.components import assist_pipeline, conversation
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import MATCH_ALL, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.storage import Store

from ..const import DOMAIN

VERSION = 1


def _record(hass: HomeAssistant, entry: ConfigEntry) -> Store[dict[str, Any]]:
    """It holds the IDs of the pipeline that we `made`, and of the one preferred `earlier`.

    `local_intents_off` says that we have turned `prefer_local_intents` off in the one we made.
    """
    return Store(hass, VERSION, f"{DOMAIN}.{entry.entry_id}.pipeline")


def _is_ours(
    pipeline: assist_pipeline.Pipeline, entry: ConfigEntry, record: dict[str, Any]
) -> bool:
    return bool(pipeline.id == record["made"] if "made" in record else pipeline.name == entry.title)


def entry_agents(hass: HomeAssistant, entry: ConfigEntry) -> list[str]:
    """Give the entity IDs of an entry's agents."""
    entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    return [entity.entity_id for entity in entities if entity.domain == Platform.CONVERSATION]


async def async_create_pipeline(hass: HomeAssistant, entry: ConfigEntry, preferred: bool) -> None:
    """Copy the preferred pipeline, so that its language, speech and wake word carry over."""
    store = (await assist_pipeline.async_setup_pipeline_store(hass)).pipeline_store
    earlier = assist_pipeline.async_get_pipeline(hass)
    for agent in entry_agents(hass, entry):
        settings = earlier.to_json() | {
            "name": entry.title,
            "conversation_engine": agent,
            "conversation_language": MATCH_ALL,
        }
        # The store takes None for "no speech engine", but not for its optional keys.
        nullable = ("stt_", "tts_", "wake_word_")
        pipeline = await store.async_create_item(
            {
                key: value
                for key, value in settings.items()
                if key != "id" and (value is not None or key.startswith(nullable))
            }
        )
        await assist_pipeline.async_update_pipeline(hass, pipeline, prefer_local_intents=False)
        if preferred:
            store.async_set_preferred_item(pipeline.id)
        record = {"made": pipeline.id, "earlier": earlier.id, "local_intents_off": True}
        await _record(hass, entry).async_save(record)


async def async_turn_off_local_intents_once(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Mend the pipeline that an earlier release made. A later change is the household's own."""
    record = await _record(hass, entry).async_load() or {}
    if record.get("local_intents_off"):
        return
    agents = entry_agents(hass, entry)
    for pipeline in assist_pipeline.async_get_pipelines(hass):
        if pipeline.conversation_engine in agents and _is_ours(pipeline, entry, record):
            await assist_pipeline.async_update_pipeline(hass, pipeline, prefer_local_intents=False)
    await _record(hass, entry).async_save(record | {"local_intents_off": True})


async def async_retire_pipelines(
    hass: HomeAssistant, entry: ConfigEntry, agents: Collection[str]
) -> None:
    """Leave no pipeline with an agent that is gone.

    Ours is deleted, and gives way to the one that was preferred before it. One that the household
    made keeps its speech settings, and gets Home Assistant's own agent.
    """
    if assist_pipeline.DOMAIN not in hass.config.components:
        return
    store = (await assist_pipeline.async_setup_pipeline_store(hass)).pipeline_store
    record = await _record(hass, entry).async_load() or {}
    dead = [each for each in store.async_items() if each.conversation_engine in agents]
    living = [each.id for each in store.async_items() if each not in dead]
    for pipeline in dead:
        if not (_is_ours(pipeline, entry, record) and living):
            await assist_pipeline.async_update_pipeline(
                hass,
                pipeline,
                conversation_engine=conversation.HOME_ASSISTANT_AGENT,
                conversation_language=pipeline.language,
            )
            continue
        if store.async_get_preferred_item() == pipeline.id:
            earlier = record.get("earlier", "")
            store.async_set_preferred_item(earlier if earlier in living else living[0])
        await store.async_delete_item(pipeline.id)


async def async_forget_pipeline(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Erase the record of an entry that is removed."""
    await _record(hass, entry).async_remove()


def spoken_language(hass: HomeAssistant) -> str:
    """That of the preferred pipeline, which a new one copies."""
    if assist_pipeline.DOMAIN in hass.config.components:
        return assist_pipeline.async_get_pipeline(hass).language
    return hass.config.language
