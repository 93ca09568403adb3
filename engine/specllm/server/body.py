"""Reads a JSON body within the limits, so that nothing further in meets a malformed value."""

import asyncio
import json
import math
import re
from typing import Any

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from specllm.errors import RequestError
from specllm.server.bridge import off_loop
from specllm.server.validation import validate

MAX_BODY_BYTES = 4 * 2**20
MAX_NESTING = 64
MAX_VALUES = 200_000
READ_SECONDS = 60

_SURROGATE = re.compile("[\ud800-\udfff]")


async def read_body(request: web.Request, schema_name: str) -> dict[str, Any]:
    """The request's JSON object, valid under the named schema. An empty body reads as `{}`."""
    too_large = RequestError(
        f"The body is over the limit of {MAX_BODY_BYTES >> 20} MiB.", code="body_too_large"
    )
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise too_large
    try:
        async with asyncio.timeout(READ_SECONDS):
            raw = await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    except TimeoutError:
        message = f"The body did not arrive within {READ_SECONDS} s."
        raise RequestError(message, code="request_timeout") from None
    except (web.RequestPayloadError, HttpProcessingError):
        raise _invalid("its transfer or content encoding is damaged") from None
    return await off_loop(request, lambda: parse_body(raw, schema_name))


def parse_body(raw: bytes, schema_name: str) -> dict[str, Any]:
    """Parse and check `raw`. A large body takes a while, so call this off the event loop."""
    try:
        body: dict[str, Any] = json.loads(raw.decode("utf-8-sig") or "{}")
    except UnicodeDecodeError:
        raise _invalid("it is not UTF-8") from None
    except json.JSONDecodeError as error:
        raise _invalid(f"{error.msg} at line {error.lineno}, column {error.colno}") from None
    except ValueError:
        raise _invalid("a number has too many digits") from None
    except RecursionError:
        raise _too_deep() from None
    _check_values(body)
    validate(body, schema_name)
    return body


def _check_values(body: object) -> None:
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
                raise _invalid("NaN and infinity are not numbers in JSON")
            elif isinstance(value, str) and _SURROGATE.search(value):
                raise _invalid("a string holds half of a surrogate pair")
        if not below:
            return
        level, count = below, count + len(below)
        if count > MAX_VALUES:
            message = f"The body is over the limit of {MAX_VALUES:,} keys and values."
            raise RequestError(message, code="limit_exceeded")
    raise _too_deep()


def _invalid(cause: str) -> RequestError:
    return RequestError(f"The body is not valid JSON: {cause}.", code="invalid_json")


def _too_deep() -> RequestError:
    message = f"The body's nesting is over the limit of {MAX_NESTING} levels."
    return RequestError(message, code="limit_exceeded")
