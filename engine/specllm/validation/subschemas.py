"""Checks a JSON Schema that a caller sent, as far as is needed to take it apart safely."""

from typing import Any

from specllm.errors import RequestError
from specllm.validation import limits

Schema = dict[str, Any]

# The keywords that hold subschemas: by name, in a list, or just one.
MAPS = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
LISTS = ("anyOf", "oneOf", "allOf", "prefixItems")
SINGLES = ("items", "additionalProperties", "not", "if", "then", "else", "contains")
SETS = ("enum", "required", "x-suggestions")  # Lists whose order means nothing.


def children(node: Schema) -> list[Schema]:
    inner = [each for key in MAPS for each in node.get(key, {}).values()]
    inner += [each for key in LISTS for each in node.get(key, ())]
    return [each for each in (*inner, *map(node.get, SINGLES)) if isinstance(each, dict)]


def check_schema(schema: Schema, param: str) -> None:
    _check_depth(schema, param)
    nodes, references = [schema], 0
    for node in nodes:
        _check_keywords(node, param)
        nodes += children(node)
        references += "$ref" in node
        limits.check(len(nodes), limits.SCHEMA_NODES, "subschemas", param)
        limits.check(references, limits.SCHEMA_REFERENCES, "references", param)


def _check_keywords(node: Schema, param: str) -> None:
    if isinstance(node.get("required"), bool):  # An old draft's form, which is ignored.
        node = node | {"required": []}
    for keys, kind, name in ((MAPS, dict, "an object"), (LISTS + SETS, list, "a list")):
        for key in keys:
            if key in node and not isinstance(node[key], kind):
                raise RequestError(f"In `{param}`, `{key}` must be {name}.", param)
    if not all(isinstance(name, str) for name in node.get("required", ())):
        raise RequestError(f"In `{param}`, `required` must list strings.", param)


def _check_depth(schema: Schema, param: str) -> None:
    level: list[Any] = [schema]
    depth = 0
    while level:
        depth += 1
        limits.check(depth, limits.SCHEMA_DEPTH, "levels of nesting", param)
        children = (node.values() if isinstance(node, dict) else node for node in level)
        level = [each for group in children for each in group if isinstance(each, dict | list)]
