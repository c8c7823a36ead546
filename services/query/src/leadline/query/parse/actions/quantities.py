"""What is counted or measured."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from leadline.analysis.grammar import Either
from leadline.analysis.numerals import Integer
from leadline.contracts.query import Grain
from leadline.query.compile.aggregates import default_function
from leadline.query.compile.formulas import aggregates_in, format_of
from leadline.query.compile.resolver import resolve_metric
from leadline.query.parse.actions.joining import action, as_parts, changed
from leadline.query.parse.actions.names import owned
from leadline.query.parse.actions.restrictions import the_amount
from leadline.query.parse.counting import people_behind
from leadline.query.parse.parts import (
    Figure,
    Grouping,
    Named,
    Part,
    Parts,
    Quantity,
    Rank,
    Restriction,
    Series,
    Unit,
    only,
)
from leadline.query.problems import Problem
from leadline.query.semantic import vocabulary
from leadline.query.semantic.model import Model, Ref


def quantity_of(figures: list[Figure], bare: bool = False) -> Quantity | None:
    return Quantity(tuple(figures), bare=bare) if figures else None


def rewritten(parts: Part | Parts, rewrite: Callable[[Figure], Figure | None]) -> Parts | None:
    def apply(part: Quantity) -> Quantity | None:
        figures: list[Figure] = []
        for figure in part.options:
            try:
                figures += filter(None, [rewrite(figure)])
            except Problem:
                continue
        return replace(part, options=tuple(figures), bare=False) if figures else None

    return changed(parts, Quantity, apply)


def _is_a_total(model: Model, figure: Figure) -> bool:
    return all(part.is_zero_without_rows for part in aggregates_in(resolve_metric(model, figure.formula)))


@action
def count(model: Model, things: Named, bare: str = "") -> Quantity | None:
    figures = [
        Figure(f"count_distinct({ref.name})", cost) if ref.field else Figure(f"count({ref.name})", cost, ref)
        for ref, cost, _ in things.options
    ]
    return quantity_of(figures, bare=bool(bare))


@action
def such_rows(model: Model, values: Restriction) -> Either:
    """As in "surgeons", where surgeon is a value of the doctors' speciality, and in a segment's name."""
    tests = [t for t in values.options if t.op != "in" or (values.plural and t.ref.field is not t.ref.table.display)]
    return Either(
        (
            replace(values, options=(test,)),
            Quantity((Figure(f"count({test.ref.table.id})", 0, Ref(test.ref.table)),), bare=True),
        )
        for test in tests
        if test.op in ("in", "in_segment")
    )


@action
def counted(model: Model, parts: Parts, distinct: str = "") -> Parts | None:
    """As in "how many", said of a noun or of a metric that is not money or a rate."""

    def keep(figure: Figure) -> Figure | None:
        formula = resolve_metric(model, figure.formula)
        if distinct and not all(part.function.startswith("count") for part in aggregates_in(formula)):
            return None
        adds = all(part.is_zero_without_rows or part.function == "last" for part in aggregates_in(formula))
        return figure._replace(usual=None) if adds and format_of(formula)[0] == "number" else None

    return rewritten(parts, keep)


@action
def headcount(model: Model, parts: Parts) -> Parts | None:
    """登录人数 counts the players who logged in, and not their logins."""

    def apply(figure: Figure) -> Figure | None:
        people = people_behind(figure.kind_of or (figure.counts.table if figure.counts else None))
        if not people:
            return figure
        is_plain = len(people) == 1 and figure.counts and not figure.counts.path
        [ref, *_] = people
        formula = f"{'count_distinct' if ref.field else 'count'}({ref.name})"
        return Figure(formula, figure.cost + 0.1, None if ref.field else ref) if is_plain else None

    things = counted(model, parts)
    return things and rewritten(things, apply)


@action
def units_sold(model: Model, parts: Parts) -> Parts | None:
    """A track that was sold twice is two "tracks sold"."""
    sold = [
        (join.target, Ref(table, (), field))
        for table in model.tables.values()
        for field in table.fields.values()
        if "units sold" in field.names.short
        for join in table.joins.values()
        if join.target.spec.display
    ]

    def apply(part: Quantity) -> Quantity | None:
        figures = [(f, ref) for f in part.options for thing, ref in sold if Ref(thing) == f.counts or ref == f.usual]
        return quantity_of([Figure(f"sum({ref.name})", figure.cost) for figure, ref in figures], bare=part.bare)

    return changed(parts, Quantity, apply)


@action
def measured(model: Model, measure: Named) -> Quantity | None:
    """A measure with no aggregate named gets its usual one."""
    return quantity_of(
        [
            Figure(f"{default_function(ref) or 'sum'}({ref.name})", cost, usual=ref, qualified=qualified)
            for ref, cost, qualified in measure.options
        ]
    )


@action
def aggregated(model: Model, function: str, parts: Parts) -> Parts | None:
    every = only(parts, Series) or _own_series(model, parts, function)
    if every and function not in ("total", "total_worth", "sum"):
        return _over_time(model, function, tuple(part for part in parts if part not in every), every[0].grain)

    def apply(figure: Figure) -> Figure | None:
        is_total = function.startswith("total")
        if measure := figure.usual:
            # The mean of a stock's rows is not the average stock.
            if function == "avg" and default_function(measure) == "last":
                return None
            unsummable = measure if is_total and default_function(measure) == "avg" else None
            return Figure(f"{'sum' if is_total else function}({measure.name})", figure.cost, unsummable=unsummable)
        # "Total orders" is their number, but their "sum" or their worth is not.
        if figure.counts or figure.formula.startswith("count"):
            return figure if function == "total" else None
        units = {part.per for part in aggregates_in(resolve_metric(model, figure.formula))}
        if units != {None}:
            return Figure(f"average({figure.formula}, {units.pop()})", figure.cost) if function == "avg" else None
        return figure if (is_total or function == "sum") and _is_a_total(model, figure) else None

    result = rewritten(parts, apply)
    return result and changed(result, Quantity, lambda part: replace(part, row_average=function == "avg"))


def _own_series(model: Model, parts: Parts, function: str) -> list[Series]:
    """The "peak DAU" is that of one day, though no day is named."""
    names = [figure.formula for figure in only(parts, Quantity)[0].options]
    formulas = [resolve_metric(model, name) for name in names if name in model.metrics]
    units = {part.per for formula in formulas for part in aggregates_in(formula)}
    return [Series(unit) for unit in units if unit and len(units) == 1 and function in ("max", "min")]


def _over_time(model: Model, function: str, parts: Parts, grain: Grain | None) -> Parts | None:
    """The average daily revenue is a mean of days' totals, and the highest is that of one day."""
    [quantity] = [part for part in parts if isinstance(part, Quantity)]
    if function == "avg" and all(
        figure.usual and default_function(figure.usual) == "avg" for figure in quantity.options
    ):
        return (Series(grain), *parts)
    if function == "avg":
        return average_per_unit(model, parts, grain, stated="yes")
    ranked = changed(parts, Quantity, lambda part: replace(part, ranks=True))
    return (
        (Rank(function == "max", 1), Series(grain, ranked=True), *ranked)
        if ranked and function in ("max", "min")
        else None
    )


