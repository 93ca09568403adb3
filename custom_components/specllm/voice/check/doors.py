"""Whether a step may let someone in. What cannot be told is taken for a yes."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field

from homeassistant.core import HomeAssistant, valid_entity_id
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import target as targets
from homeassistant.helpers.template import is_complex

from ...client.api import Json
from ..home.controls import level_for, level_of
from ..home.entities import DOORS
from ..home.scripts import action_of, steps_of
from ..types import Step

_UNLOCKING = ("lock.unlock", "lock.open")
_OPENING = ("cover.open_cover", "cover.toggle", "cover.set_cover_position")
# These pass an order on to their targets, which may be doors or further scripts.
_PASSING_ON = (
    *("homeassistant.turn_on", "homeassistant.toggle", "scene.turn_on", "scene.apply"),
    *("script.turn_on", "script.toggle", "automation.trigger"),
)
_SHUT = ("locked", "closed")


@dataclass(frozen=True)
class Doors:
    """`shades` are the covers with no device class that the reader takes for blinds."""

    hass: HomeAssistant
    shades: Set[str]
    _seen: set[str] = field(default_factory=set)

    def opens(self, step: Step, timeless: bool = False) -> bool:
        """A `timeless` step may find the door shut, however it stands now."""
        entity, action = step.entity, step.action
        self._seen.clear()
        if action in ("run", "tool") and any(map(self._is_reached_by, _texts(step.data))):
            return True
        if entity is None:
            return False
        if step.as_door and action in ("turn_on", "run"):  # Such as a gate's switch or button.
            return True
        if action in ("set", "raise") and entity.domain == "cover":
            state = self.hass.states.get(entity.entity_id)
            now = 0 if timeless or state is None else level_of(state) or 0
            rises = action == "raise" or not state or (level_for(step, state) or 0) > now
            return rises and self._may_open(entity.entity_id)
        runs = action == "run" or (action == "turn_on" and entity.domain == "group")
        return (runs or action in ("open", "unlock")) and self._may_open(entity.entity_id)

    def _is_reached_by(self, text: str) -> bool:
        """For an argument, which may name an action, an entity or a device."""
        parts = er.async_entries_for_device(er.async_get(self.hass), text)
        ids = [text] if valid_entity_id(text) else [entry.entity_id for entry in parts]
        return text in (*_UNLOCKING, *_OPENING) or any(map(self._may_open, ids))

    def _may_open(self, entity_id: str) -> bool:
        """Whether opening it, running it or turning it on may."""
        if entity_id in self._seen or (state := self.hass.states.get(entity_id)) is None:
            return False
        self._seen.add(entity_id)
        members = list(state.attributes.get("entity_id") or ())
        if state.domain in ("script", "automation"):
            return any(map(self._step_opens, steps_of(self.hass, entity_id)))
        if state.domain == "scene":
            scene = self.hass.data["scene"].get_entity(entity_id)
            wanted = getattr(getattr(scene, "scene_config", None), "states", {})
            members = [e for e in members if e not in wanted or wanted[e].state not in _SHUT]
        elif state.domain == "cover":
            kind = state.attributes.get("device_class")
            if kind in DOORS or not (kind or members or entity_id in self.shades):
                return True
        return state.domain == "lock" or any(map(self._may_open, members))

    def _step_opens(self, step: Json) -> bool:
        if "device_id" in step and "domain" in step and "condition" not in step:
            return step["domain"] in ("lock", "cover") and step["type"] not in ("lock", "close")
        if "scene" in step:
            return self._may_open(step["scene"])
        if not (action := action_of(step)):
            return "action" in step or "service_template" in step  # A template chooses it.
        if action in _UNLOCKING:
            return True
        if action not in (*_OPENING, *_PASSING_ON):
            return action.startswith("script.") and self._may_open(self._script_of(action))
        data = step.get("data") or step.get("data_template") or {}
        keys = ("entity_id", "device_id", "area_id", "floor_id", "label_id", "entities")
        parts = [step, step.get("target") or {}, data]
        if not all(isinstance(part, dict) for part in parts):
            return self._has_doors(action)
        chosen = {key: part[key] for part in parts for key in keys if key in part}
        if is_complex(chosen) or chosen.get("entity_id") == "all":
            return self._has_doors(action)
        found = targets.async_extract_referenced_entity_ids(
            self.hass, targets.TargetSelection(chosen)
        )
        ids = {*found.referenced, *found.indirectly_referenced, *chosen.get("entities", ())}
        domain = action.partition(".")[0]
        reached = [e for e in ids if domain != "cover" or e.startswith(("cover.", "group."))]
        return any(map(self._may_open, reached))

    def _has_doors(self, action: str) -> bool:
        """Whether the action could reach a door of this home, whatever its target."""
        domains = ("cover",) if action in _OPENING else ("cover", "lock")
        return any(map(self._may_open, self.hass.states.async_entity_ids(domains)))

    def _script_of(self, action: str) -> str:
        name = action.partition(".")[2]
        return er.async_get(self.hass).async_get_entity_id("script", "script", name) or action


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
