"""Routes each request, and learns from how it went."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from specllm.governor.routing import Preference, Prospect, prefer
from specllm.runtime.engine import Engine
from specllm.runtime.ledger import Figures
from specllm.server.answering.attempt import Ask, Attempt
from specllm.server.answering.local import LocalAttempt
from specllm.server.answering.race import Race
from specllm.server.answering.remote import RemoteAttempt
from specllm.server.answering.sides import Sides, find_sides
from specllm.upstream.client import Client
from specllm.upstream.figures import drafting
from specllm.upstream.state import Standing

# An upstream that lost is left to reach its first token, since hanging up would also stop it from
# loading its model. For the first part of that time, further requests do not queue behind it.
LINGER_SECONDS, BEHIND_SECONDS = 60.0, 10.0


class Dispatcher:
    def __init__(self, engine: Engine, client: Client) -> None:
        self.engine, self.client = engine, client
        self._local_waits: deque[float] = deque(maxlen=8)
        self._lingering: RemoteAttempt | None = None

    def preference(self, sides: Sides) -> Preference:
        """Who is asked first."""
        if sides.standing is None or not sides.has_local:
            return Preference(not sides.has_local, sides.text or "")
        late = self._lingering
        prospect = Prospect(
            is_up=sides.standing.state != "down",
            is_behind=bool(
                late
                and late.standing.endpoint == sides.standing.endpoint
                and late.quiet_seconds < BEHIND_SECONDS
            ),
            waits=self.client.waits(sides.standing),
            local_waits=self._local_waits,
        )
        return prefer(prospect, self.engine.decision, sides.insists)

    @asynccontextmanager
    async def answering(self, ask: Ask) -> AsyncIterator[Attempt]:
        """The attempt whose reply the client gets. Leaving the block stops it."""
        sides, news = find_sides(self.engine, ask.body), asyncio.Event()
        standing, preference = sides.standing, self.preference(sides)
        start_local = start_remote = None
        if sides.has_local:
            start_local = partial(LocalAttempt, self.engine, ask, news, sides.model)
        if standing and (standing.state != "down" or not sides.has_local):
            start_remote = partial(RemoteAttempt, self.engine, self.client, standing, ask, news)
        race, winner = Race(news, ask.streamed, start_local, start_remote), None
        try:
            winner = won = await race.winner(preference.upstream_first, preference.text or None)
            if race.local and winner is race.remote:
                race.local.supersede()
            elif race.remote and winner is race.local:
                self._leave_behind(race.remote)
            yield won
        finally:
            self._settle(ask, race, winner)

    def _settle(self, ask: Ask, race: Race, winner: Attempt | None) -> None:
        local, remote = race.local, race.remote
        local_has_row = bool(local and not local.task.done() and winner in (None, local))
        if local and not local.task.cancel() and winner is local and not local.error:
            self._local_waits.append(local.task.result()["ttft_ms"] / 1000)
        if remote is None or (winner and winner is local):
            return
        self._note_wait(remote)
        if remote.task.cancel():
            if not local_has_row:
                self._record(ask, remote.abandoned())
        elif winner and not remote.error:
            figures = remote.task.result()
            if self.client.counters.may_have(remote.standing):
                self.client.in_background(self._record_with_drafts(ask, remote.standing, figures))
            else:
                self._record(ask, figures)

    def _record(self, ask: Ask, figures: Figures) -> None:
        if ask.counted:
            self.engine.record(figures)

    async def _record_with_drafts(self, ask: Ask, standing: Standing, figures: Figures) -> None:
        drafted, accepted = await self.client.counters.growth(standing.endpoint)
        self._record(ask, figures | (drafting(drafted, accepted) if drafted else {}))

    def _leave_behind(self, remote: RemoteAttempt) -> None:
        if remote.has_started.is_set() or self._lingering:
            self._note_wait(remote)
            remote.task.cancel()
        else:
            self._lingering = remote
            self.client.in_background(self._linger(remote))

    async def _linger(self, remote: RemoteAttempt) -> None:
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(LINGER_SECONDS):
                    await remote.has_started.wait()
            self._note_wait(remote)
        finally:
            self._lingering = None
            remote.task.cancel()

    def _note_wait(self, remote: RemoteAttempt) -> None:
        """One that has yet to start has taken at least this long."""
        if not remote.error:
            waited = (remote.timing.first or time.monotonic()) - remote.began
            self.client.note_wait(remote.standing, waited)
