"""The one statement that splits a metric's totals by every dimension, with the rare values of each put together."""

import functools
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from sqlglot import exp

from leadline.query.breakdown.terms import Terms
from leadline.query.compile.expressions import argument
from leadline.query.compile.formulas import Aggregate
from leadline.query.compile.grouped import Detail, carried, positions
from leadline.query.compile.plan import Plan, Scan
from leadline.query.compile.scans import render_scan
from leadline.query.compile.sql import column, constant, name, named, select, sql, subquery, table_named

MAX_VALUES = 50


def leaves_sql(plan: Plan, sides: list[Terms]) -> exp.Select:
    """A row has each dimension's value, whether each is among its largest, then each side's total and squares."""
    groups = [f"g{n}" for n in range(len(plan.checked.groups))]
    arms: list[exp.Expr] = [
        _arm(plan, part, weight, side) for side, terms in enumerate(sides) for part, weight in terms.items()
    ]
    parts = functools.reduce(lambda a, b: exp.Union(this=a, expression=b, distinct=False), arms)
    measures = [f"{kind}{side}" for side in range(len(sides)) for kind in "vq"]
    totals = [
        named(sql("coalesce(sum(:x) FILTER (WHERE side = :n), 0)", x=column(item[0]), n=constant(int(item[1:]))), item)
        for item in measures
    ]
    whole = select([*map(column, groups), *totals], subquery(parts, "parts"), group=positions(len(groups)))
    size = functools.reduce(
        lambda a, b: sql(":a + :b", a=a, b=b), (sql("sum(abs(:v))", v=column(item)) for item in measures[::2])
    )
    kept = [_is_among_the_largest(group, size) for group in groups]
    values = [
        sql("CASE WHEN :kept THEN :g END", kept=test, g=column(group)) for test, group in zip(kept, groups, strict=True)
    ]
    sums = [sql("sum(:x)", x=column(item)) for item in measures]
    query = select([*values, *kept, *sums], table_named(None, "#leaves"), group=positions(2 * len(groups)))
    query.set("with_", exp.With(expressions=[exp.CTE(this=whole, alias=exp.TableAlias(this=name("#leaves")))]))
    return query


def _is_among_the_largest(group: str, size: exp.Expr) -> exp.Expr:
    value = column(group)
    largest = select(
        [value.copy()], table_named(None, "#leaves"), where=[sql(":g IS NOT NULL", g=value)], group=positions(1)
    )
    largest.order_by(exp.Ordered(this=size.copy(), desc=True), constant(1), copy=False).limit(MAX_VALUES, copy=False)
    return exp.or_(sql(":g IS NULL", g=value), exp.In(this=value, query=exp.Subquery(this=largest)), copy=False)


def _arm(plan: Plan, part: Aggregate, weight: Decimal, side: int) -> exp.Select:
    scan = plan.scan_of(part)
    if part.is_plain:
        inner = _plain(plan, part, replace(scan, conditions=tuple(dict.fromkeys((*scan.conditions, *part.conditions)))))
        weight /= _units(plan, scan)
    else:
        grouped = render_scan(scan, plan)
        value = grouped.values[part]
        inner = grouped.with_columns(
            [*carried(grouped.labels, []), named(value, "v"), named(sql("abs(:v)", v=value), "q")]
        )
    weighted = [
        named(sql("CAST(v AS numeric) * :w", w=constant(weight)), "v"),
        named(sql("CAST(q AS float8) * :w", w=constant(weight * weight)), "q"),
    ]
    labels = [column(f"g{n}") for n in range(len(scan.groups))]
    return select([*labels, named(constant(side), "side"), *weighted], subquery(inner, "part"))


def _plain(plan: Plan, part: Aggregate, scan: Scan) -> exp.Select:
    """A distinct thing that is in several leaves gives each an equal share of itself."""
    detail = Detail.of(scan, plan.checked)
    rows, group = detail.rows, positions(len(detail.labels))
    function, value = argument(rows, part)
    where = [*rows.within(scan.time, scan.days if scan.per else scan.span), *detail.conditions]
    if function == "count_distinct":
        once = [value, *([rows.time(scan.time).bucket(scan.per)] if scan.per and scan.time else [])]
        places = exp.Window(this=sql("count(*)"), partition_by=[item.copy() for item in once])
        total, squares = sql("CAST(1 AS numeric) / :k", k=places), sql("CAST(1 AS float8) / :k", k=places)
        where.append(sql(":x IS NOT NULL", x=value))
        group += once
    elif function == "sum":
        total, squares = sql("sum(:x)", x=value), sql("sum(CAST(:x AS float8) * CAST(:x AS float8))", x=value)
    else:
        total, squares = sql("count(:x)", x=value), sql("count(:x)", x=value)
    return rows.select([*carried(detail.labels, []), named(total, "v"), named(squares, "q")], where, group)


def _units(plan: Plan, scan: Scan) -> int:
    """How many days, weeks or months an average is over."""
    if not (scan.per and scan.days and scan.days.start and scan.days.end):
        return 1
    last = scan.days.end - timedelta(microseconds=1)
    return len(list(plan.checked.clock.buckets(scan.days.start, last, scan.per)))
