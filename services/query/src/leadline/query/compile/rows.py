"""The rows of one table, with whatever they are joined to. Joins are many-to-one, so no row is ever repeated."""

from collections.abc import Iterable

from sqlglot import exp

from leadline.analysis.periods.calendar import Clock, Span
from leadline.query.compile.sql import all_of, cast, column, name, select, subquery, table_named
from leadline.query.compile.times import Time
from leadline.query.semantic.model import Join, Model, Path, Ref, Table
from leadline.query.sources.types import can_compare

_ALIAS_BYTES = 55
"""PostgreSQL cuts names at 63 bytes."""


class Rows:
    def __init__(self, root: Table, model: Model, clock: Clock) -> None:
        self._root = root
        self.model = model
        self.clock = clock
        self._aliases: dict[Path, str] = {}
        self._alias(())

    def select(self, columns: list[exp.Expr], where: list[exp.Expr], group: list[exp.Expr] | None = None) -> exp.Select:
        """Call it last: the joins are those that the expressions asked for."""
        joins = [self._join(path) for path in self._aliases if path]
        return select(columns, self._table(self._root, ()), joins, where, group or [])

    def all_columns(self) -> exp.Expr:
        return exp.Column(this=exp.Star(), table=name(self._alias(())))

    def column(self, path: Path, column_name: str) -> exp.Expr:
        return column(column_name, self._alias(path))

    def value(self, ref: Ref) -> exp.Expr:
        assert ref.shown
        return self.expression(ref.path, ref.shown.expression)

    def expression(self, path: Path, over_columns: exp.Expr) -> exp.Expr:
        value, alias = over_columns.copy(), self._alias(path)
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
        return [self.column(ref.path, key) for key in ref.identity]

    def reference(self, ref: Ref) -> list[exp.Expr]:
        """A thing's identity as the rows that point to it hold it, which needs no join to its table."""
        if not ref.path or ref.table.spec.counted_by:
            return self.identity(ref)
        return [self.column(ref.path[:-1], own) for own in ref.path[-1].columns]

    def time(self, ref: Ref) -> Time:
        assert ref.shown
        return Time(ref.shown, self.value(ref), self.clock)

    def within(self, time: Ref | None, span: Span | None) -> list[exp.Expr]:
        return self.time(time).within(span) if time and span and (span.start or span.end) else []

    def key(self, thing: Ref, columns: Iterable[str]) -> list[exp.Expr]:
        """These columns of a thing's table, taken from the rows that point to it where they hold them."""
        pointers = {other: own for own, other in thing.path[-1].columns.items()} if thing.path else {}
        comparable = not thing.path or _needs_no_cast(thing.path[-1])
        return [
            self.column(thing.path[:-1], pointers[name])
            if name in pointers and comparable
            else self.column(thing.path, name)
            for name in columns
        ]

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
        if table.restriction:
            return subquery(table.restriction.rows.copy(), self._aliases[path])
        return table_named(table.relation.schema_name, table.relation.name, self._aliases[path])

    def _join(self, path: Path) -> exp.Join:
        """A left join, so that a row with no match still counts."""
        join, pairs = path[-1], []
        for own, other in join.columns.items():
            left, right = self.column(path[:-1], own), self.column(path, other)
            if not _needs_no_cast(join):
                left, right = cast(left, "text"), cast(right, "text")
            pairs.append(exp.EQ(this=left, expression=right))
        return exp.Join(this=self._table(join.target, path), side="LEFT", on=all_of(pairs))


def _needs_no_cast(join: Join) -> bool:
    own, other = ({item.name: item.type for item in side.relation.columns} for side in (join.source, join.target))
    return all(can_compare(own[a], other[b]) for a, b in join.columns.items())
