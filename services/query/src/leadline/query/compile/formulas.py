"""What a metric and a filter are once their names are resolved."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Literal

from leadline.contracts.query import Grain, Operator, Period
from leadline.contracts.results import Format
from leadline.query.semantic.model import Metric, Ref, Segment, Table
from leadline.query.semantic.names import Names

Function = Literal["count", "count_rows", "count_distinct", "sum", "avg", "min", "max", "median", "percentile", "last"]
Typed = str | bool | int | Decimal | date

_ARITHMETIC: dict[str, Callable[[Decimal, Decimal], Decimal]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": lambda change, base: change / abs(base),
}


@dataclass(frozen=True)
class FieldTest:
    ref: Ref
    op: Operator
    values: tuple[Typed, ...]


@dataclass(frozen=True)
class Threshold:
    formula: "Formula"
    op: Operator
    values: tuple[int | Decimal, ...]


@dataclass(frozen=True)
class Behaviour:
    """Whether a thing has rows in another table."""

    thing: Ref
    rows: Ref
    """The same thing, as reached from that other table."""
    exists: bool
    conditions: tuple["Condition", ...]
    period: Period | None
    having: tuple[Threshold, ...]


@dataclass(frozen=True)
class Membership:
    segment: Segment
    conditions: tuple["Condition", ...]
    is_member: bool


Condition = FieldTest | Behaviour | Membership


@dataclass(frozen=True)
class Cohort:
    """Of the things that are old enough: how many there are, how many came back, or what they brought."""

    kind: Literal["size", "returned", "value"]
    rows: Ref
    conditions: tuple[Condition, ...]
    unit: Grain
    age: int
    """The last unit that counts; 0 is the one in which the thing began."""
    value: "Aggregate | None" = None


@dataclass(frozen=True)
class Step:
    names: Names
    thing: Ref
    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class Funnel:
    steps: tuple[Step, ...]
    within_hours: float


@dataclass(frozen=True)
class Aggregate:
    function: Function
    of: Ref
    """Its root is the table whose rows are aggregated."""
    conditions: tuple[Condition, ...] = ()
    time: Ref | None = None
    fraction: Decimal | None = None
    per: Grain | None = None
    """Computed for each such unit of time, and averaged over longer ones."""
    window: int | Literal["cumulative", "running"] | None = None
    """Reaches back from the end of each bucket: so many days, for ever, or to the start of the period."""
    whole: frozenset[Ref] | None = None
    """For a share's total: the fields whose groups and filters it ignores. If empty, it ignores every group."""
    cohort: Cohort | None = None
    funnel: Funnel | None = None
    step: int = 0
    reaching: "tuple[Aggregate, Decimal] | None" = None
    """Counts only the things for which that total, over the same rows, is at least that much."""
    period: int = 0
    """Which of the compared periods."""

    @property
    def table(self) -> Table:
        return self.of.root

    @property
    def currency(self) -> Ref | None:
        name = self.of.field.measure.currency if self.of.field and self.of.field.measure else None
        return Ref(self.table, (), self.table.fields[name]) if name and self.function == "sum" else None

    @property
    def counts_rows(self) -> bool:
        """Things are counted by their key, unless the database guarantees one row for each."""
        table = self.table
        is_one_each = not table.identity or table.keeps_unique(table.identity)
        return self.function == "count_rows" or (self.of == Ref(table) and is_one_each)

    @property
    def is_zero_without_rows(self) -> bool:
        return self.function in ("count", "count_rows", "count_distinct", "sum")

    @property
    def is_plain(self) -> bool:
        is_special = self.window or self.cohort or self.funnel or self.reaching or self.function == "last"
        return not is_special and self.whole is None

    @property
    def needs_time(self) -> bool:
        return bool(self.per or self.window or self.cohort or self.funnel or self.function == "last")


@dataclass(frozen=True)
class Arithmetic:
    operator: str
    """One of + - * /, or % for a change against the size of its base."""
    left: "Formula"
    right: "Formula"


@dataclass(frozen=True)
class Declared:
    """A metric of the model, kept as such so that it can be named and explained."""

    metric: Metric
    formula: "Formula"


