"""Fills in a tool's fields once it is chosen. The model picks only names and words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm, selector
from homeassistant.helpers.config_validation import ensure_list

from ...api import Json
from ..check.scripts import changes_nothing
from ..home import Entity
from ..model.arguments import async_arguments
from ..model.grammar import one_of
from ..model.schemas import TEXT
from ..plan import Call, Plan
from ..recall.index import NAMED
from ..recall.text import covered, joined, shared_words
from ..times import DAY, When
from ..toolbox import is_assists_own, script_of
from ..turn import Turn

MOST_CHOICES = 30
MOST_WORDS = 30
SURE = 0.6
_FORMATS = {"date": "%Y-%m-%d", "time": "%H:%M:%S", "datetime": "%Y-%m-%d %H:%M:%S"}
TIMED = (*_FORMATS, "duration")


@dataclass
class _Field:
    """`choices` has what each name stands for, and `heard` those that were pointed to."""

    key: str
    kind: str
    schema: Json
    required: bool
    choices: dict[str, Any] = field(default_factory=dict)
    heard: set[str] = field(default_factory=set)
    said: set[str] = field(default_factory=set)  # Of those, the ones that were said outright.


async def fill(turn: Turn, plan: Plan, notes: Sequence[str] = ()) -> Plan | None:
    """None if the speaker has been asked for something, or the model's reply was cut off."""
    calls = []
    for call in plan.tools:
        tool = turn.toolbox.others.get(call.name)
        if not (filled := await _fill(turn, call, tool, notes) if tool else call):
            return None
        calls.append(filled)
    return replace(plan, tools=tuple(calls))


def takes(turn: Turn, plan: Plan, kinds: Sequence[str]) -> bool:
    """Whether a plan's script has a field of one of these kinds."""
    tools = filter(None, (turn.toolbox.others.get(call.name) for call in plan.tools))
    return any(_kind(each) in kinds for tool in tools for each in _selectors(tool).values())


async def _fill(turn: Turn, call: Call, tool: llm.Tool, notes: Sequence[str]) -> Call | None:
    about, schema = turn.toolbox.describe(tool)
    fields = [_field(turn, tool, key, schema) for key in schema.get("properties", {})]
    timed = [each for each in fields if each.kind in TIMED]
    arguments = _times(await turn.when(), timed, changes_nothing(turn.hass, tool)) if timed else {}
    if any(each.required and each.key not in arguments for each in timed):
        turn.ask("when")
        return None
    chosen = {each.key: each for each in fields if each not in timed}
    if not chosen and not schema.get("additionalProperties"):
        return Call(call.name, arguments)
    shown = schema | {"properties": {key: each.schema for key, each in chosen.items()}}
    shown["required"] = [key for key, each in chosen.items() if each.required]
    # A length that was said in words is easier to give as a number once it is translated.
    if any(each.kind == "number" for each in fields) and (when := await turn.when()).is_given:
        notes = [*notes, when.text]
    if not (written := await async_arguments(turn.model, call.name, about, shown, notes)):
        turn.refuse("silent", "the tool's arguments were cut off")
        return None
    given, certainty = written
    unheard: list[str] = []
    for key, value in given.items():
        each = chosen.get(key) or _Field(key, "", {}, True)
        if each.choices:
            doubted = [name for name in ensure_list(value) if name not in each.heard]
            # The caller's room must not stand beside a target that was said.
            outranked = not each.said and any(other.said for other in chosen.values())
            if each.required or not (doubted or outranked):
                arguments[key] = _resolved(each, value)
                unheard += doubted
        elif each.required or _was_given(turn, each, given, shown, certainty[key]):
            arguments[key] = value
    for each in chosen.values():
        # The model leaves out what it need not give, even the one target that was said.
        if each.key not in arguments and len(each.said) == 1:
            names = list(each.said)
            value = _resolved(each, names if each.schema.get("type") == "array" else names[0])
            if not any(other.said and other.key in arguments for other in chosen.values()):
                arguments[each.key] = value
    return Call(call.name, arguments, tuple(unheard))


def _field(turn: Turn, tool: llm.Tool, key: str, parameters: Json) -> _Field:
    chooser, schema = _selectors(tool).get(key), parameters["properties"][key]
    each = _Field(key, _kind(chooser), schema, key in parameters.get("required", ()))
    about = {"description": schema["description"]} if schema.get("description") else {}
    is_text = schema.get("type") == "string" and "enum" not in schema and each.kind not in TIMED
    if each.kind in ("entity", "target", "device", "area", "floor"):
        _offer_names(turn, each, chooser.config if chooser else {})
        names = {"enum": list(each.choices) or [""]}
        each.schema = about | ({"type": "array", "items": names} if _is_list(each) else names)
    elif is_text and (script_of(tool) or is_assists_own(tool)):
        # Only another integration's tool may need words of the model's own, such as a query.
        pattern = one_of([""], turn.at.heard, MOST_WORDS)
        each.kind, each.schema = "text", about | TEXT | {"pattern": pattern}
    return each


