"""Puts the routes and the middleware together."""

import secrets
from collections.abc import AsyncIterator

from aiohttp import web

from specllm.runtime.engine import Engine
from specllm.server.answering.dispatcher import Dispatcher
from specllm.server.http import access
from specllm.server.http.body import MAX_BODY_BYTES
from specllm.server.http.failures import answer_errors
from specllm.server.manual.routes import answer_mistyped
from specllm.server.routes import (
    admin,
    bench,
    cards,
    embeddings,
    generate,
    metrics,
    pages,
    read,
    status,
    upstream,
)
from specllm.server.routes.unchanged import answer_unchanged
from specllm.upstream.client import Client


def create_app(
    engine: Engine, token: str | None = None, ingress_peer: str | None = None
) -> web.Application:
    """The whole HTTP API of `engine`."""
    # Not the engine's ID, which a copy of its data folder shares.
    client = Client(engine.upstream, f"specllm-{secrets.token_hex(8)}")
    dispatcher = Dispatcher(engine, client)

    async def hold_upstream(app: web.Application) -> AsyncIterator[None]:
        async with client.running():
            yield

    app = web.Application(
        middlewares=[
            answer_errors,
            answer_mistyped,
            upstream.refuse_loops(client),
            access.guard(token, ingress_peer),
            upstream.forward_unknown(client),
            answer_unchanged,
        ],
        client_max_size=MAX_BODY_BYTES,
    )
    app.cleanup_ctx.append(hold_upstream)
    for module in (cards, status, bench, metrics, read):
        module.add_routes(app, engine)
    generate.add_routes(app, dispatcher)
    admin.add_routes(app, dispatcher)
    upstream.add_routes(app, client)
    embeddings.add_routes(app, engine, client)
    pages.add_routes(app)
    return app
