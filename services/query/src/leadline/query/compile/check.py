"""Query -> checked query: every name resolved for every table that is measured, and every period dated."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from leadline.analysis.periods.calendar import Clock, Span, shift
from leadline.contracts.query import Grain, Query
from leadline.query.compile import journeys
from leadline.query.compile.comparison import with_comparisons
from leadline.query.compile.formulas import (
    Aggregate,
    Arithmetic,
    Condition,
    Declared,
    FieldTest,
    Formula,
    Threshold,
    aggregates_in,
    core,
    map_aggregates,
    refs_in,
)
from leadline.query.compile.lines import check_lines
from leadline.query.compile.periods import GRAINS, Compared, compared, date_period
from leadline.query.compile.references import candidates, only_one, resolve, resolve_time
from leadline.query.compile.resolver import Resolver
from leadline.query.problems import Problem
from leadline.query.semantic.model import Model, Ref, Table

TIME = "time"
_FINEST: dict[str | None, Grain] = {"date": "day", "yyyymmdd": "day", "year": "year"}
_MAX_AGGREGATES = 120


@dataclass(frozen=True)
class Group:
    name: str
    refs: dict[Table, Ref]
    """What it is from each measured table."""
    is_currency: bool = False
    """Added so that amounts in different currencies stay apart."""

    @property
    def ref(self) -> Ref:
        return next(iter(self.refs.values()))


@dataclass(frozen=True)
class Checked:
    model: Model
    clock: Clock
    query: Query
    metrics: dict[str, Formula]
    """One for each column. Empty for a list."""
    groups: list[Group]
    conditions: dict[Table, tuple[Condition, ...]]
    periods: list[Compared]
    """The query's own first."""
    grain: Grain | None = None
    having: tuple[Threshold, ...] = ()
    list_time: Ref | None = None

    @property
    def span(self) -> Span | None:
        span = self.periods[0].span
        return span if span.start or span.end else None

    @cached_property
    def aggregates(self) -> list[Aggregate]:
        return _parts_of(self.metrics, self.having)

    @cached_property
    def times(self) -> list[Ref]:
        """The time dimensions that matter to the result."""
        timed = self.span or self.grain
        times = [part.time for part in self.aggregates if timed or part.needs_time]
        return list(dict.fromkeys(filter(None, (*times, self.list_time if timed else None))))

    def refs(self) -> Iterator[Ref]:
        yield from self.times
        yield from (ref for group in self.groups for ref in group.refs.values())
        conditions = (item for conditions in self.conditions.values() for item in conditions)
        yield from (ref for item in (*self.aggregates, *conditions) for ref in refs_in(item))


def check(query: Query, model: Model, clock: Clock) -> Checked:
    if len({*query.metrics, *query.dimensions}) < len(query.metrics) + len(query.dimensions):
        raise Problem("repeated_column")
    own = Compared(date_period(query.period, clock) if query.period else Span(None, None))
    return (_check_aggregation if query.metrics else _check_list)(query, model, clock, own)


def _check_list(query: Query, model: Model, clock: Clock, own: Compared) -> Checked:
    root = _listed_table(query, model)
    every = [f"{root.id}.{field.id}" for field in root.fields.values() if not field.part_of]
    groups = [_group(model, [root], name) for name in query.dimensions or root.spec.details.columns or every]
    time = resolve_time(model, root, query.time) if query.time else root.time
    if query.period or any(order.by == TIME for order in query.order):
        _check_time(root, time, own.span, [])
    for order in query.order:
        if query.rows_of is None:
            _check_among(order.by, query.dimensions)
        if order.by != TIME:
            _group(model, [root], order.by)
    conditions = {root: Resolver(model).conditions(root, query.filters, query.related)}
    return Checked(model, clock, query, {}, groups, conditions, [own], list_time=time)


def _listed_table(query: Query, model: Model) -> Table:
    """For a list of values, the dimensions' table that reaches all the others."""
    if query.rows_of:
        return only_one(model, query.rows_of).table
    tables = [candidates(model, name)[0].root for name in query.dimensions]
    return next((table for table in tables if all(other in table.routes for other in tables)), tables[0])


