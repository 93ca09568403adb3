"""Adds an engine, by its address or by discovery, and mends its address or token later."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import voluptuous as vol
from homeassistant import config_entries
from homeassistant.components import persistent_notification
from homeassistant.config_entries import SOURCE_IMPORT, ConfigEntry, ConfigFlowResult
from homeassistant.const import CONF_HOST, CONF_PORT, CONF_TOKEN, CONF_URL
from homeassistant.core import callback
from homeassistant.data_entry_flow import AbortFlow
from homeassistant.helpers.service_info.hassio import HassioServiceInfo
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo
from yarl import URL

from .checkup.runner import async_check_after_load
from .client.api import Json
from .client.exceptions import SpecLLMError
from .const import CONF_APP, DOMAIN, NAME, SUBENTRY_DEFAULTS
from .coordinator import client_for
from .flows.address import engine_url, is_ip_address, normalise_address, normalise_token
from .flows.models import DefaultModelSteps
from .flows.options import SpecLLMOptionsFlow
from .flows.pipeline import async_create_pipeline
from .flows.steps import SECRET
from .flows.subentry import SpecLLMSubentryFlow
from .flows.unattended import Attendance
from .text.phrases import async_phrases

TOKEN_FORM = vol.Schema({vol.Optional(CONF_TOKEN): SECRET})
ADDRESS_FORM = vol.Schema({vol.Required(CONF_URL): str, vol.Optional(CONF_TOKEN): SECRET})
PIPELINE_FORM = vol.Schema(
    {
        vol.Required("create_pipeline", default=True): bool,
        vol.Required("prefer_pipeline", default=True): bool,
    }
)


class SpecLLMConfigFlow(
    DefaultModelSteps[ConfigFlowResult], config_entries.ConfigFlow, domain=DOMAIN
):
    """Connect, pick a model, watch it load, and get an assistant that uses it."""

    VERSION = 1
    after_load = "pipeline"

    def __init__(self) -> None:
        """Start with nothing known."""
        self._data: Json = {}
        self._pipeline: Json = {}
        self._attendance = Attendance()
        self._check_after: str | None = None  # The model that a closed dialog wanted checked.

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: ConfigEntry) -> SpecLLMOptionsFlow:
        """Give the options dialog."""
        return SpecLLMOptionsFlow()

    @classmethod
    @callback
    def async_get_supported_subentry_types(
        cls, config_entry: ConfigEntry
    ) -> dict[str, type[config_entries.ConfigSubentryFlow]]:
        """Agents and AI Tasks share one dialog."""
        return dict.fromkeys(SUBENTRY_DEFAULTS, SpecLLMSubentryFlow)

    async def async_step_user(self, user_input: Json | None = None) -> ConfigFlowResult:
        """Ask for an address and a token."""
        return await self._async_add("user", ADDRESS_FORM, user_input)

    async def async_step_hassio(self, discovery_info: HassioServiceInfo) -> ConfigFlowResult:
        """Take the app's address and token from Supervisor, which is trusted."""
        config = discovery_info.config
        self._data = {
            CONF_URL: engine_url(config[CONF_HOST], config[CONF_PORT]),
            CONF_TOKEN: config[CONF_TOKEN],
            CONF_APP: discovery_info.slug,
        }
        # Match on the slug: the app may not listen yet, and a reinstall changes the engine's ID.
        for entry in self._async_current_entries(include_ignore=False):
            same_app = entry.data.get(CONF_APP) == discovery_info.slug
            if same_app or entry.data[CONF_URL] == self._data[CONF_URL]:
                self.hass.config_entries.async_update_entry(entry, data=self._data)
                return self.async_abort(reason="already_configured")
        await self.async_set_unique_id(discovery_info.slug)
        self._abort_if_unique_id_configured()
        if engine_id := await self._async_connect({}):
            self._abort_if_added(engine_id, self._data)
        self.failure = None
        self.context["title_placeholders"] = {"name": discovery_info.name}
        return await self.async_step_hassio_confirm()

    async def async_step_hassio_confirm(self, user_input: Json | None = None) -> ConfigFlowResult:
        """Ask whether to use the app."""
        return await self._async_add("hassio_confirm", vol.Schema({}), user_input)

    async def async_step_zeroconf(self, discovery_info: ZeroconfServiceInfo) -> ConfigFlowResult:
        """Offer an engine that announced itself, or follow a known one to its new address."""
        if not (engine_id := discovery_info.properties.get("id")):
            return self.async_abort(reason="not_an_engine")
        self._data = {CONF_URL: engine_url(discovery_info.host, discovery_info.port)}
        entry = await self.async_set_unique_id(engine_id)
        moved = self._data if entry and _may_have_moved(entry) else None
        self._abort_if_unique_id_configured(moved, reload_on_update=False)
        self._async_abort_entries_match(self._data)
        self.context["title_placeholders"] = {"name": f"{NAME} ({discovery_info.host})"}
        return await self.async_step_zeroconf_confirm()

    async def async_step_zeroconf_confirm(self, user_input: Json | None = None) -> ConfigFlowResult:
        """Ask for the announced engine's token."""
        return await self._async_add("zeroconf_confirm", TOKEN_FORM, user_input)

    async def async_step_model(self, user_input: Json | None = None) -> ConfigFlowResult:
        """Show the picker, for the first time or after a failure."""
        self._attendance.async_end()
        return await super().async_step_model(user_input)

    def _on_progress(self, stage: str, share: float) -> None:
        self._attendance.may_have_left |= stage != "loading"
        super()._on_progress(stage, share)

    async def _async_load(self) -> None:
        await super()._async_load()
        abort = partial(self.hass.config_entries.flow.async_abort, self.flow_id)
        self._attendance.async_expect(self.hass, abort)

    @callback
    def async_remove(self) -> None:
        """Add the engine whose dialog was closed during the download. The entry follows that."""
        if self._attendance.async_end():
            known = {"engine_id": self.unique_id, "data": self._data}
            known["check_after"] = self._model if self._check else None
            flow = self.hass.config_entries.flow.async_init(
                DOMAIN, context={"source": SOURCE_IMPORT}, data=known
            )
            self.hass.async_create_task(flow, eager_start=False)

    async def async_step_import(self, import_data: Json) -> ConfigFlowResult:
        """Finish for a closed dialog. Nobody was asked, so the preferred assistant stays."""
        self._data, self._check_after = import_data["data"], import_data["check_after"]
        await self.async_set_unique_id(import_data["engine_id"], raise_on_progress=False)
        create = "assist_pipeline" in self.hass.config.components
        return await self.async_step_pipeline({"create_pipeline": create, "prefer_pipeline": False})

    async def async_after_upstream(self) -> ConfigFlowResult:
        """Go on with the upstream in a model's place, or back if none was given."""
        if not self._connection:
            return await self.async_step_model()
        return await self.async_step_pipeline()

    async def async_step_pipeline(self, user_input: Json | None = None) -> ConfigFlowResult:
        """Offer an Assist pipeline, then create the entry with one agent and one AI Task."""
        self._attendance.async_end()
        if user_input is None and "assist_pipeline" in self.hass.config.components:
            return self.async_show_form(step_id="pipeline", data_schema=PIPELINE_FORM)
        self._abort_if_unique_id_configured()  # Another dialog may have finished meanwhile.
        self._pipeline = user_input or {}
        title = NAME
        if self._async_current_entries(include_ignore=False):
            title = f"{NAME} {URL(self._data[CONF_URL]).host_port_subcomponent}"
        phrases = await async_phrases(self.hass)
        subentries = [
            config_entries.ConfigSubentryData(
                subentry_type=kind,
                title=phrases[f"{kind}_name"].format(name=title),
                data=defaults,
                unique_id=None,
            )
            for kind, defaults in SUBENTRY_DEFAULTS.items()
        ]
        return self.async_create_entry(title=title, data=self._data, subentries=subentries)

    async def async_on_create_entry(self, result: ConfigFlowResult) -> ConfigFlowResult:
        """Create the pipeline and start any check, now that the agent exists."""
        if self._pipeline.get("create_pipeline"):
            preferred = self._pipeline["prefer_pipeline"]
            await async_create_pipeline(self.hass, result["result"], preferred)
        if self.source == SOURCE_IMPORT:
            text = (await async_phrases(self.hass))["added_unattended"]
            persistent_notification.async_create(self.hass, text, NAME)
        if self._check_after:
            async_check_after_load(self.hass, result["result"], self._check_after)
        await self.async_check_if_asked(result["result"])
        return result

    async def async_step_reauth(self, entry_data: Mapping[str, Any]) -> ConfigFlowResult:
        """Start over the token that the engine refused."""
        return await self.async_step_reauth_confirm()

    async def async_step_reauth_confirm(self, user_input: Json | None = None) -> ConfigFlowResult:
        """Ask for the new token."""
        entry = self._get_reauth_entry()
        return await self._async_mend(entry, "reauth_confirm", TOKEN_FORM, user_input)

    async def async_step_reconfigure(self, user_input: Json | None = None) -> ConfigFlowResult:
        """Ask for a new address. An empty token keeps the stored one."""
        entry = self._get_reconfigure_entry()
        return await self._async_mend(entry, "reconfigure", ADDRESS_FORM, user_input)

    async def _async_add(self, step: str, form: vol.Schema, typed: Json | None) -> ConfigFlowResult:
        if typed is None or not (engine_id := await self._async_connect(typed)):
            return self.show_form(step, form, typed)
        await self.async_set_unique_id(engine_id, raise_on_progress=False)
        self._abort_if_unique_id_configured()
        self._async_abort_entries_match({CONF_URL: self._data[CONF_URL]})
        return await self.async_step_model()

    async def _async_mend(
        self, entry: ConfigEntry, step: str, form: vol.Schema, typed: Json | None
    ) -> ConfigFlowResult:
        """A new ID is fine: an engine that was reinstalled or moved keeps its agents."""
        self._data = dict(entry.data)
        if typed is None or not (engine_id := await self._async_connect(typed)):
            return self.show_form(step, form, typed or {CONF_URL: entry.data[CONF_URL]})
        if engine_id != entry.unique_id:
            self._abort_if_added(engine_id)
        if self._data[CONF_URL] != entry.data[CONF_URL]:
            self._data.pop(CONF_APP, None)
        if self._data == dict(entry.data):
            self.hass.config_entries.async_schedule_reload(entry.entry_id)  # No listener will.
        return self.async_update_and_abort(entry, unique_id=engine_id, data=self._data)

    def _abort_if_added(self, engine_id: str, data: Json | None = None) -> None:
        for entry in self._async_current_entries(include_ignore=False):
            if entry.unique_id == engine_id:
                self.hass.config_entries.async_update_entry(entry, data=data or entry.data)
                raise AbortFlow("already_configured")

    async def _async_connect(self, typed: Json) -> str | None:
        """Try what was typed over what is known. Give the engine's ID, or note the failure."""
        data = dict(self._data)
        try:
            if CONF_URL in typed:
                data[CONF_URL] = normalise_address(typed[CONF_URL])
            if token := normalise_token(typed.get(CONF_TOKEN, "")):
                data[CONF_TOKEN] = token
            self.client = client_for(self.hass, data)
            status = await self.client.status()
        except SpecLLMError as err:
            self.failure = err
            return None
        self._data = data
        return str(status["engine_id"])


def _may_have_moved(entry: ConfigEntry) -> bool:
    """Anyone can announce an ID, so only a plain IP address that stopped answering is replaced."""
    if entry.state is not config_entries.ConfigEntryState.LOADED or entry.runtime_data.connected:
        return False
    url = URL(entry.data[CONF_URL])
    return url.scheme == "http" and is_ip_address(url.host or "")
