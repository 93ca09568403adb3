"""Parses JSON within the limits, so that nothing further in meets a malformed value."""

import json
import math
import re
from typing import Any

from specllm.errors import RequestError

MAX_NESTING = 64
MAX_VALUES = 200_000

_SURROGATE = re.compile("[\ud800-\udfff]")


def parse(raw: bytes) -> Any:
    """An empty body reads as `{}`."""
    try:
        return json.loads(raw.decode("utf-8-sig") or "{}")
    except UnicodeDecodeError:
        raise invalid_json("it is not UTF-8") from None
    except json.JSONDecodeError as error:
        raise invalid_json(f"{error.msg} at line {error.lineno}, column {error.colno}") from None
    except ValueError:
        raise invalid_json("a number has too many digits") from None
    except RecursionError:
        raise _too_deep() from None


def as_json(value: object) -> Any:
    """A Python caller's value, as it would have arrived over HTTP."""
    try:
        return parse(json.dumps(value, default=dict).encode())
    except (TypeError, ValueError) as error:
        raise invalid_json(str(error)) from None
    except RecursionError:
        raise _too_deep() from None


def check_values(body: object) -> None:
    """Refuse what Python's parser lets through, level by level so that depth costs no stack."""
    level, count = [body], 0
    for _ in range(MAX_NESTING + 1):
        below: list[object] = []
        for value in level:
            if isinstance(value, dict):
                below += [*value, *value.values()]
            elif isinstance(value, list):
                below += value
            elif isinstance(value, float) and not math.isfinite(value):
                raise invalid_json("NaN and infinity are not numbers in JSON")
            elif isinstance(value, str) and _SURROGATE.search(value):
                raise invalid_json("a string holds half of a surrogate pair")
        if not below:
            return
        level, count = below, count + len(below)
        if count > MAX_VALUES:
            message = f"The body is over the limit of {MAX_VALUES:,} keys and values."
            raise RequestError(message, code="limit_exceeded")
    raise _too_deep()


def invalid_json(cause: str) -> RequestError:
    return RequestError(f"The body is not valid JSON: {cause}.", code="invalid_json")


def _too_deep() -> RequestError:
    message = f"The body's nesting is over the limit of {MAX_NESTING} levels."
    return RequestError(message, code="limit_exceeded")
