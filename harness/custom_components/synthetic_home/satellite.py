"""A voice satellite that has timers, and notes what it is told to announce."""

from functools import partial
from typing import ClassVar

from homeassistant.components import intent
from homeassistant.components.assist_pipeline import PipelineEvent
from homeassistant.components.assist_satellite import (
    AssistSatelliteAnnouncement,
    AssistSatelliteConfiguration,
    AssistSatelliteEntity,
    AssistSatelliteEntityFeature,
)

from . import timers
from .base import Spec, Synthetic
from .journal import JOURNAL


class Satellite(Synthetic, AssistSatelliteEntity, domain="assist_satellite"):
    exposed = False
    defaults: ClassVar[Spec] = {"supported_features": AssistSatelliteEntityFeature.ANNOUNCE}

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        if device := self.device_entry:
            handler = partial(timers.follow, self.hass)
            self.async_on_remove(intent.async_register_timer_handler(self.hass, device.id, handler))

    async def _resolve_announcement_media_id(
        self, message: str, media_id: str | None, preannounce_media_id: str | None = None
    ) -> AssistSatelliteAnnouncement:
        """There is no text-to-speech engine, so the message stays text."""
        return AssistSatelliteAnnouncement(
            message=message,
            media_id=media_id or "",
            original_media_id=media_id or "",
            tts_token=None,
            media_id_source="url",
        )

    async def async_announce(self, announcement: AssistSatelliteAnnouncement) -> None:
        entry = {"satellite": self.spec.get("device"), "message": announcement.message}
        self.hass.data[JOURNAL].announcements.append(entry)
        self.show(announcement.message)

    def async_get_configuration(self) -> AssistSatelliteConfiguration:
        return AssistSatelliteConfiguration([], [], 0)

    async def async_set_configuration(self, config: AssistSatelliteConfiguration) -> None:
        """It has no wake words to choose from."""

    def on_pipeline_event(self, event: PipelineEvent) -> None:
        """It runs no pipeline."""
