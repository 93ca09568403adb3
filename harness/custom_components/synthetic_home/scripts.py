"""An inventory's scripts, as real ones of Home Assistant's whose runs are noted."""

from sys import modules
from typing import Any

from homeassistant.components import script
from homeassistant.components.script.config import async_validate_config_item
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from .base import Spec
from .journal import JOURNAL

_OUR_KEYS = ("id", "aliases", "read_only")
# Newer releases keep the entity class in a module of its own.
_MODULE = modules.get(f"{script.__name__}.entity", script)


async def add_script(hass: HomeAssistant, spec: Spec) -> None:
    """Add a script. Apart from our own keys, `spec` is its configuration."""
    await async_setup_component(hass, script.DOMAIN, {})
    key = spec["id"].partition(".")[2]
    given = {name: value for name, value in spec.items() if name not in _OUR_KEYS}
    config = await async_validate_config_item(hass, key, given)
    entity = _MODULE.ScriptEntity(hass, key, config, given, None)
    run = entity._async_run

    async def noted(variables: Spec | None, context: Context) -> Any:
        """Noting a run outside the sequence leaves a read-only script with nothing that acts."""
        entry = {"script": spec["id"], "arguments": dict(variables or {})}
        hass.data[JOURNAL].scripts.append(entry | {"read_only": bool(spec.get("read_only"))})
        return await run(variables, context)

    entity._async_run = noted
    await hass.data[script.DOMAIN].async_add_entities([entity])


async def remove_script(hass: HomeAssistant, entity_id: str) -> None:
    """Remove a script, and its entry in the registry."""
    if entity := hass.data[script.DOMAIN].get_entity(entity_id):
        await entity.async_remove(force_remove=True)
    er.async_get(hass).async_remove(entity_id)
