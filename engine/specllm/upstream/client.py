"""The server loop's hold on the upstream: its connections and its probes."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from specllm.errors import RequestError, log_failure
from specllm.upstream.figures import DraftCounters
from specllm.upstream.link import Link, UpstreamError
from specllm.upstream.probes import Prober
from specllm.upstream.state import Standing, Upstream


class Client:
    """`link`, `prober` and `counters` exist while it is `running`."""

    def __init__(self, upstream: Upstream, name: str) -> None:
        self.upstream, self.name = upstream, name
        self._chores: set[asyncio.Task[object]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.link = Link(self.name)
        self.prober = Prober(self.link, self.upstream)
        self.counters = DraftCounters(self.link)
        self.in_background(self.prober.run())
        try:
            yield
        finally:
            for chore in self._chores:
                chore.cancel()
            await asyncio.gather(*self._chores, return_exceptions=True)
            await self.link.close()

    def in_background(self, chore: Coroutine[Any, Any, object]) -> None:
        """Run something that nobody waits for. The upstream's failures in it are no news."""
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._on_done)

    async def confirmed(self, standing: Standing) -> Standing:
        """A standing that is up. One that is not is probed first, and may raise."""
        if standing.state != "up":
            standing = await self.prober.probe(standing)
        if standing.state != "up":
            raise UpstreamError(str(standing.error), "upstream_unavailable", "is down")
        return standing

    def note_success(self, standing: Standing) -> None:
        self.upstream.note_outcome(standing.endpoint, None)

    def note_failure(self, standing: Standing, error: RequestError) -> None:
        if error.code == "upstream_unavailable":
            self.prober.wake()
        self.upstream.note_outcome(standing.endpoint, str(error))

    def _on_done(self, task: asyncio.Task[object]) -> None:
        self._chores.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, RequestError | TimeoutError):
            log_failure("Work for the upstream", error)
