"""Settles what is to be checked, and says why if it cannot be."""

from dataclasses import dataclass

from homeassistant.components import assist_pipeline, conversation
from homeassistant.const import CONF_LLM_HASS_API, MATCH_ALL, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm

from ..client.exceptions import refusal
from ..const import DEFAULT_MODEL, NO_MODEL
from ..conversation import SpecLLMAgent
from ..coordinator import SpecLLMConfigEntry
from ..voice.home.entities import Home, async_read_home
from .grammar import template_language
from .wishes import Limits


@dataclass(frozen=True)
class Subject:
    """`model` is the one that answers, and `override` is set if the caller named a local one."""

    agent: SpecLLMAgent
    model: str
    override: str | None
    language: str
    home: Home
    limits: Limits


async def async_find_subject(
    hass: HomeAssistant,
    entry: SpecLLMConfigEntry,
    agent_id: str | None = None,
    model: str | None = None,
    language: str | None = None,
) -> Subject:
    """Fill in whatever is not given."""
    agent = _agent(hass, entry, agent_id)
    language = language or _language(hass, agent)
    if not template_language(language):
        raise refusal("check_no_templates", language=language)
    home = await async_read_home(hass)
    if not home.entities:
        raise refusal("check_nothing_exposed")
    status = await entry.runtime_data.client.status()
    if not model and (remote := agent.needs.upstream_model(status)):
        return Subject(agent, remote, None, language, home, _limits(hass))
    if not model and agent.needs.goes_without_model(status):
        return Subject(agent, NO_MODEL, None, language, home, _limits(hass))
    chosen = model or agent.needs.model
    chosen = status["model"] if chosen == DEFAULT_MODEL else chosen
    if not chosen or not status["models"]:
        raise refusal("check_no_model")
    if chosen not in status["models"]:
        raise refusal("check_not_resident", model=chosen, models=", ".join(status["models"]))
    return Subject(agent, chosen, chosen if model else None, language, home, _limits(hass))


def _agent(hass: HomeAssistant, entry: SpecLLMConfigEntry, agent_id: str | None) -> SpecLLMAgent:
    agents = [
        agent
        for entity in er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
        if entity.domain == Platform.CONVERSATION
        and agent_id in (None, entity.entity_id)
        and isinstance(agent := conversation.async_get_agent(hass, entity.entity_id), SpecLLMAgent)
    ]
    if not agents and agent_id:
        raise refusal("check_unknown_agent", agent=agent_id)
    if not agents:
        raise refusal("check_no_agent")
    for each in agents:
        if llm.LLM_API_ASSIST in (each.settings[CONF_LLM_HASS_API] or ()):
            return each
    raise refusal("check_no_control", agent=agents[0].entity_id)


def _language(hass: HomeAssistant, agent: SpecLLMAgent) -> str:
    """That of the preferred pipeline, or else of the first, among those that use the agent."""
    if assist_pipeline.DOMAIN in hass.config.components:
        preferred = assist_pipeline.async_get_pipeline(hass)
        for pipeline in (preferred, *assist_pipeline.async_get_pipelines(hass)):
            if pipeline.conversation_engine == agent.entity_id:
                spoken = pipeline.conversation_language
                return pipeline.language if spoken == MATCH_ALL else spoken
    return hass.config.language


def _limits(hass: HomeAssistant) -> Limits:
    return {
        state.entity_id: (state.attributes["min_temp"], state.attributes["max_temp"])
        for state in hass.states.async_all(Platform.CLIMATE)
        if None not in (state.attributes.get("min_temp"), state.attributes.get("max_temp"))
    }
