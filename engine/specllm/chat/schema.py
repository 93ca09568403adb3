"""JSON Schemas: checked, put in one canonical form, and taken apart."""

import json
from collections.abc import Callable
from typing import Any

from specllm.chat import limits
from specllm.errors import RequestError

Schema = dict[str, Any]

_MAPS = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
_LISTS = ("anyOf", "oneOf", "allOf", "prefixItems")
_SINGLES = ("items", "additionalProperties", "not", "if", "then", "else", "contains")
_SETS = ("enum", "required", "x-suggestions")


def canonical(schema: object, param: str) -> Schema:
    """A checked copy in which the order of enums and other sets no longer shows."""
    if not isinstance(schema, dict):
        raise RequestError(f"`{param}` must be a JSON Schema object.", param)
    _check_depth(schema, param)
    nodes = references = 0

    def tidy(node: Schema) -> Schema:
        nonlocal nodes, references
        nodes, references = nodes + 1, references + ("$ref" in node)
        limits.check(nodes, limits.SCHEMA_NODES, "subschemas", param)
        limits.check(references, limits.SCHEMA_REFERENCES, "references", param)
        for key in ("x-guidance", "$schema", "$id"):  # These would steer the grammar compiler.
            node.pop(key, None)
        if isinstance(node.get("required"), bool):  # An old draft's form, still seen.
            del node["required"]
        for keys, kind in ((_MAPS, dict), (_LISTS + _SETS, list)):
            for key in keys:
                if not isinstance(node.get(key, kind()), kind):
                    name = "an object" if kind is dict else "a list"
                    raise RequestError(f"In `{param}`, `{key}` must be {name}.", param)
        if not all(isinstance(name, str) for name in node.get("required", ())):
            raise RequestError(f"In `{param}`, `required` must list strings.", param)
        return node | {key: sorted(node[key], key=_rank) for key in _SETS if key in node}

    return rewrite(schema, tidy)


def rewrite(schema: Schema, change: Callable[[Schema], Schema]) -> Schema:
    """A copy with `change` applied to every subschema. It gets a copy, which it may alter."""

    def inner(node: Any) -> Any:
        return rewrite(node, change) if isinstance(node, dict) else node

    result = change(dict(schema))
    for key, value in result.items():
        if key in _MAPS:
            result[key] = {name: inner(node) for name, node in value.items()}
        elif key in _LISTS:
            result[key] = [inner(node) for node in value]
        elif key in _SINGLES:
            result[key] = inner(value)
    return result


def without_hints(schema: Schema) -> Schema:
    """The schema as a model should read it, without the keywords that only we understand."""

    def unlist(node: Schema) -> Schema:
        if {type(value) for value in node.pop("enum", ())} == {str}:
            node.setdefault("type", "string")
        return node

    def strip(node: Schema) -> Schema:
        if node.pop("x-unlisted", False):
            node = rewrite(node, unlist)
        return {key: value for key, value in node.items() if key != "x-suggestions"}

    return rewrite(schema, strip)


def flatten(node: object, root: Schema) -> Schema:
    """`node` with its `$ref` and `allOf` folded in, closely enough to describe it."""
    flat: Schema = {}
    waiting, seen = [node], set()
    while waiting:
        part = waiting.pop(0)
        if not isinstance(part, dict) or id(part) in seen:
            continue
        seen.add(id(part))
        waiting += [_target(part.get("$ref"), root), *part.get("allOf", ())]
        properties = part.get("properties", {}) | flat.get("properties", {})
        required = sorted({*flat.get("required", ()), *part.get("required", ())})
        flat = part | flat
        flat |= {"properties": properties} if properties else {}
        flat |= {"required": required} if required else {}
    return {key: value for key, value in flat.items() if key not in ("$ref", "allOf")}


def alternatives(node: Schema) -> list[Any]:
    return list(node.get("anyOf") or node.get("oneOf") or ())


def standalone(node: object, root: Schema) -> Schema:
    """A part of `root` as a schema of its own, with its references still good."""
    if not isinstance(node, dict):
        return {}
    if '"$ref"' not in json.dumps(node):
        return node

    def repoint(part: Schema) -> Schema:
        reference = part.get("$ref")
        if isinstance(reference, str) and reference.startswith("#"):
            part["$ref"] = "#/$defs/root" + reference[1:]
        return part

    return rewrite(node, repoint) | {"$defs": {"root": rewrite(root, repoint)}}


def is_endless(root: Schema) -> bool:
    """Whether some part must contain itself, so that writing it could never finish."""
    if '"$ref"' not in json.dumps(root):
        return False
    parts: list[Schema] = []

    def collect(part: Schema) -> Schema:
        parts.append(part)
        return part

    root = rewrite(root, collect)
    unproven = {id(part) for part in parts}

    def ends(part: Schema) -> bool:
        needed = [part.get("properties", {}).get(key) for key in part.get("required", ())]
        needed += [_target(part.get("$ref"), root), *part.get("allOf", ())]
        needed += [part.get("items"), *part.get("prefixItems", ())] if part.get("minItems") else []
        one_way_out = any(id(each) not in unproven for each in alternatives(part) or [None])
        return one_way_out and all(id(each) not in unproven for each in needed)

    while proven := {id(part) for part in parts if ends(part)}:
        unproven -= proven
        parts = [part for part in parts if id(part) in unproven]
    return bool(unproven)


def _target(reference: object, root: Schema) -> object:
    """What a local reference points to. Only subschemas count, since only they were checked."""
    if not isinstance(reference, str) or not reference.startswith("#"):
        return None
    node: Any = root
    steps = iter(reference.split("/")[1:])
    for step in steps:
        if not isinstance(node, dict) or step not in _MAPS + _SINGLES:
            return None
        node = node.get(step)
        if step in _MAPS:
            node = (node or {}).get(next(steps, "").replace("~1", "/").replace("~0", "~"))
    return node


def _rank(value: object) -> tuple[int, float, str]:
    if isinstance(value, int | float):
        return 0, value, repr(value)
    return (1, 0, value) if isinstance(value, str) else (2, 0, json.dumps(value))


def _check_depth(schema: Schema, param: str) -> None:
    level: list[Any] = [schema]
    depth = 0
    while level:
        depth += 1
        limits.check(depth, limits.SCHEMA_DEPTH, "levels of nesting", param)
        children = (node.values() if isinstance(node, dict) else node for node in level)
        level = [each for group in children for each in group if isinstance(each, dict | list)]
