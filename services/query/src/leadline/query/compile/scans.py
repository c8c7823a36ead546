"""One scan as SQL: its groups, and a value for each of its aggregates."""

from dataclasses import dataclass
from datetime import timedelta

from sqlglot import exp

from leadline.analysis.periods.calendar import Span
from leadline.query.compile.check import Checked
from leadline.query.compile.metrics import Aggregate
from leadline.query.compile.plan import Scan
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import (
    all_of,
    bound,
    cast,
    column,
    constant,
    name,
    named,
    select,
    sql,
    subquery,
)
from leadline.query.compile.times import start_of

_FUNCTIONS = {
    "count": "count(:x)",
    "count_distinct": "count(DISTINCT :x)",
    "sum": "sum(:x)",
    "avg": "avg(:x)",
    "min": "min(:x)",
    "max": "max(:x)",
    "median": "percentile_cont(0.5) WITHIN GROUP (ORDER BY :x)",
}
_STEPS = {"quarter": "3 month"}


@dataclass(frozen=True)
class Grouped:
    """A grouped SELECT that still lacks its columns."""

    query: exp.Select
    labels: list[exp.Expr]
    keys: list[exp.Expr]
    """Grouped by, but not shown."""
    values: dict[Aggregate, exp.Expr]

    def with_columns(self, columns: list[exp.Expr]) -> exp.Select:
        """The labels must come first, in order."""
        group = [*(constant(n + 1) for n in range(len(self.labels))), *(key.copy() for key in self.keys)]
        self.query.set("expressions", columns)
        self.query.set("group", exp.Group(expressions=group) if group else None)
        return self.query


def render_scan(scan: Scan, checked: Checked) -> Grouped:
    if scan.aggregates[0].function == "last":
        return _latest(scan, checked)
    rows = Rows(scan.table, checked.model, checked.clock)
    labels, keys = _groups(rows, scan, checked)
    values = {part: _aggregate(rows, part, scan) for part in scan.aggregates}
    where = [*_in_period(rows, scan, checked, scan.span), *map(rows.holds, scan.conditions)]
    if scan.per:
        return _averaged(rows, scan, checked, Grouped(exp.Select(), labels, keys, values), where)
    return Grouped(rows.select([], where), labels, keys, values)


def _groups(rows: Rows, scan: Scan, checked: Checked) -> tuple[list[exp.Expr], list[exp.Expr]]:
    refs = [group.refs[scan.table] for group in checked.groups]
    bucket = [rows.time(scan.time).bucket(checked.grain)] if checked.grain and scan.time else []
    return [*bucket, *map(rows.shown, refs)], [key for ref in refs for key in rows.identity(ref)]


def _in_period(rows: Rows, scan: Scan, checked: Checked, span: Span | None) -> list[exp.Expr]:
    return rows.time(scan.time).within(span) if span and scan.time else []


def _aggregate(rows: Rows, part: Aggregate, scan: Scan) -> exp.Expr:
    ref = part.of
    if ref.field:
        value = rows.shown(ref) if ref.field.storage else rows.value(ref)
        result = sql(_FUNCTIONS[part.function], x=value)
    elif part.counts_rows:
        result = sql("count(*)")
    else:
        first, *more = rows.reference(ref)
        thing = sql("CASE WHEN :a IS NOT NULL THEN :t END", a=first, t=exp.Tuple(expressions=[first, *more]))
        result = sql("count(DISTINCT :x)", x=thing if more else first)
    if own := all_of(rows.holds(condition) for condition in part.conditions if condition not in scan.conditions):
        result = exp.Filter(this=result, expression=exp.Where(this=own))
    # PostgreSQL interpolates in floating point, and the cast rounds its noise away.
    return cast(result, "numeric") if part.function == "median" else result


def _over(inner: exp.Select, labels: int, keys: int, where: list[exp.Expr]) -> Grouped:
    """Groups again by the columns that `carried` named."""
    query = select([], subquery(inner, "detail"), where=where)
    return Grouped(
        query, [column(f"g{n}", "detail") for n in range(labels)], [column(f"k{n}") for n in range(keys)], {}
    )


