"""HTTP to the upstream: the one place that sends its token, and that words its failures."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from typing import Any

import aiohttp
from aiohttp.http_exceptions import HttpProcessingError
from yarl import URL

from specllm.errors import RequestError
from specllm.upstream.reply_text import well_formed
from specllm.upstream.state import Endpoint

CONNECT_SECONDS = 3
MOST_BYTES = 16 * 2**20  # Of an answer that is read whole, or of one line of a stream.


class UpstreamError(RequestError):
    """The message may quote the server, and through it the request. `summary` never does."""

    def __init__(self, message: str, code: str, cause: str) -> None:
        super().__init__(message, code=code)
        self.summary = f"The upstream {cause}."


class UnreachableError(UpstreamError):
    """The upstream is off, asleep or frozen."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"The upstream {cause}.", "upstream_unavailable", cause)


def upstream_failure(cause: str) -> UpstreamError:
    return UpstreamError(f"The upstream {cause}.", "upstream_failed", cause)


class Link:
    """`name` marks our requests, so that one that comes back to us can be told."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._session = aiohttp.ClientSession(
            # llama.cpp closes a connection after a stream without saying so.
            connector=aiohttp.TCPConnector(limit=0, force_close=True),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(connect=CONNECT_SECONDS),
            read_bufsize=MOST_BYTES // 2,
        )

    async def close(self) -> None:
        await self._session.close()

    @asynccontextmanager
    async def open(
        self,
        endpoint: Endpoint,
        method: str,
        path: str,
        data: bytes | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """A response that is no redirect, and no refusal of the token. `path` is encoded.

        A path that starts with a slash is beside the endpoint's /v1, and any other is below it.
        """
        base = endpoint.url.removesuffix("/v1") if path.startswith("/") else f"{endpoint.url}/"
        sent = {"Content-Type": "application/json", **(headers or {})}
        sent = {name: well_formed(value) for name, value in sent.items()}
        sent["Via"] = ", ".join(filter(None, (sent.get("Via"), f"1.1 {self.name}")))
        if endpoint.token:
            sent["Authorization"] = f"Bearer {endpoint.token}"
        url = URL(base + well_formed(path), encoded=True)
        try:
            async with self._session.request(
                method, url, data=data, headers=sent, allow_redirects=False
            ) as response:
                if HTTPStatus.MULTIPLE_CHOICES <= response.status < HTTPStatus.BAD_REQUEST:
                    raise upstream_failure("redirects, which is not followed. Check its address")
                if response.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
                    cause = "refused the token" if endpoint.token else "needs a token"
                    raise upstream_failure(cause)
                yield response
        except aiohttp.ClientSSLError:
            raise UnreachableError("speaks no TLS, or its certificate is not trusted") from None
        except aiohttp.ClientConnectorDNSError:
            raise UnreachableError("has a name that is not known on this network") from None
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            raise UnreachableError("is off, or nothing listens at its address") from None
        except (aiohttp.ClientResponseError, HttpProcessingError):
            raise upstream_failure("did not answer in HTTP") from None
        except aiohttp.ClientError:
            raise UnreachableError("went away") from None

    async def fetch(
        self, endpoint: Endpoint, method: str, path: str, body: object = None, via: str = ""
    ) -> bytes:
        """The whole of an answer that is not a refusal."""
        data = None if body is None else json.dumps(body).encode()
        async with self.open(endpoint, method, path, data, {"Via": via}) as response:
            await raise_refusal(endpoint, response)
            return await read_whole(response)


async def read_whole(response: aiohttp.ClientResponse) -> bytes:
    whole = bytearray()
    async for piece in response.content.iter_any():
        whole += piece
        if len(whole) > MOST_BYTES:
            raise upstream_failure(f"sent more than the limit of {MOST_BYTES >> 20} MiB")
    return bytes(whole)


async def raise_refusal(endpoint: Endpoint, response: aiohttp.ClientResponse) -> None:
    if not response.ok:
        answer = None
        with suppress(ValueError, RecursionError):
            answer = json.loads(await read_whole(response))
        raise refusal(endpoint, response.status, answer)


def refusal(endpoint: Endpoint, status: int, answer: Any) -> UpstreamError:
    """Servers put their sentence in `error.message`, in `error` or in `message`."""
    error = answer.get("error", answer) if isinstance(answer, dict) else None
    said = error.get("message") if isinstance(error, dict) else error
    words = without_token(endpoint, said) if isinstance(said, str) else ""
    words = " ".join(well_formed(words).split())[:400].rstrip(".")
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        cause, code = "is busy or starting", "upstream_unavailable"
    elif status < HTTPStatus.INTERNAL_SERVER_ERROR:
        cause, code = "refused the request", "upstream_refused"
    else:
        cause, code = "failed", "upstream_failed"
    return UpstreamError(f"The upstream {cause}: {words or f'HTTP {status}'}.", code, cause)


def without_token(endpoint: Endpoint, text: str) -> str:
    """Some servers quote the header that they were sent."""
    return text.replace(endpoint.token, "[token]") if endpoint.token else text
