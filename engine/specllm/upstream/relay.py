"""One reply from the upstream, from the request to its figures."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from http import HTTPStatus
from typing import Any

import aiohttp

from specllm.chat.events import ReplyEvent
from specllm.upstream import dialects
from specllm.upstream.figures import Timing, figures_of
from specllm.upstream.link import (
    Link,
    UnreachableError,
    UpstreamError,
    raise_refusal,
    read_whole,
    refusal,
)
from specllm.upstream.probes import Prober
from specllm.upstream.reading import ChunkReader, parse_chunk
from specllm.upstream.state import Standing
from specllm.upstream.watch import watched


class Relay:
    """`on_output` is called at every sign of work, with the events that may be passed on."""

    def __init__(
        self,
        link: Link,
        prober: Prober,
        standing: Standing,
        timing: Timing,
        on_output: Callable[[Sequence[ReplyEvent]], None],
    ) -> None:
        self._link, self._prober, self._standing = link, prober, standing
        self._timing, self._on_output = timing, on_output

    async def run(self, reader: ChunkReader, via: str = "") -> dict[str, Any]:
        """The reply's figures. `via` is the header of the request that we were sent."""
        await self.read(reader, via)
        # A check may take a while, if the caller's schema is a hard one.
        rest = await asyncio.to_thread(reader.finish) if reader.has_checks else reader.finish()
        self._on_output(rest)
        return figures_of(reader, self._timing)

    async def read(self, reader: ChunkReader, via: str) -> dict[str, Any]:
        """The figures of a reply that is left unchecked."""
        async with watched(self._prober, self._standing, self._timing):
            try:
                await self._read(reader.outgoing.data, reader, via)
            except UpstreamError as error:
                if reader.pieces or not (
                    data := await asyncio.to_thread(_second_try, reader.outgoing.data, error)
                ):
                    raise
                await self._read(data, reader, via)
        return figures_of(reader, self._timing)

    async def _read(self, data: bytes, reader: ChunkReader, via: str) -> None:
        endpoint, timing = self._standing.endpoint, self._timing
        opened = self._link.open(endpoint, "POST", reader.outgoing.path, data, {"Via": via})
        async with opened as response, aclosing(_chunks(response)) as chunks:
            await raise_refusal(endpoint, response)
            async for chunk in chunks:
                if chunk is None:
                    break
                if chunk.get("error"):
                    raise refusal(endpoint, HTTPStatus.INTERNAL_SERVER_ERROR, chunk)
                pieces, hidden, events = reader.pieces, reader.hidden_pieces, reader.feed(chunk)
                if reader.pieces > pieces:
                    # Unwanted reasoning brings the client no nearer, so it counts as silence.
                    if reader.hidden_pieces == hidden:
                        timing.note_output()
                    self._on_output(events)
        if reader.finish_reason is None:
            raise UnreachableError("broke off its reply")


def _second_try(data: bytes, error: UpstreamError) -> bytes | None:
    """The request without the setting that may have caused `error`, if it has such a one."""
    sent = json.loads(data)
    if setting := dialects.to_leave_out(sent, str(error), error.code == "upstream_refused"):
        del sent[setting]
        return json.dumps(sent).encode()
    return None


async def _chunks(response: aiohttp.ClientResponse) -> AsyncGenerator[dict[str, Any] | None, None]:
    """None stands for the mark that ends a stream."""
    if response.content_type == "application/json":  # The server does not stream.
        yield parse_chunk(await read_whole(response))
        return
    async for line in response.content:
        field, _, data = line.partition(b":")
        if field == b"data" and line.endswith(b"\n") and data.strip():
            yield None if data.strip() == b"[DONE]" else parse_chunk(data)
