"""Clients that stall, with the server's patience cut short."""

import asyncio
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

from specllm.server.http import body, sse
from specllm.server.http.failures import answer_errors


@asynccontextmanager
async def request_to(handler, length=0):
    """Yield the reading end of a request whose body never comes."""
    app = web.Application(middlewares=[answer_errors])
    app.router.add_post("/", handler)
    async with TestServer(app) as server:
        reader, writer = await asyncio.open_connection(server.host, server.port)
        writer.write(f"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n".encode())
        async with asyncio.timeout(60):
            yield reader
        writer.close()


async def test_a_body_that_never_arrives_is_a_408(monkeypatch):
    async def handler(request):
        await body.read_body(request, "ChatRequest")

    monkeypatch.setattr(body, "READ_SECONDS", 0.01)
    async with request_to(handler, length=10) as reader:
        assert b" 408 " in await reader.readline()


async def test_a_quiet_stream_carries_comments(monkeypatch):
    async def handler(request):
        async with sse.event_stream(request) as stream:
            await stream.send(await stream.wait_for(news.get))
        return stream.response

    news = asyncio.Queue()
    monkeypatch.setattr(sse, "HEARTBEAT_SECONDS", 0.01)
    async with request_to(handler) as reader:
        await reader.readuntil(b": waiting\n\n")
        news.put_nowait("one\u2028line")
        await reader.readuntil(b'data: "one\\u2028line"\n\n')


async def test_a_client_that_stops_reading_is_dropped(monkeypatch):
    async def handler(request):
        async with sse.event_stream(request) as stream:
            for _ in range(1000):  # Far more than the sockets hold.
                await stream.send("x" * 2**18)
        closing.set_result(request.transport is None or request.transport.is_closing())
        return stream.response

    closing = asyncio.Future()
    monkeypatch.setattr(sse, "WRITE_SECONDS", 0.05)
    async with request_to(handler):
        assert await closing
