"""The dialog that adds or changes a conversation agent or an AI Task."""

import asyncio
from contextlib import suppress
from itertools import chain, count
from types import MappingProxyType
from typing import Any

import voluptuous as vol
from homeassistant.components import persistent_notification
from homeassistant.config_entries import (
    SOURCE_USER,
    ConfigSubentry,
    ConfigSubentryFlow,
    SubentryFlowResult,
    UnknownEntry,
    UnknownSubEntry,
)
from homeassistant.const import CONF_LLM_HASS_API, CONF_MODEL, CONF_NAME, CONF_PROMPT
from homeassistant.core import callback
from homeassistant.helpers import selector

from ..agents.llm_apis import usable_apis
from ..client.api import Json
from ..client.exceptions import SpecLLMConnectionError, SpecLLMError
from ..client.jobs import async_load_own_model
from ..const import (
    CONF_ALWAYS_ASK_MODEL,
    CONF_CONFIRM_DOORS,
    CONF_FALLBACK_AGENT,
    CONF_MATCH_SENTENCES,
    CONF_MAX_TOKENS,
    CONF_QUICK_CONFIRMATIONS,
    CONF_ROUTE,
    CONF_TEMPERATURE,
    CONF_TOP_P,
    DEFAULT_MODEL,
    NAME,
    ROUTE_AUTO,
    ROUTES,
    SUBENTRY_CONVERSATION,
    SUBENTRY_DEFAULTS,
)
from ..coordinator import client_for
from ..text.markdown import as_text
from ..text.phrases import async_phrases
from .labels import async_model_options, model_picker
from .models import ModelSteps
from .unattended import DIALOG_SECONDS

ROUTE = selector.SelectSelector(
    {
        "options": list(ROUTES),
        "mode": selector.SelectSelectorMode.DROPDOWN,
        "translation_key": CONF_ROUTE,
    }
)
SAMPLING = {
    CONF_TEMPERATURE: selector.NumberSelector({"min": 0, "max": 2, "step": 0.05}),
    CONF_TOP_P: selector.NumberSelector({"min": 0.05, "max": 1, "step": 0.05}),
    CONF_MAX_TOKENS: selector.NumberSelector({"min": 1, "mode": selector.NumberSelectorMode.BOX}),
}


