"""Keeps jobs true to what was said when the time zone changes or the clock jumps."""

import time
from dataclasses import replace
from datetime import datetime, timedelta

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..link.times import DAY
from ..types import Job
from .formats import MOST_JOBS
from .repeating import following

LATEST = timedelta(minutes=10)  # Later than this, a job would only startle someone.
# The clock may be wrong, so a job that was missed is kept for this many seconds of running time.
KEPT_SECONDS = 86400.0
JUMP_SECONDS = 5.0
_MISSED = "-missed"


def clock_lead() -> float:
    """The system's clock less its running time. It changes only when the clock is set."""
    return time.clock_gettime(time.CLOCK_REALTIME) - running_time()


def running_time() -> float:
    return time.clock_gettime(time.CLOCK_MONOTONIC)


def is_too_late(job: Job, now: datetime) -> bool:
    late = now - job.when.due
    return late >= timedelta() if job.when.watch else late > LATEST


class Timekeeper:
    """Its methods edit the records that they are given."""

    def __init__(self, hass: HomeAssistant, loaded: dict[str, Job]) -> None:
        self._hass = hass
        # What was stored before this start was timed by a clock that we never saw.
        self._leads: dict[str, float | None] = dict.fromkeys(loaded)
        self._missed_at: dict[str, float] = {}

    def correct(self, records: dict[str, Job], now: datetime) -> list[str]:
        """Gives the IDs of the jobs that turn out not to have been missed."""
        lead, restored = clock_lead(), []
        self._leads = {uid: self._leads.get(uid, lead) for uid in records}
        self._missed_at = {
            uid: self._missed_at.get(uid, running_time())
            for uid, job in records.items()
            if job.is_missed
        }
        for uid, job in list(records.items()):
            if not job.is_missed:
                records[uid] = self._retimed(job, lead)
        for uid, since in self._missed_at.items():
            job = replace(_in_zone(records[uid]), uid=uid.removesuffix(_MISSED), is_missed=False)
            is_cancelled = job.when.repeats and (
                job.uid not in records or records[job.uid].is_paused
            )
            if is_cancelled or running_time() - since > KEPT_SECONDS:
                del records[uid]
            elif not is_too_late(job, now):
                del records[uid]
                records[job.uid], self._leads[job.uid] = job, None
                restored.append(job.uid)
            elif (
                job.when.repeats
                and not records[job.uid].when.skipped
                and records[job.uid].when.due > (repeat := self._repeat(job, now)).when.due + DAY
            ):
                records[job.uid] = repeat  # It was moved on by a clock that was ahead.
        return restored

    def retire(self, records: dict[str, Job], job: Job, now: datetime, keep: bool) -> None:
        """Take out a job whose time has come, and put in its repeat. A missed one is kept."""
        if job.when.recurs:
            return
        del records[job.uid]
        if keep:
            kept = replace(job, uid=job.uid + _MISSED, is_missed=True)
            records.setdefault(kept.uid, kept)
            for uid in [uid for uid, each in records.items() if each.is_missed][:-MOST_JOBS]:
                del records[uid]
        if job.when.repeats:
            records[job.uid] = self._repeat(job, now)

    def _repeat(self, job: Job, now: datetime) -> Job:
        return replace(job, when=following(self._hass, job.when, now))

    def _retimed(self, job: Job, lead: float) -> Job:
        """A length is elapsed time, so it moves with a clock that is set."""
        earlier = self._leads[job.uid]
        if (
            job.when.wall
            or job.when.recurs
            or earlier is None
            or abs(lead - earlier) < JUMP_SECONDS
        ):
            return _in_zone(job)
        self._leads[job.uid], due = lead, job.when.due + timedelta(seconds=lead - earlier)
        return replace(job, when=replace(job.when, due=due))


def _in_zone(job: Job) -> Job:
    """A clock time stays the same in whatever zone the home has now."""
    if (wall := job.when.wall) is None:
        return job
    zone = dt_util.get_default_time_zone()
    moments = [wall.replace(tzinfo=zone, fold=fold) for fold in (0, 1)]
    if job.when.due.timestamp() in map(datetime.timestamp, moments):
        return job
    return replace(job, when=replace(job.when, due=moments[0]))
