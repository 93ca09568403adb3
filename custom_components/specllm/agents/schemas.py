"""Turns Home Assistant's validation schemas into JSON Schema, on every supported release."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from homeassistant.const import MAJOR_VERSION, MINOR_VERSION
from homeassistant.helpers import llm

from ..client.api import Json

# Home Assistant 2026.9 replaced voluptuous, and its converter, with probatio.
_convert: Callable[..., Json] = (
    import_module("probatio").to_openapi
    if (MAJOR_VERSION, MINOR_VERSION) >= (2026, 9)
    else import_module("voluptuous_openapi").convert
)


def to_json_schema(schema: object, custom_serializer: Callable[[Any], Any] | None = None) -> Json:
    """Convert a tool's parameters or a task's structure."""
    return _convert(schema, custom_serializer=custom_serializer or llm.selector_serializer)


def closed(schema: Json) -> Json:
    """Forbid unlisted keys, as Home Assistant's validation does and its older converter omits."""
    result = dict(schema)
    if isinstance(items := schema.get("items"), dict):
        result["items"] = closed(items)
    if properties := schema.get("properties"):
        result["properties"] = {key: closed(each) for key, each in properties.items()}
        result.setdefault("additionalProperties", False)
    return result
