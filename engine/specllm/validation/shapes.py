"""Checks a parsed body against its schema, and words the refusal."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from specllm.errors import RequestError

_TYPES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "number": "a number",
    "object": "an object",
    "string": "a string",
}
_LIMITS = {"maxItems": "items", "maxLength": "characters", "maxProperties": "entries"}


@cache
def request_schemas() -> dict[str, Any]:
    """The JSON Schema of each request body, by name."""
    text = files(__package__).joinpath("schemas.yaml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(text))


@cache
def _validator(name: str) -> Draft202012Validator:
    return Draft202012Validator(request_schemas()[name])


def check_shape(body: object, schema_name: str) -> None:
    """Raise a RequestError that names the first field at fault."""
    error = next(_validator(schema_name).iter_errors(body), None)
    if error is None:
        return
    schema: dict[str, Any] = error.schema if isinstance(error.schema, dict) else {}
    instance: Any = error.instance
    path = list(error.absolute_path)
    if error.validator == "required":
        path.append(next(key for key in schema["required"] if key not in instance))
        complaint, code = "is required", "missing_required_parameter"
    elif error.validator == "additionalProperties":
        path.append(next(key for key in instance if key not in schema["properties"])[:100])
        complaint, code = "is not a parameter that this engine supports", "unknown_parameter"
    else:
        complaint = _complaint(error)
        code = "limit_exceeded" if error.validator in _LIMITS else "invalid_value"
    param = _dotted(path)
    subject = f"'{param}'" if param else "The body"
    message = f"{subject} {complaint}. {schema.get('description', '')}"
    raise RequestError(message.strip(), param or None, code)


def _complaint(error: ValidationError) -> str:
    """The library's own messages repeat the value, which may be megabytes long."""
    expected: Any = error.validator_value
    match error.validator:
        case "type":
            names = [expected] if isinstance(expected, str) else expected
            return f"must be {_either([_TYPES[name] for name in names])}"
        case "enum":
            return f"must be {_either([json.dumps(value) for value in expected])}"
        case "minimum":
            return f"must be at least {expected}"
        case "maximum":
            return f"must be at most {expected}"
        case "minItems" | "minLength":
            return "must not be empty"
        case str(keyword) if keyword in _LIMITS:
            return f"is over the limit of {expected:,} {_LIMITS[keyword]}"
    return "is not valid"


def _either(choices: list[str]) -> str:
    *others, last = [choice for choice in choices if choice != "null"] or ["null or left out"]
    return f"{', '.join(others)} or {last}" if others else last


def _dotted(path: Iterable[str | int]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")
