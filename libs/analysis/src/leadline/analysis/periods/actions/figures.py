"""Dates in figures: 2024-03-05, 5/3/24, 20240305."""

from leadline.analysis.grammar import Either
from leadline.analysis.numerals import Integer
from leadline.analysis.periods.actions.names import month, month_and_day, within, year
from leadline.analysis.periods.actions.parts import When, action
from leadline.analysis.periods.calendar import Clock


@action
def figures(clock: Clock, a: Integer, b: Integer, c: Integer | None = None) -> Either:
    """A date in figures. Where both day-first and month-first fit, both are returned."""
    orders = {True: [(b, a)], False: [(a, b)], None: [(a, b), (b, a)]}
    if a.digits == 4:
        readings: list[tuple[Integer | None, Integer, Integer | None]] = [(a, b, c)]
    elif c is None and b.digits == 4:
        readings = [(b, a, None)]
    else:
        readings = [(c, m, d) for m, d in orders[clock.day_first if max(a.value, b.value) <= 12 else None]]
    return Either(_date(clock, *reading) for reading in readings)


@action
def year_first(clock: Clock, y: Integer, m: Integer, d: Integer | None = None) -> When | None:
    """For forms such as 2024.3 and 2024 03 05, which only a year in full makes a date."""
    return _date(clock, y, m, d) if y.digits == 4 else None


@action
def month_first(clock: Clock, m: Integer, d: Integer) -> When | None:
    return _date(clock, None, m, d)


@action
def compact(clock: Clock, integer: Integer) -> When | None:
    if integer.digits != 8:
        return None
    number = integer.value
    return _date(clock, Integer(number // 10_000, 4), Integer(number // 100 % 100, 2), Integer(number % 100, 2))


def _date(clock: Clock, y: Integer | None, m: Integer, d: Integer | None) -> When | None:
    when: When | None = month(clock, m) if m.digits in (1, 2) and m.value <= 12 else None
    if when and d:
        when = month_and_day(clock, d, when)
    if when and y:
        whole = year(clock, y, marked="yes")
        return within(clock, when, whole) if whole else None
    return when
