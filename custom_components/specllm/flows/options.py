"""The options dialog. The engine stores these settings, so that its panel shows the same ones."""

import voluptuous as vol
from homeassistant.config_entries import ConfigFlowResult, OptionsFlow
from homeassistant.const import UnitOfInformation
from homeassistant.helpers import selector

from ..checkup.runner import async_check_after_load
from ..client.api import Json
from ..client.apps import async_other_apps
from ..client.exceptions import SpecLLMError
from ..coordinator import client_for
from .models import DefaultModelSteps

CONF_RESERVE = "memory_reserve"
CONF_GIVE_WAY = "give_way_to"

RESERVE = selector.NumberSelector(
    selector.NumberSelectorConfig(
        min=0, mode=selector.NumberSelectorMode.BOX, unit_of_measurement=UnitOfInformation.MEBIBYTES
    )
)


class SpecLLMOptionsFlow(DefaultModelSteps[ConfigFlowResult], OptionsFlow):
    """Changes the default model, the upstream, or how the engine shares its machine."""

    after_load = "done"
    _is_check_handed_over = False

    async def async_step_init(self, user_input: Json | None = None) -> ConfigFlowResult:
        """Ask which of the three."""
        self.client = client_for(self.hass, self.config_entry.data)
        return self.async_show_menu(
            step_id="init",
            menu_options=["model", "upstream", "sharing"],
            description_placeholders=self.manual_link("options"),
        )

    def _on_progress(self, stage: str, share: float) -> None:
        """From here on the dialog may be closed, so the entry takes the check over."""
        if self._check and not self._is_check_handed_over:
            self._is_check_handed_over = True
            async_check_after_load(self.hass, self.config_entry, self._model)
        super()._on_progress(stage, share)

    async def async_step_model(self, user_input: Json | None = None) -> ConfigFlowResult:
        """Show the picker. A check that was handed over has ended with the load that failed."""
        self._is_check_handed_over = False
        return await super().async_step_model(user_input)

    async def async_after_upstream(self) -> ConfigFlowResult:
        """Close the dialog."""
        return await self.async_step_done()

    async def async_step_sharing(self, user_input: Json | None = None) -> ConfigFlowResult:
        """Set the memory reserve, and the apps to give way to."""
        errors, total = {}, None
        if user_input is None:
            try:
                user_input = await self.client.request("GET", "/api/settings")
            except SpecLLMError as err:
                return self.give_up(err)
        else:
            reserve = user_input.get(CONF_RESERVE)
            changes = {
                CONF_RESERVE: None if reserve is None else int(reserve),
                CONF_GIVE_WAY: user_input.get(CONF_GIVE_WAY, []),
            }
            try:
                total = (await self.client.status())["memory"]["total_mb"]
                if reserve is None or reserve < total:
                    await self.client.request("PATCH", "/api/settings", changes)
                    return await self.async_step_done()
                errors[CONF_RESERVE] = "reserve_too_large"
            except SpecLLMError as err:
                self.failure = err
        names = sorted(app.name for app in await async_other_apps(self.hass, self.config_entry))
        apps = selector.SelectSelector(
            selector.SelectSelectorConfig(options=names, multiple=True, custom_value=True)
        )
        schema = {vol.Optional(CONF_RESERVE): RESERVE, vol.Optional(CONF_GIVE_WAY): apps}
        values = {key: value for key, value in user_input.items() if value is not None}
        return self.show_form(
            "sharing", vol.Schema(schema), values, errors, total=f"{total or 0:,}"
        )

    async def async_step_done(self, user_input: Json | None = None) -> ConfigFlowResult:
        """Close the dialog. There is nothing to store here."""
        if not self._is_check_handed_over:
            await self.async_check_if_asked(self.config_entry)
        return self.async_create_entry(data={})
