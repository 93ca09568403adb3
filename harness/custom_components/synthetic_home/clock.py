"""Holds Home Assistant's local time at a moment. Timers and tokens keep real time."""

from datetime import UTC, datetime, time, timedelta, tzinfo

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.util import dt as dt_util

REAL_NOW = dt_util.now


def set_clock(text: str | None, zone: tzinfo | None = None) -> None:
    """Hold local time at a moment. With no `zone`, the moment's own offset is the home's."""
    if text is None:
        dt_util.now = REAL_NOW
        return
    given = datetime.fromisoformat(text)
    zone = zone or given.tzinfo or UTC
    moment = given.replace(tzinfo=given.tzinfo or zone).astimezone(UTC)

    def now(time_zone: tzinfo | None = None) -> datetime:
        return moment.astimezone(time_zone or dt_util.get_default_time_zone())

    dt_util.set_default_time_zone(zone)
    dt_util.now = now


def move_clock(text: str) -> None:
    """Hold the clock at another moment, which is local time unless it has an offset."""
    set_clock(text, dt_util.get_default_time_zone())


async def zone_named(name: str | None) -> tzinfo | None:
    """One of the IANA database, such as `Europe/London`."""
    zone = await dt_util.async_get_time_zone(name) if name else None
    if name and zone is None:
        raise ServiceValidationError(f"There is no time zone {name}")
    return zone


async def release_clock(hass: HomeAssistant) -> None:
    """Go back to real time, in Home Assistant's own zone."""
    set_clock(None)
    await hass.config.async_set_time_zone(hass.config.time_zone)


def day_and_time(day: int, clock: str) -> datetime:
    """A local time such as "07:30", so many days from today."""
    now = dt_util.now()
    return datetime.combine(now.date() + timedelta(days=day), time.fromisoformat(clock), now.tzinfo)
