"""The model picker, and the progress step that follows it in every dialog."""

import asyncio
from typing import Any
from urllib.parse import urlencode

import voluptuous as vol
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_MODEL
from homeassistant.data_entry_flow import FlowResult
from homeassistant.helpers import selector

from ..checkup.runner import async_check_or_explain
from ..client.api import Json
from ..client.exceptions import SpecLLMError
from ..client.jobs import ADMISSION_SECONDS, async_load_model
from ..const import DEFAULT_MODEL, NO_MODEL
from ..text.phrases import async_phrases
from .labels import async_model_options, label_without_model, model_picker
from .pipeline import spoken_language
from .steps import EngineSteps
from .upstream import UpstreamSteps

CONF_OTHER_MODEL = "other_model"
CONF_CHECK_HOME = "check_home"
# The picker's two choices that are not a model: an upstream in its place, and the reader alone.
NO_LOCAL_MODEL = "none"
WITHOUT_MODEL = "without_model"
_ENDS = ("done", "failed", "cancelled")


class ModelSteps[ResultT: FlowResult[Any, Any]](EngineSteps[ResultT]):
    """Loads a chosen model, then goes on to `after_load`, or back to the form with the error."""

    after_load: str
    _loading: asyncio.Task[None]
    _model = ""
    _form = ""
    _stage = "loading"

    async def async_catalogue(self, status: Json) -> Json:
        """Fetch the models. The first time, the engine measures its machine to do so.

        Each is marked if it `failed` the self-test, and such a one is not recommended.
        """
        path = f"/api/models?{urlencode({'language': spoken_language(self.hass)})}"
        catalogue = await self.client.request("GET", path, patience=ADMISSION_SECONDS)
        failed = {each["model"] for each in status["failed_models"]}
        for model in catalogue["models"]:
            model["failed"] = model["id"] in failed
        if catalogue["recommended"] in failed:
            catalogue["recommended"] = NO_MODEL
        return catalogue

    async def async_load(self, model: str, form: str) -> ResultT:
        """Start loading the model that was chosen on `form`."""
        self._model, self._form = model, form
        self._loading = self.hass.async_create_task(self._async_load(), eager_start=False)
        return await self.async_step_load()

    async def _async_load(self) -> None:
        """Load `_model`, as the default or beside it."""
        raise NotImplementedError

    def _on_progress(self, stage: str, share: float) -> None:
        """Each stage counts from zero, so the dialog has to say which one it is."""
        if stage != self._stage:
            self._stage = stage
            self.async_notify_flow_changed()
        self.async_update_progress(share)

    async def async_step_load(self, user_input: Json | None = None) -> ResultT:
        """Show the download and the conversion."""
        if not self._loading.done():
            return self.async_show_progress(
                step_id="load",
                progress_action=self._stage,
                progress_task=self._loading,
                description_placeholders={"model": self._model},
            )
        try:
            await self._loading
        except SpecLLMError as err:
            self.failure = err
            return self.async_show_progress_done(next_step_id=self._form)
        return self.async_show_progress_done(next_step_id=self.after_load)


class DefaultModelSteps[ResultT: FlowResult[Any, Any]](ModelSteps[ResultT], UpstreamSteps[ResultT]):
    """Adds the form that picks the engine's default model, an upstream in its place, or neither."""

    _chosen: str | None = None
    _typed = ""
    _check = False
    _offered: tuple[Json, Json] | None = None  # The catalogue and the status behind the form.

    async def _async_load(self) -> None:
        await async_load_model(self.client, self._model, True, self._on_progress)

    async def async_check_if_asked(self, entry: ConfigEntry) -> None:
        """Start Check my home on what was chosen, once that answers and the entry is set up."""
        if self._check:
            is_local = self._typed.strip() or self._chosen not in (NO_LOCAL_MODEL, WITHOUT_MODEL)
            await async_check_or_explain(self.hass, entry, DEFAULT_MODEL if is_local else None)

    async def async_step_model(self, user_input: Json | None = None) -> ResultT:
        """Offer the recommendation, unless the engine's owner has given it a model already."""
        if user_input is not None and not self.failure:
            self._chosen, self._typed = user_input[CONF_MODEL], user_input.get(CONF_OTHER_MODEL, "")
            self._check = user_input.get(CONF_CHECK_HOME, False)
            if (model := self._typed.strip() or user_input[CONF_MODEL]) == NO_LOCAL_MODEL:
                self._typed, self._chosen = "", model
                return await self.async_step_upstream()
            if model == WITHOUT_MODEL:
                return await self._async_go_without()
            return await self.async_load(model, "model")
        try:
            status = await self.client.status()
            self._offered = await self.async_catalogue(status), status
        except SpecLLMError as err:
            if self._offered is None:
                return self.give_up(err)
        catalogue, status = self._offered
        options = await async_model_options(self.hass, catalogue)
        phrases = await async_phrases(self.hass)
        label = label_without_model(catalogue, status, phrases)
        options.append({"value": WITHOUT_MODEL, "label": label})
        if not status["model"]:
            options.append({"value": NO_LOCAL_MODEL, "label": phrases["no_local_model"]})
        default = self._preselect(catalogue, status, options)
        if default == WITHOUT_MODEL:  # At the end of the list it would be out of sight.
            options.sort(key=lambda option: option["value"] != default)
        schema = {
            vol.Required(CONF_MODEL, default=default): model_picker(options),
            vol.Optional(CONF_OTHER_MODEL): selector.TextSelector(),
            vol.Optional(CONF_CHECK_HOME, default=self._check): bool,
        }
        values, link = {CONF_OTHER_MODEL: self._typed}, self.manual_link("set-it-up")
        return self.show_form("model", vol.Schema(schema), values, None, **link)

    async def _async_go_without(self) -> ResultT:
        """There is nothing to wait for, so no progress is shown."""
        try:
            await async_load_model(self.client, NO_MODEL, default=True)
        except SpecLLMError as err:
            self.failure = err
            return await self.async_step_model()
        result: ResultT = await getattr(self, f"async_step_{self.after_load}")()
        return result

    def _preselect(
        self, catalogue: Json, status: Json, options: list[selector.SelectOptionDict]
    ) -> str:
        """A choice is kept, unless the hub refused it: the engine then recommends the next.

        With nothing chosen and nothing to recommend, the reader alone is better than a poor model.
        """
        refused = self.failure and self.failure.code == "download_refused"
        goes_upstream = (status["upstream"] or {}).get("use") == "all"
        candidates = (
            None if refused and not self._typed.strip() else self._chosen,
            *(each["id"] for each in catalogue["models"] if each["default"] and not each["failed"]),
            # One that is still on its way would be cancelled by any other choice.
            *(
                j["model"]
                for j in status["jobs"]
                if j["kind"] == "load" and j["stage"] not in _ENDS
            ),
            NO_LOCAL_MODEL if goes_upstream and status["state"] == "ready" else None,
            None if status["model_wanted"] else WITHOUT_MODEL,
            None if catalogue["recommended"] == NO_MODEL else catalogue["recommended"],
            WITHOUT_MODEL,
        )
        offered = [option["value"] for option in options]
        return str(next(each for each in candidates if each in offered))
