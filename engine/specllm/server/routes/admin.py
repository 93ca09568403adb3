"""Routes that change the engine: settings, models, pinned prefixes and learned drafts."""

import asyncio
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from specllm.server.answering.attempt import Ask
from specllm.server.answering.dispatcher import Dispatcher
from specllm.server.answering.prefixes import Prefixes
from specllm.server.http.body import read_body
from specllm.server.http.bridge import outcome
from specllm.server.protocols import chat_completions, openai


def add_routes(app: web.Application, dispatcher: Dispatcher) -> None:
    """Add the routes."""
    engine, prefixes = dispatcher.engine, Prefixes(dispatcher)

    async def settings(request: web.Request) -> web.Response:
        return web.json_response(engine.preferences())

    async def change_settings(request: web.Request) -> web.Response:
        changes = await read_body(request, "SettingsChange")
        preferences = await asyncio.to_thread(engine.update_preferences, changes)
        dispatcher.client.prober.wake()
        return web.json_response(preferences)

    async def report_apps(request: web.Request) -> web.Response:
        engine.report_apps((await read_body(request, "AppsReport"))["apps"])
        return web.json_response({})

    async def models(request: web.Request) -> web.Response:
        language = request.query.get("language")
        return web.json_response(await asyncio.to_thread(engine.list_models, language))

    async def pin(request: web.Request) -> web.Response:
        body = openai.normalised(await read_body(request, "PinRequest"))
        return web.json_response(await prefixes.pin(Ask(request, chat_completions.FORMAT, body)))

    async def unpin(request: web.Request) -> web.Response:
        name = (await read_body(request, "UnpinRequest"))["name"]
        was_pinned = await prefixes.unpin(name, request.headers.get("Via", ""))
        return web.json_response({"name": name, "was_pinned": was_pinned})

    async def erase_lookup(request: web.Request) -> web.Response:
        await outcome(engine.erase_lookup())
        return web.json_response({})

    app.add_routes(
        [
            web.get("/api/settings", settings),
            web.patch("/api/settings", change_settings),
            web.put("/api/apps", report_apps),
            web.post("/api/prefixes", pin),
            web.delete("/api/prefixes", unpin),
            web.delete("/api/lookup", erase_lookup),
            web.get("/api/models", models),
            web.post("/api/models/load", _calling(engine.load_model, "LoadRequest", 202)),
            web.post("/api/models/download", _calling(engine.download_model, "ModelRequest", 202)),
            web.post("/api/models/cancel", _calling(engine.cancel_model, "ModelRequest")),
            web.post("/api/models/unload", _calling(engine.unload_model, "UnloadRequest")),
            web.post("/api/models/delete", _calling(engine.delete_model, "ModelRequest")),
            web.post("/api/models/pin", _calling(engine.pin_model, "ModelPinRequest")),
        ]
    )


def _calling(method: Callable[..., object], schema_name: str, status: int = 200) -> Handler:
    """A handler for a method whose parameters are the fields of the schema."""

    async def handler(request: web.Request) -> web.Response:
        result = await asyncio.to_thread(method, **await read_body(request, schema_name))
        return web.json_response(result or {}, status=status)

    return handler
