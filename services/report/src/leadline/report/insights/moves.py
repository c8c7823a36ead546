"""A figure against its baseline."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal
from zoneinfo import ZoneInfo

from leadline.analysis.periods.calendar import DAY, Clock, midnight, shift
from leadline.contracts.outlines import Frame, Late, Pace
from leadline.contracts.query import DateRange, Grain, Query
from leadline.contracts.results import Cell, ColumnInfo, QueryResult


def number_in(cell: Cell) -> Decimal | None:
    return None if cell is None or not (number := Decimal(str(cell))).is_finite() else number


def late_for(result: QueryResult, frame: Frame) -> Late | None:
    metrics = set(result.query.metrics if result.query else ())
    return min((late for late in frame.late if metrics & {*late.metrics}), key=lambda late: late.since, default=None)


def pace_of(query: Query | None, frame: Frame) -> Pace:
    return frame.paces.get(query.metrics[0], Pace()) if query else Pace()


@dataclass(frozen=True)
class Lengths:
    """Of a period and its baseline."""

    own: int
    before: int
    unit: Literal["days", "open_days", "weeks"]


def _lengths(result: QueryResult, frame: Frame) -> Lengths | None:
    """In the days that usually have rows. A month has four or five of a weekly table's dates."""
    pace, spans = pace_of(result.query, frame), (result.understood.period, *result.understood.compared_with)
    weekdays = pace.weekdays or range(7)
    counts = [
        sum((each.start.weekday() + n) % 7 in weekdays for n in range((each.end - each.start).days + 1))
        for each in spans
        if each and each.start and each.end
    ]
    if pace.step not in ("day", "week") or len(set(counts)) != 2 or 0 in counts:
        return None
    return Lengths(counts[0], counts[1], "days" if len(weekdays) == 7 else "open_days" if weekdays[1:] else "weeks")


@dataclass(frozen=True)
class Move:
    labels: list[Cell]
    """Its dimension values, if the result has any."""
    column: ColumnInfo
    value: Decimal | None
    baseline: Decimal | None
    """None also where the two cannot be compared fairly."""
    lengths: Lengths | None = None
    """Where they differ, and the figure grows with them."""

    @property
    def change(self) -> Decimal | None:
        return None if self.value is None or self.baseline is None else self.value - self.baseline

    @property
    def relative(self) -> Decimal | None:
        return self.change / abs(self.baseline) if self.change is not None and self.baseline else None

    @property
    def rate(self) -> Decimal | None:
        """As it can be told. A percentage of a loss, or into one, only misleads."""
        return self.relative if (self.baseline or 0) > 0 <= (self.value or 0) else None

    @property
    def size(self) -> Decimal:
        """A change from nothing counts as a doubling."""
        return abs(self.relative or Decimal(bool(self.change)))


def unit_of(day: date, step: Grain, frame: Frame) -> DateRange:
    return Clock(frame.now, ZoneInfo(frame.time_zone), frame.week_start).unit_at(midnight(day), step).days()


def days_compared(result: QueryResult, frame: Frame) -> tuple[DateRange, DateRange] | None:
    """Where the data has cut the two periods short. A month's one row stands for all of it."""
    own, before, step = result.understood.period, result.understood.compared_with, pace_of(result.query, frame).step
    if not (own and own.end and before and before[0].end) or before[0] == frame.baseline:
        return None
    if step in ("day", "week"):
        return own, before[0]
    ends = (unit_of(end, step, frame).end for end in (own.end, before[0].end))
    return DateRange(start=own.start, end=next(ends)), DateRange(start=before[0].start, end=next(ends))


def _begins(first: date, result: QueryResult, frame: Frame) -> date:
    """A table's first row also covers the days before it on which it would have had none."""
    pace = pace_of(result.query, frame)
    if pace.step not in ("day", "week"):
        return unit_of(first, pace.step, frame).start or first
    while pace.weekdays and (first - DAY).weekday() not in pace.weekdays:
        first -= DAY
    return first


def moves_in(result: QueryResult, frame: Frame, of_totals: bool = False) -> list[Move]:
    """Data that has not come, or had not begun, is not a zero."""
    period, baseline, first, last = frame.period, frame.baseline, result.data_from, result.data_through
    columns = [
        c for name, c in zip(result.columns, result.column_info, strict=True) if not (of_totals and name == "project")
    ]
    at = next(at for at, column in enumerate(columns) if column.role == "metric")
    is_known = is_comparable = True
    if period and period.start and period.end and baseline and baseline.start:
        late = late_for(result, frame)
        is_ahead = period.start >= frame.now.date() and last and last < period.start
        is_absent = is_ahead or (late and not late.until and late.since <= period.start != last)
        is_known = bool(first and first <= period.end and not is_absent)
        is_comparable = bool(is_known and first and _begins(first, result, frame) <= baseline.start and not late)
        # Whether a week holds the month's one row is only chance.
        is_comparable &= shift(midnight(period.start), pace_of(result.query, frame).step, 1) <= midnight(
            period.end + DAY
        )
    label = result.understood.metrics[0].label
    lengths = _lengths(result, frame) if columns[at].adds_up and not columns[at].carries_over else None
    return [
        Move(
            labels=row[:at],
            column=columns[at].model_copy(update={"label": label}),
            value=number_in(row[at]) if is_known else None,
            baseline=number_in(row[at + 1]) if is_comparable and row[at + 1 :] else None,
            lengths=lengths,
        )
        for row in (result.totals if of_totals else result.rows)
    ]
