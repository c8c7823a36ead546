"""A query's period and those that it is compared with, as exact times."""

from dataclasses import dataclass
from datetime import datetime

from leadline.analysis.periods.calendar import Clock, Span, shift
from leadline.analysis.periods.phrases import read_period
from leadline.contracts.query import DateRange, Period
from leadline.query.problems import Problem

EARLIER = {f"previous_{unit}": unit for unit in ("day", "week", "month", "quarter", "year")}
PREVIOUS = "previous_period"


@dataclass(frozen=True)
class Compared:
    """A period, and how far it lies from the query's own. The query's own is at 0 days."""

    span: Span
    unit: str = "day"
    count: int = 0

    def from_own(self, moment: datetime) -> datetime:
        return shift(moment, self.unit, self.count)

    def to_own(self, moment: datetime) -> datetime:
        return shift(moment, self.unit, -self.count)


def date_period(period: Period, clock: Clock) -> Span:
    if isinstance(period, DateRange):
        return Span.of(period)
    spans = read_period(period, clock)
    if not spans:
        raise Problem("unknown_period", name=period)
    if len(spans) > 1:
        raise Problem("ambiguous_period", name=period, options=spans)
    return spans[0]


def _distance(start: datetime, end: datetime) -> tuple[str, int]:
    """In months where both begin one, so that the month before April has all 31 days of March."""
    if start.day == end.day == 1 and start.time() == end.time():
        return "month", (end.year - start.year) * 12 + end.month - start.month
    hours = round((end - start).total_seconds() / 3600)
    return ("hour", hours) if hours % 24 else ("day", hours // 24)


def compared(own: Span, other: Period, clock: Clock) -> Compared:
    if isinstance(other, str) and (other in EARLIER or other == PREVIOUS):
        if other in EARLIER:
            unit, count = EARLIER[other], -1
        elif own.unit:
            unit, count = own.unit, -1
        elif own.start:
            unit, count = _distance(own.end or clock.unit_at(clock.now, "day", 1).start or clock.now, own.start)
        else:
            raise Problem("needs_start")
        start, end = (shift(moment, unit, count) if moment else None for moment in (own.start, own.end))
        # The 31st has no twin in a shorter month, and the day after it would end an empty period.
        return Compared(Span(start, shift(start, "day", 1) if start and start == end else end), unit, count)
    span = date_period(other, clock)
    if not (own.start and span.start):
        raise Problem("needs_start")
    return Compared(span, *_distance(own.start, span.start))
