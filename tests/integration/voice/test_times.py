"""Code works out the times that the model only names."""

import re
from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.specllm.voice.times import PATTERN, When

ZONE = ZoneInfo("Europe/Berlin")


def when(text, now="2026-05-13 14:00"):  # A Wednesday.
    assert re.fullmatch(PATTERN, text)
    return When(text, datetime.fromisoformat(now).replace(tzinfo=ZONE), time(5, 10), time(21, 5))


def short(moment):
    return moment and f"{moment:%y-%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("in 1 hour 30 minutes", "26-05-13 15:30"),
        ("at 5", "26-05-13 17:00"),
        ("5 pm", "26-05-13 17:00"),
        ("at 11", "26-05-13 23:00"),
        ("at 1", "26-05-14 13:00"),
        ("at 06:30", "26-05-14 06:30"),
        ("at midnight", "26-05-14 00:00"),
        ("at sunset", "26-05-13 21:05"),
        ("today at 8", "26-05-13 20:00"),
        ("tonight at 1", "26-05-14 01:00"),
        ("tomorrow at 7", "26-05-14 07:00"),
        ("tomorrow at 3", "26-05-14 15:00"),
        ("7 am tomorrow", "26-05-14 07:00"),
        ("tomorrow evening at half to 9", "26-05-14 20:30"),
        ("at quarter to 1 pm", "26-05-14 12:45"),
        ("day after tomorrow at noon", "26-05-15 12:00"),
        ("Wednesday at 9 am", "26-05-20 09:00"),
        ("next week Friday at 9", "26-05-22 09:00"),
        ("in 2 days at 9", "26-05-15 09:00"),
        ("the 3rd of January at 9", "27-01-03 09:00"),
        ("the 2nd at 9", "26-06-02 09:00"),
        ("every weekend at 9", "26-05-16 09:00"),
        ("February 30 at 9", None),
        ("at 31", None),
        ("tomorrow", None),
        ("for 10 minutes", None),
    ],
)
def test_a_moment(text, moment):
    assert short(when(text).moment()) == moment


def test_an_alarm_is_for_the_morning_unless_it_is_soon():
    assert short(when("at 7").moment(waking=True)) == "26-05-14 07:00"
    assert short(when("at 3").moment(waking=True)) == "26-05-13 15:00"
    assert short(when("every weekday at 5:45").moment(waking=True)) == "26-05-14 05:45"


def test_a_change_of_the_clocks_moves_neither_a_delay_nor_an_hour():
    night = "2026-03-28 23:00"
    assert short(when("in 4 hours", night).moment()) == "26-03-29 04:00"
    assert short(when("every day at 7", night).moment()) == "26-03-29 07:00"


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("for 90 seconds", "26-05-13 14:01"),
        ("until 3", "26-05-13 15:00"),
        ("until tomorrow at 9", "26-05-14 09:00"),
        ("until Friday", "26-05-16 00:00"),
        ("at 5", None),
    ],
)
def test_an_end(text, end):
    assert short((said := when(text)).end(said.now)) == end


@pytest.mark.parametrize(
    ("text", "past", "span"),
    [
        ("last night", True, ("26-05-12 18:00", "26-05-13 08:00")),
        ("tonight", True, ("26-05-12 18:00", "26-05-13 08:00")),
        ("tonight", False, ("26-05-13 18:00", "26-05-14 08:00")),
        ("Monday", True, ("26-05-11 00:00", "26-05-12 00:00")),
        ("Monday", False, ("26-05-18 00:00", "26-05-19 00:00")),
        ("tomorrow morning", False, ("26-05-14 05:00", "26-05-14 12:00")),
        ("this weekend", False, ("26-05-16 00:00", "26-05-18 00:00")),
        ("last month", True, ("26-04-01 00:00", "26-05-01 00:00")),
        ("March", False, ("27-03-01 00:00", "27-04-01 00:00")),
        ("June 10 until June 14", False, ("26-06-10 00:00", "26-06-15 00:00")),
        ("last 2 hours", True, ("26-05-13 12:00", "26-05-13 14:00")),
        ("next 3 days", False, ("26-05-13 14:00", "26-05-16 14:00")),
        ("2 days ago", True, ("26-05-11 00:00", "26-05-12 00:00")),
        ("in 2 hours", False, ("26-05-13 16:00", "26-05-13 17:00")),
        ("at 9", False, ("26-05-13 21:00", "26-05-13 22:00")),
        ("since yesterday", True, ("26-05-12 00:00", "26-05-13 14:00")),
    ],
)
def test_a_span(text, past, span):
    assert tuple(map(short, when(text).span(past))) == span


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.from_regex(PATTERN, fullmatch=True))
def test_nothing_that_the_model_may_write_raises_or_lands_in_another_zone(text):
    said = when(text)
    moments = [said.moment(), said.moment(True, True), said.end(said.now)]
    moments += [*(said.span() or ()), *(said.span(True) or ())]
    assert all(each.tzinfo is ZONE for each in moments if each)
    assert said.fits(said.now) in (True, False)
