"""Fetches the models that agents and tasks name, when the engine has lost them."""

import asyncio
from collections.abc import Callable

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

from ..client.api import Json, SpecLLMClient
from ..client.exceptions import SpecLLMConnectionError, SpecLLMError
from ..client.jobs import async_load_own_model
from ..const import DEFAULT_MODEL
from ..needs import Needs
from .enabled import enabled_subentries


class OwnModels:
    """`failures` has the reason, for each model that could not be brought back."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        client: SpecLLMClient,
        on_change: Callable[[], None],
    ) -> None:
        """Start with nothing known."""
        self._hass, self._entry, self._client, self._on_change = hass, entry, client, on_change
        self._fetches: dict[str, asyncio.Task[None]] = {}
        self._unchecked = True
        self.failures: dict[str, SpecLLMError] = {}

    @callback
    def async_check_again(self) -> None:
        """After a lost connection or a saved form, the next status is looked at afresh."""
        self._unchecked = True

    @callback
    def async_note_status(self, status: Json) -> None:
        """A model that is unloaded later on was meant to go, and comes back when it is needed."""
        named = {Needs.of(each).model for each in enabled_subentries(self._hass, self._entry)}
        missing = named - {DEFAULT_MODEL, *status["models"]}
        self.failures = {model: err for model, err in self.failures.items() if model in missing}
        if self._unchecked and status["state"] != "loading":  # The default model goes first.
            self._unchecked = False
            for model in sorted(missing):
                self.async_fetch(model)

    @callback
    def async_fetch(self, model: str) -> asyncio.Task[None]:
        """Start on a model, unless that is under way."""
        if model not in self._fetches or self._fetches[model].done():
            self._fetches[model] = self._entry.async_create_background_task(
                self._hass, self._fetch(model), "specllm model", eager_start=False
            )
        return self._fetches[model]

    async def async_require(self, model: str) -> None:
        """Wait for a model. Raises SpecLLMError with the reason if it does not come."""
        await asyncio.wait([self.async_fetch(model)])
        if failure := self.failures.get(model):
            raise SpecLLMError(failure.detail, failure.code)

    async def _fetch(self, model: str) -> None:
        try:
            await async_load_own_model(self._client, model)
        except SpecLLMConnectionError:
            self._unchecked = True
            return
        except SpecLLMError as err:
            self.failures[model] = err
        else:
            self.failures.pop(model, None)
        self._on_change()
