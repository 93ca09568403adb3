"""The model picker, and the progress step that follows it in every dialog."""

import asyncio
from typing import Any
from urllib.parse import urlencode

import voluptuous as vol
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_MODEL
from homeassistant.core import HomeAssistant
from homeassistant.data_entry_flow import FlowHandler, FlowResult
from homeassistant.helpers import selector

from ..api import Json, SpecLLMClient
from ..checkup.runner import async_check_or_explain
from ..exceptions import SpecLLMError
from ..jobs import ADMISSION_SECONDS, async_load_model
from ..phrases import async_phrases
from .pipeline import spoken_language

CONF_OTHER_MODEL = "other_model"
CONF_CHECK_HOME = "check_home"


def _label(model: Json, recommended: str | None, phrases: dict[str, str]) -> str:
    """Say what a model costs here: "Name (recommended): 6.0 GB download, 2.4 GB RAM, ..."."""
    notes = {"recommended": model["id"] == recommended, "in_use": model["default"]}
    facts = []
    if model["on_disk"]:
        facts.append(phrases["downloaded"])
    elif model["download_mb"]:
        facts.append(phrases["download_size"].format(size=f"{model['download_mb'] / 1024:.1f}"))
    if model["memory_mb"]:
        facts.append(phrases["memory_size"].format(size=f"{model['memory_mb'] / 1024:.1f}"))
    facts.append(phrases["fits" if model["fits"] else "does_not_fit"])
    if model["command_seconds"]:
        facts.append(phrases["command_time"].format(seconds=f"{model['command_seconds']:.1f}"))
    if model["weak_at_control"]:
        facts.append(phrases["weak_at_control"])
    # An older engine gives none of these.
    if model.get("has_language") is False:
        facts.append(phrases["lacks_language"])
    if score := model.get("score"):
        facts.append(phrases["public_score"].format(percent=score["commands"]))
    if model.get("measured") is False:
        facts.append(phrases["untested"])
    tags = "".join(f" ({phrases[note]})" for note, applies in notes.items() if applies)
    return f"{model['name']}{tags}: {' · '.join(facts)}"


async def async_model_options(
    hass: HomeAssistant, catalogue: Json
) -> list[selector.SelectOptionDict]:
    """Give a choice for each of the engine's models."""
    phrases = await async_phrases(hass)
    return [
        {"value": model["id"], "label": _label(model, catalogue["recommended"], phrases)}
        for model in catalogue["models"]
    ]


class ModelSteps[ResultT: FlowResult[Any, Any]](FlowHandler[Any, ResultT, Any]):
    """Loads a chosen model, then goes on to `after_load`, or back to the form with the error."""

    client: SpecLLMClient
    after_load: str
    failure: SpecLLMError | None = None
    _loading: asyncio.Task[None]
    _model = ""
    _form = ""
    _stage = "loading"

    def show_form(self, step_id: str, schema: vol.Schema, values: Json | None = None) -> ResultT:
        """Show a form with what the user typed and what went wrong, if anything did."""
        failure, self.failure = self.failure, None
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(schema, values),
            errors={"base": failure.key} if failure else None,
            description_placeholders={
                "detail": failure.detail if failure else "",
                **self.context.get("title_placeholders", {}),
            },
        )

    def give_up(self, err: SpecLLMError) -> ResultT:
        """End the dialog, because the engine does not answer."""
        return self.async_abort(reason="unavailable", description_placeholders={"detail": str(err)})

    async def async_catalogue(self) -> Json:
        """Fetch the models. The first time, the engine measures its machine to do so."""
        path = f"/api/models?{urlencode({'language': spoken_language(self.hass)})}"
        return await self.client.request("GET", path, patience=ADMISSION_SECONDS)

    async def async_load(self, model: str, form: str, default: bool) -> ResultT:
        """Start loading the model that was chosen on `form`."""
        self._model, self._form = model, form
        self._loading = self.hass.async_create_task(self._async_load(default), eager_start=False)
        return await self.async_step_load()

    async def _async_load(self, default: bool) -> None:
        await async_load_model(self.client, self._model, default, self._on_progress)
        if not default:  # Only a pin brings any other model back after a restart.
            body = {"model": self._model, "pinned": True}
            await self.client.request("POST", "/api/models/pin", body)

    def _on_progress(self, stage: str, share: float) -> None:
        """Each stage counts from zero, so the dialog has to say which one it is."""
        stage = stage if stage in ("downloading", "converting") else "loading"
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


class DefaultModelSteps[ResultT: FlowResult[Any, Any]](ModelSteps[ResultT]):
    """Adds the form that picks the engine's default model."""

    _typed = ""
    _check = False

    async def async_check_if_asked(self, entry: ConfigEntry) -> None:
        """Start Check my home, once the chosen model is loaded and the entry is set up."""
        if self._check:
            await async_check_or_explain(self.hass, entry)

    async def async_step_model(self, user_input: Json | None = None) -> ResultT:
        """Offer the recommendation, unless the engine's owner has given it a model already."""
        if user_input is not None and not self.failure:
            self._typed = user_input.get(CONF_OTHER_MODEL, "")
            self._check = user_input.get(CONF_CHECK_HOME, False)
            model = self._typed.strip() or user_input[CONF_MODEL]
            return await self.async_load(model, "model", default=True)
        try:
            catalogue = await self.async_catalogue()
        except SpecLLMError as err:
            return self.give_up(err)
        models = catalogue["models"]
        in_use = next((model["id"] for model in models if model["default"]), None)
        picker = selector.SelectSelector(
            selector.SelectSelectorConfig(
                options=await async_model_options(self.hass, catalogue),
                mode=selector.SelectSelectorMode.LIST,
            )
        )
        preselected = in_use or catalogue["recommended"] or models[-1]["id"]
        schema = {
            vol.Required(CONF_MODEL, default=preselected): picker,
            vol.Optional(CONF_OTHER_MODEL): selector.TextSelector(),
            vol.Optional(CONF_CHECK_HOME, default=self._check): bool,
        }
        # After a refused download the engine recommends the next model, so only typing is kept.
        return self.show_form("model", vol.Schema(schema), {CONF_OTHER_MODEL: self._typed})
