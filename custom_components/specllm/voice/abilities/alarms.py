"""Alarms that wake people: setting, moving and skipping them, and what is said while they ring."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from homeassistant.util import dt as dt_util
from homeassistant.util.ulid import ulid_now

from ..act.announcing import async_satellites, speaker_of
from ..act.reversal import keeping
from ..act.ringer import Ring
from ..context import TurnContext
from ..link.targets import places_of, tied
from ..link.times import SaidTime, later_by
from ..say.moments import spoken_moment
from ..store.formats import SNOOZED
from ..store.repeating import day_of, following
from ..types import (
    Clause,
    Job,
    Plan,
    Question,
    Reading,
    Refusal,
    Step,
    UnplannedError,
    When,
    refusing,
)
from . import devices, music
from .pending import is_one_day_of, jobs_meant, occurrence, settled, skipped
from .times import said_time, timed, when_of

SNOOZE_SECONDS = 9 * 60
SILENCE = "stop.alarm"  # A kind that only `while_ringing` gives.


async def add(context: TurnContext, reading: Reading) -> Plan:
    clause, hass = reading.clause, context.hass
    places = [each for each in places_of(context, clause.all("place")) if each != context.room]
    there = [each for each in async_satellites(hass, context.home) if each.is_in(places)]
    plan = Plan((Step("alarm", next(iter(there), None)),))
    if title := clause.words("title"):
        sounds = music.for_waking(context, title, places or [context.room])
        lacking = () if sounds else (Refusal("no_player", "no player there can play it"),)
        plan = Plan((*plan.steps, *sounds), refusals=lacking)
    if places and not there and not plan.steps[1:]:
        raise refusing("no_satellite", "no satellite is there")
    return await timed(context, reading, plan)


async def skip(context: TurnContext, reading: Reading) -> Plan:
    """With no day, it is the next one."""
    clause = replace(reading.clause, aspect="alarm")
    if not clause.first("which") and (day := clause.fields.get("time")):
        clause = replace(clause, fields={"which": day})
    jobs = _own(context, [job for job in jobs_meant(context, clause) if not job.is_paused])
    is_said = clause.chosen or clause.first("which") or clause.fields.get("which")
    meant = settled(context, clause, jobs if is_said else jobs[:1])
    return Plan(tuple(skipped(context, job, clause) for job in meant))


async def move(context: TurnContext, reading: Reading) -> Plan:
    """To move one day of a repeat skips that day, and sets an alarm of its own."""
    said, clause = said_time(context, reading), replace(reading.clause, aspect="alarm")
    time = said.fields.get("time", {})
    if not time.keys() & {"clock", "offset"}:
        raise UnplannedError(Question("what_time", "time"))
    if not (jobs := _own(context, jobs_meant(context, clause))) and "clock" in time:
        new = await add(context, replace(reading, kind="wake", clauses=(clause.without("which"),)))
        return replace(new, doubts=("there is no such alarm to move",))
    job = settled(context, clause, jobs)[0]
    if said.has_day and "clock" in time and job.when.repeats:
        which = {key: each for key, each in time.items() if key not in ("clock", "part")}
        clause = replace(clause, fields={"which": which})
    old = occurrence(context, job, clause) or job.when
    if "clock" not in time:
        due = later_by(dt_util.as_local(old.due), timedelta(seconds=time["offset"]))
    else:
        day = (said.has_day and (moment := said.moment(True)) and moment.date()) or day_of(old)
        due = datetime.combine(
            day, said.clock_near(dt_util.as_local(old.due).time()), said.now.tzinfo
        )
    when = replace(old, due=due, wall=due.replace(tzinfo=None), sun=None)
    first: tuple[Step, ...] = ()
    if is_one_day_of(job, clause):
        if context.jobs.is_full:
            raise refusing("full", "the schedule has no room for that day's alarm")
        first = (skipped(context, job, clause),) if occurrence(context, job, clause) else ()
        job, when = replace(job, uid=ulid_now()), When(due, "", wall=when.wall)
    if when.due <= said.now:
        if first or said.has_day or "clock" not in time:
            raise refusing("past", "its time has passed")
        when = following(context.hass, when, said.now)
    return Plan((*first, keeping(context, replace(job, when=when, is_paused=False))))


async def snooze(context: TurnContext, reading: Reading) -> Plan:
    rings = _meant(context, context.ringer.ringing) or _here(context, context.ringer.recent)[-1:]
    if not rings:
        raise refusing("not_ringing", "no alarm has just rung")
    said = said_time(context, reading)
    if said.has_hour:
        due = when_of(context, reading, said, waking=True).due
    else:
        seconds = said.fields.get("length", {}).get("seconds") or SNOOZE_SECONDS
        due = later_by(said.now, timedelta(seconds=seconds))
    # Snoozing twice moves the one alarm.
    job, when = rings[-1].job, When(due, spoken_moment(context.phrasebook, due))
    again = replace(job, when=when, uid=job.uid.removesuffix(SNOOZED) + SNOOZED)
    return Plan((*_silencing(context, rings), keeping(context, again)))


async def stop(context: TurnContext, reading: Reading) -> Plan:
    """A bare "stop" is about an alarm here, or else music here, or else an alarm elsewhere."""
    rings = _meant(context, _sounding(context))
    if not _here(context, rings):
        try:
            return await devices.hush(context, reading)
        except UnplannedError:
            if not rings:
                raise
    return await silence(context, reading)


async def silence(context: TurnContext, reading: Reading) -> Plan:
    return Plan(_silencing(context, _meant(context, _sounding(context))))


def while_ringing(context: TurnContext, reading: Reading) -> Reading | None:
    """What a sentence means to an alarm that rings. "Turn off the alarm" deletes nothing."""
    clause, kind, rings = reading.clause, reading.kind, _sounding(context)
    is_here = bool(_here(context, rings)) and not reading.clauses[1:]
    if kind in ("cancel", "pending.pause"):
        said = SaidTime({"time": clause.fields.get("which", {})}, dt_util.now())
        times = (ring.job.when for ring in rings if not said.has_day)
        is_ending = clause.aspect in ("alarm", "none") and any(
            said.fits(dt_util.as_local(each.due), each.weekdays) for each in times
        )
    elif kind == "device":
        is_off = clause.goal in ("off", "stop", "pause", "mute") and not clause.first("place")
        is_ending = is_here and is_off and not _names_device(context, clause)
    else:  # With the engine down, any sentence stops it.
        is_ending = is_here and kind in ("stop", "unknown")
    is_more = kind == "answer" or (
        kind == "timer" and clause.goal == "up" and not clause.first("which")
    )
    if is_here and (kind == "wake.snooze" or (is_more and clause.first("length"))):
        return replace(reading, kind="wake.snooze", confidence=1.0, words_confidence=1.0)
    return (
        replace(reading, kind=SILENCE, confidence=1.0, words_confidence=1.0) if is_ending else None
    )


def _names_device(context: TurnContext, clause: Clause) -> bool:
    """Here "the alarm" is not the one against burglars."""
    target = clause.first("target")
    linked = context.home.find(tied(target) if target else ())
    is_all = clause.means("target", "device") == "everything"
    return is_all or any(each.domain not in ("alarm_control_panel", "siren") for each in linked)


def _own(context: TurnContext, jobs: Sequence[Job]) -> Sequence[Job]:
    """ "My alarm" is one that rings where the speaker is, if any does."""
    return [job for job in jobs if job.caller.device_id == context.caller.device_id] or jobs


def _sounding(context: TurnContext) -> list[Ring]:
    """Music that has been stopped by other means has done its work."""
    return [
        ring
        for ring in context.ringer.ringing
        if not ring.players or any(context.state(e).state == "playing" for e in ring.players)
    ]


def _here(context: TurnContext, rings: Sequence[Ring]) -> list[Ring]:
    own = speaker_of(context.hass, context.caller)
    return [
        ring
        for ring in rings
        if ring.job.caller.device_id == context.caller.device_id
        or any(
            each and (each.entity_id == own or each.is_in([context.room]))
            for each in (ring.satellite, *ring.players)
        )
    ]


def _meant(context: TurnContext, rings: Sequence[Ring]) -> list[Ring]:
    return _here(context, rings) or list(rings)


def _silencing(context: TurnContext, rings: Sequence[Ring]) -> tuple[Step, ...]:
    players = (e for ring in rings for e in ring.players if context.state(e).state == "playing")
    return (
        *(Step("silence", data={"uid": ring.job.uid}) for ring in rings if not ring.is_stopped),
        *(Step("pause", each) for each in dict.fromkeys(players)),
    )
