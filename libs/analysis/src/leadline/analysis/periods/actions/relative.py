"""Parts of the calendar counted from today: last week, this Friday, the month so far."""

from leadline.analysis.grammar import Either
from leadline.analysis.numerals import Integer
from leadline.analysis.periods.actions.parts import Recurring, When, action, is_shorter, latest, nearest
from leadline.analysis.periods.calendar import DAY, Clock, Span, shift


@action
def relative(clock: Clock, offset: str, unit: str) -> Span:
    return clock.unit_at(clock.now, unit, int(offset))


@action
def relative_occurrence(clock: Clock, offset: str, when: When) -> Either | None:
    """As in "this Friday". Said in June, "last March" is this year's to some people and last year's to others."""
    if not isinstance(when, Recurring):
        return None
    counted = when.at(shift(clock.floor(clock.today, when.cycle), when.cycle, int(offset)))
    is_disputed = offset == "-1" and when.cycle != "week"
    return Either([counted, just_past(clock, when) if is_disputed else None])


@action
def just_past(clock: Clock, when: When) -> Span | None:
    """As in "this past weekend": the latest one that is over."""
    span = latest(clock, when) if isinstance(when, Recurring) else None
    if span and span.start and span.end and span.end > clock.today:
        return nearest(clock, when, span.start - DAY, -1)
    return span


@action
def counterpart(clock: Clock, unit: str, whole: When) -> Span | None:
    """As in "this month last year" and 上周的今天."""
    if not (isinstance(whole, Span) and whole.start and whole.unit and is_shorter(unit, whole.unit)):
        return None
    current = clock.floor(clock.today, whole.unit)
    if whole.unit == "week":
        return clock.unit_at(whole.start + (clock.today - current), unit)
    months = (whole.start.year - current.year) * 12 + whole.start.month - current.month
    return clock.unit_at(shift(clock.today, "month", months), unit)


@action
def next_to(clock: Clock, unit: str, sign: str, when: When, count: Integer | None = None) -> Span | None:
    """As in "the day before yesterday"."""
    span = latest(clock, when)
    if not (span and span.start and span.unit == unit):
        return None
    return clock.unit_at(span.start, unit, int(sign) * (count.value if count else 1))


@action
def complete(clock: Clock, unit: str, count: Integer | None = None) -> Span | None:
    n, end = count.value if count else 1, clock.floor(clock.now, unit)
    return Span(shift(end, unit, -n), end, unit if n == 1 else None) if n else None


@action
def to_date(clock: Clock, unit: str = "", when: When | None = None) -> Span | None:
    """The part so far of something that is still going on."""
    span = _in_progress(clock, when or clock.unit_at(clock.now, unit))
    return Span(span.start, clock.today + DAY, span.unit) if span else None


@action
def until_today(clock: Clock, when: When) -> Span | None:
    """As in 3月至今, whether or not March is over."""
    span = latest(clock, when)
    if not (span and span.start and span.start <= clock.now):
        return None
    return to_date(clock, when=span) or Span(span.start, clock.today + DAY)


@action
def remainder(clock: Clock, unit: str = "", when: When | None = None) -> Span | None:
    """As in "the rest of the week", today included."""
    span = _in_progress(clock, when or clock.unit_at(clock.now, unit))
    return Span(clock.today, span.end) if span else None


def _in_progress(clock: Clock, when: When) -> Span | None:
    span = latest(clock, when)
    return span if span and span.start and span.end and span.start <= clock.now < span.end else None
