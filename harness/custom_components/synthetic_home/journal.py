"""What has happened since the last reset that no entity's state shows."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from homeassistant.util import dt as dt_util
from homeassistant.util.hass_dict import HassKey


@dataclass
class Journal:
    """Each list is in the order of events."""

    announcements: list[dict[str, Any]] = field(default_factory=list)
    messages: list[dict[str, Any]] = field(default_factory=list)
    scripts: list[dict[str, Any]] = field(default_factory=list)
    idle_calls: list[dict[str, Any]] = field(default_factory=list)
    events: list[dict[str, Any]] = field(default_factory=list)


JOURNAL: HassKey[Journal] = HassKey("synthetic_home.journal")


def local_text(moment: date) -> str:
    """A date, or a local time to the minute, as cases write them."""
    if isinstance(moment, datetime):
        return dt_util.as_local(moment).strftime("%Y-%m-%d %H:%M")
    return moment.isoformat()
