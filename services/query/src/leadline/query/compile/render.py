"""Plan -> SQL tree. Several scans are stacked and grouped again, which lines them up even on null groups."""

import functools
from decimal import Decimal

from sqlglot import exp

from leadline.query.compile.check import TIME, Checked
from leadline.query.compile.metrics import Aggregate, Arithmetic, Declared, Formula
from leadline.query.compile.plan import Plan
from leadline.query.compile.scans import Grouped, carried, render_scan
from leadline.query.compile.sql import cast, column, constant, named, select, sql, subquery

_OPERATIONS = {"+": ":a + :b", "-": ":a - :b", "*": ":a * :b", "/": "CAST(:a AS numeric) / nullif(:b, 0)"}


def column_names(checked: Checked) -> list[str]:
    """Time, then dimensions, then metrics."""
    short = [group.name.rpartition(".")[2] for group in checked.groups]
    names = [*([checked.grain] if checked.grain else []), *short, *checked.metrics]
    offset = bool(checked.grain)
    for at, group in enumerate(checked.groups, offset):
        if [*names[:offset], *short, *checked.metrics].count(names[at]) > 1:
            names[at] = group.ref.name
    return names


def render(plan: Plan) -> exp.Select:
    """Ordered, and not yet limited."""
    checked = plan.checked
    scans = [render_scan(scan, checked) for scan in plan.scans]
    grouped = scans[0] if len(scans) == 1 else _stack(scans)
    metrics = [_formula(formula, grouped.values, len(scans) > 1) for formula in checked.metrics.values()]
    columns = [label.copy() for label in grouped.labels] + metrics
    query = grouped.with_columns(list(map(named, columns, column_names(checked))))
    if order := _order(checked):
        keys = [exp.Ordered(this=key.copy(), nulls_first=False) for key in grouped.keys]
        query.set("order", exp.Order(expressions=order + keys))
    return query


def _stack(scans: list[Grouped]) -> Grouped:
    parts = [part for scan in scans for part in scan.values]

    def slots(scan: Grouped) -> list[exp.Expr]:
        return [named(scan.values.get(part) or _absent(part), f"v{n}") for n, part in enumerate(parts)]

    selects: list[exp.Expr] = [scan.with_columns([*carried(scan.labels, scan.keys), *slots(scan)]) for scan in scans]
    stacked = functools.reduce(lambda a, b: exp.Union(this=a, expression=b, distinct=False), selects)
    return Grouped(
        select([], subquery(stacked, "scans")),
        [column(f"g{n}") for n in range(len(scans[0].labels))],
        [column(f"k{n}") for n in range(len(scans[0].keys))],
        {part: sql("max(:v)", v=column(f"v{n}")) for n, part in enumerate(parts)},
    )


def _absent(part: Aggregate) -> exp.Expr:
    storage = part.of.field.storage if part.of.field and part.function in ("min", "max") else None
    return cast(exp.Null(), "date" if storage and storage != "year" else "numeric")


def _formula(formula: Formula, values: dict[Aggregate, exp.Expr], missing_is_zero: bool) -> exp.Expr:
    match formula:
        case Decimal():
            return constant(formula)
        case Declared():
            return _formula(formula.formula, values, missing_is_zero)
        case Arithmetic(operator, left, right):
            return sql(_OPERATIONS[operator], a=_formula(left, values, True), b=_formula(right, values, True))
    value = values[formula]
    may_be_null = not isinstance(value.this if isinstance(value, exp.Filter) else value, exp.Count)
    if formula.is_zero_without_rows and may_be_null and (missing_is_zero or isinstance(value, exp.Filter)):
        return sql("coalesce(:v, 0)", v=value)
    return value.copy()


def _order(checked: Checked) -> list[exp.Expr]:
    """As asked; then by time, or else by the first metric; then by label, so that the order never varies."""
    groups = [*([TIME] if checked.grain else []), *(group.name for group in checked.groups)]
    if not groups:
        return []
    columns = [*groups, *checked.metrics]
    wanted = {columns.index(order.by): order.descending for order in checked.query.order}
    fallback = [
        *([(0, False)] if checked.grain else []),
        (len(groups), True),
        *((n, False) for n in range(len(groups))),
    ]
    for position, descending in fallback:
        wanted.setdefault(position, descending)
    return [
        exp.Ordered(this=constant(position + 1), desc=descending or None, nulls_first=False)
        for position, descending in wanted.items()
    ]
