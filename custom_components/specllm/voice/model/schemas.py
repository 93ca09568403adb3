"""Tools in OpenAI's form."""

from collections.abc import Sequence

from ...api import Json

TEXT: Json = {"type": "string"}


def function(
    name: str, about: str, fields: Json, one_needed: Sequence[str] = (), required: int = 1
) -> Json:
    """The first `required` fields must be given, and one of `one_needed`."""
    parameters: Json = {"type": "object", "properties": fields, "required": list(fields)[:required]}
    if one_needed:
        parameters["anyOf"] = [{"required": [key]} for key in one_needed]
    return wrapped(name, about, parameters)


def wrapped(name: str, about: str, parameters: Json) -> Json:
    described = {"name": name, "description": about, "parameters": parameters}
    return {"type": "function", "function": described}
