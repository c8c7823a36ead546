"""Conditions, aggregates and formulas as SQL expressions over some rows."""

import operator
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal

from sqlglot import exp

from leadline.analysis.periods.calendar import Span
from leadline.contracts.query import Operator
from leadline.query.compile.formulas import (
    Aggregate,
    Arithmetic,
    Behaviour,
    Condition,
    FieldTest,
    Formula,
    Membership,
    Threshold,
    Typed,
    core,
    value_without_rows,
)
from leadline.query.compile.periods import date_period
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import all_of, bound, cast, column, constant, enclosed, named, select, sql, subquery
from leadline.query.semantic.model import Ref

_TESTS = {
    "in": ":x = :a",
    "gt": ":x > :a",
    "gte": ":x >= :a",
    "lt": ":x < :a",
    "lte": ":x <= :a",
    "between": ":x BETWEEN :a AND :b",
    "contains": "strpos(lower(CAST(:x AS text)), lower(:a)) > 0",
    "starts_with": "strpos(lower(CAST(:x AS text)), lower(:a)) = 1",
    "ends_with": "right(lower(CAST(:x AS text)), length(:a)) = lower(:a)",
}
_NEGATIONS: dict[Operator, Operator] = {"not_in": "in", "not_contains": "contains"}
_FUNCTIONS = {
    "count": "count(:x)",
    "count_distinct": "count(DISTINCT :x)",
    "sum": "sum(:x)",
    "avg": "avg(:x)",
    "min": "min(:x)",
    "max": "max(:x)",
}
_OPERATIONS = {
    "+": ":a + :b",
    "-": ":a - :b",
    "*": ":a * :b",
    "/": "CAST(:a AS numeric) / nullif(:b, 0)",
    "%": "CAST(:a AS numeric) / nullif(abs(:b), 0)",
}


def compare(value: exp.Expr, op: Operator, values: tuple[Typed, ...]) -> exp.Expr:
    operands = [bound(item) for item in values]
    if op == "in" and len(operands) != 1:
        return exp.In(this=enclosed(value, exp.In()), expressions=operands) if operands else exp.false()
    return sql(_TESTS[op], x=value, a=operands[0], b=operands[-1])


def sort_key(value: exp.Expr, ref: Ref) -> exp.Expr:
    """Weekdays and buckets sort in their own order, and not by their spelling."""
    if not (ref.shown and ref.shown.order and ref.shown.kind == "text"):
        return value.copy()
    labels = exp.Array(expressions=[constant(label) for label in ref.shown.order])
    return exp.Anonymous(this="ARRAY_POSITION", expressions=[labels, value.copy()])


def untrue(condition: exp.Expr) -> exp.Expr:
    """Unlike NOT, this keeps the rows for which the condition is unknown."""
    return sql("(:x) IS NOT TRUE", x=condition)


def holds(rows: Rows, condition: Condition) -> exp.Expr:
    match condition:
        case Behaviour():
            return _behaves(rows, condition)
        case Membership():
            member = all_of(holds(rows, item) for item in condition.conditions) or exp.true()
            return member if condition.is_member else untrue(member)
    ref, op = condition.ref, condition.op
    if op in ("is_null", "not_null"):
        value = rows.reference(ref)[0] if ref.field is None else rows.shown(ref)
        return sql(":x IS NULL" if op == "is_null" else ":x IS NOT NULL", x=value)
    if op in _NEGATIONS:
        return untrue(holds(rows, FieldTest(ref, _NEGATIONS[op], condition.values)))
    if ref.field and ref.field.storage and condition.values:
        return _holds_for_days(rows, condition)
    return compare(rows.value(ref), op, condition.values)


def _holds_for_days(rows: Rows, test: FieldTest) -> exp.Expr:
    time = rows.time(test.ref)
    unit = "year" if time.field.storage == "year" else "day"
    days = [rows.clock.unit_at(datetime(d.year, d.month, d.day), unit) for d in test.values if isinstance(d, date)]
    first = days[0]
    spans = {
        "gt": [Span(first.end, None)],
        "gte": [Span(first.start, None)],
        "lt": [Span(None, first.start)],
        "lte": [Span(None, first.end)],
        "between": [Span(first.start, days[-1].end)],
    }
    return exp.or_(*(all_of(time.within(each)) for each in spans.get(test.op, days)), copy=False)


