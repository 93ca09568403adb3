"""Builds a home in the `synthetic-home` inventory format, out of entities that really work.

docs/voice-benchmarks.md lists what an inventory may have beyond that format, and the actions.
"""

from dataclasses import asdict

from homeassistant.components.todo import TodoListEntity
from homeassistant.config_entries import SOURCE_IMPORT, ConfigEntry
from homeassistant.const import EVENT_CORE_CONFIG_UPDATE
from homeassistant.core import HomeAssistant, ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import dt as dt_util

from . import agent_lists, timers
from .base import Spec
from .clock import REAL_NOW, move_clock, set_clock, zone_named
from .heartbeat import Heartbeat
from .home import DOMAIN, Home
from .journal import JOURNAL, Journal

__all__ = ["DOMAIN", "REAL_NOW", "set_clock"]

CONFIG_SCHEMA = cv.empty_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Ask for the entry."""
    flow = hass.config_entries.flow.async_init(DOMAIN, context={"source": SOURCE_IMPORT})
    hass.async_create_task(flow)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Offer the actions."""
    home, beats = Home(hass, entry), Heartbeat(hass)
    hass.data[JOURNAL] = Journal()

    async def load(call: ServiceCall) -> ServiceResponse:
        return dict(await home.load(call.data["home"]))

    async def reset(call: ServiceCall) -> None:
        now = call.data.get("now") or home.now
        zone = await zone_named(call.data.get("time_zone")) or home.zone
        set_clock(None if now is None else str(now), zone)
        await home.reset(call.data.get("setup") or {})

    async def change(call: ServiceCall) -> None:
        if zone := await zone_named(call.data.get("time_zone")):
            dt_util.set_default_time_zone(zone)
        if now := call.data.get("now"):
            move_clock(str(now))
        if zone or now:
            hass.bus.async_fire(EVENT_CORE_CONFIG_UPDATE)
        home.change(call.data.get("states") or {})
        for timer in call.data.get("timers") or ():
            await timers.start(hass, home.devices[timer["device"]], timer, home.language)

    async def observe(call: ServiceCall) -> ServiceResponse:
        seen: Spec = asdict(hass.data[JOURNAL])
        seen["timers"] = timers.describe(hass, home.devices)
        seen["schedules"] = await agent_lists.read(hass, "scheduled")
        seen["memory"] = await agent_lists.read(hass, "memory")
        seen["items"] = {
            entity_id: [e.summary for e in entity.todo_items or () if e.status != "completed"]
            for entity_id, entity in home.entities.items()
            if isinstance(entity, TodoListEntity)
        }
        seen["devices"] = home.devices
        seen["areas"] = {entity_id: spec.get("area") for entity_id, spec in home.specs.items()}
        return seen

    async def heartbeat(call: ServiceCall) -> ServiceResponse:
        return {"longest_ms": beats.read()}

    async def forget(call: ServiceCall) -> None:
        await agent_lists.empty(hass)

    async def send(call: ServiceCall) -> None:
        """Stands in for a service outside the home, which a script can make fail."""
        if error := call.data.get("error"):
            raise HomeAssistantError(error)

    register = hass.services.async_register
    register(DOMAIN, "load", load, supports_response=SupportsResponse.OPTIONAL)
    register(DOMAIN, "observe", observe, supports_response=SupportsResponse.ONLY)
    register(DOMAIN, "heartbeat", heartbeat, supports_response=SupportsResponse.ONLY)
    for action in (reset, change, forget, send):
        register(DOMAIN, action.__name__, action)
    return True
