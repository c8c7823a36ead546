"""Which of a result's rows or periods a phrase such as "last week" names."""

import functools
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from leadline.analysis.periods.calendar import Clock, Span
from leadline.analysis.periods.phrases import read_period
from leadline.analysis.prose.patterns import Days, When
from leadline.analysis.prose.tables import Table

_UTC = ZoneInfo("UTC")
DAYS_IN = {"day": 1, "week": 7, "month": 30, "quarter": 91, "year": 365}


@functools.lru_cache(1024)
def _readings(phrase: str, today: date) -> tuple[Days, ...]:
    """One for each day that a week may start on, since a result does not say. Monday's is the first."""
    noon = datetime(today.year, today.month, today.day, 12)
    spans = (span.days() for start in range(7) for span in read_period(phrase, Clock(noon, _UTC, start)))
    return tuple(dict.fromkeys((days.start, days.end) for days in spans if days.start and days.end))


def place_of(table: Table, when: When) -> tuple[list[int], list[int]]:
    """Its rows in a series, or else which of the table's periods it is."""
    if when.bucket:
        times = table.calendar if DAYS_IN.get(table.grain or "") == when.back and not table.is_cut else []
        chosen = times[-1:] if when.bucket < 0 else times[when.bucket - 1 : when.bucket]
        return [row for row, time in enumerate(table.times) if time in chosen], []
    if when.is_a_base and when.back and (periods := _periods_back(table, when.back)):
        return [], periods
    own = table.calendar[-1].date() if table.calendar else table.periods[0] and table.periods[0][0]
    for today in (table.today, own) if when.is_a_base and own else (table.today,):
        readings = _readings(when.phrase, today)
        periods = [at for at in range(len(table.periods)) if any(_is_period(table, at, days) for days in readings)]
        if periods:
            return list(table.rows) if table.time is not None and len(table.periods) == 1 else [], periods
        if rows := next(filter(None, (_rows(table, days) for days in readings)), None):
            return rows, []
    return [], []


def looks_back(table: Table, days: int) -> bool:
    """Whether "a year earlier", or another such phrase, may be said of what a table holds."""
    if len(table.periods) > 1:
        return bool(_periods_back(table, days))
    if table.grain:
        return DAYS_IN.get(table.grain) == days
    # Its one period may be the earlier of two results.
    return table.periods[0] is None or (table.today - table.periods[0][0]).days >= days - days // 15


def _periods_back(table: Table, days: int) -> list[int]:
    starts = {at: period[0] for at, period in enumerate(table.periods) if period}
    return [at for at, start in starts.items() if _are_apart(start, max(starts.values()), days)]


def is_back(earlier: Table, later: Table, days: int) -> bool:
    first, second = earlier.only_period, later.only_period
    return bool(first and second and _are_apart(first[0], second[0], days))


def _are_apart(first: date, second: date, days: int) -> bool:
    return abs((second - first).days - days) <= days // 15


def is_recent(table: Table, when: When) -> bool:
    """Whether a table runs up to now, as "the last 3 months" do, but for a month that is not over."""
    is_sql = not table.periods[0] and table.calendar
    last = table.calendar[-1].date() + timedelta(DAYS_IN.get(table.grain or "", 0)) if is_sql else None
    last = table.periods[0][1] if table.periods[0] else last
    return last is None or (_reach(table) - last).days <= when.back - 1 + when.back // 30


def _is_period(table: Table, at: int, days: Days) -> bool:
    """A period that is not over may stop at today, and the one that it is compared with as early."""
    period, main = table.periods[at], table.periods[0]
    if period is None or period[0] != days[0] or period[1] > days[1]:
        return False
    start, end = period
    is_as_long = bool(at and main and main[1] >= _reach(table) and end - start == main[1] - main[0])
    is_so_far = end >= _reach(table) and (start < end or start.weekday() == 0 or start.day == 1)
    return end == days[1] or is_as_long or is_so_far


def _reach(table: Table) -> date:
    return min(table.today - timedelta(1), table.result.data_through or date.max)


def _rows(table: Table, days: Days) -> list[int]:
    """None unless whole buckets make up the days, and the table has them all."""
    if not table.calendar or not table.grain:
        return []
    start, end = (datetime(day.year, day.month, day.day) for day in (days[0], days[1] + timedelta(1)))
    clock = Clock(start, _UTC, table.calendar[0].weekday())
    if any(clock.floor(edge, table.grain) != edge for edge in (start, end)):
        return []
    own = Span(table.calendar[0], clock.unit_at(table.calendar[-1], table.grain).end).days()
    first, last = table.periods[0] or (own.start or date.max, own.end or date.min)
    if first > days[0] or last < min(days[1], _reach(table)):
        return []
    return [row for row, time in enumerate(table.times) if time and start <= time < end]
