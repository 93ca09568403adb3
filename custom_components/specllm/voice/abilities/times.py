"""When a Plan is to run, and for how long."""

from dataclasses import replace
from datetime import datetime, timedelta

from homeassistant.util import dt as dt_util

from ...client.api import Json
from ..context import TurnContext
from ..link.times import DAY, TIMING, WEEKDAYS, SaidTime, later_by
from ..say.moments import spoken_due
from ..store.formats import SHORTEST_REPEAT
from ..store.repeating import NEVER, sun_on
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

    if reading.topic == "later" and "repeat" not in merged and _is_any_day(merged.get("time", {})):
        merged["repeat"] = {"weekdays": WEEKDAYS}

    def sun(event: str, day: datetime) -> datetime | None:
        return sun_on(context.hass, event, day.date())

    return SaidTime(merged, dt_util.now(), sun)


async def timed(context: TurnContext, reading: Reading, plan: Plan) -> Plan:
    """The plan with its start and its length, of which it needs one. Raises UnplannedError."""
    said, waking = said_time(context, reading), reading.kind == "wake"
    when, recurs = None, any(clause.role == "whenever" for clause in reading.clauses)
    role = "whenever" if recurs else "when"
    if watches := await conditions_of(context, reading, role):
        waits = [clause.text for clause in reading.clauses if clause.role in ("when", "whenever")]
        if waits[1:] or said.has_start:
            raise refusing("condition_unknown", "it would wait for two things")
        words = waits[0].strip(" ,.!，、。")
        due = NEVER if recurs else later_by(said.now, LONGEST_WATCH)
        when = When(due, words[:1].lower() + words[1:], (), watches[0], recurs=recurs)
    elif said.has_start or not said.has_end or reading.topic != "later":
        when = when_of(context, reading, said, waking)
    if not said.has_end or reading.topic in ("remind", "wake"):
        return replace(plan, when=when)
    start = dt_util.as_local(when.due) if when and not when.watch else said.now
    if (end := said.end(start)) is None or end.timestamp() <= start.timestamp():
        raise refusing("no_time", "its end is not known")
    lasts = end.timestamp() - start.timestamp()
    if when and when.repeats and not _ends_in_time(when, said, lasts):
        raise refusing("no_repeat", "its end is not the same each time")
    return replace(plan, when=when, lasts=lasts)


def when_of(context: TurnContext, reading: Reading, said: SaidTime, waking: bool = False) -> When:
    """Raises UnplannedError."""
    time, every = said.fields.get("time", {}), said.fields.get("repeat", {}).get("seconds", 0)
    is_length = not time.keys() & {"clock", "sun"}
    if every:
        if said.weekdays or every < SHORTEST_REPEAT:
            raise refusing("no_repeat", "it would come too often, or by two rules")
        fields = {"time": time or {"offset": every}}
        said, is_length = replace(said, fields=fields), is_length or bool(every % 86400)
    due = start_of(reading, said, waking)
    sun = (time["sun"], time.get("offset", 0)) if "sun" in time and not is_length else None
    wall = None if is_length else due.replace(tzinfo=None)
    when = When(due, "", said.weekdays, wall=wall, every=every, sun=sun)
    return replace(when, spoken=spoken_due(context.phrasebook, when))


def _is_any_day(time: Json) -> bool:
    """ "At sunset", with no day, is a habit."""
    return "sun" in time and time.keys() <= {"sun", "offset"}


def _ends_in_time(when: When, said: SaidTime, lasts: float) -> bool:
    """A repeat keeps one length, which must be over before it comes again."""
    end = said.fields.get("end", {})
    is_fixed = not end or not (when.sun or when.recurs or when.every or "sun" in end)
    return is_fixed and lasts < (when.every or DAY.total_seconds())


def start_of(reading: Reading, said: SaidTime, waking: bool = False) -> datetime:
    """Raises UnplannedError, to ask for what is missing."""
    at = next((at for at, each in enumerate(reading.clauses) if each.first("time")), 0)
    if "repeat" in said.fields and not said.weekdays:
        raise refusing("no_repeat", "its days are not known")
    if not said.has_hour:
        raise UnplannedError(Question("what_time" if said.has_start else "when", "time", clause=at))
    if (moment := said.moment(waking)) is None:
        raise refusing("no_time", "there is no such date")
    return moment
