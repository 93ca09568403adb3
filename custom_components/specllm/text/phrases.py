"""Translated text for the places where the frontend does not translate for us."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_translations

from ..const import DOMAIN


async def async_phrases(hass: HomeAssistant) -> dict[str, str]:
    """Give the `common` translations by key, in the home's language or else in English."""
    texts = await async_get_translations(hass, hass.config.language, "common", [DOMAIN])
    return {key.rpartition(".")[2]: text for key, text in texts.items()}
