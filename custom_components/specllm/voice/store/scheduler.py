"""Starts each job once, when its time or its state has come."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime, timedelta

from homeassistant.const import EVENT_CORE_CONFIG_UPDATE, EVENT_HOMEASSISTANT_STOP
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later, async_track_state_change_event
from homeassistant.helpers.start import async_at_started
from homeassistant.util import dt as dt_util

from ..home.states import holds
from ..link.times import next_on
from ..types import Job
from .records import RecordStore

LATEST = timedelta(minutes=10)  # Later than this, a job would only startle someone.
# A box with no clock of its own learns the time after it has started, so no sleep is long.
LONGEST_SLEEP = 60.0

type Perform = Callable[[Job, bool], Awaitable[None]]


class Scheduler:
    """`perform` is given a job and whether it was missed."""

    def __init__(self, hass: HomeAssistant, jobs: RecordStore[Job], perform: Perform) -> None:
        self._hass, self._jobs, self._perform = hass, jobs, perform
        self._lock = asyncio.Lock()
        self._lasting: list[CALLBACK_TYPE] = []
        self._waits: list[CALLBACK_TYPE] = []
        self._running = False
        # A state counts when it comes about, so it must first be seen not to hold.
        self._primed: set[str] = set()
        # For these it may have come about unseen, at any time since we stopped.
        self._unseen = set(jobs.extras.get("primed", ()))
        self._stopped = dt_util.parse_datetime(jobs.extras.get("stopped", ""))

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
            if self._jobs.records:
                self._jobs.extras["stopped"] = dt_util.now().isoformat()
                await self._jobs.async_save()

    @callback
    def _on_started(self, _: object) -> None:
        self._running = True
        self._jobs.extras.pop("stopped", None)
        self._wake()

    @callback
    def _wake(self, _: object = None) -> None:
        if self._running:
            # Judged at once, since a state may hold for only a moment.
            verdicts = {uid: self._is_missed(job) for uid, job in self._jobs.records.items()}
            self._hass.async_create_task(self._settle(verdicts), "specllm schedule")

    async def _settle(self, verdicts: dict[str, bool | None]) -> None:
        due: list[tuple[Job, bool]] = []
        async with self._lock:
            if not self._running:
                return
            records, now = self._jobs.records, dt_util.now()
            for uid, missed in verdicts.items():
                job = records.get(uid)
                if job and missed is not None and (job.when.watch or job.when.due <= now):
                    due.append((records.pop(uid), missed))
                    if job.when.weekdays:
                        following = next_on(
                            job.when.weekdays, dt_util.as_local(job.when.due).time(), now
                        )
                        records[uid] = replace(job, when=replace(job.when, due=following))
            primed = sorted((self._primed | self._unseen) & records.keys())
            if due or primed != self._jobs.extras.get("primed", []):
                # Saved before anything runs, so that a crash cannot make a job run twice.
                self._jobs.extras["primed"] = primed
                await self._jobs.async_save()
            self._wait(now)
        for job, missed in sorted(due, key=lambda each: each[0].when.due):
            await self._perform(job, missed)

    def _is_missed(self, job: Job) -> bool | None:
        """None while it is still to wait."""
        late = dt_util.now() - job.when.due
        if late >= timedelta():
            return bool(job.when.watch) or late > LATEST
        is_so = job.when.watch and holds(self._hass, job.when.watch)
        if is_so is False:
            self._primed.add(job.uid)
            self._unseen.discard(job.uid)
        elif is_so and job.uid in self._unseen:
            return self._stopped is None or dt_util.now() - self._stopped > LATEST
        return False if is_so and job.uid in self._primed else None

    def _wait(self, now: datetime) -> None:
        _undo(self._waits)
        if not (jobs := self._jobs.records.values()):
            return
        sleep = min(LONGEST_SLEEP, *((job.when.due - now).total_seconds() for job in jobs))
        watched = {each for job in jobs if job.when.watch for each in job.when.watch.entity_ids}
        self._waits += (
            async_call_later(self._hass, max(sleep, 0), self._wake),
            async_track_state_change_event(self._hass, watched, self._wake),
        )


def _undo(listeners: list[CALLBACK_TYPE]) -> None:
    while listeners:
        listeners.pop()()
