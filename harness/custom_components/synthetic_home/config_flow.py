"""Devices must belong to a config entry, so the home makes one for itself."""

from homeassistant.config_entries import ConfigFlow, ConfigFlowResult

from .home import DOMAIN


class SyntheticHomeFlow(ConfigFlow, domain=DOMAIN):
    """Creates the one entry."""

    async def async_step_import(self, _: None) -> ConfigFlowResult:
        """Create it unless it exists."""
        self._async_abort_entries_match()
        return self.async_create_entry(title="Synthetic home", data={})
