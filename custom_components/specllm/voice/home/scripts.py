"""What a script does and takes, as far as its configuration shows."""

from collections.abc import Iterator, Mapping
from typing import Any

from homeassistant.core import HomeAssistant, SupportsResponse
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.service import async_get_cached_service_description

from ...client.api import Json

_NESTING = ("sequence", "then", "else", "default", "choose", "parallel", "repeat")
_HARMLESS = {
    cv.SCRIPT_ACTION_CHECK_CONDITION,
    cv.SCRIPT_ACTION_CHOOSE,
    cv.SCRIPT_ACTION_DELAY,
    cv.SCRIPT_ACTION_IF,
    cv.SCRIPT_ACTION_PARALLEL,
    cv.SCRIPT_ACTION_REPEAT,
    cv.SCRIPT_ACTION_SEQUENCE,
    cv.SCRIPT_ACTION_SET_CONVERSATION_RESPONSE,
    cv.SCRIPT_ACTION_STOP,
    cv.SCRIPT_ACTION_VARIABLES,
}


def service_of(hass: HomeAssistant, entity_id: str) -> str:
    """A script keeps its action's name when its entity is renamed."""
    entry = er.async_get(hass).async_get(entity_id)
    return entry.unique_id if entry else entity_id.partition(".")[2]


def description_of(hass: HomeAssistant, entity_id: str) -> Json:
    """It has the script's `description` and `fields`."""
    found = async_get_cached_service_description(hass, "script", service_of(hass, entity_id))
    return {"description": "", "fields": {}} | (found or {})


def changes_nothing(hass: HomeAssistant, entity_id: str) -> bool:
    """Whether it gives a response, and calls only actions that exist to answer."""
    return responds(hass, entity_id) and all(
        cv.determine_script_action(step) in _HARMLESS or _only_answers(hass, action_of(step))
        for step in steps_of(hass, entity_id)
    )


def responds(hass: HomeAssistant, entity_id: str) -> bool:
    return any("response_variable" in step for step in steps_of(hass, entity_id))


def plays_media(hass: HomeAssistant, entity_id: str) -> bool:
    return any(action_of(step).endswith(".play_media") for step in steps_of(hass, entity_id))


def steps_of(hass: HomeAssistant, entity_id: str) -> Iterator[Json]:
    """Every step of a script or an automation, however deep it is nested."""
    component = hass.data.get(entity_id.partition(".")[0])
    entity = component.get_entity(entity_id) if component else None
    script = getattr(entity, "script", None) or getattr(entity, "action_script", None)
    return _within(script.sequence if script else ())


def action_of(step: Mapping[str, Any]) -> str:
    """The action that a step calls. Empty for other steps, and where a template chooses it."""
    action = step.get("action")
    return action if isinstance(action, str) else ""


def _within(node: Any, is_step: bool = True) -> Iterator[Json]:
    if not isinstance(node, dict):
        for each in node:
            yield from _within(each, is_step)
        return
    if is_step:
        yield node
    for key in _NESTING:
        yield from _within(node.get(key) or (), key not in ("choose", "repeat"))


def _only_answers(hass: HomeAssistant, action: str) -> bool:
    domain, _, service = action.partition(".")
    # Some actions that must answer also act, such as a request to another agent.
    if not service.startswith(("get_", "search", "browse", "list_")):
        return False
    known = hass.services.has_service(domain, service)
    return known and hass.services.supports_response(domain, service) is SupportsResponse.ONLY
