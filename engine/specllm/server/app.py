"""Puts the routes and the middleware together."""

from aiohttp import web

from specllm.governor.engine import Engine
from specllm.server import (
    access,
    admin_routes,
    bench_routes,
    metrics,
    openai_routes,
    pages,
    status_routes,
)
from specllm.server.body import MAX_BODY_BYTES
from specllm.server.failures import answer_errors


def create_app(
    engine: Engine, token: str | None = None, ingress_peer: str | None = None
) -> web.Application:
    """The whole HTTP API of `engine`."""
    app = web.Application(
        middlewares=[answer_errors, access.guard(token, ingress_peer)],
        client_max_size=MAX_BODY_BYTES,
    )
    for module in (openai_routes, status_routes, admin_routes, bench_routes, metrics):
        module.add_routes(app, engine)
    pages.add_routes(app)
    return app
