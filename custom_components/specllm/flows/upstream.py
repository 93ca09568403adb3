"""The steps that give the engine an upstream: its address and a test, then its model and use."""

from typing import Any

import voluptuous as vol
from homeassistant.data_entry_flow import FlowResult
from homeassistant.helpers import selector

from ..client.api import Json
from ..client.exceptions import SpecLLMError
from ..text.markdown import as_text
from .steps import SECRET, EngineSteps

CONF_UPSTREAM = "upstream"
CONF_UPSTREAM_TOKEN = "upstream_token"
CONF_UPSTREAM_MODEL = "upstream_model"
CONF_UPSTREAM_USE = "upstream_use"
CONF_REMOVE_TOKEN = "remove_token"
CONF_TEST = "test"

USE = selector.SelectSelector(
    {
        "options": ["all", "heavy", "none"],
        "mode": selector.SelectSelectorMode.LIST,
        "translation_key": CONF_UPSTREAM_USE,
    }
)


class UpstreamSteps[ResultT: FlowResult[Any, Any]](EngineSteps[ResultT]):
    """Nothing is stored before the last form. The engine keeps the token, and never shows it."""

    _status: Json | None = None
    _connection: Json  # The address and any new token. It is empty if there is to be none.
    _models: list[str]

    async def async_after_upstream(self) -> ResultT:
        """Go on with the rest of the dialog."""
        raise NotImplementedError

    async def async_step_upstream(self, user_input: Json | None = None) -> ResultT:
        """Ask for the address and the token. No address removes the upstream."""
        if self._status is None:
            try:
                self._status = await self.client.status()
            except SpecLLMError as err:
                return self.give_up(err)
        if user_input is not None:
            try:
                return await self._async_connect_upstream(user_input)
            except SpecLLMError as err:
                self.failure = err
        return self._address_form(user_input)

    def _address_form(self, typed: Json | None) -> ResultT:
        assert self._status
        fields: dict[Any, Any] = {
            vol.Optional(CONF_UPSTREAM): selector.TextSelector(),
            vol.Optional(CONF_UPSTREAM_TOKEN): SECRET,
        }
        if (self._status[CONF_UPSTREAM] or {}).get("has_token"):
            fields[vol.Optional(CONF_REMOVE_TOKEN, default=False)] = bool
        fields[vol.Optional(CONF_TEST, default=True)] = bool
        values = typed or {CONF_UPSTREAM: self._status["settings"][CONF_UPSTREAM] or ""}
        link = self.manual_link("a-bigger-machine")
        return self.show_form("upstream", vol.Schema(fields), values, None, **link)

    async def _async_connect_upstream(self, typed: Json) -> ResultT:
        if not (address := typed.get(CONF_UPSTREAM, "").strip()):
            removal = {CONF_UPSTREAM: None, CONF_UPSTREAM_MODEL: None, CONF_UPSTREAM_TOKEN: None}
            await self.client.request("PATCH", "/api/settings", removal)
            self._connection = {}
            return await self.async_after_upstream()
        self._connection, self._models = {CONF_UPSTREAM: address}, []
        if (token := typed.get(CONF_UPSTREAM_TOKEN, "").strip()) or typed.get(CONF_REMOVE_TOKEN):
            self._connection[CONF_UPSTREAM_TOKEN] = token
        if typed[CONF_TEST]:
            found = await self.client.request("POST", "/api/upstream/test", self._connection)
            self._connection[CONF_UPSTREAM], self._models = found[CONF_UPSTREAM], found["models"]
        return await self.async_step_upstream_model()

    async def async_step_upstream_model(self, user_input: Json | None = None) -> ResultT:
        """Ask which of its models answers, and what may go there."""
        assert self._status
        stored, address = self._status["settings"], self._connection[CONF_UPSTREAM]
        if user_input is not None:
            changes = self._connection | {CONF_UPSTREAM_MODEL: None} | user_input
            try:
                await self.client.request("PATCH", "/api/settings", changes)
            except SpecLLMError as err:
                self.failure = err
                if err.code == "invalid_setting":  # An address or a token that was not tested.
                    return self._address_form(self._connection | {CONF_TEST: False})
            else:
                return await self.async_after_upstream()
        models = selector.SelectSelector(
            {
                "options": self._models,
                "custom_value": True,
                "mode": selector.SelectSelectorMode.DROPDOWN,
            }
        )
        schema = {
            vol.Optional(CONF_UPSTREAM_MODEL): models if self._models else selector.TextSelector(),
            vol.Required(CONF_UPSTREAM_USE, default=stored[CONF_UPSTREAM_USE]): USE,
        }
        kept = stored[CONF_UPSTREAM_MODEL] if address == stored[CONF_UPSTREAM] else None
        values = user_input or {CONF_UPSTREAM_MODEL: kept or next(iter(self._models), "")}
        return self.show_form(
            "upstream_model", vol.Schema(schema), values, address=as_text(address)
        )
