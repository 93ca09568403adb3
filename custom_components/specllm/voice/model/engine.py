"""A turn's requests to the language model. They are few, and given up if the engine freezes."""

import asyncio
import json
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from dataclasses import dataclass

from ...client.api import Json, SpecLLMClient
from ...client.exceptions import SpecLLMConnectionError
from .decisions import Call, Decisions

MOST_REQUESTS = 2
QUIET_SECONDS = 1.5  # After this long with no word, the engine is asked whether it is alive.
HEALTH_SECONDS = 2.0
# By now the speaker has walked away, and would be startled by the command.
DECISION_SECONDS = 45.0
CALL_TOKENS = 256


def message(role: str, *parts: str) -> Json:
    return {"role": role, "content": "\n".join(filter(None, parts))}


def noted(sentence: str, room: str = "", notes: Iterable[str] = ()) -> Json:
    """A sentence, after what the model needs to know about its circumstances."""
    return message(
        "user", room and f"(In {room})", *(f"({each})" for each in notes if each), sentence
    )


def function(name: str, about: str = "", parameters: Json | None = None) -> Json:
    described = {
        "description": about,
        "parameters": parameters or {"type": "object", "properties": {}},
    }
    return {"type": "function", "function": {"name": name, **described}}


@dataclass
class Engine:
    """`base` has the agent's model, sampling and priority. Every method raises SpecLLMError."""

    client: SpecLLMClient
    base: Json
    deciding: Json  # What a request for a decision has in place of the fields in `base`.
    decisions: Decisions | None = None
    deadline: float | None = None  # On the event loop's clock.
    requests: int = 0

    @property
    def has_budget(self) -> bool:
        return self.requests < MOST_REQUESTS

    async def decide(self, request: Json) -> list[Call]:
        """Greedy calls. There are none if the reply was cut off: its end may have been a "not"."""
        greedy = {"tool_choice": "required", "temperature": 0, "max_tokens": CALL_TOKENS}
        request = request | greedy | self.deciding
        key = self.decisions.key(self.base | request) if self.decisions else b""
        if self.decisions and (known := self.decisions.recall(key)):
            return known
        parts: dict[int, list[str]] = {}
        last: Json = {}
        try:
            async with asyncio.timeout_at(self.deadline), aclosing(self.stream(request)) as choices:
                async for choice in choices:
                    last = choice if choice.get("finish_reason") else last
                    for part in choice["delta"].get("tool_calls") or ():
                        texts = parts.setdefault(part["index"], ["", ""])
                        for at, field in enumerate(("name", "arguments")):
                            texts[at] += part["function"].get(field) or ""
        except TimeoutError as err:
            raise SpecLLMConnectionError("no answer in time") from err
        try:
            calls = [Call(name, json.loads(arguments)) for name, arguments in parts.values()]
        except ValueError:
            return []
        is_whole = last.get("finish_reason") in ("stop", "tool_calls")
        if not is_whole or not all(isinstance(call.arguments, dict) for call in calls):
            return []
        if self.decisions:
            self.decisions.keep(key, calls, last["figures"]["served_by"])
        return calls

    async def stream(self, request: Json) -> AsyncGenerator[Json]:
        """Each chunk's choice and `figures`. A slow engine is waited for, but not a frozen one."""
        assert self.has_budget
        self.requests += 1
        async with aclosing(self.client.chat(self.base | request)) as chunks:
            while chunk := await self._next(chunks):
                for choice in chunk["choices"]:
                    yield choice | {"figures": chunk.get("specllm") or {}}

    async def _next(self, chunks: AsyncGenerator[Json]) -> Json | None:
        coming = asyncio.ensure_future(anext(chunks, None))
        try:
            while not (await asyncio.wait([coming], timeout=QUIET_SECONDS))[0]:
                await self.client.request("GET", "/health", patience=HEALTH_SECONDS)
            return coming.result()
        finally:
            if coming.cancel():
                await asyncio.wait([coming])