@dataclass(frozen=True)
class Derived:
    """Made from another metric, such as its share. `kind` is the key of its label."""

    kind: str
    subject: "Formula | Names"
    formula: "Formula"
    detail: object = ""


Formula = Aggregate | Arithmetic | Declared | Derived | Decimal


def aggregates_in(formula: Formula) -> Iterator[Aggregate]:
    match formula:
        case Aggregate():
            yield formula
        case Arithmetic():
            yield from aggregates_in(formula.left)
            yield from aggregates_in(formula.right)
        case Declared() | Derived():
            yield from aggregates_in(formula.formula)


def map_aggregates(formula: Formula, change: Callable[[Aggregate], Aggregate]) -> Formula:
    match formula:
        case Aggregate():
            return change(formula)
        case Arithmetic(sign, left, right):
            return Arithmetic(sign, map_aggregates(left, change), map_aggregates(right, change))
        case Declared() | Derived():
            return replace(formula, formula=map_aggregates(formula.formula, change))
    return formula


def core(formula: Formula) -> Aggregate | Arithmetic | Decimal:
    """Without the names that wrap it."""
    return core(formula.formula) if isinstance(formula, Declared | Derived) else formula


def refs_in(item: Aggregate | Condition) -> Iterator[Ref]:
    """Every field and thing that it reads, at any depth."""
    inner: list[Aggregate | Condition] = []
    match item:
        case FieldTest():
            yield item.ref
        case Membership():
            inner += item.conditions
        case Behaviour():
            yield from filter(None, (item.thing, item.rows, item.rows.root.time if item.period else None))
            inner += (*item.conditions, *(part for test in item.having for part in aggregates_in(test.formula)))
        case Aggregate():
            yield item.of
            inner += (*item.conditions, *(item.reaching[:1] if item.reaching else ()))
            if cohort := item.cohort:
                yield cohort.rows
                inner += (*cohort.conditions, *([cohort.value] if cohort.value else []))
            for step in item.funnel.steps if item.funnel else ():
                yield step.thing
                inner += step.conditions
    for part in inner:
        yield from refs_in(part)


def value_without_rows(formula: Formula, total: Decimal = Decimal(0)) -> Decimal | None:
    """`total` stands in for what a share is a share of."""
    match node := core(formula):
        case Aggregate():
            if node.whole is not None:
                return total
            return Decimal(0) if node.is_zero_without_rows else None
        case Arithmetic(sign, left, right):
            a, b = value_without_rows(left, total), value_without_rows(right, total)
            return None if a is None or b is None or (sign in "/%" and not b) else _ARITHMETIC[sign](a, b)
    return node


def adds_up(formula: Formula) -> bool:
    """Whether its values over separate sets of rows sum to its value over them all."""
    match node := core(formula):
        case Aggregate():
            is_a_sum = node.function in ("count", "count_rows", "sum", "last")
            return is_a_sum and not (node.per or node.cohort or node.funnel) and node.whole is None
        case Arithmetic("+" | "-", left, right):
            return adds_up(left) and adds_up(right)
    return False


def format_of(formula: Formula) -> tuple[Format, str | None]:
    """How to show its values, and their unit."""
    match formula:
        case Declared(metric, inner):
            format, unit = format_of(inner)
            return metric.spec.format or format, metric.spec.unit or (None if metric.spec.format == "percent" else unit)
        case Derived(kind="share" | "change_rate" | "retention" | "conversion"):
            return "percent", None
        case Derived(kind="in_unit"):
            return "number", str(formula.detail)
        case Derived():
            return format_of(formula.formula)
        case Aggregate(cohort=Cohort(kind="value", value=Aggregate() as value)):
            return format_of(value)
        case Aggregate(function, Ref(field=field)) if field and not function.startswith("count"):
            if field.storage:
                return "plain", None
            return (field.measure.format, field.measure.unit) if field.measure else ("number", None)
        case Arithmetic(sign, left, right) if sign != "/" or format_of(right) == ("number", None):
            return format_of(right if format_of(left) == ("number", None) and sign != "/" else left)
    return "number", None
