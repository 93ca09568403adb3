"""The small English in which the model names a time, and the arithmetic that code does on it.

The speaker's own words never meet these patterns: the model has translated them first.
"""

import calendar
import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
DAY = timedelta(days=1)
NONE, ONCE = "none", "once it happens"
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_SECONDS["month"] = 30 * _SECONDS["day"]
_NEAR = {"day before yesterday": -2, "yesterday": -1, "today": 0}
_NEAR |= {"day after tomorrow": 2, "tomorrow": 1}
_PARTS = {"morning": (5, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (18, 32)}
_SETS = {"day": range(7), "weekday": range(5), "weekend": range(5, 7)}
_EARLIEST_HOUR = 7  # A bare "at 5" is in the afternoon, unless it is for waking up.
_SOON = timedelta(hours=3)

_AMOUNT = rf"([0-9]{{1,3}}(?:\.[0-9]{{1,2}})?) ({'|'.join(_SECONDS)})s?"
LENGTH = rf"{_AMOUNT}(?: (?:and )?{_AMOUNT}){{0,2}}"
_WEEKDAY, _MONTH = (f"(?:{'|'.join(names)})" for names in (WEEKDAYS, MONTHS))
_NTH = "[0-9]{1,2}(?:st|nd|rd|th)"
_DATE = (
    rf"(?:{_MONTH}(?: (?:{_NTH}|[0-9]{{1,2}}))?|(?:(?:the )?{_NTH} of|[0-9]{{1,2}}) {_MONTH})"
    rf"(?:, [0-9]{{4}})?|(?:the )?{_NTH}"
)
_DAYS = (
    rf"{'|'.join(_NEAR)}|(?:(?:this|next|last) )?{_WEEKDAY}|{_DATE}"
    r"|(?:this|next|last) (?:weekend|week|month)"
)
# "Half to 9" is how a small model can render the 8:30 of German and its neighbours.
_OFFSETS = {"quarter": 15, "half": 30, "5": 5, "10": 10, "20": 20, "25": 25}
_CLOCK = (
    rf"(?:(?P<offset>{'|'.join(_OFFSETS)}) (?P<side>past|to) )?"
    r"(?P<hour>[0-9]{1,2})(?::(?P<minute>[0-5][0-9]))?(?: (?P<half>am|pm))?"
    r"|(?P<name>noon|midnight|sunrise|sunset)"
)
_HOUR = f"(?:{re.sub('[?]P<[a-z]+>', '?:', _CLOCK)})"
_EVERY = rf"every (?:{'|'.join(_SETS)}|{_WEEKDAY}(?: and {_WEEKDAY}){{0,5}})"
_PART = rf"tonight|(?:this |last |in the )?(?:{'|'.join(_PARTS)})"
# Each piece comes once at most, or a model that is barred from its next word runs on with others.
_PIECES = (
    rf"(?:in|last|next|every) {LENGTH}|{LENGTH} ago|{_EVERY}|(?:on |in |since )?(?:{_DAYS})",
    rf"{_WEEKDAY}|{_PART}",
    rf"at {_HOUR}",
    rf"for {LENGTH}|until (?:{_HOUR}|(?:{_DAYS})(?: at {_HOUR})?)",
)
_ORDERED = "|".join(
    f"(?:{first})" + "".join(f"(?: (?:{piece}))?" for piece in _PIECES[at + 1 :])
    for at, first in enumerate(_PIECES)
)
_HOUR_FIRST = rf"(?:at )?{_HOUR}(?: (?:{_EVERY}|(?:on )?(?:{_DAYS})|{_PART}))?"
PATTERN = rf"^(?:{NONE}|{ONCE}|{_ORDERED}|{_HOUR_FIRST})$"

type Span = tuple[datetime, datetime]


def length_of(text: str) -> timedelta:
    amounts = re.findall(_AMOUNT, text)
    return timedelta(seconds=round(sum(float(count) * _SECONDS[unit] for count, unit in amounts)))


def next_on(days: tuple[int, ...], clock: time, after: datetime) -> datetime:
    """The first such moment on one of these weekdays. It keeps its hour when the clocks change."""
    dates = (after.date() + DAY * ahead for ahead in range(8))
    moments = (datetime.combine(day, clock, after.tzinfo) for day in dates)
    return next(each for each in moments if each > after and each.weekday() in days)


@dataclass(frozen=True)
class When:
    """`text` fits PATTERN. A method gives None where it names no such thing, or no real date."""

    text: str
    now: datetime
    sunrise: time | None = None
    sunset: time | None = None
    sure: bool = True

    @property
    def is_given(self) -> bool:
        return self.text not in ("", NONE, ONCE)

    @property
    def waits(self) -> bool:
        """Whether it is when something happens, and not by the clock."""
        return self.text == ONCE

    @property
    def looks_back(self) -> bool:
        """Whether a day that it names could be a past one. A month is taken for the coming one."""
        return not any(month in self.text for month in MONTHS)

    @property
    def repeats(self) -> bool:
        return "every " in self.text

    @property
    def weekdays(self) -> tuple[int, ...]:
        """Those on which it repeats, with Monday as 0."""
        if not (match := re.search(_EVERY, self.text)):
            return ()
        named = [at for at, name in enumerate(WEEKDAYS) if name in match[0]]
        return tuple(named or _SETS[match[0].split()[1]])

    @property
    def names_start(self) -> bool:
        """Whether it says more than how long something lasts."""
        return self.is_given and not self.text.startswith(("for ", "until "))

    @property
    def has_hour(self) -> bool:
        head = self.text.partition("until ")[0].strip()
        return bool(self._clocks(head, "at")) or timedelta() < self._length("in") < DAY

    def moment(self, waking: bool = False, day_alone: bool = False) -> datetime | None:
        """When something is to begin. With `day_alone`, a day with no hour begins at midnight."""
        head = self.text.partition("until ")[0].strip()
        delay, clocks, days = self._length("in"), self._clocks(head, "at"), self._days(head)
        if delay and not (clocks and delay >= DAY):
            # Sums of local times are an hour out across a change of the clocks.
            return datetime.fromtimestamp(self.now.timestamp() + delay.total_seconds(), self._zone)
        if not clocks:
            return self._on(days[0], time()) if days and day_alone else None
        if self.weekdays:
            return next_on(self.weekdays, _usual(clocks, waking), self.now)
        if not days:
            return None if re.search(_DAYS, head) else self._coming(clocks, waking, self.now)
        usual = self._on(days[0], _usual(clocks, waking))
        if "night" in head.replace("midnight", "") and usual.hour < _EARLIEST_HOUR:
            return usual + DAY
        if usual <= self.now and (later := self._on(days[0], clocks[-1])) > self.now:
            return later
        return usual + 7 * DAY if usual <= self.now and re.search(_WEEKDAY, head) else usual

    def end(self, start: datetime) -> datetime | None:
        """When something that begins at `start` is to be over."""
        if lasting := self._length("for"):
            return datetime.fromtimestamp(start.timestamp() + lasting.total_seconds(), self._zone)
        tail = self.text[self.text.find("until ") :] if "until " in self.text else ""
        clocks, days = self._clocks(tail, "(?:until|at)"), self._days(tail)
        if days:
            return self._on(days[1], _usual(clocks, False)) if clocks else self._ends(days[1])
        return self._coming(clocks, None, start) if clocks else None

    def span(self, past: bool = False) -> Span | None:
        """The stretch of time that a question is about. `past` settles which Monday is meant."""
        now, (head, _, tail) = self.now, self.text.partition("until ")
        if lasting := self._length("last"):
            return now - lasting, now
        if lasting := self._length("next" if self._days(head) else "(?:next|for)"):
            return now, now + lasting
        days, clocks = self._days(head, past), self._clocks(head, "at")
        if (shift := self._shift) and abs(shift) < DAY:
            return now + shift, now + shift + timedelta(hours=1)
        first, last = days or (now.date(), now.date())
        start, end = self._on(first, time()), self._ends(last)
        if clocks:
            start = self._on(first, _usual(clocks, False)) if past or days else self.moment() or now
            end = start + timedelta(hours=1)
        elif part := _part(head):
            start, end = (start + timedelta(hours=hour) for hour in _PARTS[part])
            if past and start > now:
                start, end = start - DAY, end - DAY
        elif not days:
            return (now, until) if tail and (until := self.end(now)) else None
        return start, now if "since " in head else (tail and self.end(start)) or end

    def fits(self, moment: datetime, weekdays: tuple[int, ...] = ()) -> bool:
        """Whether it may be a way to speak of something that is due then."""
        clocks, days = self._clocks(self.text, "at"), self._days(self.text)
        if clocks and moment.time().replace(second=0, microsecond=0) not in clocks:
            return False
        if self.weekdays:
            return self.weekdays == weekdays
        return not days or days[0] <= moment.date() <= days[1]

    @property
    def _zone(self) -> tzinfo | None:
        return self.now.tzinfo

    @property
    def _shift(self) -> timedelta:
        ago = re.search(rf"{LENGTH} ago", self.text)
        return -length_of(ago[0]) if ago else self._length("in")

    def _length(self, word: str) -> timedelta:
        match = re.search(rf"\b{word} {LENGTH}(?! ago)", self.text)
        return length_of(match[0] if match else "")

    def _on(self, day: date, clock: time) -> datetime:
        return datetime.combine(day, clock, self._zone)

    def _ends(self, day: date) -> datetime:
        return self._on(day + DAY, time())

    def _clocks(self, text: str, word: str) -> list[time]:
        """One time of day, or the two that an hour with no am or pm may be."""
        bare = re.fullmatch(_HOUR_FIRST, text) and not re.match(f"at |{_DATE}", text)
        if not (match := re.search(rf"\b{word} (?:{_CLOCK})", "at " * bool(bare) + text)):
            return []
        if match["name"]:
            named = {"noon": time(12), "midnight": time(), "sunrise": self.sunrise}
            return [clock] if (clock := named.get(match["name"], self.sunset)) else []
        hour, half, part = int(match["hour"]), match["half"], _part(text)
        minute = int(match["minute"] or 0)
        minute += _OFFSETS.get(match["offset"], 0) * (-1 if match["side"] == "to" else 1)
        if not half and part:
            small_hours = part == "night" and hour % 12 < _EARLIEST_HOUR
            half = "am" if part == "morning" or small_hours else "pm"
        if hour > 12 or not hour or (not half and match["hour"].startswith("0")):
            hours = [hour] if hour <= 24 else []
        else:
            hours = [hour % 12 + added for added in {"am": [0], "pm": [12]}.get(half, [0, 12])]
        return sorted(time(*divmod((60 * each + minute) % 1440, 60)) for each in hours)

    def _coming(self, clocks: list[time], waking: bool | None, after: datetime) -> datetime:
        """With `waking` None, simply the next of them."""
        moments = sorted(next_on(tuple(range(7)), clock, after) for clock in clocks)
        if waking is None or moments[0] - after <= _SOON:
            return moments[0]
        if waking:
            return next(each for each in moments if each.time() == _usual(clocks, True))
        return next((each for each in moments if each.hour >= _EARLIEST_HOUR), moments[0])

    def _days(self, text: str, past: bool = False) -> tuple[date, date] | None:
        """The first day and the last."""
        today, text = self.now.date(), re.sub(_EVERY, "", text)
        found = [match[0] for match in re.finditer(_DAYS, text)]
        if not found:
            if re.search(LENGTH, text) and abs(self._shift) >= DAY:
                return ((self.now + self._shift).date(),) * 2
            if "last night" in text:
                return today - DAY, today - DAY
            return (today, today) if re.search("tonight|this ", text) else None
        dated = [name for name in found if re.match(_DATE, name)]
        try:
            spans = [_named_days(name, today, past) for name in dated[:1] or found]
        except ValueError:
            return None
        # "Friday next week" is one day of that week.
        spans.sort(key=lambda span: span[0] - span[1])
        weekday = next((at for at, name in enumerate(WEEKDAYS) if name in text), None)
        if spans[1:] and weekday is not None and spans[0][0] != spans[0][1]:
            return (spans[0][0] + DAY * ((weekday - spans[0][0].weekday()) % 7),) * 2
        return min(span[0] for span in spans), max(span[1] for span in spans)


def _part(text: str) -> str:
    return next((part for part in _PARTS if part in text.replace("midnight", "")), "")


def _usual(clocks: list[time], waking: bool) -> time:
    morning = clocks[0].hour >= (1 if waking else _EARLIEST_HOUR)
    return clocks[0] if morning else clocks[-1]


def _named_days(name: str, today: date, past: bool) -> tuple[date, date]:
    """Raises ValueError for a date that no calendar has."""
    if name in _NEAR:
        return (today + DAY * _NEAR[name],) * 2
    word, last = name.split()[0], name.split()[-1]
    shift = {"next": 1, "last": -1}.get(word, 0)
    if last in WEEKDAYS:
        ahead = (WEEKDAYS.index(last) - today.weekday()) % 7
        if shift < 0 or (past and ahead):
            ahead -= 7
        return (today + DAY * (ahead or 7 * (shift > 0)),) * 2
    if last in ("week", "weekend"):
        monday = today + DAY * (7 * shift - today.weekday())
        return monday + DAY * 5 * (last == "weekend"), monday + DAY * 6
    numbers = [int(number) for number in re.findall("[0-9]+", name)]
    day = next((number for number in numbers if number < 100), 0)
    if month := next((at for at, each in enumerate(MONTHS, 1) if each in name), 0):
        gone = (month, day or today.day) < (today.month, today.day)
        to_come = (month, day or today.day) > (today.month, today.day)
        year = today.year + (-to_come if past else gone)
        year = next((number for number in numbers if number >= 100), year)
    else:
        if day:
            shift = -(day > today.day) if past else day < today.day
        year, month = divmod(today.year * 12 + today.month - 1 + shift, 12)
        month += 1
    return date(year, month, day or 1), date(
        year, month, day or calendar.monthrange(year, month)[1]
    )