class SpecLLMSubentryFlow(ModelSteps[SubentryFlowResult], ConfigSubentryFlow):
    """One form, and a progress step when it names a model of its own."""

    after_load = "save"
    _values: Json

    def __init__(self) -> None:
        """Start with nothing under way."""
        self._closed = asyncio.Event()
        self._untold: object = None  # The load whose outcome the dialog has yet to show.

    async def async_step_user(self, user_input: Json | None = None) -> SubentryFlowResult:
        """Start from the defaults, and a name that no other has."""
        pattern = (await async_phrases(self.hass))[f"{self._subentry_type}_name"]
        first = pattern.format(name=self._get_entry().title)
        names = chain([first], (f"{first} {number}" for number in count(2)))
        return await self._async_start({CONF_NAME: next(n for n in names if not self._is_taken(n))})

    async def async_step_reconfigure(self, user_input: Json | None = None) -> SubentryFlowResult:
        """Start from what is stored."""
        subentry = self._get_reconfigure_subentry()
        return await self._async_start({CONF_NAME: subentry.title, **subentry.data})

    async def _async_start(self, values: Json) -> SubentryFlowResult:
        self.client = client_for(self.hass, self._get_entry().data)
        self._values = SUBENTRY_DEFAULTS[self._subentry_type] | values
        return await self.async_step_settings()

    async def async_step_settings(self, user_input: Json | None = None) -> SubentryFlowResult:
        """Show the form. It works with the engine away too, so that a fallback can be chosen."""
        if user_input is None or self.failure:
            self._untold = None
            return await self._async_form()
        # The frontend leaves out a field that was emptied, which must not bring its default back.
        emptied = {CONF_PROMPT: "", CONF_LLM_HASS_API: []} if self._is_agent else {}
        self._values = self._values | emptied | user_input
        if not self._values[CONF_NAME].strip():
            return await self._async_form({CONF_NAME: "name_required"})
        if self._is_taken(self._values[CONF_NAME]):
            return await self._async_form({CONF_NAME: "name_taken"})
        if await self._async_needs_load(model := self._values[CONF_MODEL]):
            return await self.async_load(model, "settings")
        return await self.async_step_save()

    async def async_step_save(self, user_input: Json | None = None) -> SubentryFlowResult:
        """Store the subentry."""
        self._untold = None
        title, data = self._title_and_data()
        if self.source == SOURCE_USER:
            return self.async_create_entry(title=title, data=data)
        subentry = self._get_reconfigure_subentry()
        return self.async_update_and_abort(self._get_entry(), subentry, title=title, data=data)

    @callback
    def async_remove(self) -> None:
        """Note that the dialog is gone."""
        self._closed.set()

    async def _async_form(self, errors: dict[str, str] | None = None) -> SubentryFlowResult:
        schema, link = await self._async_schema(), self.manual_link("agents-and-tasks")
        return self.show_form("settings", schema, self._values, errors, **link)

    async def _async_needs_load(self, model: str) -> bool:
        """The model that is stored may be gone, as after the engine was reinstalled."""
        if model != self._stored_model() or model == DEFAULT_MODEL:
            return model != DEFAULT_MODEL
        with suppress(SpecLLMError):
            return model not in (await self.client.status())["models"]
        return False

    async def _async_load(self) -> None:
        """Closing the dialog cancels this, so the work is in a task of the entry's."""
        entry = self._get_entry()
        work = async_load_own_model(self.client, self._model, self._on_progress)
        self._untold = load = entry.async_create_background_task(self.hass, work, "specllm model")
        entry.async_create_background_task(self.hass, self._async_see_through(load), "specllm save")
        await asyncio.wait([load])
        load.result()

    async def _async_see_through(self, load: asyncio.Task[None]) -> None:
        """Do what the dialog would have done, if it is no longer there when the load ends."""
        phrases, refusal = await async_phrases(self.hass), None
        try:
            with suppress(SpecLLMConnectionError):  # The entry fetches it when the engine is back.
                await load
        except SpecLLMError as err:
            refusal = err
        except asyncio.CancelledError:  # So it does after a reload, or a restart.
            self._finish_unseen(load, phrases, None)
            raise
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closed.wait(), DIALOG_SECONDS)
        finally:
            self._finish_unseen(load, phrases, refusal)

    def _finish_unseen(
        self, load: object, phrases: dict[str, str], refusal: SpecLLMError | None
    ) -> None:
        if self._untold is not load:
            return
        entries, (title, data) = self.hass.config_entries, self._title_and_data()
        if not self._closed.is_set():
            entries.subentries.async_abort(self.flow_id)
        if refusal:
            words = {"name": as_text(title), "detail": as_text(refusal.detail)}
            persistent_notification.async_create(
                self.hass, phrases["not_saved"].format(**words), NAME
            )
            return
        with suppress(UnknownEntry, UnknownSubEntry):  # It was deleted meanwhile.
            if self.source == SOURCE_USER:
                new = ConfigSubentry(
                    data=MappingProxyType(data),
                    subentry_type=self._subentry_type,
                    title=title,
                    unique_id=None,
                )
                entries.async_add_subentry(self._get_entry(), new)
            else:
                old = self._get_reconfigure_subentry()
                entries.async_update_subentry(self._get_entry(), old, title=title, data=data)

    def _title_and_data(self) -> tuple[str, Json]:
        data = dict(self._values)
        return data.pop(CONF_NAME).strip(), data

    @property
    def _is_agent(self) -> bool:
        return self._subentry_type == SUBENTRY_CONVERSATION

    def _is_taken(self, name: str) -> bool:
        """Whether another has the name. One that is being changed may always keep its own."""
        name = name.strip().casefold()
        if self.source != SOURCE_USER and name == self._get_reconfigure_subentry().title.casefold():
            return False
        others = self._get_entry().get_subentries_of_type(self._subentry_type)
        return any(name == other.title.casefold() for other in others)

    def _stored_model(self) -> str:
        stored = {} if self.source == SOURCE_USER else dict(self._get_reconfigure_subentry().data)
        return str(stored.get(CONF_MODEL, DEFAULT_MODEL))

    async def _async_schema(self) -> vol.Schema:
        default = (await async_phrases(self.hass))["default_model"]
        models = [selector.SelectOptionDict(value=DEFAULT_MODEL, label=default)]
        try:
            catalogue = await self.async_catalogue(await self.client.status())
            for model in catalogue["models"]:  # A model of its own does not replace the default.
                model["fits"] = model["fits_beside"]
            models += await async_model_options(self.hass, catalogue)
        except SpecLLMError as err:
            self.failure = self.failure or err
        if self._values[CONF_MODEL] not in [model["value"] for model in models]:
            models.append({"value": self._values[CONF_MODEL], "label": self._values[CONF_MODEL]})
        fields: dict[Any, Any] = {
            self._required(CONF_NAME): selector.TextSelector(),
            **(self._agent_fields() if self._is_agent else {}),
            self._required(CONF_MODEL): model_picker(models),
            vol.Required(CONF_ROUTE, default=self._values.get(CONF_ROUTE, ROUTE_AUTO)): ROUTE,
        }
        return vol.Schema(fields | {self._required(key): field for key, field in SAMPLING.items()})

    def _agent_fields(self) -> dict[Any, Any]:
        apis = usable_apis(self.hass)
        # A ticked API that is not on offer would make the form impossible to submit.
        self._values[CONF_LLM_HASS_API] = [
            api for api in self._values[CONF_LLM_HASS_API] if api in apis
        ]
        options = [selector.SelectOptionDict(value=key, label=name) for key, name in apis.items()]
        return {
            vol.Optional(CONF_PROMPT): selector.TemplateSelector(),
            vol.Optional(CONF_LLM_HASS_API): selector.SelectSelector(
                {"options": options, "multiple": True}
            ),
            self._required(CONF_QUICK_CONFIRMATIONS): selector.BooleanSelector(),
            self._required(CONF_MATCH_SENTENCES): selector.BooleanSelector(),
            self._required(CONF_CONFIRM_DOORS): selector.BooleanSelector(),
            self._required(CONF_ALWAYS_ASK_MODEL): selector.BooleanSelector(),
            self._required(CONF_FALLBACK_AGENT): selector.ConversationAgentSelector(),
        }

    def _required(self, key: str) -> vol.Required:
        return vol.Required(key, default=self._values[key])
