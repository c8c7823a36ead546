"""A figure against its baseline."""

from dataclasses import dataclass
from decimal import Decimal

from leadline.contracts.outlines import Frame, Late
from leadline.contracts.results import Cell, ColumnInfo, QueryResult


def number_in(cell: Cell) -> Decimal | None:
    return None if cell is None or not (number := Decimal(str(cell))).is_finite() else number


def late_for(result: QueryResult, frame: Frame) -> Late | None:
    """A result does not name its tables, but only one whose data has stopped can be among the late."""
    last = result.data_through
    return next((late for late in frame.late if last is None or last <= late.since), None)


@dataclass(frozen=True)
class Move:
    labels: list[Cell]
    """Its dimension values, if the result has any."""
    column: ColumnInfo
    value: Decimal | None
    baseline: Decimal | None
    """None also where the two cannot be compared fairly."""
    lengths: tuple[int, int] | None = None
    """The days in each, where they differ and the figure grows with them."""

    @property
    def change(self) -> Decimal | None:
        return None if self.value is None or self.baseline is None else self.value - self.baseline

    @property
    def rate(self) -> Decimal | None:
        return self.change / abs(self.baseline) if self.change is not None and self.baseline else None

    @property
    def size(self) -> Decimal:
        """Of its rate, or 0 if it has none."""
        return abs(self.rate or Decimal(0))


def moves_in(result: QueryResult, frame: Frame, of_totals: bool = False) -> list[Move]:
    """Data that has not come, or had not begun, is not a zero."""
    period, baseline, first, last = frame.period, frame.baseline, result.data_from, result.data_through
    columns = [
        c for name, c in zip(result.columns, result.column_info, strict=True) if not (of_totals and name == "project")
    ]
    at = next(at for at, column in enumerate(columns) if column.role == "metric")
    is_known = is_comparable = True
    if period and period.start and period.end and baseline and baseline.start:
        is_late = late_for(result, frame) is not None
        is_ahead = is_late or period.start >= frame.now.date()
        is_known = bool(first and last and first <= period.end and not (is_ahead and last < period.start))
        is_comparable = bool(is_known and first and first <= baseline.start and not is_late)
    label, spans = result.understood.metrics[0].label, (result.understood.period, *result.understood.compared_with)
    days = [(each.end - each.start).days + 1 for each in spans if each and each.start and each.end]
    is_a_flow = columns[at].adds_up and not columns[at].carries_over
    return [
        Move(
            labels=row[:at],
            column=columns[at].model_copy(update={"label": label}),
            value=number_in(row[at]) if is_known else None,
            baseline=number_in(row[at + 1]) if is_comparable and row[at + 1 :] else None,
            lengths=(days[0], days[1]) if is_a_flow and len(set(days)) == 2 else None,
        )
        for row in (result.totals if of_totals else result.rows)
    ]
