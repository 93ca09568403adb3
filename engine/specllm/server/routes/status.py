"""Routes that only report: health, status, events, recent replies and the API's description."""

import asyncio
from collections import deque
from typing import Any

from aiohttp import web

from specllm.runtime.engine import Engine
from specllm.server import openapi
from specllm.server.http.sse import event_stream

_BACKLOG = 256  # Events kept for a listener that is behind. Older ones are dropped.


def add_routes(app: web.Application, engine: Engine) -> None:
    """Add the routes. None of them waits for the worker or for a pooled thread."""
    description = openapi.description()
    listeners: set[asyncio.Event] = set()
    stopping = asyncio.Event()

    async def end_streams(app: web.Application) -> None:
        stopping.set()
        for news in listeners:
            news.set()

    async def health(request: web.Request) -> web.Response:
        if engine.healthy:
            return web.json_response({"status": "ok"})
        return web.json_response({"status": "stuck"}, status=503)

    async def status(request: web.Request) -> web.Response:
        return web.json_response(engine.status())

    async def requests(request: web.Request) -> web.Response:
        return web.json_response({"requests": engine.recent_replies()})

    async def describe(request: web.Request) -> web.Response:
        return web.json_response(description)

    async def events(request: web.Request) -> web.StreamResponse:
        loop = asyncio.get_running_loop()
        backlog: deque[tuple[str, dict[str, Any]]] = deque(maxlen=_BACKLOG)
        news = asyncio.Event()

        def on_update(kind: str, payload: dict[str, Any]) -> None:
            backlog.append((kind, payload))
            loop.call_soon_threadsafe(news.set)

        listeners.add(news)
        unsubscribe = engine.subscribe(on_update)
        try:
            on_update("status", engine.status())
            async with event_stream(request) as stream:
                while not stopping.is_set():
                    await stream.wait_for(news.wait)
                    news.clear()
                    while backlog:
                        kind, payload = backlog.popleft()
                        await stream.send(payload, kind)
        finally:
            unsubscribe()
            listeners.remove(news)
        return stream.response

    app.on_shutdown.append(end_streams)
    app.router.add_get("/health", health, name="health")
    app.router.add_get("/api/status", status)
    app.router.add_get("/api/requests", requests)
    app.router.add_get("/api/events", events, allow_head=False)
    app.router.add_get("/openapi.json", describe)
