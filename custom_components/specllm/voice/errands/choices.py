"""The names that a script's entity, device, area or floor field can be given."""

from dataclasses import dataclass, field
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.config_validation import ensure_list

from ..home import Entity, one_line
from ..recall.index import NAMED
from ..recall.text import covered, grams, shared_words
from ..situation import Situation

KINDS = ("entity", "target", "device", "area", "floor")
MOST_CHOICES = 30


@dataclass
class Choices:
    values: dict[str, str] = field(default_factory=dict)  # What each name stands for.
    heard: set[str] = field(default_factory=set)  # Those that the words or the room point to.
    said: set[str] = field(default_factory=set)  # Those that the words alone do.


def choices_for(hass: HomeAssistant, at: Situation, kind: str, config: Any) -> Choices:
    """`config` is that of the field's selector."""
    if kind in ("area", "floor"):
        return _places(at, kind)
    able = [entity for entity in at.home.entities if _suits(entity, config)]
    there = [entity for entity in able if set(at.recalled.places) & set(entity.places)]
    said = [entity for entity in able if entity in at.recalled.named] or there
    partly = [entity for entity in able if entity in at.recalled.likely]
    near = [entity for entity in able if entity in at.recent or entity.area == at.room != ""]
    heard = said or [*partly * (not partly[1:]), *near, *able * (not able[1:])]
    choices = _devices(hass, at) if kind == "device" else Choices()
    for entity in list(dict.fromkeys([*heard, *partly, *able]))[:MOST_CHOICES]:
        name, value = at.home.label(entity), entity.entity_id
        if kind == "device":
            entry = er.async_get(hass).async_get(entity.entity_id)
            if not (device := dr.async_get(hass).async_get((entry and entry.device_id) or "")):
                continue
            name, value = one_line(device.name_by_user or device.name or name), device.id
        choices.values[name] = value
        choices.heard |= {name} if entity in heard else set()
        choices.said |= {name} if entity in said else set()
    return choices


def _places(at: Situation, kind: str) -> Choices:
    """Home Assistant turns these names into IDs itself."""
    known = sorted({e.areas if kind == "area" else e.floors for e in at.home.entities} - {()})
    said = {names[0] for names in known if set(at.recalled.places) & set(names)}
    here = {names[0] for names in known if at.room in names}
    return Choices({names[0]: names[0] for names in known}, said or here, said)


def _devices(hass: HomeAssistant, at: Situation) -> Choices:
    """Devices are not exposed, so one with no exposed entity is offered only if it is spoken of."""
    choices, said = Choices(), grams(at.heard)
    for entry_id in hass.config_entries.async_entry_ids():
        for device in dr.async_entries_for_config_entry(dr.async_get(hass), entry_id):
            name = one_line(device.name_by_user or device.name or "")
            has_room = len(choices.values) < MOST_CHOICES
            if has_room and grams(name) & said and shared_words(name, at.heard):
                choices.values[name] = device.id
    whole = {name for name in choices.values if covered(name, at.heard) >= NAMED}
    choices.said = whole or (set() if len(choices.values) > 1 else set(choices.values))
    choices.heard = set(choices.said)
    return choices


def _suits(entity: Entity, config: Any) -> bool:
    def passes(rule: Any) -> bool:
        return all(
            not rule.get(key) or value in ensure_list(rule[key])
            for key, value in (("domain", entity.domain), ("device_class", entity.device_class))
        )

    rules = ensure_list(config.get("entity") or config.get("filter")) or [config]
    listed = entity.entity_id in (config.get("include_entities") or [entity.entity_id])
    barred = entity.entity_id in (config.get("exclude_entities") or ())
    return listed and not barred and any(map(passes, rules))
