"""Adds imported tables and fields to a project's model. Nothing is removed, and no access rule is touched."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar

from pydantic import ValidationError
from sqlglot import exp

from leadline.contracts.errors import Conflict
from leadline.contracts.interchange import Omission
from leadline.query.draft.naming import identifier
from leadline.query.interchange.expressions import origin
from leadline.query.interchange.locating import Location, matches
from leadline.query.interchange.naming import describe, spoken, untangle
from leadline.query.interchange.reading import Shape, Unsupported
from leadline.query.semantic.pruning import filters_in
from leadline.query.semantic.schema import (
    DimensionSpec,
    FieldSpec,
    JoinSpec,
    MeasureSpec,
    MetricSpec,
    ModelSpec,
    Named,
    TableSpec,
)

F = TypeVar("F", DimensionSpec, MeasureSpec)
Graph = Mapping[str, Mapping[str, str]]
"""For each table, where each of its joins leads."""


def routes(graph: Graph, start: str) -> dict[str, list[tuple[str, ...]]]:
    """The shortest paths to each table: one, or two if there is a tie."""
    found: dict[str, list[tuple[str, ...]]] = {}
    frontier: dict[str, list[tuple[str, ...]]] = {start: [()]}
    while frontier:
        found |= frontier
        reached: dict[str, list[tuple[str, ...]]] = {}
        for table, paths in frontier.items():
            for join, target in graph.get(table, {}).items():
                if target not in found:
                    reached[target] = [*reached.get(target, []), *((*path, join) for path in paths)][:2]
        frontier = reached
    return found


class Builder:
    def __init__(self, before: ModelSpec, readable: Iterable[Location]) -> None:
        self.before, self.spec = before, before.model_copy(deep=True)
        self.tables: dict[str, list[str]] = {}
        """The imported ones, each with its new fields."""
        self.joins: dict[str, dict[str, str]] = {}
        self.metrics: list[str] = []
        self.timed_by: dict[str, str] = {}
        self.omitted: list[Omission] = []
        self.notes: list[str] = []
        self._locations = {
            *readable,
            *(table.location(name) for name, table in before.tables.items() if not table.first_of),
        }
        self._claimed: set[tuple[str, str]] = set()
        self._added: list[tuple[dict[str, Any], str]] = []

    def omit(self, place: str, reason: str) -> None:
        if (omission := Omission(place=place, reason=reason)) not in self.omitted[-50:]:
            self.omitted.append(omission)

    def omit_unread(self, place: str, shape: Shape) -> None:
        for key in shape.unread:
            self.omit(f"{place}.{key}", "Leadline has nothing like it")

    @contextmanager
    def attempt(self, place: str) -> Iterator[None]:
        """What fails is listed, and leaves no part of itself behind."""
        outer, self._added = self._added, []
        try:
            yield
            self._added = []
        except Unsupported as reason:
            self.omit(place, str(reason))
        except ValidationError as error:
            [first, *_] = error.errors()
            self.omit(place, f"{'.'.join(map(str, first['loc'])) or 'it is malformed'}: {first['msg']}")
        except RecursionError:
            self.omit(place, "it is nested too deeply")
        for section, key in self._added:
            section.pop(key, None)
        self._added = outer

    def table(self, name: str, wanted: Location, about: Named, key: list[str]) -> str:
        """A table that the model has already keeps its id. A second use of it starts as a copy, rules and all."""
        found = matches(wanted, self._locations)
        location = found[0] if len(found) == 1 else wanted
        own = [n for n, table in self.before.tables.items() if table.location(n) == location]
        free = [n for n in own if n not in self.tables]
        table_id = min(free, key=lambda n: n != identifier(name, []), default=None)
        if table_id is None:
            table_id = identifier(name, self.spec.tables)
            table = self.before.tables[own[0]].model_copy(deep=True) if own else TableSpec()
            table.schema_name, table.table = location[0], None if location[1] == table_id else location[1]
            table.names, table.short_names = [], []
            self.spec.tables[table_id] = table
        table = self.spec.tables[table_id]
        describe(table, table_id, about, is_new=table_id not in free)
        table.key = table.key or key
        self.tables[table_id], self.joins[table_id] = [], {}
        return table_id

    def field(self, table_id: str, name: str, value: exp.Expr, field: F, about: Named | None = None) -> str:
        """With `about`, it is declared under this name. Without, any field that is the same will do."""
        table, (column, text) = self.spec.tables[table_id], origin(value)
        section: dict[str, Any] = table.dimensions if isinstance(field, DimensionSpec) else table.measures
        field = type(field).model_validate(field.model_dump() | {"column": column, "sql": text})
        if about is None and (same := self.same_field(table_id, value, field)):
            return same
        base = identifier(name, [])
        for field_id in (base if n == 1 else f"{base}_{n}" for n in count(1)):
            old = section.get(field_id)
            is_same = old is not None and _is_same(field_id, old, field, may_be_read=True)
            may_replace = old and about and (table_id, field_id) not in self._claimed
            if field_id not in table.joins | table.dimensions | table.measures:
                self._added.append((section, field_id))
                break
            if old and may_replace and (is_same or not self._has_rules(table, field_id, old)):
                break
        self._claimed.add((table_id, field_id))
        if old and is_same:
            if isinstance(field, MeasureSpec) and field.aggregate != "none":
                old.aggregate = field.aggregate
        else:
            twins = [
                f for key, f in (table.dimensions | table.measures).items() if _making(key, f) == _making("", field)
            ]
            field.hidden_from = sorted({role for twin in twins for role in twin.hidden_from})
            field.column = None if column == field_id else column
            section[field_id] = field
            self.tables[table_id].append(field_id)
        describe(section[field_id], field_id, about or Named(), is_new=not is_same)
        return field_id

    def same_field(self, table_id: str, value: exp.Expr, like: DimensionSpec | MeasureSpec) -> str | None:
        table, (column, text) = self.spec.tables[table_id], origin(value)
        section = table.dimensions if isinstance(like, DimensionSpec) else table.measures
        wanted = like.model_copy(update={"column": column, "sql": text})
        key = next((key for key, other in section.items() if _is_same(key, other, wanted)), None)
        if key:
            self._claimed.add((table_id, key))
        return key

    def _has_rules(self, table: TableSpec, field_id: str, field: FieldSpec) -> bool:
        tested = {test.field.rpartition(".")[2] for test in filters_in([t.filters for t in self.spec.tables.values()])}
        tested |= {*table.row_filters, (self.spec.region or "").rpartition(".")[2]}
        return bool(field.hidden_from) or field_id in tested or _is_special(field)

    def join(self, table_id: str, target: str, columns: dict[str, str], role: str | None, about: Named) -> str:
        table, pairs = self.spec.tables[table_id], _folded(columns)
        same = (key for key, join in table.joins.items() if join.table == target and _folded(join.columns) == pairs)
        if (join_id := next(same, None)) is None:
            join_id = identifier(role or target, table.joins | table.dimensions | table.measures)
            name = spoken(role) if role else (self.spec.tables[target].names or [spoken(target)])[0]
            table.joins[join_id] = JoinSpec(
                table=target,
                columns=columns,
                names=[] if name == spoken(join_id) else [name],
                short_names=about.names,
                description=about.description,
            )
        self.joins[table_id][join_id] = target
        return join_id

    def metric(self, name: str, metric: MetricSpec, about: Named) -> str:
        """It replaces a metric with its id, and takes its names from any other that the project had."""
        metric_id = identifier(name, self.metrics)
        describe(metric, metric_id, about, is_new=True)
        if old := self.spec.metrics.get(metric_id):
            metric.tags = list(dict.fromkeys([*old.tags, *metric.tags]))
        else:
            self._added.append((self.spec.metrics, metric_id))
        self.spec.metrics[metric_id] = metric
        self.metrics.append(metric_id)
        return metric_id

    def finish(self) -> ModelSpec:
        self.metrics = [name for name in self.metrics if name in self.spec.metrics]
        untangle(self.spec, self.tables, self.metrics)
        self._require_same_restrictions()
        if filtered := [name for name in self.tables if self.spec.tables[name].filters]:
            self.notes.append(f"The filters of {', '.join(filtered)} apply to the imported metrics too.")
        return self.spec

    def _require_same_restrictions(self) -> None:
        """A filter restricts other tables along their shortest paths to it, so a shorter path would lift it."""
        filtered = {name for name, table in self.before.tables.items() if table.filters or table.row_filters}
        old, new = (
            {name: {key: join.table for key, join in table.joins.items()} for name, table in spec.tables.items()}
            for spec in (self.before, self.spec)
        )
        for name in old if filtered else ():
            was, now = routes(old, name), routes(new, name)
            for target in filtered & was.keys():
                if len(now[target][0]) < len(was[target][0]):
                    raise Conflict(
                        f"The imported join {name}.{'.'.join(now[target][0])} would change which rows of {name} "
                        f"the filters of {target} allow. Add that join to the model yourself, and import again."
                    )


def _folded(columns: dict[str, str]) -> dict[str, str]:
    return {own.casefold(): other.casefold() for own, other in columns.items()}


def _making(field_id: str, field: FieldSpec) -> str:
    return field.sql or f'"{(field.column or field_id).casefold()}"'


def _is_special(field: FieldSpec) -> bool:
    if isinstance(field, MeasureSpec):
        return field.aggregate == "last" or bool(field.repeats_within)
    return isinstance(field, DimensionSpec) and bool(field.buckets)


def _is_same(field_id: str, old: FieldSpec, new: FieldSpec, may_be_read: bool = False) -> bool:
    """`may_be_read` allows a number that the model reads as a time."""
    if _making(field_id, old) != _making("", new):
        return False
    if isinstance(old, MeasureSpec) and isinstance(new, MeasureSpec):
        return (old.aggregate == "last") == (new.aggregate == "last") and not (old.series or old.repeats_within)
    return isinstance(old, DimensionSpec) and not old.buckets and (may_be_read or not old.stored_as)
