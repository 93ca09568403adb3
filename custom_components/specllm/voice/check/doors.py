"""Whether a step may let someone in."""

from collections.abc import Iterator

from homeassistant.components.script import entities_in_script
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..act.facts import level_of
from ..act.steps import level_for
from ..home import is_door
from ..step import Step
from .scripts import action_of, steps_of

_UNLOCKING = ("lock.unlock", "lock.open")


def opens_door(hass: HomeAssistant, step: Step, timeless: bool = False) -> bool:
    """A script or a scene may if it touches a door. A `timeless` step may find the door shut."""
    entity = step.entity
    if entity is None:
        return False
    if entity.domain in ("script", "scene", "group"):
        given = list(_texts(step.call.arguments)) if step.call else []
        parts = (er.async_entries_for_device(er.async_get(hass), text) for text in list(given))
        given += (entry.entity_id for entries in parts for entry in entries)
        return any(_touches_door(hass, each, set()) for each in (entity.entity_id, *given))
    if entity.is_door and step.action.name == "set":
        state = hass.states.get(entity.entity_id)
        if timeless or state is None:
            return step.goal != "lower" and step.value != 0
        return (level_for(step, state) or 0) > (level_of(state) or 0)
    return entity.is_door and step.action.name in ("open", "unlock")


def _touches_door(hass: HomeAssistant, entity_id: str, seen: set[str]) -> bool:
    state = hass.states.get(entity_id)
    if state is None or entity_id in seen:
        return False
    seen.add(entity_id)
    members = list(state.attributes.get("entity_id") or ())
    if state.domain == "script":
        actions = [action_of(step) for step in steps_of(hass, entity_id)]
        if set(actions) & set(_UNLOCKING):  # Its target may be an area, or a template.
            return True
        members += [*entities_in_script(hass, entity_id), *actions]
    return is_door(entity_id, state.attributes.get("device_class")) or any(
        _touches_door(hass, member, seen) for member in members
    )


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
