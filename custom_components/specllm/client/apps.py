"""Tells an engine that runs as an app how busy the other apps are, which it cannot see itself."""

import asyncio
from datetime import datetime, timedelta

from aiohasupervisor import SupervisorError
from aiohasupervisor.models import AddonState, InstalledAddon
from homeassistant.components.hassio import get_supervisor_client
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.helpers.hassio import is_hassio

from ..const import CONF_APP, LOGGER
from ..coordinator import SpecLLMConfigEntry
from .api import Json
from .exceptions import SpecLLMError

# The engine trusts the figures for 60 s, so one lost report changes nothing.
INTERVAL = timedelta(seconds=20)


async def async_other_apps(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> list[InstalledAddon]:
    """Give the apps that share the engine's machine: none, if it runs somewhere else."""
    if CONF_APP not in entry.data or not is_hassio(hass):
        return []
    try:
        apps = await get_supervisor_client(hass).addons.list()
    except SupervisorError as err:
        LOGGER.debug("Supervisor gave no list of apps: %s", err)
        return []
    return [app for app in apps if app.slug != entry.data[CONF_APP]]


@callback
def async_share_app_load(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """Report the other apps' CPU and memory for as long as the entry is loaded."""

    async def report(now: datetime) -> None:
        if not entry.runtime_data.compatible:
            return
        apps = await async_other_apps(hass, entry)
        loads = await asyncio.gather(
            *(_async_load(hass, app) for app in apps if app.state is AddonState.STARTED)
        )
        try:
            await entry.runtime_data.client.request(
                "PUT", "/api/apps", {"apps": [load for load in loads if load]}
            )
        except SpecLLMError as err:
            LOGGER.debug("The engine took no report of other apps: %s", err)

    if CONF_APP in entry.data:
        entry.async_on_unload(
            async_track_time_interval(hass, report, INTERVAL, cancel_on_shutdown=True)
        )


async def _async_load(hass: HomeAssistant, app: InstalledAddon) -> Json | None:
    try:
        stats = await get_supervisor_client(hass).addons.addon_stats(app.slug)
    except SupervisorError:  # It may have stopped since it was listed.
        return None
    return {
        "slug": app.slug,
        "name": app.name,
        "cpu_percent": stats.cpu_percent,  # Already a share of the whole machine.
        "memory_mb": round(stats.memory_usage / 2**20),
    }
