"""Follows one engine's event stream, and finds the engine again whenever it goes away."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing, suppress
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_TOKEN, CONF_URL
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator

from .agents.own_models import OwnModels
from .client.api import Json, SpecLLMClient, version_error
from .client.exceptions import SpecLLMAuthError, SpecLLMError
from .const import EVENT_REPLY, LOGGER
from .entities.steady import RecentReplies
from .entities.turns import RecentTurns, TurnFigures
from .health.readiness import ReadinessWatch

type SpecLLMConfigEntry = ConfigEntry[SpecLLMCoordinator]

FIRST_CONTACT_SECONDS = 4
RETRY_SECONDS = (0.5, 1.0, 2.0, 5.0)


def client_for(hass: HomeAssistant, data: Mapping[str, Any]) -> SpecLLMClient:
    """Give a client for the engine that an entry's data describes."""
    return SpecLLMClient(async_get_clientsession(hass), data[CONF_URL], data.get(CONF_TOKEN))


class SpecLLMCoordinator(DataUpdateCoordinator[Json]):
    """Holds the engine's latest status in `data`, which is empty until the first contact."""

    config_entry: SpecLLMConfigEntry

    def __init__(self, hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
        """Start out disconnected."""
        super().__init__(hass, LOGGER, config_entry=entry, name=entry.title)
        self.client = client_for(hass, entry.data)
        self.data = {}
        self.settings: Json = {}
        self.connected = False
        self.turns = RecentTurns()
        self.recent = RecentReplies()
        self.readiness = ReadinessWatch(hass, entry, self.async_update_listeners)
        self.own_models = OwnModels(hass, entry, self.client, self.async_update_listeners)
        self._failures = 0
        self._tried = asyncio.Event()

    @property
    def compatible(self) -> bool:
        """Whether the engine is there, and is of a release that we can use."""
        return self.connected and not version_error(self.data)

    @property
    def ready(self) -> bool:
        """Whether the engine can answer now."""
        return self.compatible and self.data["state"] == "ready"

    async def async_start(self) -> None:
        """Begin to follow the engine. Its absence is no error: agents then use their fallback."""
        self.config_entry.async_create_background_task(self.hass, self._follow(), "specllm events")
        with suppress(TimeoutError):
            await asyncio.wait_for(self._tried.wait(), FIRST_CONTACT_SECONDS)

    async def async_change_settings(self, changes: Json) -> None:
        """Change settings that the engine stores."""
        self.settings = await self.client.request("PATCH", "/api/settings", changes)
        self.async_update_listeners()

    async def async_status(self) -> Json:
        """Give a status that is true now. The engine may be back before its event stream is."""
        return self.data if self.compatible else await self.client.status()

    @callback
    def async_note_subentries(self) -> None:
        """An agent or a task was added, changed, disabled or removed."""
        self.own_models.async_check_again()
        self._review(self.data)
        self.async_update_listeners()

    @callback
    def async_note_turn(self, turn: TurnFigures) -> None:
        """An agent has answered a sentence."""
        self.turns.add(turn)
        self.async_update_listeners()

    async def _async_update_data(self) -> Json:
        """Everything is pushed, so a request to refresh has nothing to fetch."""
        return self.data

    async def _follow(self) -> None:
        while True:
            try:
                async with aclosing(self.client.events()) as events:
                    async for name, data in events:
                        if name == "status":
                            if not self.connected:
                                await self._async_recall_replies(data)
                            self._on_status(data)
                        elif name == "reply":
                            self._on_reply(data)
            except SpecLLMError as err:
                self._on_lost(err)
                if isinstance(err, SpecLLMAuthError):
                    self.config_entry.async_start_reauth(self.hass)
                    return
            await asyncio.sleep(RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS)) - 1])

    async def _async_recall_replies(self, status: Json) -> None:
        """Start the figures from the engine's own record, so that a restart keeps them."""
        self.recent = RecentReplies()
        if not version_error(status) and status["last_reply"]:
            if not self.turns.total:  # Otherwise that reply may be older than the last turn.
                self.turns.note_reply(status["last_reply"])
            with suppress(SpecLLMError):
                earlier = await self.client.request("GET", "/api/requests")
                self.recent = RecentReplies(earlier["requests"])

    @callback
    def _review(self, status: Json) -> None:
        usable = self.connected and not version_error(status)
        self.readiness.async_note_status(status if usable else None)
        if usable:
            self.own_models.async_note_status(status)

    @callback
    def _on_status(self, status: Json) -> None:
        if self._failures:
            LOGGER.info("%s is back", self.name)
        self._failures = 0
        self.connected = True
        self.settings = status.get("settings", self.settings)
        self._review(status)
        self.async_set_updated_data(status)
        self._tried.set()

    @callback
    def _on_reply(self, figures: Json) -> None:
        self.recent.add(figures)
        self.turns.note_reply(figures)
        self.async_set_updated_data({**self.data, "last_reply": figures})
        self.hass.bus.async_fire(
            EVENT_REPLY, {**figures, "config_entry_id": self.config_entry.entry_id}
        )

    @callback
    def _on_lost(self, err: SpecLLMError) -> None:
        self._failures += 1
        self._tried.set()
        if self._failures == 1:
            LOGGER.info("%s is unavailable: %s", self.name, err)
            self.connected = False
            self.client.hang_up()
            self.own_models.async_check_again()
            self._review(self.data)
            self.async_update_listeners()
