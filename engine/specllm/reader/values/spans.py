"""The fields of each span that has parts."""

from collections.abc import Mapping, Sequence

from specllm.reader.values.parts import Fields, Part, length_fields, value_fields
from specllm.reader.values.times import clock_fields, repeat_fields, time_fields


def _which_fields(parts: Sequence[Part]) -> Fields:
    """A timer is picked out by its length, and an alarm by its time or its days."""
    if length := length_fields(parts):
        return length
    repeat = repeat_fields(parts)
    days = repeat.get("weekdays")
    return (
        repeat | clock_fields(parts) if isinstance(days, list) and days[1:] else time_fields(parts)
    )


_READERS = {
    "value": value_fields,
    "time": time_fields,
    "end": time_fields,
    "length": length_fields,
    "repeat": repeat_fields,
    "which": _which_fields,
}
_OF_THE_DAY = {"part", "sun", "minutes"}
_CLOCK_NUMBERS = {"hour", "coming_hour", "minute", "minute_to"}


def fields_of(parts: Mapping[str, Sequence[Part]]) -> dict[str, Fields]:
    """From the parts in one clause's spans, by the name of the span. Raises `UnreadableError`."""
    parts = dict(parts)
    of_the_day = [
        part
        for part in parts.get("repeat", ())
        if part.head in _OF_THE_DAY or (part.head == "number" and part.label in _CLOCK_NUMBERS)
    ]
    if of_the_day:
        parts["time"] = [*of_the_day, *parts.get("time", ())]
    return {name: _READERS[name](each) for name, each in parts.items()}
