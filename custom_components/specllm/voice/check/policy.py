"""What an agent, and the user who speaks to it, may do."""

from dataclasses import dataclass

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_LLM_HASS_API
from homeassistant.core import HomeAssistant
from homeassistant.helpers import llm

from ...const import CONF_CONFIRM_DOORS, SUBENTRY_CONVERSATION, SUBENTRY_DEFAULTS
from ..types import Caller


@dataclass(frozen=True)
class Policy:
    """A caller that is no user, such as a satellite, has only the agent's limits."""

    apis: tuple[str, ...] = ()
    confirms_doors: bool = True
    user: User | None = None
    is_gone: bool = False  # The user has been deleted or disabled.

    @property
    def has_control(self) -> bool:
        return llm.LLM_API_ASSIST in self.apis

    def may_control(self, entity_id: str) -> bool:
        return self._may(entity_id, POLICY_CONTROL)

    def may_read(self, entity_id: str) -> bool:
        return self._may(entity_id, POLICY_READ)

    def _may(self, entity_id: str, key: str) -> bool:
        return not self.is_gone and (
            not self.user or self.user.permissions.check_entity(entity_id, key)
        )


async def async_policy(hass: HomeAssistant, entry: ConfigEntry, caller: Caller) -> Policy:
    """As it is now. An agent that has been deleted may do nothing."""
    if (subentry := entry.subentries.get(caller.subentry_id)) is None:
        return Policy()
    settings = SUBENTRY_DEFAULTS[SUBENTRY_CONVERSATION] | subentry.data
    user = await hass.auth.async_get_user(caller.user_id) if caller.user_id else None
    is_gone = bool(caller.user_id) and not (user and user.is_active)
    return Policy(
        tuple(settings[CONF_LLM_HASS_API] or ()), settings[CONF_CONFIRM_DOORS], user, is_gone
    )
