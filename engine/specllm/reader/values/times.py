"""Times and repeats as they were said. The caller knows the date and the time zone."""

from collections.abc import Sequence
from itertools import pairwise

from specllm.reader.labels import WEEKDAYS
from specllm.reader.values.parts import (
    Fields,
    Part,
    UnreadableError,
    label_of,
    number_of,
    seconds_of,
)

_DAY_SETS = {"workdays": WEEKDAYS[:5], "weekends": WEEKDAYS[5:], "daily": WEEKDAYS}


def time_fields(parts: Sequence[Part]) -> Fields:
    fields = clock_fields(parts)
    fields |= {head: label for head in ("weekday", "period") if (label := label_of(parts, head))}
    fields |= {
        head: int(label) for head in ("day", "shift", "month") if (label := label_of(parts, head))
    }
    if fields.get("weekday", WEEKDAYS[0]) not in WEEKDAYS:
        raise UnreadableError("a time has several days")
    for name, most in (("month", 12), ("date", 31)):
        if (number := number_of(parts, name)) is not None:
            if number not in range(1, most + 1):
                raise UnreadableError(f"there is no {name} {number:g}")
            fields[name] = int(number)
    if (seconds := seconds_of(parts)) is not None:
        fields["offset"] = -seconds if label_of(parts, "sign") else seconds
    return fields


def clock_fields(parts: Sequence[Part]) -> Fields:
    """What tells the time of day, which a repeat can hold too: "every evening"."""
    # Of "in the evening at 8 pm" the last is the closest to the hour.
    part = next((each.label for each in reversed(parts) if each.head == "part"), None)
    fields: Fields = {"part": part} if part else {}
    if sun := label_of(parts, "sun"):
        fields["sun"] = sun
    minutes = (number_of(parts, "minute") or 0) - (number_of(parts, "minute_to") or 0)
    minutes += int(label_of(parts, "minutes") or 0)
    hour = number_of(parts, "hour")
    if (coming := number_of(parts, "coming_hour")) is not None:
        hour = coming - 1 or 12
    if hour is None and part in ("noon", "midnight"):
        hour = 12
    if hour is None:
        if minutes:
            raise UnreadableError("minutes have no hour")
        return fields
    if hour >= 25 or abs(minutes) >= 60:
        raise UnreadableError("there is no such time")
    total = round(_on_24_hours(hour, minutes, part) * 60 + minutes) % (24 * 60)
    return fields | {"clock": f"{total // 60:02}:{total % 60:02}"}


def _on_24_hours(hour: float, minutes: float, part: str | None) -> float:
    if 12 <= hour < 13:
        after_midnight = part == "morning" and minutes >= 0
        return hour - 12 if after_midnight or part in ("evening", "night", "midnight") else hour
    later = {
        "afternoon": hour < 12,
        "evening": hour < 12,
        "night": 6 <= hour < 12,
        "noon": hour < 6,
    }
    return hour + 12 if later.get(part or "") else hour


def repeat_fields(parts: Sequence[Part]) -> Fields:
    named = [part.label for part in parts if part.head == "weekday"]
    if "daily" in named and (others := [name for name in named if name != "daily"]):
        # "On weekdays, every morning" is only those days. With no part of the day, it may be "but".
        if not any(part.head == "part" for part in parts):
            raise UnreadableError("it is for every day, and for certain days")
        named = others
    days = {day for name in named if name != "through" for day in _DAY_SETS.get(name, (name,))}
    for (first, link), (_, last) in pairwise(pairwise(named)):
        if link == "through" and first in WEEKDAYS and last in WEEKDAYS:
            onward = (WEEKDAYS * 2)[WEEKDAYS.index(first) :]
            days.update(onward[: onward.index(last)])
    if days:
        return {"weekdays": [day for day in WEEKDAYS if day in days]}
    seconds = seconds_of(parts)
    return {} if seconds is None else {"seconds": seconds}
