"""The semantic model in memory: tables joined many-to-one, with every name resolved."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from sqlglot import exp

from leadline.analysis.periods.calendar import Clock, local_now
from leadline.contracts.wire import Language
from leadline.query.semantic.facts import FieldFacts
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import DimensionSpec, MeasureSpec, MetricSpec, ModelSpec, SegmentSpec, TableSpec
from leadline.query.sources.catalog import Relation
from leadline.query.sources.types import Kind

_WEEKDAYS = {"monday": 0, "saturday": 5, "sunday": 6}
_MAX_TIED_ROUTES = 32


@dataclass(frozen=True, eq=False, repr=False)
class Field:
    id: str
    names: Names
    expression: exp.Expr
    kind: Kind
    spec: DimensionSpec | MeasureSpec
    facts: FieldFacts
    has_namesake: bool
    """Whether a field of another table answers to the same name."""
    order: tuple[str | int, ...] = ()
    """Its values in their natural order, where that is neither by name nor by size."""
    part_of: "Field | None" = None
    """The time of which it is the weekday or the hour."""
    converted_by: "Field | None" = None
    """The currency dimension by whose declared rates its amounts are converted."""

    @property
    def measure(self) -> MeasureSpec | None:
        return self.spec if isinstance(self.spec, MeasureSpec) else None

    @property
    def storage(self) -> str | None:
        """How a time is stored, and None for what is not a time."""
        stored_as = self.spec.stored_as if isinstance(self.spec, DimensionSpec) else None
        return stored_as or (self.kind if self.kind in ("date", "timestamp", "timestamptz") else None)

    @property
    def identifies(self) -> bool:
        return isinstance(self.spec, DimensionSpec) and self.spec.identifies

    @property
    def is_flag(self) -> bool:
        """Whether its own name says that it is true, as with `is_active`, however that is stored."""
        aliases = self.spec.values.values() if isinstance(self.spec, DimensionSpec) else ()
        return self.kind == "boolean" or any({*self.names.full, *self.names.short} & set(names) for names in aliases)

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "decimal") and not self.storage

    @property
    def column(self) -> str | None:
        is_computed = self.spec.sql or self.part_of or self.order
        return None if is_computed else self.spec.column or self.id


@dataclass(frozen=True, eq=False, repr=False)
class Join:
    id: str
    names: Names
    source: "Table"
    target: "Table"
    columns: dict[str, str]

    @property
    def is_role(self) -> bool:
        """Whether it says more than its target's name does, as "support rep" does of an employee."""
        return self.names.full[0] not in (*self.target.names.full, *self.target.names.short)

    @property
    def is_optional(self) -> bool:
        return not all(c.not_null for c in self.source.relation.columns if c.name in self.columns)


Path = tuple[Join, ...]


@dataclass(frozen=True)
class Restriction:
    """The rows of a table that exist for the caller, or its first rows. It stands in wherever the table is read."""

    rows: exp.Select
    joins: frozenset[Join]
    is_private: bool
    """Whether it comes from a row filter, and not only from a business rule."""
    allowed: frozenset[tuple[str, frozenset[object]]] = frozenset()
    """The dimension of each row filter, and the values that it lets through."""


@dataclass(eq=False, repr=False)
class Table:
    id: str
    names: Names
    spec: TableSpec
    relation: Relation
    fields: dict[str, Field] = field(default_factory=dict)
    joins: dict[str, Join] = field(default_factory=dict)
    time: "Ref | None" = None
    restriction: "Restriction | None" = None
    hidden_columns: frozenset[str] = frozenset()

    def label(self, language: Language) -> str:
        return self.names.label(language)

    def keeps_unique(self, columns: list[str]) -> bool:
        """Whether the database itself guarantees it."""
        return any(set(unique) <= set(columns) for unique in self.relation.unique)

    def field_of(self, column: str) -> Field | None:
        return next((item for item in self.fields.values() if item.column == column), None)

    @property
    def identity(self) -> list[str]:
        """The columns that tell one of its things from another."""
        counted = self.fields[self.spec.counted_by].column if self.spec.counted_by else None
        return [counted] if counted else self.spec.key

    @property
    def display(self) -> Field | None:
        if self.spec.display:
            return self.fields[self.spec.display]
        return self.field_of(self.identity[0]) if len(self.identity) == 1 else None

    @cached_property
    def routes(self) -> dict["Table", list[Path]]:
        """The shortest many-to-one paths to each table that can be reached. More than one is a tie."""
        routes: dict[Table, list[Path]] = {self: [()]}
        frontier = [self]
        while frontier:
            reached: dict[Table, list[Path]] = {}
            for table in frontier:
                for join in table.joins.values():
                    if join.target not in routes:
                        reached.setdefault(join.target, []).extend((*path, join) for path in routes[table])
            routes |= {table: paths[:_MAX_TIED_ROUTES] for table, paths in reached.items()}
            frontier = list(reached)
        return routes


@dataclass(frozen=True, repr=False)
class Ref:
    """A field as reached from `root`. With no field, it is the thing that a row of the last table stands for."""

    root: Table
    path: Path = ()
    field: Field | None = None

    @property
    def table(self) -> Table:
        return self.path[-1].target if self.path else self.root

    @property
    def shown(self) -> Field | None:
        return self.field or self.table.display

    @property
    def identity(self) -> list[str]:
        """The columns that tell apart those that share its shown value."""
        if self.field is None:
            return self.table.identity
        return (
            [self.field.spec.name_of] if isinstance(self.field.spec, DimensionSpec) and self.field.spec.name_of else []
        )

    @property
    def name(self) -> str:
        return ".".join(part.id for part in (self.root, *self.path, self.field) if part)

    @property
    def names(self) -> Names:
        if self.field:
            return self.field.names
        return self.path[-1].names if self.path and self.path[-1].is_role else self.table.names

    def label(self, language: Language, in_full: bool = False) -> str:
        """With its role or table in front, where the name alone could mean something else."""
        own = self.names.label(language)
        owners = [join.names for join in (self.path if self.field else self.path[:-1]) if join.is_role][-1:]
        if not owners and self.field and (in_full or (self.path and self.field.has_namesake)):
            owners = [self.table.names]
        owner = owners[0].label(language) if owners else ""
        space = "" if language == "zh" and not (owner[-1:].isascii() and own[0].isascii()) else " "
        return own if own.startswith(owner) else f"{owner}{space}{own}"

    def seen_from(self, root: Table) -> list["Ref"]:
        return [replace(self, root=root, path=(*path, *self.path)) for path in root.routes.get(self.root, [])]

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False, repr=False)
class Metric:
    id: str
    names: Names
    spec: MetricSpec


@dataclass(frozen=True, eq=False, repr=False)
class Segment:
    id: str
    names: Names
    spec: SegmentSpec


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    spec: ModelSpec
    tables: dict[str, Table]
    metrics: dict[str, Metric]
    segments: dict[str, Segment]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.spec.time_zone)

    def clock(self, now: datetime | None) -> Clock:
        day_first = self.spec.date_order == "day_first" if self.spec.date_order else None
        return Clock(local_now(now, self.zone), self.zone, _WEEKDAYS[self.spec.week_start], day_first)
