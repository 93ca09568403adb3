"""Builds a home in the `synthetic-home` inventory format, out of entities that really work.

Beyond that format, areas and entities may have `aliases`, and a state may be `unavailable`.
The inventory may have a `unit_system`, `metric` or `us_customary`.
"""

from datetime import UTC, datetime, tzinfo

from homeassistant.config_entries import SOURCE_IMPORT, ConfigEntry
from homeassistant.core import HomeAssistant, ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import dt as dt_util

from .home import DOMAIN, Home

CONFIG_SCHEMA = cv.empty_config_schema(DOMAIN)
REAL_NOW = dt_util.now


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Ask for the entry."""
    flow = hass.config_entries.flow.async_init(DOMAIN, context={"source": SOURCE_IMPORT})
    hass.async_create_task(flow)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Offer the `load` and `reset` actions."""
    home = Home(hass, entry)

    async def load(call: ServiceCall) -> ServiceResponse:
        return dict(await home.load(call.data["home"]))

    async def reset(call: ServiceCall) -> None:
        set_clock(call.data.get("now"))
        await home.reset(call.data["setup"])

    hass.services.async_register(DOMAIN, "load", load, supports_response=SupportsResponse.OPTIONAL)
    hass.services.async_register(DOMAIN, "reset", reset)
    return True


def set_clock(text: str | None) -> None:
    """Hold local time at a moment, in that moment's zone. Timers and tokens keep real time."""
    if text is None:
        dt_util.now = REAL_NOW
        return
    moment = datetime.fromisoformat(text)
    zone = moment.tzinfo or UTC

    def now(time_zone: tzinfo | None = None) -> datetime:
        return moment.replace(tzinfo=zone).astimezone(time_zone or zone)

    dt_util.set_default_time_zone(zone)
    dt_util.now = now
