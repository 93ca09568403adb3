"""Server-sent events to a client that may be slow, silent or gone."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from aiohttp import web

HEARTBEAT_SECONDS = 15
WRITE_SECONDS = 60

T = TypeVar("T")


class EventStream:
    """One open response."""

    def __init__(self) -> None:
        self.response = web.StreamResponse(
            headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        )

    async def send(self, data: object, name: str | None = None) -> None:
        """Send `data` as JSON. It is ASCII, so no client can split a line inside it."""
        await self.write((f"event: {name}\n" if name else "") + f"data: {json.dumps(data)}")

    async def write(self, text: str) -> None:
        """Send one block. Raises TimeoutError if the client has stopped reading."""
        async with asyncio.timeout(WRITE_SECONDS):
            await self.response.write(f"{text}\n\n".encode())

    async def wait_for(self, take: Callable[[], Awaitable[T]]) -> T:
        """Await `take()`, with comments meanwhile so that proxies keep the connection."""
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    return await take()
            except TimeoutError:
                await self.write(": waiting")


@asynccontextmanager
async def event_stream(request: web.Request) -> AsyncIterator[EventStream]:
    """Open a stream. The block ends quietly when the client hangs up or stops reading."""
    stream = EventStream()
    try:
        await stream.response.prepare(request)
        yield stream
    except (ConnectionError, TimeoutError):
        if request.transport:
            request.transport.abort()
