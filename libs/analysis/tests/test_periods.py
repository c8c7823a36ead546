from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from leadline.analysis.numerals import numerals
from leadline.analysis.periods.calendar import Clock
from leadline.analysis.periods.phrases import find_periods, read_period
from leadline.analysis.tokens import tokenise

CLOCK = Clock(datetime(2025, 6, 18, 15, 30), ZoneInfo("America/New_York"))
CASES = yaml.safe_load(Path(__file__).with_name("periods.yaml").read_bytes())
DAYS = st.dates(date(1950, 1, 1), date(2090, 1, 1))
FORMS = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y %m %d",
    "%Y%m%d",
    "%Y/%b/%d",
    "%A, %B %d, %Y",
    "%d %b %Y",
    "%Y年%m月%d日",
]


def days(phrase, clock=CLOCK):
    return [[span.days().start, span.days().end] for span in read_period(phrase, clock)]


@pytest.mark.parametrize("phrase", CASES)
def test_a_phrase_means_its_days(phrase):
    assert days(phrase) == [CASES[phrase]]


@pytest.mark.parametrize(
    "phrase",
    [
        "",
        "12",
        "February 30",
        "2023-02-29",
        "2024-13-01",
        "2024.13",
        "Q5",
        "Monday, June 17, 2025",
        "recently",
        "end of May",
        "last 0 days",
        "the last 40 days of May",
        "3 days 2 weeks ago",
        "三四天前",
        "last 99999999 years",
    ],
)
def test_what_is_no_period_has_no_reading(phrase):
    assert days(phrase) == []


@pytest.mark.parametrize(
    ("phrase", "starts"),
    [
        ("last March", {date(2024, 3, 1), date(2025, 3, 1)}),
        ("3 months ago", {date(2025, 3, 1), date(2025, 3, 18)}),
        ("the last decade", {date(2010, 1, 1), date(2015, 6, 18)}),
        ("30天以前", {None, date(2025, 5, 19)}),
        ("2月以后5月以前", {date(2025, 2, 1), date(2025, 3, 1)}),
    ],
)
def test_a_phrase_that_people_use_in_two_ways_has_both_readings(phrase, starts):
    assert {start for start, _ in days(phrase)} == starts


def periods_in(text):
    tokens = tokenise(text)
    places = find_periods(tokens, numerals(text, tokens), CLOCK)
    return {text[tokens[start].start : tokens[end - 1].end] for start, end in places}


@pytest.mark.parametrize(
    "text",
    ["top 5", "level 27", "the 10 best", "ranked 1st to 3rd", "longer than 30s", "ids 10 11 12", "第3关", "3.15元"],
)
def test_ordinary_numbers_in_a_question_are_no_period(text):
    assert periods_in(text) == set()


@pytest.mark.parametrize(
    ("phrase", "first", "last"),
    [("2024.3", date(2024, 3, 1), date(2024, 3, 31)), ("the 9", date(2025, 6, 9), date(2025, 6, 9))],
)
def test_a_form_that_may_be_a_number_is_a_period_only_on_its_own(phrase, first, last):
    assert days(phrase) == [[first, last]]
    assert phrase not in periods_in(f"price over {phrase}")


def test_a_date_that_fits_two_orders_has_two_readings_until_the_order_is_set():
    assert len(days("03/04/2024")) == 2
    assert days("03/04/2024", replace(CLOCK, day_first=True)) == [[date(2024, 4, 3)] * 2]


def test_the_week_can_start_on_sunday():
    assert days("last week", replace(CLOCK, week_start=6)) == [[date(2025, 6, 8), date(2025, 6, 14)]]


def test_hours_are_elapsed_hours_across_a_clock_change():
    [span] = read_period("last 24 hours", replace(CLOCK, now=datetime(2025, 3, 9, 12)))

    assert span.start == datetime(2025, 3, 8, 11)


@given(day=DAYS, form=st.sampled_from(FORMS))
def test_any_date_reads_back_in_any_form(day, form):
    assert days(day.strftime(form)) == [[day, day]]


@given(first=DAYS, length=st.integers(1, 900), word=st.sampled_from([" to ", "到", " - "]))
def test_a_range_includes_both_ends(first, length, word):
    last = first + timedelta(days=length)

    assert days(f"{first}{word}{last}") == [[first, last]]


@given(
    day=DAYS, unit=st.sampled_from(["day", "week", "month", "quarter", "year"]), week_start=st.sampled_from([0, 5, 6])
)
def test_last_this_and_next_follow_one_another_around_today(day, unit, week_start):
    clock = replace(CLOCK, now=datetime(day.year, day.month, day.day, 9), week_start=week_start)

    spans = [read_period(f"{which} {unit}", clock)[0] for which in ("last", "this", "next")]

    assert all(earlier.end == later.start for earlier, later in pairwise(spans))
    assert spans[1].start <= clock.now < spans[1].end


@given(day=DAYS, count=st.integers(1, 400))
def test_days_ending_on_a_date_and_the_days_after_it_meet(day, count):
    [[first, last]] = days(f"the {count} days ending {day}")

    assert (last, (last - first).days + 1) == (day, count)
    assert days(f"the {count} days after {day}") == [[day + timedelta(1), day + timedelta(count)]]
