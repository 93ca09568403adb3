"""Entities of what the household keeps in Home Assistant, which work with the engine down."""

from datetime import datetime
from typing import Any

from homeassistant.components.button import ButtonEntity, ButtonEntityDescription
from homeassistant.components.sensor import SensorDeviceClass, SensorEntity, SensorEntityDescription
from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import EntityCategory
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity import EntityDescription

from ..const import DOMAIN
from ..entity import SpecLLMEntity
from ..voice.home.entities import async_area_id
from ..voice.household import Household
from ..voice.store.formats import ALARM
from ..voice.store.records import StoreError
from ..voice.types import Job


class HouseholdEntity(SpecLLMEntity):
    """Always available."""

    def __init__(self, household: Household, description: EntityDescription) -> None:
        """Belong to the engine's device all the same."""
        super().__init__(household.entry.runtime_data, description)
        self.household = household

    @property
    def available(self) -> bool:
        """It does not need the engine."""
        return True

    def _handle_coordinator_update(self) -> None:
        """The engine's status changes nothing here."""


class NextAlarm(HouseholdEntity, SensorEntity):
    """When the next alarm rings, and where. It is unknown while none is set."""

    def __init__(self, household: Household) -> None:
        """A time trigger takes a sensor of this class."""
        kind = SensorDeviceClass.TIMESTAMP
        super().__init__(household, SensorEntityDescription(key="next_alarm", device_class=kind))

    async def async_added_to_hass(self) -> None:
        """Follow the schedule."""
        await super().async_added_to_hass()
        self.async_on_remove(self.household.jobs.async_listen(self.async_write_ha_state))

    @property
    def native_value(self) -> datetime | None:
        """Skipped days and paused alarms do not count."""
        return job.when.due if (job := self._next()) else None

    @property
    def extra_state_attributes(self) -> dict[str, str | None]:
        """The IDs of its satellite's area and device."""
        if (job := self._next()) is None:
            return {}
        area = async_area_id(self.hass, job.caller.satellite_id, job.caller.device_id)
        return {"area_id": area or None, "device_id": job.caller.device_id}

    def _next(self) -> Job | None:
        jobs = self.household.jobs.records.values()
        alarms = (job for job in jobs if job.kind == ALARM and job.is_pending)
        return min(alarms, key=lambda job: job.when.due, default=None)


class StopAlarm(HouseholdEntity, ButtonEntity):
    """For a dashboard, or a button by the bed."""

    def __init__(self, household: Household) -> None:
        """There is one for all satellites."""
        super().__init__(household, ButtonEntityDescription(key="stop_alarm"))

    async def async_press(self) -> None:
        """Stop whatever rings, and pause the music of an alarm."""
        rings = self.household.ringer.ringing
        for ring in rings:
            ring.is_stopped = True
        ids = [player.entity_id for ring in rings for player in ring.players]
        if playing := [each for each in ids if self.hass.states.is_state(each, "playing")]:
            await self.hass.services.async_call(
                "media_player", "media_pause", {"entity_id": playing}, True, self._context
            )


class KeepTurns(HouseholdEntity, SwitchEntity):
    """Whether the recent turns are kept for administrators."""

    def __init__(self, household: Household) -> None:
        """It is on until it is turned off."""
        kind = EntityCategory.CONFIG
        super().__init__(household, SwitchEntityDescription(key="keep_turns", entity_category=kind))

    async def async_added_to_hass(self) -> None:
        """The page has the same switch."""
        await super().async_added_to_hass()
        self.async_on_remove(self.household.corrections.async_listen(self.async_write_ha_state))

    @property
    def is_on(self) -> bool:
        """Read what is stored."""
        return self.household.turns.is_on

    async def async_turn_on(self, **kwargs: Any) -> None:
        """Keep the turns from now on."""
        await self._async_switch(True)

    async def async_turn_off(self, **kwargs: Any) -> None:
        """Erase the turns, and keep no more."""
        await self._async_switch(False)

    async def _async_switch(self, on: bool) -> None:
        try:
            await self.household.turns.async_switch(on)
        except StoreError as err:
            raise HomeAssistantError(
                translation_domain=DOMAIN, translation_key=err.problem
            ) from err


class EraseTurns(HouseholdEntity, ButtonEntity):
    """Corrections stay."""

    def __init__(self, household: Household) -> None:
        """The page has the same button."""
        kind = EntityCategory.CONFIG
        super().__init__(
            household, ButtonEntityDescription(key="erase_turns", entity_category=kind)
        )

    async def async_press(self) -> None:
        """Erase the recent turns."""
        self.household.turns.turns.clear()