def _is_flow(figure: Figure) -> bool | None:
    """Whether "its average per X" is a mean of totals, as for revenue, or of rows, as for salary. None if unclear."""
    field = figure.usual.field if figure.usual else None
    if field is None or figure.usual is None:
        return True
    if figure.qualified or figure.usual.root.spec.display or default_function(figure.usual) != "sum":
        return False
    return any(vocabulary.suggests("flow", name) for name in (*field.names.full, *field.names.short)) or None


@action
def average_per_unit(model: Model, parts: Parts, grain: Grain | None, stated: str = "") -> Parts | None:
    def apply(figure: Figure) -> Figure | None:
        if (not stated and _is_flow(figure) is False) or not _is_a_total(model, figure):
            return None
        return Figure(f"average({figure.formula}, {grain})", figure.cost)

    return rewritten(parts, apply)


@action
def average_per_thing(model: Model, parts: Parts, thing: Named) -> Parts | None:
    """The total, over the number of things that have any of it."""

    def apply(figure: Figure) -> Figure | None:
        if _is_flow(figure) is False or not _is_a_total(model, figure):
            return None
        own = list(aggregates_in(resolve_metric(model, figure.formula)))
        reached = [(o.cost + len(ref.path), ref) for o in thing.options for ref in o.ref.seen_from(own[0].table)]
        reached = [(cost, ref) for cost, ref in reached if ref.field is None or ref.field.identifies]
        nearest = [ref for cost, ref in reached if cost == min(cost for cost, _ in reached)]
        if len(own) > 1 or len(nearest) != 1 or nearest[0] == figure.counts:
            return None
        return Figure(f"per({figure.formula}, {nearest[0].name})", figure.cost + min(cost for cost, _ in reached))

    return rewritten(parts, apply)


