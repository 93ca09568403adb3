"""The client for an engine's HTTP API."""

import errno
import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any

import aiohttp
from aiohttp.http import HttpProcessingError
from homeassistant.helpers.json import json_bytes

from ..const import API_VERSION
from .exceptions import (
    SpecLLMAuthError,
    SpecLLMBusyError,
    SpecLLMConnectionError,
    SpecLLMDataError,
    SpecLLMError,
    SpecLLMNoModelError,
    SpecLLMNoUpstreamError,
    SpecLLMProtocolError,
    SpecLLMTLSError,
    SpecLLMTooOldError,
    SpecLLMUpstreamError,
    SpecLLMVersionError,
)

type Json = dict[str, Any]

CONNECT_SECONDS = 3
ANSWER_SECONDS = 30
# The event stream carries a comment every 15 s, so this is two missed in a row.
HEARTBEAT_SECONDS = 35
# A slow box can read a long prompt for many minutes before it has anything to say.
READING_SECONDS = 1800

# An error's code says more than its status, which an error inside a stream does not have.
_ERRORS: dict[object, type[SpecLLMError]] = {
    "upstream_unavailable": SpecLLMUpstreamError,
    "upstream_failed": SpecLLMUpstreamError,
    "upstream_refused": SpecLLMUpstreamError,
    "needs_upstream": SpecLLMNoUpstreamError,
    "no_model": SpecLLMNoModelError,
    "invalid_reply": SpecLLMDataError,
    "not_ready": SpecLLMBusyError,
    HTTPStatus.UNAUTHORIZED: SpecLLMAuthError,
    HTTPStatus.TOO_MANY_REQUESTS: SpecLLMBusyError,
    HTTPStatus.SERVICE_UNAVAILABLE: SpecLLMBusyError,
}


def version_error(status: Json) -> SpecLLMError | None:
    """Give the reason why the engine with this status cannot be used, if there is one."""
    version = str(status.get("version"))
    if status.get("api_version") != API_VERSION:
        return SpecLLMVersionError(version)
    return None if status.keys() >= {"reader", "failed_models"} else SpecLLMTooOldError(version)


