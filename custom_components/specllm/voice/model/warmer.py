"""Keeps an agent's prefixes read and pinned in the engine."""

import asyncio
from collections.abc import Callable

from homeassistant.core import CALLBACK_TYPE, callback

from ...client.api import Json
from ...client.exceptions import SpecLLMBusyError, SpecLLMConnectionError, SpecLLMError
from ...const import LOGGER
from ...entity import SpecLLMSubentryEntity

RETRY_SECONDS = 2.0
PLAN, TALK, TOOLS = PINS = ("", "-speak", "-tools")  # The suffixes of their names.


def pin_name(subentry_id: str, suffix: str) -> str:
    return f"ha-{subentry_id}{suffix}"


def prefix_request(agent: SpecLLMSubentryEntity, priority: str, suffix: str) -> Json:
    """A prefix is sent the way that the requests which share it will go."""
    request = agent.base_request(priority)
    request["specllm"] |= agent.needs.fields(agent.coordinator.data, decides=suffix != TALK)
    return request


class Warmer:
    """Reads one prefix at a time, and always ends on the latest that were wanted."""

    def __init__(self, agent: SpecLLMSubentryEntity, on_change: Callable[[], None]) -> None:
        self._agent, self._coordinator = agent, agent.coordinator
        self._running = self._is_blocked = False
        self._on_change = on_change
        self._wanted: dict[str, Json] = {}  # Both by the suffix of the pin's name.
        self._pinned: dict[str, Json] = {}
        self._era = 0
        self._task: asyncio.Task[None] | None = None

    @property
    def warm(self) -> bool:
        return bool(self._wanted) and not self._missing

    @property
    def share_read(self) -> float | None:
        """By the prefixes' length. None if they cannot be made."""
        if self._is_blocked:
            return None
        if self.warm:
            return 1
        whole = sum(len(str(prefix)) for prefix in self._wanted.values())
        return 1 - sum(len(str(prefix)) for _, prefix in self._missing) / whole if whole else 0

    @property
    def _missing(self) -> list[tuple[str, Json]]:
        return [each for each in self._wanted.items() if each not in self._pinned.items()]

    @property
    def planning_prefix(self) -> Json | None:
        """The one that the engine has now."""
        return self._pinned.get(PLAN) if PLAN in self._wanted else None

    @callback
    def start(self) -> CALLBACK_TYPE:
        """Gives what stops it, so that a removed agent pins nothing over its successor's."""

        def stop() -> None:
            self._running = False
            if self._task:
                self._task.cancel()

        self._running = True
        return stop

    @callback
    def forget(self) -> None:
        """The engine may have lost the prefixes, so the next wish for them is sent again."""
        self._pinned = {}
        self._era += 1
        self._on_change()

    @callback
    def want(self, prefixes: dict[str, Json]) -> None:
        """Start reading those that are not pinned."""
        if not self._running:
            return
        self._wanted, self._is_blocked = prefixes, False
        if not self.warm and (self._task is None or self._task.done()):
            entry, hass = self._coordinator.config_entry, self._coordinator.hass
            self._task = entry.async_create_background_task(hass, self._pin(), "specllm warm-up")
        self._on_change()

    @callback
    def block(self, cause: Exception) -> None:
        """The prefixes cannot be made now. Earlier ones are better than none."""
        if self._wanted:
            self.want(self._wanted)
        elif not self._is_blocked:
            LOGGER.warning("%s cannot make its prompts: %s", self._agent.entity_id, cause)
            self._is_blocked = True
            self._on_change()

    async def wait(self, seconds: float) -> bool:
        """Whether the prefixes are warm, now or very soon."""
        if self._task and not self.warm:
            await asyncio.wait([self._task], timeout=seconds)
        return self.warm

    async def _pin(self) -> None:
        agent, client = self._agent, self._coordinator.client
        while agent.has_model and self._missing:
            era, (suffix, prefix) = self._era, self._missing[0]
            request = prefix_request(agent, "normal", suffix) | prefix
            try:
                await client.pin_prefix(pin_name(agent.subentry.subentry_id, suffix), request)
            except SpecLLMBusyError, SpecLLMConnectionError:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except SpecLLMError as err:
                # Carry on unpinned: a request will then be slow, or will say what is wrong.
                LOGGER.warning("The engine could not prepare the prompt: %s", err.detail)
            if era == self._era:
                self._pinned[suffix] = prefix
                self._on_change()
