"""Hands a sentence to another agent when no language model can answer."""

from contextvars import ContextVar

from homeassistant.components import conversation
from homeassistant.core import HomeAssistant
from homeassistant.helpers import intent

# Agents that fall back on each other must not do so for ever.
_falling_back: ContextVar[bool] = ContextVar("specllm_falling_back", default=False)


def can_control(hass: HomeAssistant, agent_id: str) -> bool:
    """An agent that is no entity does not say, and so may."""
    state, feature = hass.states.get(agent_id), conversation.ConversationEntityFeature.CONTROL
    return state is None or bool(state.attributes.get("supported_features", 0) & feature)


async def async_fall_back(
    hass: HomeAssistant, agent_id: str | None, said: conversation.ConversationInput, log_id: str
) -> conversation.ConversationResult | None:
    """The other agent's answer, unless there is no such agent or it could not help."""
    if not agent_id or _falling_back.get() or not conversation.async_get_agent_info(hass, agent_id):
        return None
    token = _falling_back.set(True)
    try:
        result = await conversation.async_converse(
            hass,
            said.text,
            log_id,
            said.context,
            said.language,
            agent_id,
            said.device_id,
            said.satellite_id,
            said.extra_system_prompt,
        )
    finally:
        _falling_back.reset(token)
    return None if result.response.response_type is intent.IntentResponseType.ERROR else result