class SpecLLMClient:
    """One engine. Every method raises SpecLLMError and nothing else."""

    def __init__(self, session: aiohttp.ClientSession, url: str, token: str | None) -> None:
        """Use Home Assistant's session; `url` has no trailing slash."""
        self.url = url
        self._session = session
        self._headers = {"Content-Type": "application/json"}
        if token:
            self._headers["Authorization"] = f"Bearer {token}"
        self._open: set[aiohttp.ClientResponse] = set()

    async def request(
        self, method: str, path: str, body: Json | None = None, patience: float = ANSWER_SECONDS
    ) -> Json:
        """Call a route and give its JSON answer."""
        async with self._send(method, path, body, patience) as response:
            return _parse(await response.read() or b"{}")

    async def status(self) -> Json:
        """Give the engine's status, having checked that it is an engine that can be used."""
        status = await self.request("GET", "/api/status")
        if not {"api_version", "engine_id"} <= status.keys():
            raise SpecLLMProtocolError
        if error := version_error(status):
            raise error
        return status

    async def events(self) -> AsyncGenerator[tuple[str, Json]]:
        """Yield `status` and `reply` events for as long as the engine lives."""
        async with self._send("GET", "/api/events", None, HEARTBEAT_SECONDS) as response:
            async for name, data in _read_events(response):
                yield name, _parse(data)
        raise SpecLLMConnectionError("the engine closed the connection")

    async def chat(self, request: Json, patience: float = READING_SECONDS) -> AsyncGenerator[Json]:
        """Yield a chat completion's chunks. Closing the generator stops the engine's work."""
        body = {**request, "stream": True}
        async with self._send("POST", "/v1/chat/completions", body, patience) as response:
            async for _, data in _read_events(response):
                if data == b"[DONE]":
                    return
                chunk = _parse(data)
                if "error" in chunk:
                    raise _refusal(HTTPStatus.INTERNAL_SERVER_ERROR, chunk)
                yield chunk
        raise SpecLLMConnectionError("the reply was cut off")

    async def complete(self, request: Json) -> tuple[str, Json]:
        """Give a whole reply's text and its figures."""
        parts: list[str] = []
        figures: Json = {}
        async for chunk in self.chat(request):
            parts += (choice["delta"].get("content") or "" for choice in chunk["choices"])
            figures = chunk.get("specllm") or figures
        return "".join(parts), figures

    async def pin_prefix(self, name: str, request: Json) -> Json:
        """Have the engine read a chat request as an open prefix, and keep it under `name`."""
        body = {**request, "name": name}
        return await self.request("POST", "/api/prefixes", body, READING_SECONDS)

    async def unpin_prefix(self, name: str) -> None:
        """Let the engine forget a pinned prefix."""
        await self.request("DELETE", "/api/prefixes", {"name": name})

    def hang_up(self) -> None:
        """Fail the answers under way. A box that loses power closes no connection by itself."""
        for response in self._open:
            response.close()

    @asynccontextmanager
    async def _send(
        self, method: str, path: str, body: Json | None, patience: float
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """Make a request. This is the one place where failures become our own errors."""
        try:
            async with self._session.request(
                method,
                self.url + path,
                data=None if body is None else json_bytes(body),
                headers=self._headers,
                timeout=aiohttp.ClientTimeout(connect=CONNECT_SECONDS, sock_read=patience),
                allow_redirects=False,
            ) as response:
                if response.status >= HTTPStatus.MULTIPLE_CHOICES:
                    raise _refusal(response.status, _parse(await response.read(), response.status))
                self._open.add(response)
                try:
                    yield response
                finally:
                    self._open.discard(response)
        except aiohttp.ClientSSLError as err:
            raise SpecLLMTLSError("the secure connection failed") from err
        except (aiohttp.ClientResponseError, HttpProcessingError) as err:
            raise SpecLLMProtocolError("the answer is not valid HTTP") from err
        except (aiohttp.ClientError, TimeoutError) as err:
            raise SpecLLMConnectionError(_cause(err)) from err


def _cause(err: Exception) -> str:
    """Say why a connection failed. The library's own text is for programmers."""
    if isinstance(err, aiohttp.ClientConnectorDNSError):
        return "its name is not known on this network"
    if isinstance(err, aiohttp.ClientConnectorError) and err.errno == errno.ECONNREFUSED:
        return "nothing listens at its address and port"
    if isinstance(err, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
        return "its machine is off, or cannot be reached"
    return "no answer in time" if isinstance(err, TimeoutError) else "the connection was lost"


async def _read_events(response: aiohttp.ClientResponse) -> AsyncGenerator[tuple[str, bytes]]:
    """Yield the name and data of server-sent events. The engine puts data on a single line."""
    name = ""
    async for line in response.content:
        field, _, value = line.partition(b":")
        if field == b"event":
            name = value.strip().decode(errors="replace")
        elif field == b"data" and line.endswith(b"\n"):
            yield name, value.strip()
            name = ""


def _parse(data: bytes, status: int = HTTPStatus.OK) -> Json:
    try:
        parsed = json.loads(data)
    except ValueError:
        parsed = None
    if not isinstance(parsed, dict):
        raise SpecLLMProtocolError(f"HTTP {status}")
    return parsed


def _refusal(status: int, answer: Json) -> SpecLLMError:
    error = answer.get("error")
    if not isinstance(error, dict):
        return SpecLLMProtocolError(f"HTTP {status}")
    kind = _ERRORS.get(str(error.get("code"))) or _ERRORS.get(status, SpecLLMError)
    return kind(str(error.get("message", "")), error.get("code"))