def carried(labels: list[exp.Expr], keys: list[exp.Expr]) -> list[exp.Expr]:
    return [
        named(part.copy(), f"{kind}{n}") for kind, parts in (("g", labels), ("k", keys)) for n, part in enumerate(parts)
    ]


def _spine(span: Span | None, unit: str, checked: Checked) -> exp.Expr:
    """A table `spine` with the `start` of every unit that the span touches."""
    first = last = None
    if span and span.start and span.end:
        first, last = checked.clock.floor(span.start, unit), span.end - timedelta(microseconds=1)
    ends = [bound(end) if end else cast(exp.Null(), "timestamp") for end in (first, last)]
    series = exp.Anonymous(this="GENERATE_SERIES", expressions=[*ends, _step(unit)])
    return exp.Table(this=series, alias=exp.TableAlias(this=name("spine"), columns=[name("start")]))


def _step(unit: str) -> exp.Expr:
    return cast(constant(_STEPS.get(unit, f"1 {unit}")), "interval")


def _averaged(rows: Rows, scan: Scan, checked: Checked, each: Grouped, where: list[exp.Expr]) -> Grouped:
    """The mean over units of time. A unit with no rows counts as zero, as long as the table has data then."""
    assert scan.time and scan.per
    unit = rows.time(scan.time).bucket(scan.per)
    where += _in_period(rows, scan, checked, scan.covered)
    columns = [
        *carried(each.labels, each.keys),
        *(named(v, f"v{n}") for n, v in enumerate(each.values.values())),
    ]
    group = [*(constant(n + 1) for n in range(len(each.labels) + len(each.keys))), unit]
    outer = _over(rows.select(columns, where, group), len(each.labels), len(each.keys), [])
    in_bucket = []
    if checked.grain:
        # A week that straddles two months is a unit of both.
        template = "spine.start < CAST(:g AS timestamp) + :step AND spine.start + :unit > CAST(:g AS timestamp)"
        in_bucket.append(sql(template, g=outer.labels[0], step=_step(checked.grain), unit=_step(scan.per)))
    units = exp.Subquery(this=select([sql("count(*)")], _spine(scan.covered, scan.per, checked), where=in_bucket))
    for n, part in enumerate(each.values):
        outer.values[part] = sql("sum(:v) / nullif(:units, 0)", v=column(f"v{n}"), units=units)
    return outer


def _latest(scan: Scan, checked: Checked) -> Grouped:
    """A stock at the end of each bucket: the rows of the latest time, or each series' latest row so far."""
    [part] = scan.aggregates
    assert scan.time and part.of.field and part.of.field.measure
    rows = Rows(scan.table, checked.model, checked.clock)
    labels, keys = _groups(rows, scan, checked)
    time, series = rows.time(scan.time), [rows.column((), key) for key in part.of.field.measure.series]
    newest = [time.stored, *(rows.column((), key) for key in scan.table.spec.key if series)]
    span, spine = scan.span, None
    if series:
        span = Span(None, span.end) if span and span.end else None
        if checked.grain:
            start = column("start", "spine")
            hourly = sql(":start AT TIME ZONE :zone", start=start, zone=constant(checked.clock.zone.key))
            labels[0] = hourly if checked.grain == "hour" else start_of("day", start, checked.clock)
            so_far = sql(":t < :start + :step", t=time.local(), start=start, step=_step(checked.grain))
            spine = exp.Join(this=_spine(scan.covered, checked.grain, checked), on=so_far)
    place = exp.Window(
        this=sql("row_number()" if series else "rank()"),
        partition_by=[*(label.copy() for label in labels[: bool(checked.grain)]), *series],
        order=exp.Order(expressions=[exp.Ordered(this=key.copy(), desc=True, nulls_first=False) for key in newest]),
    )
    # Filters apply after the latest rows are chosen, or an old row would stand in for one that changed.
    wanted = all_of(map(rows.holds, scan.conditions)) or exp.true()
    columns = [
        *carried(labels, keys),
        named(rows.value(part.of), "v"),
        named(place, "place"),
        named(wanted, "wanted"),
    ]
    inner = rows.select(columns, _in_period(rows, scan, checked, span))
    if spine:
        inner.append("joins", spine)
    outer = _over(inner, len(labels), len(keys), [sql("place = 1"), column("wanted")])
    outer.values[part] = sql("sum(v)")
    return outer
