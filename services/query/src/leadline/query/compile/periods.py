"""A query's period and those that it is compared with, as exact times."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from leadline.analysis.periods.calendar import DAY, Clock, Span, shift
from leadline.analysis.periods.phrases import read_period
from leadline.contracts.query import DateRange, Grain, Period
from leadline.query.problems import Problem

GRAINS: tuple[Grain, ...] = ("hour", "day", "week", "month", "quarter", "year")
EARLIER = {f"previous_{unit}": unit for unit in GRAINS[1:]}
PREVIOUS = "previous_period"
_WEEKS = {"week": 1, "quarter": 13, "year": 52}


@dataclass(frozen=True)
class Compared:
    """A period, and how far it lies from the query's own. The query's own is at 0 days."""

    span: Span
    unit: str = "day"
    count: int = 0
    by_date: bool = False
    """Whether each of its days stands beside the same date, and not beside the day at the same position."""

    def from_own(self, moment: datetime) -> datetime:
        return shift(moment, self.unit, self.count)

    def end_from_own(self, end: datetime) -> datetime:
        return shift_end(end, self.unit, self.count)

    def end_to_own(self, end: datetime) -> datetime:
        return shift_end(end, self.unit, -self.count)


def has_twin(moment: datetime, unit: str, count: int) -> bool:
    """The 31st has none in a shorter month."""
    return shift(shift(moment, unit, count), unit, -count) == moment


def shift_end(end: datetime, unit: str, count: int) -> datetime:
    """What reaches past the last day of a shorter month covers all of that month."""
    moved = shift(end, unit, count)
    return moved if has_twin(end, unit, count) else datetime(moved.year, moved.month, moved.day) + DAY


def date_period(period: Period, clock: Clock) -> Span:
    if isinstance(period, DateRange):
        return Span.of(period)
    spans = read_period(period, clock)
    if not spans:
        raise Problem("unknown_period", name=period)
    if len(spans) > 1:
        raise Problem("ambiguous_period", name=period, options=spans)
    return spans[0]


def length_of(span: Span) -> timedelta:
    return span.end - span.start if span.start and span.end else timedelta()


def moves_on(period: Period, clock: Clock) -> bool:
    """`November` does so only once a year, which is enough only for a period that is a year long."""
    span, *later = (date_period(period, replace(clock, now=clock.now + days * DAY)) for days in (0, 92, 184, 276, 800))
    is_yearly = span.unit == "year" or length_of(span) >= 365 * DAY
    return span != later[-1] and (is_yearly or len({span, *later[:-1]}) > 2)


def for_keeping(period: Period | None, clock: Clock) -> Period | None:
    """A stored `November` would come to mean next year's."""
    if not period or moves_on(period, clock):
        return period
    span = date_period(period, clock)
    return span.days() if Span.of(span.days()) == Span(span.start, span.end) else period


def _distance(start: datetime, end: datetime) -> tuple[str, int]:
    """In months where both begin one, so that the month before April has all 31 days of March."""
    if start.day == end.day == 1 and start.time() == end.time():
        return "month", (end.year - start.year) * 12 + end.month - start.month
    hours = round((end - start).total_seconds() / 3600)
    return ("hour", hours) if hours % 24 else ("day", hours // 24)


def compared(own: Span, other: Period, grain: Grain | None, clock: Clock) -> Compared:
    if isinstance(other, str) and (other in EARLIER or other == PREVIOUS):
        unit, count = _step_back(own, other, clock) if own.start or own.end else _step_in_series(other, grain)
        span = Span(own.start and shift(own.start, unit, count), own.end and shift_end(own.end, unit, count))
    else:
        span = date_period(other, clock)
        if not (own.start and span.start):
            raise Problem("needs_start")
        unit, count = _distance(own.start, span.start)
    is_years_apart = unit == "year" or (unit == "month" and count % 12 == 0)
    is_calendar_step = is_years_apart or other in ("previous_month", "previous_quarter")
    is_in_one_month = span.start and span.end and span.end <= shift(clock.floor(span.start, "month"), "month", 1)
    return Compared(span, unit, count, by_date=grain == "day" and is_calendar_step and not is_in_one_month)


def _step_back(own: Span, other: str, clock: Clock) -> tuple[str, int]:
    if unit := EARLIER.get(other) or own.unit:
        return unit, -1
    if not own.start:
        raise Problem("needs_start")
    return _distance(own.end or clock.today + DAY, own.start)


def _step_in_series(other: str, grain: Grain | None) -> tuple[str, int]:
    """With no period, each bucket is compared with an earlier one, so the step must be whole buckets."""
    if grain is None:
        raise Problem("needs_start")
    unit = EARLIER.get(other, grain)
    if grain == "week" and unit in _WEEKS:
        return "week", -_WEEKS[unit]
    if grain == "week" or GRAINS.index(unit) < GRAINS.index(grain):
        raise Problem("uneven_comparison")
    return unit, -1
