"""From database rows to a result's rows: exact cells, series with no holes, and values in their natural order."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Self
from zoneinfo import ZoneInfo

import asyncpg

from leadline.contracts.results import Cell
from leadline.query.compile.check import Checked
from leadline.query.compile.formulas import Aggregate, Arithmetic, Formula, aggregates_in, core, value_without_rows
from leadline.query.compile.plan import Plan, Scan, is_single_unit

Row = list[Cell]
_SAFE_INTEGER = 2**53
_DIGITS_OF_A_DOUBLE = 15
_ONE_SPELLING = {type(None), str, int, date, datetime}
"""Equal values of these types make the same cell. 1.0 and 1.00 may not."""


def to_rows(records: Sequence[asyncpg.Record], exact: list[bool], zone: ZoneInfo) -> list[Row]:
    columns = (_cells(column, keep, zone) for column, keep in zip(zip(*records, strict=True), exact, strict=False))
    return list(map(list, zip(*columns, strict=True)))


def _cells(column: tuple[object, ...], exact: bool, zone: ZoneInfo) -> Iterable[Cell]:
    """Times, labels and counts repeat, so each is converted once."""
    if set(map(type, column)) <= _ONE_SPELLING:
        return map({value: to_cell(value, exact, zone) for value in set(column)}.__getitem__, column)
    return [to_cell(value, exact, zone) for value in column]


def to_cell(value: object, exact: bool, zone: ZoneInfo) -> Cell:
    """A number that a double would change travels as text, unless it was only a quotient anyway."""
    match value:
        case Decimal() if value.is_finite() and len(text := str(value)) <= _DIGITS_OF_A_DOUBLE and "E" not in text:
            return int(short) if (short := float(text)).is_integer() else short
        case Decimal() if not exact and value.is_finite() and abs(quotient := float(value)) < _SAFE_INTEGER / 2:
            return int(quotient) if quotient.is_integer() else quotient
        case None | bool() | str():
            return value
        case int() if -_SAFE_INTEGER < value < _SAFE_INTEGER:
            return value
        case datetime():
            return (value.astimezone(zone) if value.tzinfo else value).isoformat()
        case date():
            return value.isoformat()
        case int() | float() | Decimal():
            number = Decimal(str(value))
            if not number.is_finite():
                return str(number)
            if number == number.to_integral_value() and abs(number) < _SAFE_INTEGER:
                return int(number)
            approximate = float(number)
            survives = abs(number) < _SAFE_INTEGER and Decimal(repr(approximate)) == number
            fits = math.isfinite(approximate) and (survives or not exact or isinstance(value, float))
            return approximate if fits else f"{number:f}"
        case list() | tuple() | asyncpg.Record():
            return ", ".join(str(to_cell(item, exact, zone)) for item in value)
    return str(value)


def is_exact(formula: Formula, checked: Checked) -> bool:
    match node := core(formula):
        case Arithmetic(sign, left, right):
            return sign not in "/%" and is_exact(left, checked) and is_exact(right, checked)
        case Aggregate():
            return node.function != "avg" and is_single_unit(checked, node)
    return True


def arrange(rows: list[Row], plan: Plan, most: int) -> list[Row]:
    """Only for a whole result, in its default order."""
    checked, query = plan.checked, plan.checked.query
    if query.limit or query.order or query.rows_of:
        return rows
    if checked.grain:
        return rows if query.having else _filled(rows, plan, most)
    shown = checked.groups[0].ref.shown if checked.groups else None
    order: dict[Cell, int] = {value: at for at, value in enumerate(shown.order if shown else ())}
    return sorted(rows, key=lambda row: order.get(row[0], len(order))) if order else rows


def _filled(rows: list[Row], plan: Plan, most: int) -> list[Row]:
    """Adds the buckets that have no rows, but only while there is data: what has not arrived is not zero."""
    checked, clock, grain = plan.checked, plan.checked.clock, plan.checked.grain or ""
    spans = [
        (s.start, s.end) for scan in plan.scans if (s := scan.covered) and s.start and s.end and not scan.period.count
    ]
    if not spans:
        return rows
    width = 1 + len(checked.groups)
    present = {tuple(row[:width]) for row in rows}
    series = list(dict.fromkeys(tuple(row[1:width]) for row in rows)) if checked.groups else [()]
    first, last = min(start for start, _ in spans), max(end for _, end in spans) - timedelta(microseconds=1)
    if grain == "hour" and plan.last_moment:
        last = min(last, plan.last_moment)
    starts = list(itertools.islice(clock.buckets(first, last, grain), most + 1))
    # Two things that share a name cannot be told apart here.
    if len(present) < len(rows) or len(starts) * len(series) > most:
        return rows
    blanks = [_Blanks.of(formula, width + at, rows, plan) for at, formula in enumerate(checked.metrics.values())]
    added = []
    for start in starts:
        label = start.replace(tzinfo=clock.zone).isoformat() if grain == "hour" else start.date().isoformat()
        missing = ([label, *one] for one in series if (label, *one) not in present)
        added += [[*labels, *(column.value(start, labels) for column in blanks)] for labels in missing]
    return sorted([*rows, *added], key=_time_order) if added else rows


@dataclass(frozen=True)
class _Blanks:
    """What a metric's column holds where there are no rows."""

    plan: Plan
    scans: list[Scan]
    alone: Cell
    of_a_total: Cell
    """For a share, where other rows show that its total is not zero."""
    total_labels: list[int]
    totals: set[tuple[Cell, ...]]

    @classmethod
    def of(cls, formula: Formula, at: int, rows: list[Row], plan: Plan) -> Self:
        scans = [plan.scan_of(part) for part in aggregates_in(formula)]
        wholes = [scan for scan in scans if scan.aggregates[0].whole is not None]
        labels = sorted({position for scan in wholes for position in plan.label_positions(scan)})
        totals = {tuple(row[n] for n in labels) for row in rows if wholes and row[at] is not None}
        values = (value_without_rows(formula, Decimal(total)) for total in (0, 1))
        alone, of_a_total = (to_cell(value, False, plan.checked.clock.zone) for value in values)
        return cls(plan, scans, alone, of_a_total, labels, totals)

    def value(self, bucket: datetime, labels: Row) -> Cell:
        if not all(self.plan.knows(scan, bucket) for scan in self.scans):
            return None
        return self.of_a_total if tuple(labels[n] for n in self.total_labels) in self.totals else self.alone


def _time_order(row: Row) -> tuple[bool, datetime]:
    return row[0] is None, datetime.fromisoformat(str(row[0])) if row[0] else datetime.min
