"""An engine's schedule and memory, which its agents share. Neither needs the engine to be up."""

from dataclasses import dataclass

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassEntryKey

from ...const import DOMAIN
from .jobs import MOST_JOBS, Job
from .memory import MOST_NOTES, Note
from .performing import Performer
from .scheduler import Scheduler
from .shelf import Shelf


@dataclass(frozen=True)
class Kept:
    jobs: Shelf[Job]
    notes: Shelf[Note]


KEPT: HassEntryKey[Kept] = HassEntryKey(f"{DOMAIN}_kept")


async def async_open_kept(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Load both, and run the schedule until the entry is unloaded."""
    kept = hass.data.setdefault(KEPT, {})[entry.entry_id] = _kept(hass, entry)
    await kept.jobs.async_load()
    await kept.notes.async_load()
    scheduler = Scheduler(hass, kept.jobs, Performer(hass, entry, kept.jobs))
    scheduler.async_start()
    entry.async_on_unload(scheduler.async_stop)


async def async_erase_kept(hass: HomeAssistant, entry: ConfigEntry) -> None:
    kept = hass.data.get(KEPT, {}).pop(entry.entry_id, None) or _kept(hass, entry)
    await kept.jobs.async_erase()
    await kept.notes.async_erase()


def _kept(hass: HomeAssistant, entry: ConfigEntry) -> Kept:
    return Kept(
        Shelf(hass, f"{entry.entry_id}.schedule", Job, MOST_JOBS),
        Shelf(hass, f"{entry.entry_id}.memory", Note, MOST_NOTES),
    )
