"""The upstream's connection test, and the forwarding of OpenAI routes that the engine lacks."""

import time
from contextlib import suppress
from urllib.parse import unquote

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from specllm.errors import RequestError
from specllm.server.http.body import read_body, read_bytes, with_room_for_images
from specllm.settings import parse_changes
from specllm.upstream.client import Client
from specllm.upstream.figures import Timing
from specllm.upstream.link import read_whole, without_token
from specllm.upstream.policy.sides import why_not_forwarded
from specllm.upstream.probes import survey
from specllm.upstream.state import Endpoint
from specllm.upstream.watch import watched

_PASSED_ON = ("Content-Type", "Accept", "Via")  # Never the client's own token or cookies.
_INERT = "default-src 'none'; sandbox"  # What another server wrote must not run as our page.


def add_routes(app: web.Application, client: Client) -> None:
    """Add the route."""

    async def test(request: web.Request) -> web.Response:
        given = parse_changes(await read_body(request, "UpstreamTest"))
        if (url := given["upstream"]) is None:
            raise RequestError("Give the upstream's address.", "upstream", "invalid_setting")
        token = given.get("upstream_token", client.upstream.secret.for_address(url))
        standing = await survey(client.link, Endpoint(url, token, given.get("upstream_model")))
        standing = client.upstream.update(standing)
        found = {"server": standing.server, "model": standing.model, "models": [*standing.models]}
        # The list comes with the fault, so that another model can be chosen from it.
        fault = {"error": standing.lack} if standing.lack else {}
        return web.json_response({"upstream": url, **found, **fault})

    app.router.add_post("/api/upstream/test", test)


def refuse_loops(client: Client) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if any(client.name in via for via in request.headers.getall("Via", ())):
            raise RequestError("The upstream's address leads back to this engine.", code="loop")
        return await handler(request)

    return check


def forward_unknown(client: Client) -> Middleware:
    """It must come after the guard, since it spends the upstream's token."""

    @web.middleware
    async def pass_on(request: web.Request, handler: Handler) -> web.StreamResponse:
        is_unknown = isinstance(request.match_info.http_exception, web.HTTPNotFound)
        if not (is_unknown and request.raw_path.startswith("/v1/")):
            return await handler(request)
        return await forward(client, with_room_for_images(request, client.upstream))

    return pass_on


async def forward(client: Client, request: web.Request, lacks: str = "") -> web.StreamResponse:
    """Pass on, as it is, a request for something that this engine lacks."""
    standing, path = client.upstream.standing, unquote(request.path)
    lacks = lacks or f"This engine has no {request.method} {request.path[:100]}"
    if ".." in path or "\\" in path or "%" in path:
        raise RequestError(f"{lacks}.", code="not_found")
    if (why := why_not_forwarded(client.upstream)) or standing is None:
        message = f"{lacks}. An upstream server would be sent it, but {why}."
        raise RequestError(message, code="not_found")
    data, response = await read_bytes(request), web.StreamResponse()
    standing, timing = await client.confirmed(standing), Timing(time.monotonic())
    headers = {key: request.headers[key] for key in _PASSED_ON if key in request.headers}
    path, endpoint = request.raw_path.removeprefix("/v1/").lstrip("/"), standing.endpoint
    try:
        async with (
            watched(client.prober, standing, timing),
            client.link.open(endpoint, request.method, path, data or None, headers) as answer,
        ):
            response.set_status(answer.status)
            response.headers["Content-Type"] = answer.headers.get("Content-Type", "text/plain")
            response.headers["Content-Security-Policy"] = _INERT
            await _copy(endpoint, answer, request, response, timing)
    except RequestError:
        if not response.prepared:
            raise
        if request.transport:  # Only a broken connection can now say that the answer is not whole.
            request.transport.abort()
    return response


async def _copy(
    endpoint: Endpoint,
    answer: aiohttp.ClientResponse,
    request: web.Request,
    response: web.StreamResponse,
    timing: Timing,
) -> None:
    refusal = "" if answer.ok else (await read_whole(answer)).decode(errors="replace")
    with suppress(ConnectionResetError):  # The client has left.
        await response.prepare(request)
        await response.write(without_token(endpoint, refusal).encode())
        async for piece in answer.content.iter_any():
            timing.note_output()
            await response.write(piece)
