from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from leadline.analysis.periods.calendar import Clock
from leadline.analysis.periods.phrases import read_period

CLOCK = Clock(datetime(2025, 6, 18, 15, 30), ZoneInfo("America/New_York"))
CASES = yaml.safe_load(Path(__file__).with_name("periods.yaml").read_bytes())
DAYS = st.dates(date(1950, 1, 1), date(2090, 1, 1))


def days(phrase, clock=CLOCK):
    return [[span.days().start, span.days().end] for span in read_period(phrase, clock)]


@pytest.mark.parametrize("phrase", CASES)
def test_a_phrase_means_its_days(phrase):
    assert days(phrase) == [CASES[phrase]]


@pytest.mark.parametrize(
    "phrase", ["February 30", "2023-02-29", "Q5", "recently", "last 0 days", "三四天前", "last 99999999 years"]
)
def test_what_is_no_period_has_no_reading(phrase):
    assert days(phrase) == []


def test_a_date_that_fits_two_orders_has_two_readings_until_the_order_is_set():
    assert len(days("03/04/2024")) == 2
    assert days("03/04/2024", replace(CLOCK, day_first=True)) == [[date(2024, 4, 3)] * 2]


def test_the_week_can_start_on_sunday():
    assert days("last week", replace(CLOCK, week_start=6)) == [[date(2025, 6, 8), date(2025, 6, 14)]]


def test_hours_are_elapsed_hours_across_a_clock_change():
    [span] = read_period("last 24 hours", replace(CLOCK, now=datetime(2025, 3, 9, 12)))

    assert span.start == datetime(2025, 3, 8, 11)


@given(day=DAYS, form=st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%B %d, %Y", "%d %b %Y", "%Y年%m月%d日"]))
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
