"""The published description of the API, whose request schemas the server also enforces."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from specllm import __version__


def _read(name: str) -> dict[str, Any]:
    return dict(yaml.safe_load(files(__package__).joinpath(name).read_text(encoding="utf-8")))


@cache
def request_schemas() -> dict[str, Any]:
    """The JSON Schema of each request body, by name."""
    return _read("schemas.yaml")


@cache
def description() -> dict[str, Any]:
    """The OpenAPI document."""
    document = _read("openapi.yaml")
    document["info"]["version"] = __version__
    document["components"]["schemas"].update(request_schemas())
    return document
