"""Puts the routes and the middleware together."""

from aiohttp import web

from specllm.runtime.engine import Engine
from specllm.server.http import access
from specllm.server.http.body import MAX_BODY_BYTES
from specllm.server.http.failures import answer_errors
from specllm.server.routes import admin, bench, generate, metrics, pages, status


def create_app(
    engine: Engine, token: str | None = None, ingress_peer: str | None = None
) -> web.Application:
    """The whole HTTP API of `engine`."""
    app = web.Application(
        middlewares=[answer_errors, access.guard(token, ingress_peer)],
        client_max_size=MAX_BODY_BYTES,
    )
    for module in (generate, status, admin, bench, metrics):
        module.add_routes(app, engine)
    pages.add_routes(app)
    return app
