"""Works out the moments that the reader's fields stand for."""

import calendar
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from ...client.api import Json

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
TIMING = ("time", "end", "length", "repeat")  # The spans that say when.
DAY, HOUR = timedelta(days=1), timedelta(hours=1)
_PARTS = {"morning": (5, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (18, 32)}
_EARLIEST_HOUR = 7  # A bare "at 5" is in the afternoon, unless it is for waking up.
_SOON, _LATEST_NAP = timedelta(hours=3), 18

type Period = tuple[datetime, datetime]


def later_by(moment: datetime, length: timedelta) -> datetime:
    """Sums of local times are an hour out across a change of the clocks."""
    return datetime.fromtimestamp(moment.timestamp() + length.total_seconds(), moment.tzinfo)


def next_on(days: tuple[int, ...], clock: time, after: datetime) -> datetime:
    """The first such moment on one of these weekdays. It keeps its hour when the clocks change."""
    dates = (after.date() + DAY * ahead for ahead in range(8))
    clock = clock.replace(fold=after.fold)  # In an hour that comes twice, the one that we are in.
    moments = (datetime.combine(day, clock, after.tzinfo) for day in dates)
    return next(e for e in moments if e.timestamp() > after.timestamp() and e.weekday() in days)


@dataclass(frozen=True)
class SaidTime:
    """`fields` are a clause's. A method gives None where they name no such thing."""

    fields: Mapping[str, Json]
    now: datetime
    sun: Callable[[str, datetime], datetime | None] = lambda event, day: None

    @property
    def has_start(self) -> bool:
        return bool(self.fields.get("time") or self.fields.get("repeat"))

    @property
    def has_end(self) -> bool:
        return bool(self.fields.get("end") or self.fields.get("length"))

    @property
    def has_hour(self) -> bool:
        said = self.fields.get("time", {})
        return "clock" in said or "sun" in said or 0 < abs(said.get("offset", 0)) < 86400

    @property
    def weekdays(self) -> tuple[int, ...]:
        """Those on which it repeats, with Monday as 0."""
        return tuple(map(WEEKDAYS.index, self.fields.get("repeat", {}).get("weekdays", ())))

    def moment(self, waking: bool = False) -> datetime | None:
        """When something is to begin. A day with no hour begins at midnight."""
        return self._moment(self.fields.get("time", {}), self.now, waking)

    def end(self, start: datetime) -> datetime | None:
        """When something that begins at `start` is to be over."""
        if seconds := self.fields.get("length", {}).get("seconds"):
            return later_by(start, timedelta(seconds=seconds))
        said = self.fields.get("end", {})
        if "clock" in said and self._days(said) is None:
            return min(next_on(tuple(range(7)), clock, start) for clock in _clocks(said))
        if said.keys() & {"clock", "sun", "offset"}:
            return self._moment(said, start, False)
        period = self._period(said, False)
        if period is None or "part" not in said:
            return period and period[1]
        return period[0] if period[0] > start else period[0] + DAY

    def period(self, past: bool = False) -> Period | None:
        """The stretch of time that a question is about. `past` settles which Monday is meant."""
        period = self._period(self.fields.get("time", {}), past)
        until = self.fields.get("end", {})
        last = self._period(until, past) if past and self._days(until, past) else None
        if period and last and last[1] > period[0]:
            return period[0], last[0] if "clock" in until else last[1]
        if "end" in self.fields and (end := self.end(start := period[0] if period else self.now)):
            return start, end
        return period

    @property
    def has_day(self) -> bool:
        return self._days(self.fields.get("time", {})) is not None

    def clock_near(self, old: time) -> time:
        """Of the two that a bare hour may be, the one that is nearer to another time of day."""

        def distance(clock: time) -> int:
            minutes = abs(60 * (clock.hour - old.hour) + clock.minute - old.minute)
            return min(minutes, 1440 - minutes)

        return min(_clocks(self.fields["time"]), key=distance)

    def fits(self, moment: datetime, weekdays: tuple[int, ...]) -> bool:
        """Whether it may be a way to speak of something that is due then."""
        said = self.fields.get("time", {})
        if "clock" in said and moment.time().replace(second=0, microsecond=0) not in _clocks(said):
            return False
        if "clock" not in said and said.get("part") in _PARTS:
            first, last = _PARTS[said["part"]]
            if not first <= moment.hour < last:
                return False
        if "weekdays" in said:
            return tuple(map(WEEKDAYS.index, said["weekdays"])) == weekdays
        days = self._days(said)
        return not days or days[0] <= moment.date() <= days[1]

    def _moment(self, said: Json, after: datetime, waking: bool) -> datetime | None:
        offset, days = timedelta(seconds=said.get("offset", 0)), self._days(said)
        if days is None and said.keys() & {"month", "date"}:
            return None
        if "sun" in said:
            week = (after + DAY * ahead for ahead in range(8))
            dates = [day for day in week if day.weekday() in (self.weekdays or range(7))]
            dates = [self._on(days[0])] if days else dates
            events = [each + offset for day in dates if (each := self.sun(said["sun"], day))]
            coming = [each for each in events if each > after or days]
            return coming[0].astimezone(self.now.tzinfo) if coming else None
        if "clock" not in said:
            return later_by(after, offset) if offset else days and self._on(days[0])
        clocks = _clocks(said)
        usual = clocks[0] if clocks[0].hour >= (1 if waking else _EARLIEST_HOUR) else clocks[-1]
        if self.weekdays:
            return next_on(self.weekdays, usual, after)
        if not days:
            soonest, *rest = sorted(next_on(tuple(range(7)), clock, after) for clock in clocks)
            is_usual = soonest.time() == usual if waking else soonest.hour >= _EARLIEST_HOUR
            is_soon = soonest - after <= _SOON and not (waking and soonest.hour >= _LATEST_NAP)
            return soonest if is_usual or is_soon or not rest else rest[0]
        moment = self._on(days[0], usual)
        if said.get("part") in ("evening", "night", "midnight") and usual.hour < _EARLIEST_HOUR:
            is_tonight = moment > after and days[0] == after.date()
            return moment if is_tonight else moment + DAY
        if moment <= after and (later := self._on(days[0], clocks[-1])) > after:
            return later
        return moment + 7 * DAY if moment <= after and "weekday" in said else moment

    def _period(self, said: Json, past: bool) -> Period | None:
        now, days, offset = self.now, self._days(said, past), said.get("offset", 0)
        if offset and "clock" not in said:
            moment = later_by(now, timedelta(seconds=offset))
            return (
                (moment, now) if offset < 0 else (now if offset >= 86400 else moment, moment + HOUR)
            )
        first, last = days or (now.date(), now.date())
        start, end = self._on(first), self._on(last + DAY)
        if "clock" in said:
            begun = [self._on(first, clock) for clock in _clocks(said)]
            start = max((e for e in begun if e <= now), default=begun[0]) if past else start
            start = start if past else self._moment(said, now, False) or start
            return start, start + HOUR
        if said.get("part") in _PARTS:
            start, end = (start + HOUR * hour for hour in _PARTS[said["part"]])
            return (start - DAY, end - DAY) if past and start > now else (start, end)
        return days and (start, end)

    def _on(self, day: date, clock: time = time.min) -> datetime:
        return datetime.combine(day, clock.replace(fold=self.now.fold), self.now.tzinfo)

    def _days(self, said: Json, past: bool = False) -> tuple[date, date] | None:
        """The first day and the last. None also for a date that no calendar has."""
        today, shift, period = self.now.date(), said.get("shift", 0), said.get("period")
        if said.keys() & {"month", "date"} or period in ("month", "year"):
            try:
                return _dated(said, today, past)
            except ValueError:
                return None
        monday = today + DAY * (7 * shift - today.weekday())
        if "weekday" in said:
            weekday = WEEKDAYS.index(said["weekday"])
            ahead = (weekday - today.weekday()) % 7
            ahead -= 7 if shift < 0 or (past and ahead) else 0
            day = monday + DAY * weekday if period else today + DAY * (ahead or 7 * (shift > 0))
            return day, day
        if period:
            is_to_come = past and period == "weekend" and monday + 5 * DAY > today
            monday -= 7 * DAY * is_to_come
            return monday + DAY * 5 * (period == "weekend"), monday + DAY * 6
        if "day" in said or abs(said.get("offset", 0)) >= 86400:
            day = today + DAY * said.get("day", round(said.get("offset", 0) / 86400))
            return day, day
        return None


def _clocks(said: Json) -> list[time]:
    """One time of day, or the two that an hour with no am or pm may be."""
    clock, part = time.fromisoformat(said["clock"]), said.get("part")
    if part == "evening" and 12 < clock.hour < 16:  # "Tonight at one".
        return [clock.replace(hour=clock.hour - 12)]
    if part or not 0 < clock.hour <= 12:
        return [clock]
    return [clock.replace(hour=clock.hour % 12 + added) for added in (0, 12)]


def _dated(said: Json, today: date, past: bool) -> tuple[date, date]:
    day, month, shift = said.get("date", 0), said.get("month", 0), said.get("shift", 0)
    if month:
        named, present = (month, day or today.day), (today.month, today.day)
        by_year = shift if said.get("period") == "year" else 0
        year = today.year + (by_year or (-(named > present) if past else named < present))
    elif said.get("period") == "year":
        return date(today.year + shift, 1, 1), date(today.year + shift, 12, 31)
    else:
        if day and not shift:
            shift = -(day > today.day) if past else day < today.day
        year, month = divmod(today.year * 12 + today.month - 1 + shift, 12)
        month += 1
    return date(year, month, day or 1), date(
        year, month, day or calendar.monthrange(year, month)[1]
    )
