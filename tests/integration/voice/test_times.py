"""Code works out the times that the reader only takes apart."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.specllm.voice.link.times import WEEKDAYS, SaidTime

ZONE = ZoneInfo("Europe/Berlin")
EVERY_DAY = {"weekdays": WEEKDAYS}


def said(fields=None, now="2026-05-13 14:00", **more):  # A Wednesday.
    def sun(event, day):
        return datetime.combine(day, time(5, 10) if event == "rise" else time(21, 5), ZONE)

    spans = ({"time": fields} if fields else {}) | more
    return SaidTime(spans, datetime.fromisoformat(now).replace(tzinfo=ZONE), sun)


def short(moment):
    return moment and f"{moment:%y-%m-%d %H:%M}"


def at(clock, **more):
    return {"clock": clock.zfill(5)} | more


@pytest.mark.parametrize(
    ("fields", "moment"),
    [
        ({"offset": 5400}, "26-05-13 15:30"),
        (at("5:00"), "26-05-13 17:00"),
        (at("11:00"), "26-05-13 23:00"),
        (at("1:00"), "26-05-14 13:00"),
        (at("6:30", part="morning"), "26-05-14 06:30"),
        (at("0:00", part="midnight", day=0), "26-05-14 00:00"),
        ({"sun": "set", "offset": -600}, "26-05-13 20:55"),
        ({"sun": "rise"}, "26-05-14 05:10"),
        (at("8:00", day=0), "26-05-13 20:00"),
        (at("13:00", day=0, part="evening"), "26-05-14 01:00"),
        (at("7:00", day=1), "26-05-14 07:00"),
        (at("3:00", day=1), "26-05-14 15:00"),
        (at("9:00", weekday="wed", part="morning"), "26-05-20 09:00"),
        (at("9:00", weekday="fri", shift=1), "26-05-15 09:00"),
        (at("9:00", weekday="fri", shift=1, period="week"), "26-05-22 09:00"),
        (at("9:00", offset=172800), "26-05-15 09:00"),
        (at("9:00", month=1, date=3), "27-01-03 09:00"),
        (at("9:00", date=2), "26-06-02 09:00"),
        (at("9:00", month=2, date=30), None),
    ],
)
def test_a_moment(fields, moment):
    assert short(said(fields).moment()) == moment


def test_an_alarm_is_for_the_morning_unless_it_ends_a_nap():
    assert short(said(at("7:00"), "2026-05-13 17:00").moment(waking=True)) == "26-05-14 07:00"
    assert short(said(at("3:00")).moment(waking=True)) == "26-05-13 15:00"
    assert short(said(at("5:45"), repeat=EVERY_DAY).moment(waking=True)) == "26-05-14 05:45"


def test_a_change_of_the_clocks_moves_neither_a_delay_nor_an_hour():
    night = "2026-03-28 23:00"
    assert short(said({"offset": 4 * 3600}, night).moment()) == "26-03-29 04:00"
    assert short(said(at("7:00"), night, repeat=EVERY_DAY).moment()) == "26-03-29 07:00"


@pytest.mark.parametrize(
    ("spans", "end"),
    [
        ({"length": {"seconds": 90}}, "26-05-13 14:01"),
        ({"end": at("3:00")}, "26-05-13 15:00"),
        ({"end": at("9:00", day=1)}, "26-05-14 09:00"),
        ({"end": {"weekday": "fri"}}, "26-05-16 00:00"),
        ({"end": {"part": "morning"}}, "26-05-14 05:00"),
        ({"time": at("5:00")}, None),
    ],
)
def test_an_end(spans, end):
    assert short((when := said(**spans)).end(when.now)) == end


@pytest.mark.parametrize(
    ("fields", "past", "period"),
    [
        ({"day": -1, "part": "night"}, True, ("26-05-12 18:00", "26-05-13 08:00")),
        ({"day": 0, "part": "night"}, True, ("26-05-12 18:00", "26-05-13 08:00")),
        ({"day": 0, "part": "night"}, False, ("26-05-13 18:00", "26-05-14 08:00")),
        ({"weekday": "mon"}, True, ("26-05-11 00:00", "26-05-12 00:00")),
        ({"weekday": "mon"}, False, ("26-05-18 00:00", "26-05-19 00:00")),
        ({"period": "weekend"}, False, ("26-05-16 00:00", "26-05-18 00:00")),
        ({"period": "weekend"}, True, ("26-05-09 00:00", "26-05-11 00:00")),
        ({"period": "month", "shift": -1}, True, ("26-04-01 00:00", "26-05-01 00:00")),
        ({"period": "year", "shift": -1}, True, ("25-01-01 00:00", "26-01-01 00:00")),
        ({"month": 3}, False, ("27-03-01 00:00", "27-04-01 00:00")),
        ({"offset": -7200}, True, ("26-05-13 12:00", "26-05-13 14:00")),
        ({"offset": 7200}, False, ("26-05-13 16:00", "26-05-13 17:00")),
        (at("9:00"), False, ("26-05-13 21:00", "26-05-13 22:00")),
        (at("9:00"), True, ("26-05-13 09:00", "26-05-13 10:00")),
    ],
)
def test_a_period(fields, past, period):
    assert tuple(map(short, said(fields).period(past))) == period


TIMES = st.fixed_dictionaries(
    {},
    optional={
        "clock": st.times().map(lambda each: f"{each:%H:%M}"),
        "part": st.sampled_from(("morning", "afternoon", "evening", "night", "noon", "midnight")),
        "day": st.integers(-2, 2),
        "weekday": st.sampled_from(WEEKDAYS),
        "period": st.sampled_from(("week", "weekend", "month", "year")),
        "shift": st.sampled_from((-1, 1)),
        "month": st.integers(1, 12),
        "date": st.integers(1, 31),
        "sun": st.sampled_from(("rise", "set")),
        "offset": st.integers(-(10**7), 10**7),
    },
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(TIMES, TIMES)
def test_nothing_that_the_reader_may_give_raises_or_lands_in_another_zone(start, end):
    when = said(start, end=end)
    moments = [when.moment(), when.moment(True), when.end(when.now)]
    moments += [*(when.period() or ()), *(when.period(True) or ())]
    assert all(each.tzinfo is ZONE for each in moments if each)
    assert when.fits(when.now, ()) in (True, False)
