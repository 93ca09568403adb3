"""Gives the home a past in the real recorder, counted back from the held clock."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from tempfile import TemporaryDirectory
from unittest.mock import patch

from homeassistant.components.recorder import Recorder, entity_registry
from homeassistant.components.recorder.purge import purge_entity_data
from homeassistant.components.recorder.tasks import RecorderTask
from homeassistant.const import EVENT_HOMEASSISTANT_CLOSE
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import recorder
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util

from .base import Spec
from .clock import day_and_time

_AGE = timedelta(days=7)  # An entity without a history has been as it is for this long.


@dataclass(slots=True)
class _Erase(RecorderTask):
    """The purge action queues its own remainder, which would erase what is written next."""

    entity_ids: Collection[str]
    oldest: datetime

    def run(self, instance: Recorder) -> None:
        end = dt_util.utcnow() + timedelta(days=3650)
        while not purge_entity_data(instance, lambda each: each in self.entity_ids, end):
            pass
        # The recorder looks for no state from before the first one that it wrote.
        instance.states_manager._oldest_ts = self.oldest.timestamp()


async def write_history(hass: HomeAssistant, specs: dict[str, Spec]) -> None:
    """Replace what is recorded of these entities. Their `last_changed` goes back to match."""
    await _start_recorder(hass)
    now, instance = dt_util.now(), recorder.get_instance(hass)
    pasts = {
        entity_id: [(day_and_time(day, at), str(was)) for day, at, was in spec.get("history", ())]
        for entity_id, spec in specs.items()
    }
    oldest = min([now - _AGE, *(moment for past in pasts.values() for moment, _ in past)])
    instance.queue_task(_Erase(set(specs), oldest))
    for entity_id, past in pasts.items():
        if (state := hass.states.get(entity_id)) is None:
            continue
        changes = [change for change in past if change[0] <= now] or [(now - _AGE, state.state)]
        if changes[-1][1] != state.state:
            changes.append((now - timedelta(minutes=1), state.state))
        for moment, value in changes:
            hass.states.async_set(
                entity_id,
                value,
                state.attributes,
                force_update=True,
                state_info=state.state_info,
                timestamp=moment.timestamp(),
            )
    await instance.async_block_till_done()


async def _start_recorder(hass: HomeAssistant) -> None:
    """Its database is temporary, because in a test the configuration folder is a shared one."""
    if "recorder" in hass.config.components:
        return
    folder = await hass.async_add_executor_job(lambda: TemporaryDirectory(prefix="recorder-"))
    hass.bus.async_listen_once(EVENT_HOMEASSISTANT_CLOSE, lambda _: folder.cleanup())
    if recorder.DATA_RECORDER not in hass.data:
        recorder.async_initialize_recorder(hass)
    settings = {"db_url": f"sqlite:///{folder.name}/db", "auto_purge": False, "commit_interval": 1}
    # It insists on starting first, so as to hear first of a renamed entity. That is no matter here.
    with patch.object(entity_registry, "async_has_entity_registry_updated_listeners", _never):
        if not await async_setup_component(hass, "history", {"recorder": settings}):
            raise HomeAssistantError("The recorder did not start")
    await recorder.get_instance(hass).async_recorder_ready.wait()


def _never(hass: HomeAssistant) -> bool:
    return False
