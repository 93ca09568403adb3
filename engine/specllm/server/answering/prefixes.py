"""Has a prefix cached wherever the requests that share it will go."""

import asyncio
import json
import threading
import time
from typing import Any

from specllm.errors import RequestError
from specllm.runtime.work import Handle
from specllm.server.answering.attempt import Ask
from specllm.server.answering.dispatcher import Dispatcher
from specllm.server.http.bridge import outcome, prepared, submitted
from specllm.server.protocols import chat_completions, openai
from specllm.server.protocols.openai import Json
from specllm.upstream.figures import Timing
from specllm.upstream.probes import PROBE_SECONDS
from specllm.upstream.reading import ChunkReader
from specllm.upstream.relay import Relay
from specllm.upstream.state import Standing
from specllm.upstream.translation import for_specllm, translate
from specllm.upstream.watch import watched


class Prefixes:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._engine, self._client = dispatcher.engine, dispatcher.client

    async def pin(self, ask: Ask) -> Json:
        """A named prefix is always kept here too, so that falling back is quick."""
        name, sides = ask.body.get("name"), self._dispatcher.sides(ask, is_pin=True)
        if sides.standing and sides.standing.state != "down" and sides.has_local and name:
            self._client.in_background(self._pin_there(ask, sides.standing))
        elif sides.standing and self._dispatcher.preference(sides).upstream_first:
            if not sides.has_local:
                return await self._pin_there(ask, sides.standing)
            self._client.in_background(self._pin_there(ask, sides.standing))
            return {"name": None, "tokens": 0, "cached_tokens": 0}

        def submit(abandoned: threading.Event) -> Handle[Json]:
            prefix = chat_completions.read_request(ask.body)
            return self._engine.pin_prefix(prefix, name, sides.model, ask.priority, abandoned)

        async with submitted(ask.request, ask.priority, submit) as handle:
            return await outcome(handle)

    async def unpin(self, name: str, via: str) -> bool:
        """Only another engine can be told to forget."""
        standing = self._engine.upstream.standing
        if standing and standing.server == "specllm":
            self._client.in_background(self._unpin_there(standing, name, via))
        return await outcome(self._engine.unpin_prefix(name))

    async def _pin_there(self, ask: Ask, standing: Standing) -> Json:
        client, name = self._client, ask.body.get("name")
        standing, timing = await client.confirmed(standing), Timing(time.monotonic())
        if standing.server == "specllm":
            body = for_specllm(ask.body, standing) | {"name": name and self._their_name(name)}
            async with watched(client.prober, standing, timing):
                answer = await client.link.fetch(
                    standing.endpoint, "POST", "/api/prefixes", body, ask.via
                )
            try:
                counts = {key: int(json.loads(answer)[key]) for key in ("tokens", "cached_tokens")}
            except (ValueError, LookupError, TypeError):
                raise RequestError("The upstream pinned nothing.", code="upstream_failed") from None
            return {"name": name, **counts}
        reader = await prepared(ask.request, ask.priority, lambda: self._warm_up(ask, standing))
        relay = Relay(client.link, client.prober, standing, timing, lambda events: None)
        figures = await relay.read(reader, ask.via)
        tokens, cached = figures["prompt_tokens"], figures["cached_tokens"]
        return {"name": name, "tokens": tokens, "cached_tokens": cached}

    def _warm_up(self, ask: Ask, standing: Standing) -> ChunkReader:
        """Other servers have no pins, but keep the prompt of a request for one token."""
        messages: list[Any] = [*ask.body["messages"]]
        if messages[-1]["role"] != "user":
            messages.append({"role": "user", "content": "."})
        body = ask.body | {"messages": messages, "max_tokens": 1}
        with self._engine.preparing(ask.priority):
            return ChunkReader(translate(body, standing, openai.thinking(body)), trace=False)

    async def _unpin_there(self, standing: Standing, name: str, via: str) -> None:
        body = {"name": self._their_name(name)}
        async with asyncio.timeout(PROBE_SECONDS):
            await self._client.link.fetch(standing.endpoint, "DELETE", "/api/prefixes", body, via)

    def _their_name(self, name: str) -> str:
        """Several engines may share one upstream."""
        return f"{self._engine.engine_id}:{name}"[:256]
