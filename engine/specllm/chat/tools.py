"""A request's tools: checked, given short names, and put in a stable order."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from specllm.chat import limits
from specllm.chat.schema import Schema, alternatives, canonical, flatten
from specllm.errors import RequestError

# Such tools need a device that can ring, so callers often lack them. They are listed last.
_OFTEN_MISSING = re.compile("timer|alarm|schedule")


@dataclass(frozen=True, eq=False)
class Tool:
    name: str
    short_name: str
    description: str
    schema: Schema
    parameters: Mapping[str, Any]  # Each one's schema.
    required: tuple[frozenset[str], ...]  # A call must have all the keys of one of these.
    extra: Schema | None  # The schema of arguments under other keys, if it invites any.


@dataclass(frozen=True)
class Choice:
    """What `tool_choice` leaves the model to choose from."""

    tools: tuple[Tool, ...]
    must_call: bool = False


def read_tools(serialised: str) -> tuple[Tool, ...]:
    """Check a JSON list of tools. The result does not depend on their order."""
    entries = json.loads(serialised)
    if not isinstance(entries, list):
        raise RequestError("`tools` must be a list.", "tools")
    limits.check(len(entries), limits.TOOLS, "tools", "tools")
    functions: dict[str, tuple[dict[str, Any], str]] = {}
    for i, entry in enumerate(entries):
        name = _function_name(entry, f"tools[{i}]")
        if name in functions:
            raise RequestError(f"Two tools are named {name!r}.", f"tools[{i}].function.name")
        functions[name] = entry["function"], f"tools[{i}].function"
    tools = [_tool(short, *functions[name]) for name, short in _short_names(functions).items()]
    return tuple(sorted(tools, key=lambda t: (bool(_OFTEN_MISSING.search(t.short_name)), t.name)))


def read_choice(choice: object, tools: tuple[Tool, ...]) -> Choice:
    if choice in ("auto", "none", None):
        return Choice(() if choice == "none" else tools)
    if choice == "required":
        names, must_call = {tool.name for tool in tools}, True
    elif isinstance(choice, Mapping) and choice.get("type") == "allowed_tools":
        allowed = choice.get("allowed_tools")
        if not isinstance(allowed, Mapping) or not isinstance(allowed.get("tools"), list):
            raise RequestError("`tool_choice.allowed_tools` must list `tools`.", "tool_choice")
        names = {_function_name(entry, "tool_choice") for entry in allowed["tools"]}
        must_call = allowed.get("mode") == "required"
    elif isinstance(choice, Mapping):
        names, must_call = {_function_name(choice, "tool_choice")}, True
    else:
        raise RequestError("`tool_choice` must be auto, none, required or a tool.", "tool_choice")
    if unknown := names - {tool.name for tool in tools}:
        raise RequestError(f"`tool_choice` names {min(unknown)!r}, not in `tools`.", "tool_choice")
    if must_call and not names:
        raise RequestError("`tool_choice` asks for a call, but there is no tool.", "tool_choice")
    return Choice(tuple(tool for tool in tools if tool.name in names), must_call)


def shorten(name: str) -> str:
    """`intent__HassTurnOn` becomes `turn_on`: no namespace, no vendor prefix, snake case."""
    short = _snake_case(re.sub("^Hass(?=[A-Z])", "", name.rpartition("__")[2]))
    return short if short[:1].isalpha() else _long_name(name)


def _long_name(name: str) -> str:
    whole = _snake_case(name)
    return whole if whole[:1].isalpha() else f"tool_{whole}".rstrip("_")


def _snake_case(name: str) -> str:
    return "_".join(re.findall("[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z0-9]+", name)).lower()


def _short_names(names: Mapping[str, object]) -> dict[str, str]:
    """Tools that would share a name keep their namespace, and failing that get a number."""
    uses = Counter(shorten(name) for name in names)
    result: dict[str, str] = {}
    for name in sorted(names):
        base = shorten(name) if uses[shorten(name)] == 1 else _long_name(name)
        short, number = base, 1
        while short in result.values() or (short != name and short in names):
            number += 1
            short = f"{base}_{number}"
        result[name] = short
    return result


def _function_name(entry: object, param: str) -> str:
    if not isinstance(entry, Mapping) or entry.get("type", "function") != "function":
        raise RequestError(f"`{param}` must be an object of type `function`.", param)
    if not isinstance(entry.get("function"), Mapping):
        raise RequestError(f"`{param}.function` must be an object.", f"{param}.function")
    param += ".function.name"
    name = limits.text(entry["function"].get("name"), param)
    limits.check(len(name), limits.NAME_CHARACTERS, "characters", param)
    if not name or not name.isprintable():
        raise RequestError(f"`{param}` must be printable text, and not empty.", param)
    return name


def _tool(short_name: str, function: Mapping[str, Any], param: str) -> Tool:
    description = limits.text(function.get("description") or "", f"{param}.description")
    param += ".parameters"
    schema = canonical(function.get("parameters") or {"type": "object", "properties": {}}, param)
    flat = flatten(schema, schema)
    variants = [flatten(variant, schema) for variant in alternatives(flat)] or [{}]
    required = tuple(frozenset(flat.get("required", []) + v.get("required", [])) for v in variants)
    parameters = _variant_parameters(variants) | flat.get("properties", {})
    parameters |= {key: {} for keys in required for key in sorted(keys) if key not in parameters}
    limits.check(len(parameters), limits.PARAMETERS, "parameters", param)
    is_open = "patternProperties" in flat or not (parameters or "properties" in flat)
    extra = flat.get("additionalProperties", is_open)
    extra = extra if isinstance(extra, dict) else {} if extra else None
    parameters = {key: node for key, node in parameters.items() if node is not False}
    return Tool(function["name"], short_name, description, schema, parameters, required, extra)


def _variant_parameters(variants: Sequence[Schema]) -> dict[str, Any]:
    options: dict[str, list[Any]] = {}
    for variant in variants:
        for key, node in variant.get("properties", {}).items():
            options.setdefault(key, []).append(node)
    return {
        key: nodes[0] if len(nodes) == 1 else {"anyOf": nodes} for key, nodes in options.items()
    }