@action
def average_by(model: Model, parts: Parts, by: Part | Parts) -> Parts | None:
    """The other reading of "average X per Y": the mean of X's rows, for each Y."""
    is_category = any(
        o.ref.field and not o.ref.field.identifies
        for p in as_parts(by)
        if isinstance(p, Grouping)
        for o in p.of.options
    )
    of_rows = rewritten(parts, lambda figure: None if _is_flow(figure) and not is_category else figure)
    group = changed(by, Grouping, lambda part: replace(part, per=True))
    averaged = of_rows and aggregated(model, "avg", of_rows)
    settled = averaged and changed(averaged, Quantity, lambda part: replace(part, row_average=False))
    return (*settled, *group) if settled and group else None


@action
def aggregated_of(model: Model, table: Named, function: str, measure: Named) -> Parts | None:
    """As in 发票的平均金额, where the aggregate stands between a table and its measure."""
    own = owned(model, table, measure)
    usual = measured(model, own) if own else None
    return aggregated(model, function, (usual,)) if usual else None


@action
def extreme_row(model: Model, superlative: Parts, table: Named) -> Quantity | None:
    """How long "the longest session" is, where its rows have no name to give."""
    rank, quantity = only(superlative, Rank)[0], only(superlative, Quantity)[0]
    tables = [option.ref.root for option in table.options if not (option.ref.path or option.ref.root.display)]
    measures = [f.usual for f in quantity.options if f.usual and f.usual.root in tables and not table.plural]
    return quantity_of([Figure(f"{'max' if rank.descending else 'min'}({ref.name})") for ref in measures])


@action
def percentile(model: Model, parts: Parts, number: Integer) -> Parts | None:
    def apply(figure: Figure) -> Figure | None:
        fraction = Decimal(number.value) / 100
        return Figure(f"percentile({figure.usual.name}, {fraction})", figure.cost) if figure.usual else None

    return rewritten(parts, apply) if 0 < number.value < 100 else None


@action
def extreme_time(model: Model, function: str, time: Named) -> Quantity | None:
    return quantity_of([Figure(f"{function}({option.ref.name})", option.cost) for option in time.options])


@action
def unit(model: Model, unit: str) -> Unit:
    return Unit({"1": "seconds", "60": "minutes", "3600": "hours"}[unit])


@action
def worth(model: Model, parts: Parts, function: str) -> Parts | None:
    """The "average invoice" is the mean of its amount."""

    def apply(figure: Figure) -> Figure | None:
        amounts = the_amount(figure.counts.table) if figure.counts and not figure.counts.path else []
        if not amounts or (function == "sum" and default_function(amounts[0].ref) != "sum"):
            return None
        return Figure(f"{function}({amounts[0].ref.name})", figure.cost)

    return rewritten(parts, apply)
