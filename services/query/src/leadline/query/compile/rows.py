"""The rows of one table, with whatever they are joined to. Joins are many-to-one, so no row is ever repeated."""

from datetime import date, datetime

from sqlglot import exp

from leadline.analysis.periods.calendar import Clock, Span
from leadline.query.compile.conditions import Condition
from leadline.query.compile.sql import all_of, bound, cast, column, enclosed, name, select, sql, table_named
from leadline.query.compile.times import Time
from leadline.query.semantic.model import Model, Path, Ref, Table
from leadline.query.sources.types import can_compare

_COMPARISONS = {"gt": ":x > :a", "gte": ":x >= :a", "lt": ":x < :a", "lte": ":x <= :a"}
_ALIAS_BYTES = 55
"""PostgreSQL cuts names at 63 bytes."""


class Rows:
    def __init__(self, root: Table, model: Model, clock: Clock) -> None:
        self._root = root
        self._model = model
        self._clock = clock
        self._aliases: dict[Path, str] = {}
        self._alias(())

    def select(self, columns: list[exp.Expr], where: list[exp.Expr], group: list[exp.Expr] | None = None) -> exp.Select:
        """Call it last: the joins are those that the expressions asked for."""
        joins = [self._join(path) for path in self._aliases if path]
        return select(columns, self._table(self._root, ()), joins, where, group or [])

    def column(self, path: Path, column_name: str) -> exp.Expr:
        return column(column_name, self._alias(path))

    def value(self, ref: Ref) -> exp.Expr:
        assert ref.shown
        value, alias = ref.shown.expression.copy(), self._alias(ref.path)
        for node in value.find_all(exp.Column):
            node.set("table", name(alias))
            node.this.set("quoted", True)
        return value

    def shown(self, ref: Ref) -> exp.Expr:
        """As a group's label: a time becomes its day."""
        if ref.shown and ref.shown.storage and ref.shown.storage != "year":
            return self.time(ref).bucket("day")
        return self.value(ref)

    def identity(self, ref: Ref) -> list[exp.Expr]:
        """What tells one thing from another, even where they share a name."""
        if ref.field:
            return []
        return [self.column(ref.path, key) for key in ref.table.identity]

    def reference(self, ref: Ref) -> list[exp.Expr]:
        """A thing's identity as the rows that point to it hold it, which needs no join to its table."""
        if not ref.path:
            return self.identity(ref)
        return [self.column(ref.path[:-1], own) for own in ref.path[-1].columns]

    def time(self, ref: Ref) -> Time:
        assert ref.shown
        return Time(ref.shown, self.value(ref), self._clock, self._model.spec.timestamps_are_in)

    def holds(self, condition: Condition) -> exp.Expr:
        ref, op = condition.ref, condition.op
        if op in ("is_null", "not_null"):
            value = self.reference(ref)[0] if ref.field is None else self.shown(ref)
            return sql(":x IS NULL" if op == "is_null" else ":x IS NOT NULL", x=value)
        if op == "not_in":
            # NOT IN would also drop the rows that have no value.
            return sql("(:x) IS NOT TRUE", x=self.holds(Condition(ref, "in", condition.values)))
        if ref.field and ref.field.storage:
            return self._holds_for_days(condition)
        value, operands = self.value(ref), [bound(item) for item in condition.values]
        match op:
            case "in" if len(operands) > 1:
                return exp.In(this=enclosed(value, exp.In()), expressions=operands)
            case "in":
                return sql(":x = :a", x=value, a=operands[0])
            case "between":
                return sql(":x BETWEEN :a AND :b", x=value, a=operands[0], b=operands[1])
            case "contains":
                return sql("strpos(lower(:x), lower(:a)) > 0", x=cast(value, "text"), a=operands[0])
        return sql(_COMPARISONS[op], x=value, a=operands[0])

    def _holds_for_days(self, condition: Condition) -> exp.Expr:
        time = self.time(condition.ref)
        unit = "year" if time.field.storage == "year" else "day"
        days = [
            self._clock.unit_at(datetime(day.year, day.month, day.day), unit)
            for day in condition.values
            if isinstance(day, date)
        ]
        first = days[0]
        spans = {
            "gt": [Span(first.end, None)],
            "gte": [Span(first.start, None)],
            "lt": [Span(None, first.start)],
            "lte": [Span(None, first.end)],
            "between": [Span(first.start, days[-1].end)],
        }
        return exp.or_(*(all_of(time.within(each)) for each in spans.get(condition.op, days)), copy=False)

    def _alias(self, path: Path) -> str:
        if path not in self._aliases:
            if path:
                self._alias(path[:-1])
            table = path[-1].target if path else self._root
            wanted = path[-1].id if path and path[-1].is_role else table.id
            alias = wanted = wanted.encode()[:_ALIAS_BYTES].decode(errors="ignore")
            if alias in self._aliases.values():
                alias = f"{wanted}#{len(self._aliases)}"
            self._aliases[path] = alias
        return self._aliases[path]

    def _table(self, table: Table, path: Path) -> exp.Expr:
        return table_named(table.relation.schema_name, table.relation.name, self._aliases[path])

    def _join(self, path: Path) -> exp.Join:
        """A left join, so that a row with no match still counts."""
        join, pairs = path[-1], []
        own_types, other_types = ({c.name: c for c in side.relation.columns} for side in (join.source, join.target))
        for own, other in join.columns.items():
            left, right, a, b = (
                self.column(path[:-1], own),
                self.column(path, other),
                own_types[own],
                other_types[other],
            )
            if not can_compare(a.type, b.type):
                left, right = cast(left, "text"), cast(right, "text")
            pairs.append(exp.EQ(this=left, expression=right))
        return exp.Join(this=self._table(join.target, path), side="LEFT", on=all_of(pairs))
