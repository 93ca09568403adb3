"""Holds Home Assistant's local time at a moment. Timers and tokens keep real time."""

from datetime import UTC, datetime, time, timedelta, tzinfo

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

REAL_NOW = dt_util.now


def set_clock(text: str | None) -> None:
    """Hold local time at a moment, in that moment's zone."""
    if text is None:
        dt_util.now = REAL_NOW
        return
    moment = datetime.fromisoformat(text)
    zone = moment.tzinfo or UTC

    def now(time_zone: tzinfo | None = None) -> datetime:
        return moment.replace(tzinfo=zone).astimezone(time_zone or zone)

    dt_util.set_default_time_zone(zone)
    dt_util.now = now


def move_clock(text: str) -> None:
    """Hold the clock at another moment, which is local time unless it names a zone."""
    set_clock(dt_util.as_local(datetime.fromisoformat(text)).isoformat())


async def release_clock(hass: HomeAssistant) -> None:
    """Go back to real time, in Home Assistant's own zone."""
    set_clock(None)
    await hass.config.async_set_time_zone(hass.config.time_zone)


def day_and_time(day: int, clock: str) -> datetime:
    """A local time such as "07:30", so many days from today."""
    now = dt_util.now()
    return datetime.combine(now.date() + timedelta(days=day), time.fromisoformat(clock), now.tzinfo)