def _check_aggregation(query: Query, model: Model, clock: Clock, own: Compared) -> Checked:
    metrics, having = _formulas(query, model)
    parts = _parts_of(metrics, having)
    roots = list(dict.fromkeys(part.table for part in parts))
    conditions = {root: Resolver(model).conditions(root, query.filters, query.related) for root in roots}
    groups = [_group(model, roots, name) for name in query.dimensions]
    groups += _currency_groups(parts, groups, conditions)
    periods = [own, *(compared(own.span, other, query.grain, clock) for other in query.compare)]
    grain = query.grain or _own_grain(query, metrics, own.span)
    for part in parts:
        _check_timing(part, query, periods, grain)
        check_lines(part, (group.refs[part.table] for group in groups), conditions[part.table])
    for formula in (*metrics.values(), *(test.formula for test in having)):
        _check_same_rows(formula, conditions)
    columns = with_comparisons(metrics, periods, query.compare)
    checked = Checked(model, clock, query, columns, groups, conditions, periods, grain, having)
    _check_order(checked)
    if len(checked.aggregates) > _MAX_AGGREGATES:
        raise Problem("formula_too_long", limit=_MAX_AGGREGATES)
    for ref in checked.refs():
        _check_calendar_field(ref, query)
    return checked


def _formulas(query: Query, model: Model) -> tuple[dict[str, Formula], tuple[Threshold, ...]]:
    """The metric of each column, and the tests of `having`, all by the time that the query names."""

    def by_time(part: Aggregate) -> Aggregate:
        return replace(part, time=resolve_time(model, part.table, query.time)) if query.time else part

    names = [name for asked in query.metrics for name in journeys.columns_of(model, asked)]
    metrics = {name: map_aggregates(Resolver(model).metric(name), by_time) for name in names}
    tests = map(Resolver(model).threshold, query.having)
    return metrics, tuple(replace(test, formula=map_aggregates(test.formula, by_time)) for test in tests)


def _parts_of(metrics: dict[str, Formula], having: tuple[Threshold, ...] = ()) -> list[Aggregate]:
    formulas = (*metrics.values(), *(test.formula for test in having))
    return list(dict.fromkeys(part for formula in formulas for part in aggregates_in(formula)))


def _check_same_rows(formula: Formula, conditions: dict[Table, tuple[Condition, ...]]) -> None:
    """One channel's revenue over every channel's spend is the return of nothing."""
    parts = list(aggregates_in(formula)) if isinstance(core(formula), Arithmetic) else []
    limits = {part.table: part.table.restriction.allowed if part.table.restriction else () for part in parts}
    for part in parts:
        tests = [item for item in (*conditions[part.table], *part.conditions) if isinstance(item, FieldTest)]
        asked = [(test.ref.field.id, set(test.values)) for test in tests if test.op == "in" and test.ref.field]
        for table, field, values in ((table, *limit) for table, own in limits.items() for limit in own):
            is_alike = any(values == own for _, own in limits[part.table])
            if not (is_alike or any(name == field and own <= values for name, own in asked)):
                raise Problem("unlike_rows", table=table, other=part.table, field=field.replace("_", " "))


def _check_order(checked: Checked) -> None:
    query = checked.query
    groups = [*query.dimensions, *([TIME] if checked.grain else [])]
    for order in query.order:
        _check_among(order.by, [*checked.metrics, *groups])
    for name in query.limit_per:
        _check_among(name, groups)


def _check_among(name: str, options: list[str]) -> None:
    if name not in options:
        raise Problem("bad_order", name=name, options=options)


def _check_calendar_field(ref: Ref, query: Query) -> None:
    """The weekday of an order is not the weekday of its customer's sign-up."""
    field = ref.field
    if not (field and field.part_of) or field.part_of.id in field.id:
        return
    usual = ref.root.time.field if ref.root.time else None
    if usual is None:
        raise Problem("no_time", table=ref.root)
    if query.time or field.part_of is not usual:
        raise Problem("cannot_combine")


