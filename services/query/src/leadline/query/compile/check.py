"""Query -> checked query: every name resolved for every table that is measured, and every period dated."""

from dataclasses import dataclass, replace

from leadline.analysis.periods.calendar import Clock, Span, shift
from leadline.analysis.periods.phrases import read_period
from leadline.contracts.query import DateRange, Grain, Query
from leadline.query.compile.conditions import Condition, resolve_filter
from leadline.query.compile.metrics import Aggregate, Formula, aggregates_in, map_aggregates, resolve_metric
from leadline.query.compile.references import resolve, resolve_time
from leadline.query.problems import Problem
from leadline.query.semantic.model import Model, Ref, Table

GRAINS: tuple[Grain, ...] = ("hour", "day", "week", "month", "quarter", "year")
TIME = "time"
_FINEST: dict[str | None, Grain] = {"date": "day", "yyyymmdd": "day", "year": "year"}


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
    groups: list[Group]
    conditions: dict[Table, tuple[Condition, ...]]
    span: Span | None
    grain: Grain | None

    @property
    def aggregates(self) -> list[Aggregate]:
        return list(dict.fromkeys(part for formula in self.metrics.values() for part in aggregates_in(formula)))

    @property
    def times(self) -> list[Ref]:
        """The time dimensions that matter to the result."""
        timed = self.span or self.grain
        parts = [part for part in self.aggregates if timed or part.per or part.function == "last"]
        return list(dict.fromkeys(part.time for part in parts if part.time))


def check(query: Query, model: Model, clock: Clock) -> Checked:
    if len({*query.metrics, *query.dimensions}) < len(query.metrics) + len(query.dimensions):
        raise Problem("repeated_column")
    metrics = {name: resolve_metric(model, name) for name in query.metrics}
    if time := query.time:
        metrics = {
            name: map_aggregates(formula, lambda part: replace(part, time=resolve_time(model, part.table, time)))
            for name, formula in metrics.items()
        }
    parts = [part for formula in metrics.values() for part in aggregates_in(formula)]
    roots = list(dict.fromkeys(part.table for part in parts))
    conditions = {root: tuple(resolve_filter(model, root, item) for item in query.filters) for root in roots}
    groups = [_group(model, roots, name) for name in query.dimensions]
    groups += _currency_groups(parts, roots, groups, conditions)
    span = date_period(query.period, clock) if query.period else None
    grain = query.grain or _own_grain(parts, span, query)
    for part in parts:
        _check_time(part, span, grain)
    sortable = [*query.metrics, *query.dimensions, *([TIME] if grain else [])]
    for order in query.order:
        if order.by not in sortable:
            raise Problem("bad_order", name=order.by, options=sortable)
    return Checked(model, clock, query, metrics, groups, conditions, span, grain)


def date_period(period: str | DateRange, clock: Clock) -> Span | None:
    if isinstance(period, DateRange):
        return Span.of(period) if period.start or period.end else None
    spans = read_period(period, clock)
    if not spans:
        raise Problem("unknown_period", name=period)
    if len(spans) > 1:
        raise Problem("ambiguous_period", name=period, options=spans)
    return spans[0]


def _group(model: Model, roots: list[Table], name: str) -> Group:
    refs = {root: resolve(model, root, name) for root in roots}
    for ref in refs.values():
        if ref.shown is None:
            raise Problem("no_identity", table=ref.table)
    if len({"number" if ref.shown.is_number else ref.shown.kind for ref in refs.values() if ref.shown}) > 1:
        raise Problem("mismatched_field", name=name)
    return Group(name, refs)


def _currency_groups(
    parts: list[Aggregate],
    roots: list[Table],
    groups: list[Group],
    conditions: dict[Table, tuple[Condition, ...]],
) -> list[Group]:
    refs = {}
    for part in parts:
        measure = part.of.field.measure if part.of.field else None
        if measure and measure.currency and not part.function.startswith("count"):
            ref = replace(part.of, field=part.of.table.fields[measure.currency])
            fixed = [c for c in (*conditions[part.table], *part.conditions) if c.op == "in" and len(c.values) == 1]
            if ref not in (*(c.ref for c in fixed), *(group.refs[part.table] for group in groups)):
                refs[part.table] = ref
    if refs and len(refs) < len(roots):
        raise Problem("mixed_currencies", field=next(iter(refs.values())))
    return [Group("currency", refs, is_currency=True)] if refs else []


def _own_grain(parts: list[Aggregate], span: Span | None, query: Query) -> Grain | None:
    """A metric such as DAU comes as a series, unless one unit is asked for, or a ranking."""
    per = next((part.per for part in parts if part.per), None)
    if per is None or query.limit or query.order:
        return None
    return None if span and span.start and span.end and span.end <= shift(span.start, per, 1) else per


def _check_time(part: Aggregate, span: Span | None, grain: Grain | None) -> None:
    if not (span or grain or part.per or part.function == "last"):
        return
    if part.time is None or part.time.field is None:
        times = [Ref(part.table, (), field) for field in part.table.fields.values() if field.storage]
        raise Problem("which_time" if times else "no_time", table=part.table, options=times)
    finest = _FINEST.get(part.time.field.storage, "hour")
    ends = [end for end in (span.start, span.end) if end] if span else []
    too_fine = any(GRAINS.index(unit) < GRAINS.index(finest) for unit in (grain, part.per) if unit)
    too_fine |= finest != "hour" and span is not None and not span.is_whole_days
    too_fine |= finest == "year" and any((end.month, end.day) != (1, 1) for end in ends)
    if too_fine:
        raise Problem(f"only_whole_{finest}s", field=part.time)
    if part.per and grain and GRAINS.index(grain) < GRAINS.index(part.per):
        raise Problem("finer_than_metric")
