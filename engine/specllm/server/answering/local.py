"""The local model's try at a reply."""

import asyncio
import threading
from contextlib import suppress

from specllm.chat.events import ReplyEvent
from specllm.runtime.engine import Engine
from specllm.runtime.ledger import Figures
from specllm.runtime.tally import after_upstream_wait
from specllm.runtime.work import Handle
from specllm.server.answering.attempt import Ask, Attempt
from specllm.server.http.bridge import outcome, submitted
from specllm.server.protocols import openai


class LocalAttempt(Attempt):
    """`id` and `model` are set once the engine has taken the request."""

    def __init__(
        self,
        engine: Engine,
        ask: Ask,
        news: asyncio.Event,
        model: str | None,
        route_text: str | None,
        upstream_wait: float,
    ) -> None:
        super().__init__(ask, news, route_text)
        self._engine, self._wanted = engine, model
        self.upstream_wait = upstream_wait  # Seconds.
        self._loop = asyncio.get_running_loop()
        self._unlisted = threading.Event()
        if not ask.counted:
            self._unlisted.set()

    def supersede(self) -> None:
        """Stop, and leave no row among the requests."""
        self._unlisted.set()
        self.task.cancel()

    async def _run(self) -> Figures:
        async with submitted(self._ask.request, self._ask.priority, self._submit) as handle:
            self.id, self.model = handle.id, str(handle.model)
            self._news.set()
            return await outcome(handle)

    def _submit(self, abandoned: threading.Event) -> Handle[Figures]:
        with after_upstream_wait(self.upstream_wait):
            return self._queue(abandoned)

    def _queue(self, abandoned: threading.Event) -> Handle[Figures]:
        ask, body = self._ask, self._ask.body
        return self._engine.submit(
            ask.wire.read_request(body),
            openai.sampling(body),
            openai.max_tokens(body, None),
            model=self._wanted,
            mode=openai.extras(body).get("mode"),
            priority=ask.priority,
            # A whole reply wakes the loop only at its end.
            on_event=self._post if ask.streamed else self.events.append,
            trace=ask.traced,
            top_logprobs=openai.top_logprobs(body),
            abandoned=abandoned,
            labels={"route_text": self.route_text} if self.route_text else None,
            unlisted=self._unlisted,
        )

    def _post(self, event: ReplyEvent) -> None:
        with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
            self._loop.call_soon_threadsafe(self._add, [event])