def _group(model: Model, roots: list[Table], name: str) -> Group:
    refs = {root: resolve(model, root, name) for root in roots}
    for ref in refs.values():
        if ref.shown is None:
            raise Problem("no_identity", table=ref.table)
    kinds = {
        ("number" if ref.shown.is_number else ref.shown.kind, len(ref.identity)) for ref in refs.values() if ref.shown
    }
    if len(kinds) > 1:
        raise Problem("mismatched_field", name=name)
    return Group(name, refs)


def _currency_groups(
    parts: list[Aggregate], groups: list[Group], conditions: dict[Table, tuple[Condition, ...]]
) -> list[Group]:
    refs = {part.table: ref for part in parts if (ref := _mixed_currency(part, groups, conditions[part.table]))}
    if refs and len(refs) < len(conditions):
        raise Problem("mixed_currencies", field=next(iter(refs.values())))
    return [Group("currency", refs, is_currency=True)] if refs else []


def _mixed_currency(part: Aggregate, groups: list[Group], conditions: tuple[Condition, ...]) -> Ref | None:
    """Its currency dimension, unless a filter or a group already keeps the currencies apart."""
    measure = part.of.field.measure if part.of.field else None
    if not (measure and measure.currency) or part.function.startswith("count"):
        return None
    ref = replace(part.of, field=part.of.table.fields[measure.currency])
    tests = [item for item in (*conditions, *part.conditions) if isinstance(item, FieldTest)]
    is_fixed = any(test.ref == ref and test.op == "in" and len(test.values) == 1 for test in tests)
    if not (is_fixed or any(group.refs[part.table] == ref for group in groups)):
        return ref
    # A share's total would put them together again.
    if part.whole is not None and (ref in part.whole or not (part.whole or is_fixed)):
        raise Problem("mixed_currencies", field=ref)
    return None


def _own_grain(query: Query, metrics: dict[str, Formula], span: Span) -> Grain | None:
    """DAU, a rolling total and a cohort table come as a series, unless one unit is asked for, or a ranking."""
    if query.limit or query.order or query.having or query.compare:
        return None
    unit = _natural_unit(query, metrics, span)
    if unit is None:
        return None
    unit = max([unit, *(part.per for part in _parts_of(metrics) if part.per)], key=GRAINS.index)
    is_one_unit = span.start and span.end and span.end <= shift(span.start, unit, 1)
    return None if is_one_unit else unit


def _natural_unit(query: Query, metrics: dict[str, Formula], span: Span) -> Grain | None:
    parts = _parts_of(metrics)
    if any(isinstance(part.window, int) for part in parts):
        return "day"
    cohort = next((part.cohort for part in parts if part.cohort), None)
    is_whole_table = list(metrics) != query.metrics
    if cohort and is_whole_table and not query.dimensions:
        is_short = span.start and span.end and (span.end - span.start).days <= 31
        return "week" if cohort.unit == "day" and not is_short else cohort.unit
    declared = (core(formula) for formula in metrics.values() if isinstance(formula, Declared))
    return next((node.per for node in declared if isinstance(node, Aggregate) and node.per), None)


def _check_timing(part: Aggregate, query: Query, periods: list[Compared], grain: Grain | None) -> None:
    finest = part.per or ("day" if part.window else None)
    if query.compare and not (query.period or grain):
        raise Problem("needs_start")
    if query.period or grain or part.needs_time:
        for period in periods:
            _check_time(part.table, part.time, period.span, [grain, finest])
    if finest and grain and GRAINS.index(grain) < GRAINS.index(finest):
        raise Problem("finer_than_metric")
    if grain and not query.dimensions and part.whole == frozenset() and part.needs_time:
        raise Problem("share_of_what")


def _check_time(table: Table, time: Ref | None, span: Span, units: list[Grain | None]) -> None:
    if time is None or time.field is None:
        times = [Ref(table, (), field) for field in table.fields.values() if field.storage]
        raise Problem("which_time" if times else "no_time", table=table, options=times)
    finest = _FINEST.get(time.field.storage, "hour")
    too_fine = any(GRAINS.index(unit) < GRAINS.index(finest) for unit in units if unit)
    too_fine |= finest != "hour" and not span.is_whole_days
    too_fine |= finest == "year" and any((end.month, end.day) != (1, 1) for end in (span.start, span.end) if end)
    if too_fine:
        raise Problem(f"only_whole_{finest}s", field=time)
