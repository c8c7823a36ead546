"""Parts of the calendar by name or number: 2024, March, the 5th, Friday, the last week of May."""

from datetime import datetime

from leadline.analysis.numerals import Integer
from leadline.analysis.periods.actions.parts import Recurring, When, action, is_shorter, latest, value_of
from leadline.analysis.periods.calendar import DAY, Clock, Span, shift


def _day(start: datetime) -> Span:
    return Span(start, start + DAY, "day")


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
def century(clock: Clock, number: Integer) -> Span:
    """As people count it: the 21st begins in 2000."""
    return clock.unit_at(datetime((number.value - 1) * 100, 1, 1), "century")


@action
def decade(clock: Clock, integer: Integer) -> Span | None:
    """As in "the 1990s"."""
    first = year(clock, integer)
    return clock.unit_at(first.start, "decade") if first and first.start and integer.value % 10 == 0 else None


@action
def decade_of_century(clock: Clock, tens: str | Integer) -> Recurring | None:
    """As in "the 90s"."""
    number, rest = divmod(value_of(tens), 10)
    return nth(clock, str(number + 1), "decade", "century") if number < 10 and not rest else None


@action
def spoken_decade(clock: Clock, century: Integer, tens: str) -> Span | None:
    """As in "the nineteen nineties"."""
    return decade(clock, Integer(century.value * 100 + int(tens), 4))


@action
def month(clock: Clock, month: str | Integer) -> Recurring | None:
    return nth(clock, month, "month", "year")


@action
def half_month(clock: Clock, number: str) -> Recurring:
    """The first half runs through the 15th."""

    def at(start: datetime) -> Span:
        middle = start + 15 * DAY
        return Span(start, middle) if number == "1" else Span(middle, shift(start, "month", 1))

    return Recurring("month", at)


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
    n = value_of(number)
    if n == 0 or n > 366 or not is_shorter(unit, cycle):
        return None

    def at(start: datetime) -> Span | None:
        end, slack = shift(start, cycle, 1), DAY * (3 if unit == "week" else 0)
        span = clock.unit_at(start + slack, unit, n - 1) if n > 0 else clock.unit_at(end - DAY - slack, unit)
        return span if span.start and span.start + slack < end else None

    return Recurring(cycle, at)


@action
def nth_weekday(clock: Clock, number: str | Integer, weekday: str) -> Recurring:
    n = value_of(number)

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
    if not is_shorter(part.cycle, whole.cycle):
        return None

    def at(start: datetime) -> Span | None:
        outer = whole.at(start)
        return part.at(outer.start) if outer and outer.start and outer.unit == part.cycle else None

    return Recurring(whole.cycle, at)


@action
def nth_within(clock: Clock, number: str | Integer, unit: str, whole: When) -> When | None:
    sample = latest(clock, whole)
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
def week_of(clock: Clock, when: When) -> Span | None:
    span = latest(clock, when)
    return clock.unit_at(span.start, "week") if span and span.start and span.unit == "day" else None
