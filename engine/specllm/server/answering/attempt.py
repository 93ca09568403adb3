"""One side's try at a reply, whose events gather until it is known who answers."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from aiohttp import web

from specllm.chat.events import Call, Content, Reasoning, ReplyEvent
from specllm.runtime.ledger import Figures
from specllm.runtime.work import Priority
from specllm.server.protocols import openai
from specllm.server.protocols.openai import Json, WireFormat


@dataclass(frozen=True)
class Ask:
    """A client's request. `body` is valid and normalised."""

    request: web.Request
    wire: WireFormat
    body: Json
    arrived: float = field(default_factory=time.monotonic)

    @property
    def priority(self) -> Priority:
        priority: Priority = openai.extras(self.body).get("priority", "normal")
        return priority

    @property
    def counted(self) -> bool:
        return bool(openai.extras(self.body).get("counted", True))

    @property
    def streamed(self) -> bool:
        return bool(self.body.get("stream"))

    @property
    def traced(self) -> bool:
        return self.streamed and bool(openai.extras(self.body).get("trace"))

    @property
    def via(self) -> str:
        return ", ".join(self.request.headers.getall("Via", ()))


class Attempt(ABC):
    """It starts at once, and sets `news` whenever it has got further."""

    id = ""
    model = ""

    def __init__(self, ask: Ask, news: asyncio.Event, route_text: str | None) -> None:
        self.began = time.monotonic()
        self.route_text = route_text
        self.events: list[ReplyEvent] = []
        self._ask, self._news = ask, news
        self.task = asyncio.create_task(self._run())
        self.task.add_done_callback(self._on_done)

    @property
    def error(self) -> BaseException | None:
        return self.task.exception() if self.task.done() and not self.task.cancelled() else None

    @property
    def has_begun(self) -> bool:
        """Whether it has something that a stream's client would see."""
        return any(isinstance(event, Content | Reasoning | Call) for event in self.events)

    async def take(self) -> list[ReplyEvent]:
        """The events since the last call, or none once it has ended."""
        while not (self.events or self.task.done()):
            self._news.clear()
            await self._news.wait()
        taken, self.events = self.events, []
        return taken

    def _add(self, events: Sequence[ReplyEvent]) -> None:
        self.events += events
        self._news.set()

    def _on_done(self, task: asyncio.Task[Figures]) -> None:
        if not task.cancelled():
            task.exception()  # Nobody may ask for a loser's.
        self._news.set()

    @abstractmethod
    async def _run(self) -> Figures: ...
