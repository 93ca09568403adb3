"""When a Plan is to run, and for how long."""

from dataclasses import replace
from datetime import datetime, timedelta

from homeassistant.helpers.sun import get_astral_event_date
from homeassistant.util import dt as dt_util

from ..context import TurnContext
from ..link.times import TIMING, SaidTime, later_by
from ..say.moments import spoken_moment
from ..types import Clause, Plan, Question, Reading, UnplannedError, When, refusing
from .conditions import conditions_of

FARTHEST = 100 * 366 * 86400  # In seconds.
LONGEST_WATCH = timedelta(hours=24)


def said_time(context: TurnContext, reading: Reading) -> SaidTime:
    """Raises UnplannedError if it cannot be read, or if the clauses have different times."""
    clauses = [each for each in reading.clauses if each.all(*TIMING)] or [Clause()]
    fields = [{key: each.fields[key] for key in TIMING if key in each.fields} for each in clauses]
    if unreadable := next((each.unreadable for each in clauses if each.unreadable), ""):
        raise refusing("no_time", unreadable)
    merged = {key: value for each in fields for key, value in each.items()}
    if any(merged[key] != value for each in fields for key, value in each.items()):
        raise refusing("unable", "its parts have different times")
    if any(abs(e.get(key, 0)) > FARTHEST for e in merged.values() for key in ("offset", "seconds")):
        raise refusing("no_time", "it is too far off")

    if reading.kind == "wake" and (which := reading.clause.fields.get("which")):
        # A new alarm picks none out, so these are its own days.
        key = "repeat" if "weekdays" in which else "time"
        merged[key] = which | merged.get(key, {})

    def sun(event: str, day: datetime) -> datetime | None:
        return get_astral_event_date(context.hass, f"sun{event}", day.date())

    return SaidTime(merged, dt_util.now(), sun)


async def timed(context: TurnContext, reading: Reading, plan: Plan) -> Plan:
    """The plan with its start and its length, of which it needs one. Raises UnplannedError."""
    said, waking = said_time(context, reading), reading.kind == "wake"
    if any(clause.role == "whenever" for clause in reading.clauses):
        raise refusing("no_repeat", "it would wait for a state again and again")
    when = None
    if watches := await conditions_of(context, reading, "when"):
        if watches[1:] or said.has_start:
            raise refusing("condition_unknown", "it would wait for two things")
        words = next(clause.text for clause in reading.clauses if clause.role == "when")
        when = When(later_by(said.now, LONGEST_WATCH), words[0].lower() + words[1:], (), watches[0])
    elif said.has_start or not said.has_end or reading.topic != "later":
        due = start_of(reading, said, waking)
        spoken = spoken_moment(context.phrasebook, due, said.weekdays)
        is_length = not said.fields.get("time", {}).keys() & {"clock", "sun"}
        when = When(
            due, spoken, said.weekdays, wall=None if is_length else due.replace(tzinfo=None)
        )
    if not said.has_end or reading.topic in ("remind", "wake"):
        return replace(plan, when=when)
    start = dt_util.as_local(when.due) if when and not when.watch else said.now
    if (end := said.end(start)) is None or end.timestamp() <= start.timestamp():
        raise refusing("no_time", "its end is not known")
    return replace(plan, when=when, lasts=end.timestamp() - start.timestamp())


def start_of(reading: Reading, said: SaidTime, waking: bool = False) -> datetime:
    """Raises UnplannedError, to ask for what is missing."""
    at = next((at for at, each in enumerate(reading.clauses) if each.first("time")), 0)
    if "repeat" in said.fields and not said.weekdays:
        raise refusing(
            "no_repeat" if reading.topic == "later" else "no_time", "it repeats by length"
        )
    if not said.has_hour:
        raise UnplannedError(Question("what_time" if said.has_start else "when", "time", clause=at))
    if (moment := said.moment(waking)) is None:
        raise refusing("no_time", "there is no such date")
    return moment