def _behaves(outer: Rows, behaviour: Behaviour) -> exp.Expr:
    """A thing with no rows may pass too, as for "fewer than 3 orders". Then those that fail are looked for."""
    table, things = behaviour.rows.root, behaviour.thing.table
    by_identity = things.spec.counted_by or not behaviour.rows.path
    columns = things.identity if by_identity else list(behaviour.rows.path[-1].columns.values())
    rows = Rows(table, outer.model, outer.clock)
    span = date_period(behaviour.period, outer.clock) if behaviour.period else None
    keys = rows.key(behaviour.rows, columns)
    where = [*rows.within(table.time, span), *(holds(rows, item) for item in behaviour.conditions)]
    passes = all_of(
        compare(formula_sql(test.formula, lambda part: aggregate_sql(rows, part), True), test.op, test.values)
        for test in behaviour.having
    )
    by_default = bool(behaviour.having) and all(map(passes_without_rows, behaviour.having))
    inner = rows.select([named(key.copy(), f"k{n}") for n, key in enumerate(keys)], where, keys if passes else None)
    if passes:
        inner.having(untrue(passes) if by_default else passes, copy=False)
    own = outer.key(behaviour.thing, columns)
    same = [sql(":a = :b", a=column(f"k{n}", "#related"), b=key) for n, key in enumerate(own)]
    found = exp.Exists(this=select([constant(1)], subquery(inner, "#related"), where=same))
    return found if behaviour.exists != by_default else exp.Not(this=found)


def passes_without_rows(test: Threshold) -> bool:
    if (value := value_without_rows(test.formula)) is None:
        return False
    if test.op in ("in", "between"):
        return value in test.values if test.op == "in" else test.values[0] <= value <= test.values[1]
    order = {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}
    return bool(order[test.op](value, test.values[0]))


def argument(rows: Rows, part: Aggregate) -> tuple[str, exp.Expr]:
    """The SQL function that computes the aggregate, and what it takes."""
    ref = part.of
    if ref.field:
        return part.function, rows.shown(ref) if ref.field.storage else rows.value(ref)
    if part.counts_rows:
        return "count", exp.Star()
    first, *more = rows.reference(ref)
    thing = sql("CASE WHEN :a IS NOT NULL THEN :t END", a=first, t=exp.Tuple(expressions=[first.copy(), *more]))
    return "count_distinct", thing if more else first


def apply(function: str, value: exp.Expr, part: Aggregate, only: exp.Expr | None = None) -> exp.Expr:
    template = _FUNCTIONS.get(function, "percentile_cont(:fraction) WITHIN GROUP (ORDER BY :x)")
    result = sql(template, x=value, fraction=constant(Decimal("0.5") if part.fraction is None else part.fraction))
    result = exp.Filter(this=result, expression=exp.Where(this=only)) if only else result
    # PostgreSQL interpolates in floating point, and the cast rounds its noise away.
    return result if function in _FUNCTIONS else cast(result, "numeric")


def aggregate_sql(rows: Rows, part: Aggregate, already: tuple[Condition, ...] = ()) -> exp.Expr:
    only = all_of(holds(rows, condition) for condition in part.conditions if condition not in already)
    return apply(*argument(rows, part), part, only)


def formula_sql(formula: Formula, value_of: Callable[[Aggregate], exp.Expr], missing_is_zero: bool) -> exp.Expr:
    """A sum of no rows is zero within a formula, and null when it stands alone."""
    match node := core(formula):
        case Decimal():
            return constant(node)
        case Arithmetic(sign, left, right):
            return sql(_OPERATIONS[sign], a=formula_sql(left, value_of, True), b=formula_sql(right, value_of, True))
    value = value_of(node)
    is_filtered = isinstance(value, exp.Filter)
    settled = isinstance(value.this if is_filtered else value, exp.Count | exp.Case | exp.Coalesce)
    if node.is_zero_without_rows and not settled and (missing_is_zero or is_filtered):
        return sql("coalesce(:v, 0)", v=value)
    return value.copy()
