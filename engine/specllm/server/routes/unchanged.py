"""Spares a client that asks for the recent requests every second from getting the same list."""

from hashlib import sha256

from aiohttp import web
from aiohttp.typedefs import Handler


@web.middleware
async def answer_unchanged(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Tag the list, and answer 304 to a client that sends the tag back in If-None-Match."""
    response = await handler(request)
    body = getattr(response, "body", None)
    if request.path != "/api/requests" or not isinstance(body, bytes):
        return response
    tag = sha256(body).hexdigest()[:32]
    if any(tag == known.value for known in request.if_none_match or ()):
        response = web.Response(status=304)
    response.etag = tag
    return response
