"""Keeps a platform's entities in step with the subentries, without reloading the entry."""

import asyncio
from collections.abc import Callable

from homeassistant.config_entries import ConfigSubentry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_platform

from ..coordinator import SpecLLMConfigEntry
from ..entity import SpecLLMSubentryEntity


async def async_follow_subentries(
    hass: HomeAssistant,
    entry: SpecLLMConfigEntry,
    kind: str,
    make_entity: Callable[[ConfigSubentry], SpecLLMSubentryEntity],
) -> None:
    """Give each subentry of a kind an entity, and a new one whenever it has changed.

    Home Assistant itself removes the entity of a subentry that is deleted.
    """
    platform = entity_platform.async_get_current_platform()
    made_from: dict[str, object] = {}
    one_at_a_time = asyncio.Lock()

    async def follow(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
        async with one_at_a_time:
            for subentry in entry.get_subentries_of_type(kind):
                key, settings = subentry.subentry_id, (subentry.title, subentry.data)
                if made_from.get(key) == settings:
                    continue
                made_from[key] = settings
                for old in [each for each in platform.entities.values() if each.unique_id == key]:
                    await old.async_remove()
                await platform.async_add_entities([make_entity(subentry)], config_subentry_id=key)

    entry.async_on_unload(entry.add_update_listener(follow))
    await follow(hass, entry)
