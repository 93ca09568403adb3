"""Bounds on a request, well above real use. Past one, the refusal is quick and names it."""

import json

from specllm.errors import RequestError

MESSAGES = 4096
PROMPT_CHARACTERS = 1_000_000
TOOLS = 256
NAME_CHARACTERS = 128
PARAMETERS = 256  # Of one tool.
SCHEMA_CHARACTERS = 2_000_000  # Of all tools together, or of a response format.
SCHEMA_DEPTH = 32
SCHEMA_NODES = 4096  # Subschemas of one schema.
SCHEMA_REFERENCES = 256  # In one schema.
GRAMMAR_CHARACTERS = 2_000_000
STOPS = 16
STOP_CHARACTERS = 1024


def check(count: int, limit: int, what: str, param: str) -> None:
    """Refuse a `count` of `what` that is over its limit."""
    if count > limit:
        raise RequestError(f"`{param}` is over the limit of {limit:,} {what}.", param, "too_large")


def text(value: object, param: str) -> str:
    """`value`, if it is a string that UTF-8 can hold."""
    if not isinstance(value, str):
        raise RequestError(f"`{param}` must be a string.", param)
    try:
        value.encode()
    except UnicodeEncodeError:
        raise RequestError(f"`{param}` holds a lone surrogate, which is not text.", param) from None
    return value


def serialised(value: object, param: str) -> str:
    """`value` as JSON, if it is valid and small enough to make a grammar of."""
    try:
        dumped = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except (TypeError, ValueError, RecursionError) as error:
        raise RequestError(f"`{param}` is not valid JSON: {error}.", param) from None
    check(len(dumped), SCHEMA_CHARACTERS, "characters", param)
    return text(dumped, param)
