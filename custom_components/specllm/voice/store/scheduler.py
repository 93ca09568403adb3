"""Starts each job when its time or its state has come, and once each time."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime
from enum import Enum, auto

from homeassistant.components import persistent_notification
from homeassistant.const import EVENT_CORE_CONFIG_UPDATE, EVENT_HOMEASSISTANT_STOP
from homeassistant.core import CALLBACK_TYPE, Context, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later, async_track_state_change_event
from homeassistant.helpers.start import async_at_started
from homeassistant.util import dt as dt_util

from ...client.api import Json
from ...const import DOMAIN
from ..home.states import holds
from ..types import Condition, Job
from .loops import LoopGuard
from .records import RecordStore
from .timekeeping import LATEST, Timekeeper, is_too_late

# A box with no clock of its own learns the time after it has started, so no sleep is long.
LONGEST_SLEEP = 60.0


class Fate(Enum):
    DUE = auto()
    MISSED = auto()
    LOOPED = auto()  # It has been paused.


type Perform = Callable[[Job, Fate, Context], Awaitable[None]]


def notification_id(uid: str) -> str:
    return f"{DOMAIN}_{uid}"


class Scheduler:
    def __init__(self, hass: HomeAssistant, jobs: RecordStore[Job], perform: Perform) -> None:
        self._hass, self._jobs, self._perform = hass, jobs, perform
        self._timekeeper, self._lock = Timekeeper(hass, jobs.records), asyncio.Lock()
        self._guard = LoopGuard()
        self._lasting: list[CALLBACK_TYPE] = []
        self._waits: list[CALLBACK_TYPE] = []
        self._running = False
        # A state counts when it comes about, so it must first be seen not to hold.
        self._primed: set[str] = set()
        self._last: dict[tuple[str, Condition], bool] = {}  # For the waits that recur.
        # For these it may have come about unseen, at any time since we stopped.
        self._unseen = {uid for uid in jobs.records if uid in str(jobs.extras.get("primed"))}
        self._stopped = dt_util.parse_datetime(str(jobs.extras.get("stopped")))

    @callback
    def async_start(self) -> None:
        bus = self._hass.bus
        self._lasting = [
            async_at_started(self._hass, self._on_started),
            self._jobs.async_listen(self._wake),
            bus.async_listen(EVENT_CORE_CONFIG_UPDATE, self._wake),
            bus.async_listen(EVENT_HOMEASSISTANT_STOP, self.async_stop),
        ]

    async def async_stop(self, _: object = None) -> None:
        self._running = False
        _undo(self._lasting)
        async with self._lock:
            _undo(self._waits)
            stopped = {"stopped": dt_util.now().isoformat()} if self._jobs.records else {}
            await self._jobs.async_change(lambda _: self._jobs.extras | stopped, regardless=True)

    @callback
    def _on_started(self, _: object) -> None:
        self._running = True
        self._wake()

    @callback
    def _wake(self, _: object = None) -> None:
        if self._running:
            # Judged at once, since a state may hold for only a moment.
            waiting = {job.uid: job for job in self._pending() if job.when.watch}
            self._primed &= waiting.keys()
            self._last = {key: so for key, so in self._last.items() if key[0] in waiting}
            come = {uid: (self._has_come(job), self._cause(job)) for uid, job in waiting.items()}
            self._hass.async_create_task(self._settle(come), "specllm schedule")

    async def _settle(self, come: dict[str, tuple[bool | None, Context | None]]) -> None:
        due: list[tuple[Job, Fate, Context]] = []

        def change(records: dict[str, Job]) -> Json:
            now = dt_util.now()
            for uid in self._timekeeper.correct(records, now):
                persistent_notification.async_dismiss(self._hass, notification_id(uid))
            for job in [each for each in records.values() if each.is_pending]:
                is_late, (in_time, cause) = is_too_late(job, now), come.get(job.uid, (None, None))
                if job.when.due > now and in_time is None:
                    continue
                if origin := self._guard.admit(job, cause):
                    due.append(
                        (job, Fate.MISSED if is_late or in_time is False else Fate.DUE, origin)
                    )
                    self._timekeeper.retire(records, job, now, keep=is_late)
                else:
                    due.append((job, Fate.LOOPED, Context()))
                    records[job.uid] = replace(job, is_paused=True)
            primed = sorted((self._primed | self._unseen) & records.keys())
            return {"primed": primed} if primed else {}

        async with self._lock:
            if not self._running:
                return
            # Saved before anything runs, so that a crash cannot make a job run twice. With the
            # disk full it runs all the same, since it was promised.
            await self._jobs.async_change(change, regardless=True)
            self._wait(dt_util.now())
        latest: dict[str, asyncio.Task[None]] = {}
        for job, fate, origin in sorted(due, key=lambda each: each[0].when.due):
            # None waits for another's device, but those for one device keep their order.
            served = [s.entity.entity_id for s in job.steps if s.entity] or [
                str(job.caller.device_id)
            ]
            work = self._run([latest[each] for each in served if each in latest], job, fate, origin)
            latest |= dict.fromkeys(served, self._hass.async_create_task(work, "specllm job"))

    async def _run(
        self, earlier: list[asyncio.Task[None]], job: Job, fate: Fate, origin: Context
    ) -> None:
        if earlier:
            await asyncio.wait(earlier)
        await self._perform(job, fate, origin)

    def _has_come(self, job: Job) -> bool | None:
        """None while its state is still to come, and False if that may have been too long ago."""
        if job.when.watch and job.when.recurs:
            return self._has_come_again(job.uid, job.when.watch) or None
        is_so = job.when.watch and holds(self._hass, job.when.watch)
        if is_so is False:
            self._primed.add(job.uid)
            self._unseen.discard(job.uid)
        elif is_so and job.uid in self._unseen:
            now = dt_util.as_utc(dt_util.now())
            return self._stopped is not None and abs(now - dt_util.as_utc(self._stopped)) <= LATEST
        return True if is_so and job.uid in self._primed else None

    def _has_come_again(self, uid: str, watch: Condition) -> bool:
        """As in a state trigger, each entity counts by itself, and only a change that is seen."""
        singly = [replace(watch, entity_ids=(each,)) for each in watch.entity_ids]
        answers = {(uid, e): holds(self._hass, e) for e in ([watch] if watch.of_all else singly)}
        has_come = any(so and self._last.get(key) is False for key, so in answers.items())
        self._last |= {key: so for key, so in answers.items() if so is not None}
        return has_come

    def _cause(self, job: Job) -> Context | None:
        """That of the latest change to what it waits for."""
        ids = job.when.watch.entity_ids if job.when.watch else ()
        states = filter(None, map(self._hass.states.get, ids))
        latest = max(states, key=lambda state: state.last_updated, default=None)
        return latest.context if latest else None

    def _pending(self) -> list[Job]:
        return [job for job in self._jobs.records.values() if job.is_pending]

    def _wait(self, now: datetime) -> None:
        _undo(self._waits)
        if not self._jobs.records and self._jobs.is_saved:
            return
        jobs = self._pending()
        sleep = min([LONGEST_SLEEP, *((job.when.due - now).total_seconds() for job in jobs)])
        watched = {each for job in jobs if job.when.watch for each in job.when.watch.entity_ids}
        self._waits += (
            async_call_later(self._hass, max(sleep, 0), self._wake),
            async_track_state_change_event(self._hass, watched, self._wake),
        )


def _undo(listeners: list[CALLBACK_TYPE]) -> None:
    while listeners:
        listeners.pop()()
