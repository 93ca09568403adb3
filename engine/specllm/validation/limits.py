"""Bounds on a request and on what is made from it, besides those in schemas.yaml."""

from specllm.errors import RequestError

PROMPT_CHARACTERS = 1_000_000
HOME_NAMES = 20_000
NAME_CHARACTERS = 128
PARAMETERS = 256  # Of one tool.
SCHEMA_BYTES = 256 * 2**10  # Of one tool, or of a response format.
TOOLS_CHARACTERS = 2_000_000  # Of all tools together.
SCHEMA_DEPTH = 32
SCHEMA_NODES = 4096  # Subschemas of one schema.
SCHEMA_REFERENCES = 256  # In one schema.
GRAMMAR_CHARACTERS = 2_000_000


def check(count: int, limit: int, what: str, param: str) -> None:
    """Refuse a `count` of `what` that is over its limit."""
    if count > limit:
        raise RequestError(f"`{param}` is over the limit of {limit:,} {what}.", param, "too_large")
