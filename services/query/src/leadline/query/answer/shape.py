"""From database rows to a result's rows: exact cells, and series with no holes."""

import itertools
import math
from datetime import date, datetime, timedelta
from decimal import Decimal

from leadline.contracts.results import Cell
from leadline.query.compile.check import Checked
from leadline.query.compile.metrics import Aggregate, Arithmetic, Declared, Formula
from leadline.query.compile.plan import Plan, is_single_unit

Row = list[Cell]
_SAFE_INTEGER = 2**53


def to_cell(value: object, exact: bool, checked: Checked) -> Cell:
    """A number that a double would change travels as text, unless it was only a quotient anyway."""
    match value:
        case None | bool() | str():
            return value
        case datetime():
            return (value.astimezone(checked.clock.zone) if value.tzinfo else value).isoformat()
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
    return str(value)


def is_exact(formula: Formula, checked: Checked) -> bool:
    match formula:
        case Declared():
            return is_exact(formula.formula, checked)
        case Arithmetic(operator, left, right):
            return operator != "/" and is_exact(left, checked) and is_exact(right, checked)
        case Aggregate():
            return formula.function != "avg" and is_single_unit(checked, formula.per)
    return True


def _without_rows(formula: Formula) -> Decimal | None:
    match formula:
        case Declared():
            return _without_rows(formula.formula)
        case Aggregate():
            return Decimal(0) if formula.is_zero_without_rows else None
        case Arithmetic(operator, left, right):
            a, b = _without_rows(left), _without_rows(right)
            if a is None or b is None or (operator == "/" and not b):
                return None
            return a + b if operator == "+" else a - b if operator == "-" else a * b if operator == "*" else a / b
    return formula


def fill_series(rows: list[Row], plan: Plan, most: int) -> list[Row]:
    """Adds the buckets that have no rows, but only while there is data: what has not arrived is not zero."""
    checked = plan.checked
    spans = [(s.start, s.end) for scan in plan.scans if (s := scan.covered) and s.start and s.end]
    if not (checked.grain and spans) or checked.query.limit or checked.query.order:
        return rows
    width = 1 + len(checked.groups)
    present = {tuple(row[:width]) for row in rows}
    series = list(dict.fromkeys(tuple(row[1:width]) for row in rows)) if checked.groups else [()]
    first, last = min(start for start, _ in spans), max(end for _, end in spans) - timedelta(microseconds=1)
    if checked.grain == "hour" and plan.last_moment:
        last = min(last, plan.last_moment)
    starts = list(itertools.islice(checked.clock.buckets(first, last, checked.grain), most + 1))
    # Two entities that share a name cannot be told apart here.
    if len(present) < len(rows) or len(starts) * len(series) > most:
        return rows
    zone = checked.clock.zone
    labels = [s.replace(tzinfo=zone).isoformat() if checked.grain == "hour" else s.date().isoformat() for s in starts]
    empty = [to_cell(_without_rows(formula), False, checked) for formula in checked.metrics.values()]
    added = [[label, *one, *empty] for label in labels for one in series if (label, *one) not in present]
    return sorted([*rows, *added], key=_time_order) if added else rows


def _time_order(row: Row) -> tuple[bool, datetime]:
    return row[0] is None, datetime.fromisoformat(str(row[0])) if row[0] else datetime.min
