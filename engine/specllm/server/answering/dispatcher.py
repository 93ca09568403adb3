"""Routes each request, and learns from how it went."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial

from specllm.errors import RequestError
from specllm.governor.policy import Level
from specllm.runtime.engine import Engine
from specllm.runtime.ledger import Figures
from specllm.runtime.tally import Tally, failed
from specllm.runtime.work import Priority
from specllm.server.answering.attempt import Ask, Attempt
from specllm.server.answering.failed import cause_of
from specllm.server.answering.local import LocalAttempt
from specllm.server.answering.race import Race
from specllm.server.answering.remote import RemoteAttempt
from specllm.upstream.client import Client
from specllm.upstream.figures import drafting
from specllm.upstream.policy.patience import LINGER_SECONDS
from specllm.upstream.policy.preference import Pace, Preference, prefer
from specllm.upstream.policy.sides import Sides, find_sides
from specllm.upstream.state import Standing


class Dispatcher:
    def __init__(self, engine: Engine, client: Client) -> None:
        self.engine, self.client = engine, client
        self._pace = Pace()
        self._lingering: RemoteAttempt | None = None

    def sides(self, ask: Ask, is_pin: bool = False) -> Sides:
        return find_sides(self.engine.upstream, self.engine.resident_name, ask.body, is_pin)

    def preference(self, sides: Sides) -> Preference:
        """Who is asked first."""
        if sides.standing is None or not sides.has_local:
            return Preference(not sides.has_local, sides.text or "")
        late = self._lingering
        is_late = late and late.standing.endpoint == sides.standing.endpoint
        prospect = self._pace.prospect(
            sides.standing, late.quiet_seconds if late and is_late else None
        )
        return prefer(prospect, self._strain(), sides.insists)

    @contextmanager
    def listing_refusals(self, counted: bool = True) -> Iterator[None]:
        """For the checks that come before either side is asked. One that fails leaves a row."""
        arrived = time.monotonic()
        try:
            yield
        except RequestError as error:
            if counted:
                self.engine.record(failed(_blank("normal", arrived), cause_of(error)))
            raise

    @asynccontextmanager
    async def answering(self, ask: Ask) -> AsyncIterator[Attempt]:
        """The attempt whose reply the client gets. Leaving the block stops it."""
        with self.listing_refusals(ask.counted):
            sides = self.sides(ask)
        standing, preference, news = sides.standing, self.preference(sides), asyncio.Event()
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

    def _strain(self) -> str | None:
        """Why the governor would rather have the work done elsewhere."""
        decision = self.engine.decision
        if decision.level > Level.FULL:
            return f"Memory is short here: {decision.memory_text}."
        return f"Giving way to {decision.busy_app.name}." if decision.busy_app else None

    def _settle(self, ask: Ask, race: Race, winner: Attempt | None) -> None:
        local, remote = race.local, race.remote
        tried = [winner] if winner else [each for each in (local, remote) if each]
        if all(each.error for each in tried):
            self._record_failure(ask, tried[0])
        local_has_row = bool(local and not local.task.done() and winner in (None, local))
        if local and not local.task.cancel() and winner is local and not local.error:
            self._pace.note_local(local.task.result()["ttft_ms"] / 1000 - local.upstream_wait)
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

    def _record_failure(self, ask: Ask, attempt: Attempt) -> None:
        """`attempt` is the one whose error the client gets."""
        assert attempt.error
        if isinstance(attempt, LocalAttempt):
            figures = _blank(ask.priority, ask.arrived)
            figures |= {"id": attempt.id or figures["id"], "model": attempt.model}
            figures["route_text"] = attempt.route_text
            figures["upstream_wait_ms"] = round(1000 * attempt.upstream_wait, 4)
        else:
            assert isinstance(attempt, RemoteAttempt)
            figures = attempt.so_far()
        self._record(ask, failed(figures, cause_of(attempt.error)))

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
            self._pace.note_remote(remote.standing, waited)


def _blank(priority: Priority, arrived: float) -> Figures:
    """Figures that hold only how long the client waited."""
    total_ms = round(1000 * (time.monotonic() - arrived), 4)
    return Tally("").abandoned(priority) | {"queue_ms": 0, "total_ms": total_ms}