def _offer_names(turn: Turn, each: _Field, config: Any) -> None:
    at, home = turn.at, turn.at.home
    places = set(at.recalled.places) or {at.room}
    if each.kind in ("area", "floor"):
        known = {e.areas if each.kind == "area" else e.floors for e in home.entities} - {()}
        each.choices = {names[0]: names[0] for names in sorted(known)}
        each.heard = {names[0] for names in known if places & set(names)}
        each.said = each.heard if at.recalled.places else set()
        return
    able = [entity for entity in home.entities if _suits(entity, config)]
    pointed = {*at.recalled.likely, *at.recent}
    likely = [e for e in able if e in at.recalled.named]
    likely = likely or [e for e in able if e in pointed or places & set(e.places)]
    likely = likely if able[1:] else able
    devices, entities = dr.async_get(turn.hass), er.async_get(turn.hass)
    for entity in list(dict.fromkeys([*likely, *able]))[:MOST_CHOICES]:
        name, value = home.label(entity), entity.entity_id
        if each.kind == "device":
            entry = entities.async_get(entity.entity_id)
            if not (device := devices.async_get((entry and entry.device_id) or "")):
                continue
            name, value = device.name_by_user or device.name or name, device.id
        each.choices[name] = value
        if entity in likely or covered(name, at.heard) >= NAMED:
            each.heard.add(name)
        there = not at.recalled.named and set(at.recalled.places) & set(entity.places)
        if entity in at.recalled.named or there:
            each.said.add(name)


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


def _is_list(each: _Field) -> bool:
    return each.kind == "target" or each.schema.get("type") == "array"


def _resolved(each: _Field, value: Any) -> Any:
    ids = [each.choices[name] for name in ensure_list(value) if name in each.choices]
    if each.kind == "target":
        return {"entity_id": ids}
    return ids if isinstance(value, list) else next(iter(ids), "")


def _was_given(turn: Turn, each: _Field, given: Json, schema: Json, certainty: float) -> bool:
    """A model fills an optional field with whatever is at hand, such as another field's words."""
    value, at = given[each.key], turn.at
    if each.kind != "text":
        return certainty >= SURE or bool(shared_words(str(value), at.heard))
    others = [str(other) for key, other in given.items() if key != each.key]
    firsts = (*list(given)[: list(given).index(each.key)], *schema["required"])
    names = [*(str(given[key]) for key in firsts), *at.recalled.places]
    names += (name for entity in at.recalled.named for name in entity.names)
    echoes = any(covered(value, name) >= NAMED for name in names)
    # Or it gives most of the sentence again, with what the other fields hold.
    long = len(joined(value)) > len(joined(at.sentence)) / 2
    repeats = long and any(shared_words(name, value) for name in (*others, *names))
    return bool(value) and not (echoes or repeats) and joined(value) != joined(at.sentence)


def _times(when: When, fields: Sequence[_Field], reading: bool) -> Json:
    """A second field of the same kind is the end. A question with no time is about today."""
    span = when.span() or ((when.now, when.now + DAY) if reading else None)
    start = (None if reading else when.moment()) or (span[0] if span else None)
    end = when.end(start or when.now) or (
        span[1] if span and (reading or not when.has_hour) else None
    )
    values: Json = {}
    for at, each in enumerate(fields):
        if each.kind == "duration":
            lasting = (when.end(start or when.now) or when.moment() or when.now) - when.now
            if seconds := max(0, round(lasting.total_seconds())):
                parts = (seconds // 3600, seconds // 60 % 60, seconds % 60)
                values[each.key] = dict(zip(("hours", "minutes", "seconds"), parts, strict=True))
            continue
        is_end = any(other.kind == each.kind for other in fields[:at])
        moment = end if is_end else start
        if moment and is_end and each.kind == "date":
            moment -= timedelta(seconds=1)
        if moment and (each.kind != "time" or when.has_hour or is_end):
            values[each.key] = f"{moment:{_FORMATS[each.kind]}}"
    return values


def _selectors(tool: llm.Tool) -> dict[str, selector.Selector[Any]]:
    schema = tool.parameters.schema if isinstance(tool.parameters.schema, dict) else {}
    return {str(key): each for key, each in schema.items() if isinstance(each, selector.Selector)}


def _kind(chooser: selector.Selector[Any] | None) -> str:
    return chooser.selector_type if chooser else ""
