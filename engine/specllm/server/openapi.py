"""The published description of the API, whose request schemas the server also enforces."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from specllm import __version__
from specllm.validation.shapes import request_schemas


@cache
def description() -> dict[str, Any]:
    """The OpenAPI document."""
    document = dict(yaml.safe_load(files(__package__).joinpath("openapi.yaml").read_bytes()))
    document["info"]["version"] = __version__
    document["components"]["schemas"].update(request_schemas())
    return document
