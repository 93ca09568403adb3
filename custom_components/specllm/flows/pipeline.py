"""Creates an Assist pipeline for a new entry's agent, and tells the language that it would have."""

from homeassistant.components import assist_pipeline
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import MATCH_ALL, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er


async def async_create_pipeline(hass: HomeAssistant, entry: ConfigEntry, preferred: bool) -> None:
    """Copy the preferred pipeline, so that its language, speech and wake word carry over."""
    store = (await assist_pipeline.async_setup_pipeline_store(hass)).pipeline_store
    for entity in er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id):
        if entity.domain != Platform.CONVERSATION:
            continue
        settings = assist_pipeline.async_get_pipeline(hass).to_json() | {
            "name": entry.title,
            "conversation_engine": entity.entity_id,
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
        if preferred:
            store.async_set_preferred_item(pipeline.id)


def spoken_language(hass: HomeAssistant) -> str:
    """That of the preferred pipeline, which a new one copies."""
    if assist_pipeline.DOMAIN in hass.config.components:
        return assist_pipeline.async_get_pipeline(hass).language
    return hass.config.language
