"""The reader's route."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, is_dataclass
from typing import Any

from aiohttp import web

from specllm.reader import labels
from specllm.reader.linking.home import home_from
from specllm.runtime.engine import Engine
from specllm.server.http.body import read_body

# Threads of their own, so that a sentence waits for no model, and for no other home's names.
_READING = ThreadPoolExecutor(1, "read")
_INDEXING = ThreadPoolExecutor(1, "index")


def add_routes(app: web.Application, engine: Engine) -> None:
    """Add the route."""

    async def read(request: web.Request) -> web.Response:
        body = await read_body(request, "ReadRequest")
        resident, home = engine.reader.find(), body.get("home")
        if isinstance(home, dict):
            home = await asyncio.wrap_future(
                _INDEXING.submit(lambda given: resident.homes.add(home_from(given)), home)
            )
        index = None if home is None else resident.homes.find(home)
        given = body["text"], body.get("language") or "en", body.get("asked") or labels.NONE
        work = _READING.submit(resident.reader.read, *given, index, bool(body.get("fits")))
        reading = await asyncio.wrap_future(work)
        return web.json_response(_plain(reading) | {"home": home})

    app.router.add_post("/api/read", read)


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, 4)
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return value
