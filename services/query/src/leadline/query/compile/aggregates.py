"""The functions of a formula. Each refuses what would look right and be wrong."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Literal

from leadline.contracts.query import Grain
from leadline.query.compile.formulas import (
    Aggregate,
    Arithmetic,
    Derived,
    FieldTest,
    Formula,
    Function,
    adds_up,
    aggregates_in,
    core,
    format_of,
    map_aggregates,
)
from leadline.query.problems import Problem
from leadline.query.semantic import vocabulary
from leadline.query.semantic.model import Ref, Table

COUNTS: tuple[Function, ...] = ("count", "count_rows", "count_distinct")
OF_MEASURES: tuple[Function, ...] = ("sum", "avg", "min", "max", "median", "percentile", "last")
_DEFAULTS: dict[str, Function] = {"sum": "sum", "average": "avg", "last": "last"}


def default_function(ref: Ref) -> Function | None:
    return _DEFAULTS.get(ref.field.measure.aggregate) if ref.field and ref.field.measure else None


def aggregate(function: Function, ref: Ref, fraction: Decimal | None = None) -> Aggregate:
    field, time = ref.field, ref.root.time
    if function == "count_rows":
        return Aggregate(function, Ref(ref.root), time=time)
    if function in COUNTS:
        if field is None and ref.path and not ref.table.identity:
            raise Problem("no_identity", table=ref.table)
        # Through a join, a count is of the things joined to, each once.
        distinct = bool(ref.path) if field is None else function == "count_distinct"
        return Aggregate("count_distinct" if distinct else "count", ref, time=time)
    if field and function in ("min", "max") and (field.is_number or field.storage):
        return Aggregate(function, ref, time=time)
    if not (field and field.measure):
        raise Problem("not_a_measure", field=ref)
    if ref.path:
        raise Problem("would_repeat", field=ref, table=ref.root)
    if repeats := field.measure.repeats_within:
        raise Problem("repeated_measure", field=ref, within=ref.table.fields[repeats].names)
    if function in ("sum", "last") and field.measure.aggregate in ("ratio", "unordered"):
        raise Problem(f"{field.measure.aggregate}_rows", field=ref)
    if function == "sum" and field.measure.aggregate == "last":
        function = "last"
    return Aggregate(function, ref, time=time, fraction=fraction)


def arithmetic(operator: str, left: Formula, right: Formula) -> Arithmetic:
    (a, a_unit), (b, b_unit) = format_of(left), format_of(right)
    if "plain" in (a, b):
        raise Problem("arithmetic_on_time")
    if operator in "+-" and a == b == "money" and a_unit and b_unit and a_unit != b_unit:
        raise Problem("mixed_units", units=[a_unit, b_unit])
    return Arithmetic(operator, left, right)


def _is_a_total(formula: Formula) -> bool:
    node = core(formula)
    return adds_up(formula) or (isinstance(node, Aggregate) and node.is_zero_without_rows)


def for_each(formula: Formula, unit: Grain) -> Formula:
    """The mean of a ratio's daily values is not the ratio of its parts' means, so only totals qualify."""
    parts = list(aggregates_in(formula))
    if not _is_a_total(formula) or not all(part.is_plain and part.per in (None, unit) for part in parts):
        raise Problem("cannot_average")
    return map_aggregates(formula, lambda part: replace(part, per=unit))


def windowed(formula: Formula, window: int | Literal["cumulative", "running"]) -> Derived:
    def widen(part: Aggregate) -> Aggregate:
        if not part.is_plain or part.per not in (None, "day") or (part.per and isinstance(window, str)):
            raise Problem("cannot_window")
        return replace(part, window=window)

    kind = window if isinstance(window, str) else "rolling"
    return Derived(kind, formula, map_aggregates(formula, widen), window)


def share(formula: Formula, ignored: Callable[[Table], frozenset[Ref]]) -> Derived:
    if not _is_a_total(formula) or any(part.whole is not None for part in aggregates_in(formula)):
        raise Problem("cannot_share")
    total = map_aggregates(formula, lambda part: replace(part, whole=ignored(part.table)))
    return Derived("share", formula, Arithmetic("/", formula, total))


def per_thing(formula: Formula, thing: Ref) -> Derived:
    """The mean of each thing's total, among the things that have any such rows."""
    total = core(formula)
    if not (isinstance(total, Aggregate) and adds_up(total) and total.is_plain and thing.root is total.table):
        raise Problem("not_of_these_rows", table=thing.root)
    known = (FieldTest(thing, "not_null", ()),) if thing.field or thing.path else ()
    top = replace(total, conditions=(*total.conditions, *known))
    things = replace(aggregate("count_distinct", thing), conditions=top.conditions, time=total.time)
    return Derived("per", formula, Arithmetic("/", top, things), thing)


def count_with(thing: Ref, formula: Formula, least: Decimal) -> Derived:
    """The things whose own total reaches a number, within each group and bucket."""
    total = core(formula)
    is_a_total = isinstance(total, Aggregate) and total.is_zero_without_rows and total.is_plain and not total.per
    if not (isinstance(total, Aggregate) and is_a_total and thing.root is total.table and (thing.field or thing.path)):
        raise Problem("not_of_these_rows", table=thing.root)
    if total.of.field and total.of.field.measure and total.of.field.measure.currency:
        raise Problem("mixed_currencies", field=total.table.fields[total.of.field.measure.currency].names)
    reaching = replace(total, conditions=()), least
    things = replace(aggregate("count_distinct", thing), conditions=total.conditions, time=total.time)
    return Derived("count_with", formula, replace(things, reaching=reaching), (thing, least))


def in_unit(formula: Formula, unit: str) -> Derived:
    """A duration, converted from the unit that it is kept in."""
    part = next(aggregates_in(formula), None)
    field = part.of.field if part and part.function not in COUNTS else None
    own = vocabulary.seconds_in(field.measure.unit or field.names.full[0]) if field and field.measure else None
    wanted = vocabulary.seconds_in(unit)
    if not (own and wanted):
        raise Problem("not_a_duration")
    converted = formula if own == wanted else Arithmetic("/", Arithmetic("*", formula, own), wanted)
    return Derived("in_unit", formula, converted, unit)
