"""A script's fields: what the model may write for each, and the arguments that come of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import llm, selector
from homeassistant.helpers.config_validation import ensure_list

from ...client.api import Json
from ..context import TurnContext
from ..home.entities import Entity, one_line
from ..home.scripts import description_of
from ..link.targets import places_of, tied
from ..link.text import contains, is_mentioned, is_said, joined
from ..link.times import DAY, SaidTime
from ..types import Question, Reading, UnplannedError, refusing

WHEN = "when_said"  # The model only copies a time's words. The reader reads them.
MOST_CHOICES = 30
_FORMATS = {"date": "%Y-%m-%d", "time": "%H:%M:%S", "datetime": "%Y-%m-%d %H:%M:%S"}
_TIMED = (*_FORMATS, "duration")
_NAMED = ("entity", "target", "device", "area", "floor")


@dataclass(frozen=True)
class Field:
    """`choices` has the ID that each name stands for. The sentence points to those in `heard`."""

    kind: str
    schema: Json
    required: bool
    is_list: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)
    heard: frozenset[str] = frozenset()


def fields_of(context: TurnContext, reading: Reading, script: Entity) -> dict[str, Field]:
    """It compares many names, so keep it off the event loop."""
    given = (
        description_of(context.hass, script.entity_id)["fields"]
        if script.domain == "script"
        else {}
    )
    return {key: _field(context, reading, config) for key, config in given.items()}


def schema_of(fields: Mapping[str, Field]) -> Json:
    shown = {key: each.schema for key, each in fields.items() if each.schema}
    required = [key for key in shown if fields[key].required]
    if any(each.kind in _TIMED for each in fields.values()):
        shown[WHEN] = {
            "type": "string",
            "description": "their own words for the day and time, or empty",
        }
        required.append(WHEN)
    return {"type": "object", "properties": shown, "required": required}


def arguments_of(
    fields: Mapping[str, Field], given: Json, sentence: str, said: SaidTime, only_reads: bool
) -> tuple[Json, list[str]]:
    """The arguments, and those of them that nothing in the sentence points to."""
    arguments, unheard = _times(fields, said, only_reads), []
    for key, each in fields.items():
        value = given.get(key)
        if each.kind in _NAMED:
            names = [name for name in ensure_list(value) if name in each.choices]
            names = names or (list(each.heard) if len(each.heard) == 1 else [])
            is_heard, ids = set(names) <= each.heard, [each.choices[name] for name in names]
            value = (
                {"entity_id": ids}
                if each.kind == "target"
                else ids
                if each.is_list
                else next(iter(ids), None)
            )
            value = value if ids else None
        elif each.kind == "text" and value:
            others = [str(other) for name, other in given.items() if name != key]
            echoes = joined(str(value)) == joined(sentence) or any(
                contains(o, str(value)) or (o and contains(str(value), o)) for o in others
            )
            is_heard = contains(sentence, str(value)) and (each.required or not echoes)
        else:
            is_heard = True
        if value not in (None, "") and each.kind not in _TIMED and (is_heard or each.required):
            arguments[key] = value
            unheard += [] if is_heard else [key]
        elif each.required and key not in arguments:
            if each.kind in _TIMED:
                raise UnplannedError(Question("when", "time"))
            raise refusing("unable", f"nothing fits the script's field {key}")
    return arguments, unheard


def _field(context: TurnContext, reading: Reading, config: Json) -> Field:
    chooser = selector.selector(config.get("selector") or {"text": {}})
    kind, required = chooser.selector_type, bool(config.get("required"))
    about = {"description": one_line(config.get("description") or config.get("name") or "")}
    if kind in _TIMED:
        return Field(kind, {}, required)
    if kind not in _NAMED:
        return Field(kind, about | llm.selector_serializer(chooser), required)
    choices, heard = _choices(context, reading, kind, chooser.config)
    names: Json = {"enum": list(choices)}
    is_list = kind == "target" or bool(chooser.config.get("multiple"))
    schema = about | ({"type": "array", "items": names} if is_list else names) if choices else {}
    return Field(kind, schema, required, is_list, choices, frozenset(heard))


def _choices(
    context: TurnContext, reading: Reading, kind: str, config: Json
) -> tuple[dict[str, str], list[str]]:
    home, sentence = context.home, reading.sentence
    spans = [span for clause in reading.clauses for span in clause.spans]
    if kind in ("area", "floor"):
        known = [
            p for key, p in home.places.items() if key.startswith("floor.") == (kind == "floor")
        ]
        linked = places_of(context, [span for span in spans if span.name == "place"])
        said = [p for p in known if p in linked or any(is_said(name, sentence) for name in p.names)]
        heard = said or [place for place in known if place == context.room]
        ids = {
            place.name: place.id.removeprefix("floor.") for place in (*heard, *known)[:MOST_CHOICES]
        }
        return ids, [place.name for place in heard]
    if kind == "device":  # Devices are not exposed, so one is offered only if it is spoken of.
        registry, entries = (
            dr.async_get(context.hass),
            context.hass.config_entries.async_entry_ids(),
        )
        every = (d for key in entries for d in dr.async_entries_for_config_entry(registry, key))
        devices = {one_line(each.name_by_user or each.name or ""): each.id for each in every}
        named = {name: key for name, key in devices.items() if is_mentioned(name, sentence)}
        return named, list(named)
    able = [entity for entity in home.entities if _suits(entity, config)]
    keys = {key for span in spans for key in tied(span)}
    meant = [
        e for e in able if e.entity_id in keys or any(is_mentioned(n, sentence) for n in e.names)
    ]
    meant = meant or [entity for entity in able if entity in context.recent or not able[1:]]
    ids = {home.label(each): each.entity_id for each in (*meant, *able)[:MOST_CHOICES]}
    return ids, [home.label(entity) for entity in meant]


def _suits(entity: Entity, config: Json) -> bool:
    def passes(rule: Json) -> bool:
        facts = {"domain": entity.domain, "device_class": entity.device_class}
        return all(
            not rule.get(key) or value in ensure_list(rule[key]) for key, value in facts.items()
        )

    rules = ensure_list(config.get("entity") or config.get("filter")) or [config]
    listed = entity.entity_id in (config.get("include_entities") or [entity.entity_id])
    barred = entity.entity_id in (config.get("exclude_entities") or ())
    return listed and not barred and any(map(passes, rules))


def _times(fields: Mapping[str, Field], said: SaidTime, only_reads: bool) -> Json:
    """A second field of the same kind is the end. A question with no time is about today."""
    period = said.period() or ((said.now, said.now + DAY) if only_reads else None)
    start = (None if only_reads else said.moment()) or (period[0] if period else None)
    end = said.end(start or said.now) or (period[1] if period and not said.has_hour else None)
    values: Json = {}
    seen = set()
    for key, each in fields.items():
        is_end = each.kind in seen
        seen.add(each.kind)
        if each.kind == "duration":
            until = said.end(said.now) or said.moment() or said.now
            if seconds := max(0, round((until - said.now).total_seconds())):
                values[key] = {
                    "hours": seconds // 3600,
                    "minutes": seconds // 60 % 60,
                    "seconds": seconds % 60,
                }
        elif each.kind in _FORMATS and (moment := end if is_end else start):
            moment -= timedelta(seconds=is_end and each.kind == "date")
            if each.kind != "time" or said.has_hour or is_end:
                values[key] = f"{moment:{_FORMATS[each.kind]}}"
    return values
