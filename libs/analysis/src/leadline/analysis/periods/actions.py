"""What the period grammar's rules mean. Each returns None where its parts do not fit together."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from leadline.analysis.grammar import Action, Either
from leadline.analysis.numerals import Integer
from leadline.analysis.periods.calendar import DAY, Clock, Span, shift

_UNITS = ("hour", "day", "week", "month", "quarter", "half", "year", "decade")
ACTIONS: dict[str, Action] = {}


@dataclass(frozen=True)
class Recurring:
    """Such as "March", "the 5th" or "Friday": once in each `cycle`, until more words say which."""

    cycle: str
    at: Callable[[datetime], Span | None]
    """Takes the start of a cycle."""


When = Span | Recurring


Function = TypeVar("Function", bound=Action)


def action(function: Function) -> Function:
    def within_the_calendar(clock: Clock, **parts: object) -> Hashable | None:
        try:
            return function(clock, **parts)
        except (ValueError, OverflowError):
            return None

    ACTIONS[function.__name__] = within_the_calendar
    return function


def _nearest(clock: Clock, when: When, anchor: datetime, step: int) -> Span | None:
    """The last occurrence that starts by `anchor`, or with a step of 1, the first that ends after it."""
    if isinstance(when, Span):
        return when
    for cycles in range(9):
        span = when.at(shift(clock.floor(anchor, when.cycle), when.cycle, cycles * step))
        if span and span.start and span.end and (span.start <= anchor if step < 0 else span.end > anchor):
            return span
    return None


def _day(start: datetime) -> Span:
    return Span(start, start + DAY, "day")


@action
def latest(clock: Clock, when: When) -> Span | None:
    return _nearest(clock, when, clock.today, -1)


@action
def year(clock: Clock, integer: Integer, marked: str = "") -> Span | None:
    """Two digits are a year only where the words say so."""
    number = integer.value
    if marked and integer.digits == 2:
        number += 2000 if 2000 + number <= clock.now.year + 10 else 1900
    elif integer.digits not in (0, 4):
        return None
    return clock.unit_at(datetime(number, 1, 1), "year") if 1900 <= number <= 2100 else None


@action
def spoken_year(clock: Clock, century: Integer, rest: Integer) -> Span | None:
    spoken = not century.digits and not rest.digits and 10 <= rest.value <= 99
    return year(clock, Integer(century.value * 100 + rest.value, 4)) if spoken else None


@action
def decade(clock: Clock, integer: Integer) -> Span | None:
    first = year(clock, Integer(integer.value, integer.digits or 2), marked="yes")
    return clock.unit_at(first.start, "decade") if first and first.start and integer.value % 10 == 0 else None


@action
def month(clock: Clock, month: str | Integer) -> Recurring | None:
    return nth(clock, month, "month", "year")


@action
def day_of_month(clock: Clock, day: Integer) -> Recurring | None:
    return nth(clock, day, "day", "month") if day.digits <= 2 else None


@action
def weekday(clock: Clock, weekday: str) -> Recurring:
    return Recurring("week", lambda start: _day(start + DAY * ((int(weekday) - start.weekday()) % 7)))


@action
def weekend(clock: Clock) -> Recurring:
    def at(start: datetime) -> Span:
        saturday = start + DAY * ((5 - start.weekday()) % 7)
        return Span(saturday, saturday + 2 * DAY)

    return Recurring("week", at)


@action
def nth(clock: Clock, number: str | Integer, unit: str, cycle: str = "year") -> Recurring | None:
    """The nth unit of a cycle; -1 is the last. A week belongs where most of its days fall."""
    n = number.value if isinstance(number, Integer) else int(number)
    if n == 0 or n > 366 or _UNITS.index(unit) >= _UNITS.index(cycle):
        return None

    def at(start: datetime) -> Span | None:
        end, slack = shift(start, cycle, 1), DAY * (3 if unit == "week" else 0)
        span = clock.unit_at(start + slack, unit, n - 1) if n > 0 else clock.unit_at(end - DAY - slack, unit)
        return span if span.start and span.start + slack < end else None

    return Recurring(cycle, at)


@action
def nth_weekday(clock: Clock, number: str | Integer, weekday: str) -> Recurring:
    n = number.value if isinstance(number, Integer) else int(number)

    def at(start: datetime) -> Span | None:
        days = [
            d for d in (start + DAY * i for i in range(31)) if (d.month, d.weekday()) == (start.month, int(weekday))
        ]
        return _day(days[n - 1 if n > 0 else n]) if 0 != n <= len(days) else None

    return Recurring("month", at)


@action
def within(clock: Clock, part: When, whole: When) -> When | None:
    if not isinstance(part, Recurring):
        return None
    if isinstance(whole, Span):
        return part.at(whole.start) if whole.unit == part.cycle and whole.start else None
    if _UNITS.index(part.cycle) >= _UNITS.index(whole.cycle):
        return None

    def at(start: datetime) -> Span | None:
        outer = whole.at(start)
        return part.at(outer.start) if outer and outer.start and outer.unit == part.cycle else None

    return Recurring(whole.cycle, at)


@action
def nth_within(clock: Clock, number: str | Integer, unit: str, whole: When) -> When | None:
    sample = _nearest(clock, whole, clock.today, -1)
    part = nth(clock, number, unit, sample.unit) if sample and sample.unit else None
    return within(clock, part, whole) if part else None


@action
def month_and_day(clock: Clock, day: Integer, when: When) -> When | None:
    part = day_of_month(clock, day)
    return within(clock, part, when) if part else None


@action
def named_day(clock: Clock, weekday: str, when: When) -> Span | None:
    """As in "Monday, 12 March", where the weekday must agree with the date."""
    span = latest(clock, when)
    return span if span and span.unit == "day" and span.start and span.start.weekday() == int(weekday) else None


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


@action
def relative(clock: Clock, offset: str, unit: str) -> Span:
    return clock.unit_at(clock.now, unit, int(offset))


@action
def relative_occurrence(clock: Clock, offset: str, when: When) -> Span | None:
    """As in "this Friday" and "last March". The last one is the latest that is over."""
    if not isinstance(when, Recurring):
        return None
    span = when.at(shift(clock.floor(clock.today, when.cycle), when.cycle, int(offset)))
    if offset != "-1":
        return span
    recent = when.at(clock.floor(clock.today, when.cycle))
    if when.cycle == "week" or not (recent and recent.end and recent.end <= clock.today):
        return span
    return recent


@action
def ago(clock: Clock, unit: str, count: Integer | None = None, sign: str = "-1") -> Either:
    """As in "two months ago", which may be that day or that whole month."""
    moment = shift(clock.now, unit, int(sign) * (count.value if count else 1))
    return Either(clock.unit_at(moment, size) for size in {unit, "hour" if unit == "hour" else "day"})


@action
def next_to(clock: Clock, unit: str, sign: str, when: When, count: Integer | None = None) -> Span | None:
    """As in "the day before yesterday"."""
    span = latest(clock, when)
    if not (span and span.start and span.unit == unit):
        return None
    return clock.unit_at(span.start, unit, int(sign) * (count.value if count else 1))


@action
def week_of(clock: Clock, when: When, starting: str = "") -> Span | None:
    span = latest(clock, when)
    if not (span and span.start and span.unit == "day"):
        return None
    return Span(span.start, span.start + 7 * DAY) if starting else clock.unit_at(span.start, "week")


@action
def rolling(clock: Clock, unit: str, count: Integer | None = None, with_today: str = "") -> Span | None:
    """Ends with yesterday, the last complete day, unless today is asked for."""
    n = count.value if count else 1
    if unit == "hour":
        return Span(clock.hours_from(clock.now, -n), clock.now) if n else None
    end = clock.today + DAY if with_today else clock.today
    return Span(shift(end, unit, -n), end) if n else None


@action
def complete(clock: Clock, unit: str, count: Integer | None = None) -> Span | None:
    n, end = count.value if count else 1, clock.floor(clock.now, unit)
    return Span(shift(end, unit, -n), end, unit if n == 1 else None) if n else None


@action
def leading(clock: Clock, count: Integer, unit: str, when: When) -> Span | None:
    """As in "the first three months of 2024"."""
    span = latest(clock, when)
    if not (span and span.start and span.end and count.value):
        return None
    end = shift(span.start, unit, count.value)
    return Span(span.start, end) if end <= span.end else None


@action
def to_date(clock: Clock, unit: str = "", when: When | None = None) -> Span | None:
    span = latest(clock, when) if when else clock.unit_at(clock.now, unit)
    if not (span and span.start and span.end and span.start <= clock.now < span.end):
        return None
    return Span(span.start, clock.today + DAY, span.unit)


@action
def open_ended(clock: Clock, when: When, side: str) -> Span | None:
    span = latest(clock, when)
    if span is None:
        return None
    ends = {"since": (span.start, None), "after": (span.end, None), "before": (None, span.start)}
    return Span(*ends.get(side, (None, span.end)))


@action
def between(clock: Clock, first: When | Integer, last: When | Integer) -> Span | None:
    """Both named ends are included, and an end that lacks a month or a year takes the other's."""
    a, b = (day_of_month(clock, end) if isinstance(end, Integer) else end for end in (first, last))
    if a is None or b is None or (isinstance(first, Integer) and isinstance(last, Integer)):
        return None
    if isinstance(a, Recurring) and (isinstance(b, Span) or _UNITS.index(b.cycle) > _UNITS.index(a.cycle)):
        end = latest(clock, b)
        start = _nearest(clock, a, end.end - DAY, -1) if end and end.end else None
    else:
        start = latest(clock, a)
        end = _nearest(clock, b, start.start, 1) if start and start.start else None
    if not (start and end and start.start and end.end and start.start < end.end):
        return None
    # An end can borrow only from one of its own kind: 2023-02-29 is not "from 2023 to 29 February".
    borrows = isinstance(a, Span) != isinstance(b, Span) and "year" in (start.unit, end.unit)
    bare = isinstance(first, Integer) or isinstance(last, Integer)
    return None if borrows or (bare and (start.unit, end.unit) != ("day", "day")) else Span(start.start, end.end)


@action
def between_within(clock: Clock, first: When | Integer, last: When | Integer, whole: When) -> Span | None:
    """As in "from 4 to 22 this month"."""
    parts = (day_of_month(clock, end) if isinstance(end, Integer) else end for end in (first, last))
    a, b = (within(clock, part, whole) if part else None for part in parts)
    return between(clock, a, b) if a and b else None


@action
def months_between(clock: Clock, first: Integer, last: Integer, whole: When | None = None) -> Span | None:
    a, b = month(clock, first), month(clock, last)
    if not (a and b):
        return None
    return between_within(clock, a, b, whole) if whole else between(clock, a, b)
