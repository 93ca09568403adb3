"""Fills in a tool's fields once it is chosen. The model picks only names and words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from homeassistant.helpers import llm, selector
from homeassistant.helpers.config_validation import ensure_list

from ...api import Json
from ..check.scripts import changes_nothing
from ..model.arguments import async_arguments
from ..model.grammar import one_of
from ..model.schemas import TEXT
from ..plan import Call, Plan
from ..recall.index import NAMED
from ..recall.text import covered, joined, shared_words
from ..times import DAY, When
from ..toolbox import is_assists_own, script_of
from ..turn import Turn
from .choices import KINDS, Choices, choices_for

MOST_WORDS = 30
SURE = 0.6
_FORMATS = {"date": "%Y-%m-%d", "time": "%H:%M:%S", "datetime": "%Y-%m-%d %H:%M:%S"}
TIMED = (*_FORMATS, "duration")


@dataclass
class _Field:
    key: str
    kind: str
    schema: Json
    required: bool
    choices: Choices = field(default_factory=Choices)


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
    times = _times(await turn.when(), timed, changes_nothing(turn.hass, tool)) if timed else {}
    if any(each.required and each.key not in times for each in timed):
        turn.ask("when")
        return None
    empty = [each for each in fields if each.kind in KINDS and not each.choices.values]
    if any(each.required for each in empty):
        turn.refuse("unable", "nothing in the home fits one of its fields")
        return None
    chosen = {each.key: each for each in fields if each not in (*timed, *empty)}
    if not chosen and not schema.get("additionalProperties"):
        return Call(call.name, times)
    shown = schema | {"properties": {key: each.schema for key, each in chosen.items()}}
    shown["required"] = [key for key, each in chosen.items() if each.required]
    # A length that was said in words is easier to give as a number once it is translated.
    if any(each.kind == "number" for each in fields) and (when := await turn.when()).is_given:
        notes = [*notes, when.text]
    if not (written := await async_arguments(turn.model, call.name, about, shown, notes)):
        turn.refuse("silent", "the tool's arguments were cut off")
        return None
    given, certainty = written
    named, unheard = _names([each for each in chosen.values() if each.kind in KINDS], given)
    others = {
        key: value
        for key, value in given.items()
        if (each := chosen.get(key) or _Field(key, "", {}, True)).kind not in KINDS
        if each.required or _was_given(turn, each, given, shown, certainty[key])
    }
    if timed and not (await turn.when()).sure:
        unheard.append((await turn.when()).text)
    return Call(call.name, times | named | others, tuple(unheard))


def _names(fields: Sequence[_Field], given: Json) -> tuple[Json, list[str]]:
    """The IDs for the names that the model gave, and those names that nothing pointed to."""
    arguments, unheard = {}, list[str]()
    any_said = any(each.choices.said for each in fields)
    for each in fields:
        names, choices = ensure_list(given.get(each.key)), each.choices
        doubted = [name for name in names if name not in choices.heard]
        # The caller's room must not stand beside a target that was said.
        if names and (each.required or not (doubted or (any_said and not choices.said))):
            arguments[each.key] = _resolved(each, names)
            unheard += doubted
    # The model leaves out what it need not give, even the one target that was said.
    if not any(each.choices.said and each.key in arguments for each in fields):
        for each in [each for each in fields if len(each.choices.said) == 1][:1]:
            arguments[each.key] = _resolved(each, list(each.choices.said))
    return arguments, unheard


def _field(turn: Turn, tool: llm.Tool, key: str, parameters: Json) -> _Field:
    chooser, schema = _selectors(tool).get(key), parameters["properties"][key]
    each = _Field(key, _kind(chooser), schema, key in parameters.get("required", ()))
    about = {"description": schema["description"]} if schema.get("description") else {}
    is_text = schema.get("type") == "string" and "enum" not in schema and each.kind not in TIMED
    if each.kind in KINDS and chooser:
        each.choices = choices_for(turn.hass, turn.at, each.kind, chooser.config)
        names = {"enum": list(each.choices.values)}
        is_list = each.kind == "target" or schema.get("type") == "array"
        each.schema = about | ({"type": "array", "items": names} if is_list else names)
    elif is_text and (script_of(tool) or is_assists_own(tool)):
        # Only another integration's tool may need words of the model's own, such as a query.
        pattern = one_of([""], turn.at.heard, MOST_WORDS)
        each.kind, each.schema = "text", about | TEXT | {"pattern": pattern}
    return each


def _resolved(each: _Field, names: Sequence[str]) -> Any:
    ids = [each.choices.values[name] for name in names if name in each.choices.values]
    if each.kind == "target":
        return {"entity_id": ids}
    return ids if each.schema.get("type") == "array" else next(iter(ids), "")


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
