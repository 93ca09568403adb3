"""Receives a JSON body within the limits of size and time, and has it validated."""

import asyncio
from typing import Any

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from specllm.errors import RequestError
from specllm.server.http.bridge import parsed
from specllm.validation import validate
from specllm.validation.values import invalid_json, parse

MAX_BODY_BYTES = 4 * 2**20
READ_SECONDS = 60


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
        raise invalid_json("its transfer or content encoding is damaged") from None
    return await parsed(len(raw), lambda: _parse_body(raw, schema_name))


def _parse_body(raw: bytes, schema_name: str) -> dict[str, Any]:
    body: dict[str, Any] = parse(raw)
    validate(body, schema_name)
    return body
