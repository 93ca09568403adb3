"""The upstream's try at a reply."""

import asyncio
import time
from collections.abc import Sequence

from specllm.chat.events import ReplyEvent
from specllm.errors import RequestError
from specllm.runtime.engine import Engine
from specllm.runtime.ledger import ABANDONED, Figures
from specllm.runtime.work import new_id
from specllm.server.answering.attempt import Ask, Attempt
from specllm.server.http.bridge import prepared
from specllm.server.protocols import openai
from specllm.upstream.client import Client
from specllm.upstream.figures import Timing, figures_of
from specllm.upstream.reading import ChunkReader
from specllm.upstream.relay import Relay
from specllm.upstream.state import Standing
from specllm.upstream.translation import Outgoing, translate


class RemoteAttempt(Attempt):
    def __init__(
        self,
        engine: Engine,
        client: Client,
        standing: Standing,
        ask: Ask,
        news: asyncio.Event,
        route_text: str | None,
    ) -> None:
        super().__init__(ask, news, route_text)
        self.id, self.model = new_id(), standing.model
        self.standing, self.timing = standing, Timing(ask.arrived)
        self.has_started = asyncio.Event()  # The server has shown a token, or the try has ended.
        self._engine, self._client = engine, client
        self._reader = ChunkReader(Outgoing("", b""), trace=False)
        self.task.add_done_callback(lambda _: self.has_started.set())

    @property
    def quiet_seconds(self) -> float:
        return time.monotonic() - (self.timing.last or self.began)

    @property
    def is_reasoning(self) -> bool:
        """Whether all that has come so far is reasoning that nobody asked for."""
        return self._reader.hidden_pieces > 0 and not self.timing.first

    def so_far(self) -> Figures:
        figures = self._named(figures_of(self._reader, self.timing))
        return figures if self.timing.first else figures | {"ttft_ms": None}

    def abandoned(self) -> Figures:
        """The figures for a client that has left."""
        stage = "writing the reply" if self.timing.first else "yet to start"
        return self.so_far() | {
            "finish_reason": ABANDONED,
            "reason": ABANDONED,
            "reason_text": f"The client gave up while the upstream was {stage}.",
        }

    async def _run(self) -> Figures:
        ask, client = self._ask, self._client
        self.standing = await client.confirmed(self.standing)
        self.model = self.standing.model
        self._reader = await prepared(ask.request, ask.priority, self._prepare)
        relay = Relay(client.link, client.prober, self.standing, self.timing, self._on_output)
        try:
            figures = await relay.run(self._reader, ask.via)
        except RequestError as error:
            client.note_failure(self.standing, error)
            raise
        client.note_success(self.standing)
        return self._named(figures)

    def _prepare(self) -> ChunkReader:
        ask = self._ask
        with self._engine.preparing(ask.priority):
            outgoing = translate(ask.body, self.standing, openai.thinking(ask.body))
            return ChunkReader(outgoing, ask.traced)

    def _on_output(self, events: Sequence[ReplyEvent]) -> None:
        self.has_started.set()
        self._add(events)

    def _named(self, figures: Figures) -> Figures:
        return figures | {
            "id": self.id,
            "model": self.model,
            "priority": self._ask.priority,
            "reason": "upstream",
            "reason_text": "The upstream chooses how it decodes.",
            "route_text": self.route_text,
        }
