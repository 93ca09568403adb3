"""Gives the engine its memory back, when an agent or a task no longer needs what it held."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256

from homeassistant.const import CONF_MODEL
from homeassistant.core import HomeAssistant

from ..client.api import SpecLLMClient
from ..client.exceptions import SpecLLMConnectionError, SpecLLMError
from ..const import DEFAULT_MODEL, LOGGER, SUBENTRY_CONVERSATION
from ..coordinator import SpecLLMConfigEntry
from ..needs import Needs
from ..voice.model.warmer import PINS, pin_name
from .enabled import enabled_subentries


class Holdings:
    """What the subentries have pinned. While the engine is away, a release stays owed."""

    def __init__(
        self, hass: HomeAssistant, entry: SpecLLMConfigEntry, client: SpecLLMClient
    ) -> None:
        """Start from the subentries that are in use."""
        self._hass, self._entry, self._client = hass, entry, client
        self._owners, self._models = self._needed()
        self._one_at_a_time = asyncio.Lock()
        self.is_owing = False

    async def async_release(self, everything: bool = False) -> None:
        """Unpin the prefixes, and unload the models, that nothing needs any more."""
        async with self._one_at_a_time:
            owners, models = (set(), set()) if everything else self._needed()
            self._owners |= owners
            self._models |= models
            self.is_owing = False
            try:
                for owner in self._owners - owners:
                    await _unpin(self._client, owner, PINS)
                for model in self._models - models:
                    await self._unload(model)
            except SpecLLMConnectionError:
                self.is_owing = True
            else:
                self._owners, self._models = owners, models

    def _needed(self) -> tuple[set[str], set[str]]:
        subentries = enabled_subentries(self._hass, self._entry)
        models = {Needs.of(each).model for each in subentries} - {DEFAULT_MODEL}
        return {each.subentry_id for each in subentries}, models

    async def _unload(self, model: str) -> None:
        """One that has since become the engine's default stays loaded."""
        with _ignoring_refusals():
            await self._client.request("POST", "/api/models/pin", {"model": model, "pinned": False})
            if model != (await self._client.status())["model"]:
                await self._client.request("POST", "/api/models/unload", {"model": model})


async def async_release_retired(entry: SpecLLMConfigEntry) -> None:
    """Unpin the prefixes that release 40af980 left in the engine's memory and on its disk."""
    client = entry.runtime_data.client
    for agent in entry.get_subentries_of_type(SUBENTRY_CONVERSATION):
        model = agent.data.get(CONF_MODEL, DEFAULT_MODEL)
        tag = "" if model == DEFAULT_MODEL else f"-{sha256(model.encode()).hexdigest()[:8]}"
        with suppress(SpecLLMConnectionError):
            await _unpin(client, agent.subentry_id, ["-routines"])
            await _unpin(client, entry.entry_id + tag, ["-consent", "-judge", "-topic", "-details"])


async def _unpin(client: SpecLLMClient, owner: str, suffixes: Iterable[str]) -> None:
    for suffix in suffixes:
        with _ignoring_refusals():
            await client.unpin_prefix(pin_name(owner, suffix))


@contextmanager
def _ignoring_refusals() -> Iterator[None]:
    """The engine may have let go of it already. Only its absence is worth another try."""
    try:
        yield
    except SpecLLMConnectionError:
        raise
    except SpecLLMError as err:
        LOGGER.debug("The engine released nothing: %s", err.detail)
