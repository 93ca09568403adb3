"""The dialog that adds or changes a conversation agent or an AI Task."""

from typing import Any

import voluptuous as vol
from homeassistant.config_entries import SOURCE_USER, ConfigSubentryFlow, SubentryFlowResult
from homeassistant.const import CONF_LLM_HASS_API, CONF_MODEL, CONF_NAME, CONF_PROMPT
from homeassistant.helpers import llm, selector

from ..api import Json
from ..const import (
    CONF_CONFIRM_DOORS,
    CONF_FALLBACK_AGENT,
    CONF_MATCH_SENTENCES,
    CONF_MAX_TOKENS,
    CONF_QUICK_CONFIRMATIONS,
    CONF_TEMPERATURE,
    CONF_TOP_P,
    DEFAULT_MODEL,
    SUBENTRY_CONVERSATION,
    SUBENTRY_DEFAULTS,
)
from ..coordinator import client_for
from ..exceptions import SpecLLMError
from ..phrases import async_phrases
from .models import ModelSteps, async_model_options

SAMPLING = {
    CONF_TEMPERATURE: selector.NumberSelector({"min": 0, "max": 2, "step": 0.05}),
    CONF_TOP_P: selector.NumberSelector({"min": 0.05, "max": 1, "step": 0.05}),
    CONF_MAX_TOKENS: selector.NumberSelector({"min": 1, "mode": selector.NumberSelectorMode.BOX}),
}


class SpecLLMSubentryFlow(ModelSteps[SubentryFlowResult], ConfigSubentryFlow):
    """One form, and a progress step when it names a model of its own."""

    after_load = "save"
    _values: Json

    async def async_step_user(self, user_input: Json | None = None) -> SubentryFlowResult:
        """Start from the defaults."""
        name = (await async_phrases(self.hass))[f"{self._subentry_type}_name"]
        return await self._async_start({CONF_NAME: name.format(name=self._get_entry().title)})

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
            return self.show_form("settings", await self._async_schema(), self._values)
        # The frontend leaves out a field that was emptied, which must not bring its default back.
        emptied = {CONF_PROMPT: "", CONF_LLM_HASS_API: []} if self._is_agent else {}
        self._values = self._values | emptied | user_input
        model = self._values[CONF_MODEL]
        if model in (DEFAULT_MODEL, self._stored_model()):
            return await self.async_step_save()
        return await self.async_load(model, "settings", default=False)

    async def async_step_save(self, user_input: Json | None = None) -> SubentryFlowResult:
        """Store the subentry."""
        data = dict(self._values)
        title = data.pop(CONF_NAME)
        if self.source == SOURCE_USER:
            return self.async_create_entry(title=title, data=data)
        subentry = self._get_reconfigure_subentry()
        return self.async_update_and_abort(self._get_entry(), subentry, title=title, data=data)

    @property
    def _is_agent(self) -> bool:
        return self._subentry_type == SUBENTRY_CONVERSATION

    def _stored_model(self) -> str:
        stored = {} if self.source == SOURCE_USER else dict(self._get_reconfigure_subentry().data)
        return str(stored.get(CONF_MODEL, DEFAULT_MODEL))

    async def _async_schema(self) -> vol.Schema:
        default = (await async_phrases(self.hass))["default_model"]
        models = [selector.SelectOptionDict(value=DEFAULT_MODEL, label=default)]
        try:
            catalogue = await self.async_catalogue()
            for model in catalogue["models"]:  # A model of its own does not replace the default.
                model["fits"] = model.get("fits_beside", model["fits"])
            models += await async_model_options(self.hass, catalogue)
        except SpecLLMError as err:
            self.failure = self.failure or err
        if self._values[CONF_MODEL] not in [model["value"] for model in models]:
            models.append({"value": self._values[CONF_MODEL], "label": self._values[CONF_MODEL]})
        dropdown = selector.SelectSelectorMode.DROPDOWN
        fields: dict[Any, Any] = {
            self._required(CONF_NAME): selector.TextSelector(),
            self._required(CONF_MODEL): selector.SelectSelector(
                {"options": models, "mode": dropdown}
            ),
        }
        if self._is_agent:
            fields |= self._agent_fields()
        return vol.Schema(fields | {self._required(key): field for key, field in SAMPLING.items()})

    def _agent_fields(self) -> dict[Any, Any]:
        apis = {api.id: api.name for api in llm.async_get_apis(self.hass)}
        # An API whose integration is gone would make the form impossible to submit.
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
            self._required(CONF_FALLBACK_AGENT): selector.ConversationAgentSelector(),
        }

    def _required(self, key: str) -> vol.Required:
        return vol.Required(key, default=self._values[key])
