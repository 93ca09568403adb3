"""Asks the upstream whether it is there, what it is, and which models it has."""

import asyncio
import json
import re
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from specllm.errors import RequestError
from specllm.upstream.link import (
    Link,
    UnreachableError,
    raise_refusal,
    read_whole,
    upstream_failure,
)
from specllm.upstream.reply_text import well_formed
from specllm.upstream.state import Endpoint, ServerKind, Standing, Upstream

PROBE_SECONDS = 3.0
WHILE_DOWN_SECONDS, WHILE_UP_SECONDS = 2.0, 15.0
_MOST_MODELS = 500
# By `owned_by`. Ollama gives a model's namespace, which is "library" for all that it publishes.
_SERVERS: dict[str, ServerKind] = {
    "specllm": "specllm",
    "llamacpp": "llama.cpp",
    "vllm": "vllm",
    "library": "ollama",
}
_LISTS_EVERY_NAME = ("ollama", "vllm")


async def survey(link: Link, endpoint: Endpoint) -> Standing:
    """Raises a RequestError that says why the endpoint cannot be used."""
    try:
        async with asyncio.timeout(PROBE_SECONDS), link.open(endpoint, "GET", "models") as response:
            if response.status == HTTPStatus.NOT_FOUND and endpoint.model:
                return Standing(endpoint, "up")  # A server need not list its models.
            if response.status == HTTPStatus.NOT_FOUND:
                raise upstream_failure("has no list of models. Its address should end in /v1")
            await raise_refusal(endpoint, response)
            cards = json.loads(await read_whole(response))["data"] or []
        models = {_name(card): _context(card) for card in cards[:_MOST_MODELS]}
        kinds = [_SERVERS.get(card.get("owned_by")) for card in cards]
    except TimeoutError:
        raise UnreachableError("does not answer") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise upstream_failure("is not an OpenAI-compatible server") from None
    if not models:
        raise UnreachableError("has no model")
    # Ollama's names always have a tag, whatever their namespace.
    version = await _ollama_version(link, endpoint) if all(":" in name for name in models) else ()
    server: ServerKind = "ollama" if version else next(filter(None, kinds), "other")
    standing = Standing(endpoint, "up", None, server, models, version)
    if standing.lack and server in _LISTS_EVERY_NAME and len(cards) <= _MOST_MODELS:
        return replace(standing, state="down", error=standing.lack)
    return standing


async def _ollama_version(link: Link, endpoint: Endpoint) -> tuple[int, ...]:
    """Its first two numbers, or none from any other server."""
    with suppress(RequestError, TimeoutError, ValueError, LookupError, TypeError, RecursionError):
        async with asyncio.timeout(PROBE_SECONDS):
            answer = json.loads(await link.fetch(endpoint, "GET", "/api/version"))
        if found := re.match(r"(\d+)\.(\d+)", answer["version"]):
            return tuple(map(int, found.groups()))
    return ()


def _name(card: Any) -> str:
    return well_formed(str(card["id"])[:1024])


def _context(card: Any) -> int | None:
    length = card.get("max_model_len") or (card.get("meta") or {}).get("n_ctx")
    return length if isinstance(length, int) else None


class Prober:
    """Keeps the standing true. Callers that ask at the same time share one probe."""

    def __init__(self, link: Link, upstream: Upstream) -> None:
        self._link, self._upstream = link, upstream
        self._probes: dict[Endpoint, asyncio.Task[Standing]] = {}
        self._due = asyncio.Event()

    async def run(self) -> None:
        try:
            while True:
                self._due.clear()
                known = self._upstream.standing
                is_up = known and (await self.probe(known)).state == "up"
                with suppress(TimeoutError):
                    async with asyncio.timeout(WHILE_UP_SECONDS if is_up else WHILE_DOWN_SECONDS):
                        await self._due.wait()
        finally:
            for probe in self._probes.values():
                probe.cancel()

    def wake(self) -> None:
        self._due.set()

    async def probe(self, known: Standing) -> Standing:
        if known.endpoint not in self._probes:
            self._probes[known.endpoint] = asyncio.create_task(self._probe(known))
        return await asyncio.shield(self._probes[known.endpoint])

    async def _probe(self, known: Standing) -> Standing:
        try:
            standing = await survey(self._link, known.endpoint)
        except RequestError as error:
            standing = replace(known, state="down", error=str(error))
        finally:
            del self._probes[known.endpoint]
        return self._upstream.update(standing)
