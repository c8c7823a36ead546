"""A scan's SELECT before it has its columns, and the pieces that every kind of scan shares."""

from dataclasses import dataclass, field
from datetime import timedelta

from sqlglot import exp

from leadline.analysis.periods.calendar import Span
from leadline.query.compile.check import Checked
from leadline.query.compile.expressions import holds
from leadline.query.compile.formulas import Aggregate
from leadline.query.compile.plan import Scan
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import bound, cast, column, constant, name, named, select, subquery


@dataclass
class Grouped:
    query: exp.Select
    labels: list[exp.Expr]
    keys: list[exp.Expr]
    """Grouped by, but not shown."""
    values: dict[Aggregate, exp.Expr] = field(default_factory=dict)

    def with_columns(self, columns: list[exp.Expr], also_by: list[exp.Expr] | None = None) -> exp.Select:
        """The labels must come first, in order."""
        group = [*positions(len(self.labels)), *(key.copy() for key in (*self.keys, *(also_by or [])))]
        self.query.set("expressions", columns)
        self.query.set("group", exp.Group(expressions=group) if group else None)
        return self.query


@dataclass
class Detail:
    """A scan's rows, with the expressions that label and tell apart its groups."""

    rows: Rows
    labels: list[exp.Expr]
    keys: list[exp.Expr]
    conditions: list[exp.Expr]

    @classmethod
    def of(cls, scan: Scan, checked: Checked) -> "Detail":
        rows, refs = Rows(scan.table, checked.model, checked.clock), [group.refs[scan.table] for group in scan.groups]
        bucket = [rows.time(scan.time).bucket(scan.grain)] if scan.grain and scan.time else []
        keys = [key for ref in refs for key in rows.identity(ref)]
        return cls(rows, [*bucket, *map(rows.shown, refs)], keys, [holds(rows, item) for item in scan.conditions])

    @property
    def carried(self) -> list[exp.Expr]:
        return carried(self.labels, self.keys)

    @property
    def by_group(self) -> list[exp.Expr]:
        return positions(len(self.labels) + len(self.keys))

    def regrouped(self, inner: exp.Select, where: list[exp.Expr] | None = None) -> Grouped:
        """Groups again by the columns that the inner query carried."""
        labels = [column(f"g{n}", "detail") for n in range(len(self.labels))]
        keys = [column(f"k{n}", "detail") for n in range(len(self.keys))]
        return Grouped(select([], subquery(inner, "detail"), where=where or []), list(labels), list(keys))


def positions(count: int) -> list[exp.Expr]:
    return [constant(n + 1) for n in range(count)]


def carried(labels: list[exp.Expr], keys: list[exp.Expr]) -> list[exp.Expr]:
    both = (("g", labels), ("k", keys))
    return [named(part.copy(), f"{kind}{n}") for kind, parts in both for n, part in enumerate(parts)]


def interval(count: float, unit: str) -> exp.Expr:
    return cast(constant(f"{3 * count} month" if unit == "quarter" else f"{count} {unit}"), "interval")


def spine(span: Span | None, unit: str, checked: Checked) -> exp.Expr:
    """A table `#spine` with the `start` of every unit that the span touches."""
    first = last = None
    if span and span.start and span.end:
        first, last = checked.clock.floor(span.start, unit), span.end - timedelta(microseconds=1)
    ends = [bound(end) if end else cast(exp.Null(), "timestamp") for end in (first, last)]
    series = exp.Anonymous(this="GENERATE_SERIES", expressions=[*ends, interval(1, unit)])
    return exp.Table(this=series, alias=exp.TableAlias(this=name("#spine"), columns=[name("start")]))


SPINE_START = column("start", "#spine")
