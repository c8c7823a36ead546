"""What the question grammar's rules mean. Each returns None where its parts do not fit together."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeVar, cast

from leadline.analysis.grammar import Action
from leadline.analysis.numerals import Integer
from leadline.contracts.query import MAX_ROWS, Grain, Operator, Value
from leadline.query.compile.metrics import aggregates_in, default_function, resolve_metric
from leadline.query.parse.parts import (
    Figure,
    Grouping,
    Hint,
    Mention,
    Named,
    Option,
    Part,
    Parts,
    Quantity,
    Rank,
    Restriction,
    Series,
    Test,
    TimeOf,
)
from leadline.query.semantic.model import Model, Ref
from leadline.query.semantic.schema import DimensionSpec

ACTIONS: dict[str, Action] = {}
Function = TypeVar("Function", bound=Action)
T = TypeVar("T")

_OPPOSITES: dict[Operator, Operator] = {"in": "not_in", "is_null": "not_null", "not_null": "is_null"}


def action(function: Function) -> Function:
    ACTIONS[function.__name__] = function
    return function


def _parts(value: Part | Parts) -> Parts:
    return value if isinstance(value, tuple) else (value,)


def _changed(parts: Part | Parts, kind: type[T], change: Callable[[T], Part | None]) -> Parts | None:
    changed = tuple(change(part) if isinstance(part, kind) else part for part in _parts(parts))
    return None if None in changed else cast(Parts, changed)


@action
def together(model: Model, **parts: Part | Parts) -> Parts:
    return tuple(part for value in parts.values() for part in _parts(value))


@action
def hint(model: Model, kind: Any, **parts: Part | Parts) -> Parts:
    return (Hint(kind), *together(model, **parts))


@action
def scaled(model: Model, number: Decimal, scale: str) -> Decimal:
    return number * Decimal(scale)


# Names


@action
def owned(model: Model, owner: Named, thing: Named) -> Named | None:
    """As in "customer country" and "the origin of flights"."""
    options = []
    for outer in owner.options:
        for inner in thing.options:
            ref, cost = inner.ref, outer.cost + inner.cost
            if ref.root is outer.ref.table and (ref.field or ref.path):
                paths = [ref.path]
            else:
                paths = [path for path in outer.ref.table.routes.get(ref.root, []) if path and ref == Ref(ref.root)]
            options += [Option(Ref(outer.ref.root, (*outer.ref.path, *path), ref.field), cost, True) for path in paths]
    return Named(tuple(options), thing.plural) if options else None


@action
def time_of_table(model: Model, table: Named) -> Named | None:
    """As in "by order month"."""
    times = [(option, option.ref.table.time) for option in table.options]
    options = [Option(Ref(o.ref.root, (*o.ref.path, *time.path), time.field), o.cost) for o, time in times if time]
    return Named(tuple(options)) if options else None


@action
def identified(model: Model, dimension: Named) -> Named | None:
    """An id that stands for things with no table of their own, when it is called by their name."""
    options = tuple(
        option
        for option in dimension.options
        if isinstance(spec := option.ref.field and option.ref.field.spec, DimensionSpec) and spec.identifies
        if dimension.plural or option.cost
    )
    return replace(dimension, options=options) if options else None


# Restrictions


def _tests(tests: list[Test]) -> Restriction | None:
    return Restriction(tuple(tests)) if tests else None


@action
def one_of(model: Model, first: Restriction, rest: Restriction, word: str = "") -> Restriction | None:
    tests = [
        a._replace(values=tuple(dict.fromkeys((*a.values, *b.values))), cost=a.cost + b.cost)
        for a in first.options
        for b in rest.options
        if a.ref == b.ref
    ]
    return Restriction(tuple(tests), joined_by_and=bool(word) or rest.joined_by_and) if tests else None


@action
def value_of(model: Model, field: Named, values: Restriction) -> Restriction | None:
    """After a table's name, a value is that of its display name."""
    tests = [
        Test(replace(option.ref, field=test.ref.field), "in", test.values, option.cost + test.cost)
        for option in field.options
        for test in values.options
        if option.ref.shown is test.ref.field
    ]
    return replace(values, options=tuple(tests)) if tests else None


@action
def value_within(model: Model, table: Named, values: Restriction) -> Restriction | None:
    """As in "origin Paris", where a role says whose value it is."""
    tests = [
        Test(replace(option.ref, field=test.ref.field), "in", test.values, option.cost + test.cost)
        for option in table.options
        for test in values.options
        if option.ref.path and option.ref.table is test.ref.root
    ]
    return replace(values, options=tuple(tests)) if tests else None


@action
def called(model: Model, values: Restriction) -> Restriction | None:
    return _tests(
        [test._replace(by_nearness=True) for test in values.options if test.ref.field is test.ref.table.display]
    )


@action
def negated(model: Model, parts: Part | Parts) -> Parts | None:
    def negate(part: Restriction) -> Restriction | None:
        tests = [test._replace(op=_OPPOSITES[test.op]) for test in part.options if test.op in _OPPOSITES]
        return replace(part, options=tuple(tests), negated=True, bare=False) if tests else None

    return _changed(parts, Restriction, negate)


@action
def unintroduced(model: Model, values: Restriction) -> Restriction:
    return replace(values, bare=True)


def _as_value(number: Decimal) -> Value:
    return int(number) if number == number.to_integral_value() else f"{number:f}"


@action
def compared(model: Model, field: Named, op: Any, number: Decimal, upper: Decimal | None = None) -> Restriction | None:
    values = tuple(_as_value(item) for item in (number, upper) if item is not None)
    tests = []
    for ref, cost, _ in field.options:
        identity = ref.table.identity
        target = ref.field or (ref.table.field_of(identity[0]) if op == "in" and len(identity) == 1 else None)
        if target and target.is_number:
            tests.append(Test(replace(ref, field=target), op, values, cost))
    return _tests(tests)


# Quantities


def _quantity(figures: list[Figure], bare: bool = False) -> Quantity | None:
    return Quantity(tuple(figures), bare=bare) if figures else None


@action
def count(model: Model, things: Named, bare: str = "") -> Quantity | None:
    figures = [
        Figure(f"count_distinct({ref.name})", cost) if ref.field else Figure(f"count({ref.name})", cost, ref)
        for ref, cost, _ in things.options
    ]
    return _quantity(figures, bare=bool(bare))


@action
def counted(model: Model, parts: Parts) -> Parts | None:
    """As in "how many", said of a noun or of a metric that is a whole number."""

    def is_whole(figure: Figure) -> bool:
        return all(
            part.function.startswith("count")
            or (
                part.function in ("sum", "last")
                and part.of.shown
                and part.of.shown.measure
                and part.of.shown.measure.format != "money"
            )
            for part in aggregates_in(resolve_metric(model, figure.formula))
        )

    return _changed(parts, Quantity, lambda part: _quantity([f for f in part.options if f.counts or is_whole(f)]))


@action
def measured(model: Model, measure: Named) -> Quantity | None:
    """A measure with no aggregate named gets its usual one."""
    return _quantity(
        [Figure(f"{default_function(ref) or 'sum'}({ref.name})", cost, usual=ref) for ref, cost, _ in measure.options]
    )


@action
def aggregated(model: Model, function: str, parts: Parts) -> Parts | None:
    is_total = function.startswith("total")

    def apply(figure: Figure) -> Figure | None:
        if measure := figure.usual:
            unsummable = is_total and default_function(measure) not in ("sum", "last")
            formula = f"{'sum' if is_total else function}({measure.name})"
            return Figure(formula, figure.cost, unsummable=measure if unsummable else None)
        # "Total orders" is their number, but their "sum" or their worth is not.
        if figure.counts or figure.formula.startswith("count"):
            return figure if function == "total" else None
        parts = aggregates_in(resolve_metric(model, figure.formula))
        adds_up = all(part.is_zero_without_rows and not part.per for part in parts)
        return figure if (is_total or function == "sum") and adds_up else None

    return _changed(parts, Quantity, lambda part: _quantity([new for figure in part.options if (new := apply(figure))]))


@action
def aggregated_of(model: Model, table: Named, function: str, measure: Named) -> Parts | None:
    """As in 发票的平均金额, where the aggregate stands between a table and its measure."""
    own = owned(model, table, measure)
    usual = measured(model, own) if own else None
    return aggregated(model, function, (usual,)) if usual else None


@action
def ranking(model: Model, parts: Parts, direction: str = "", **others: Part | Parts) -> Parts | None:
    ranked = _changed(parts, Quantity, lambda part: replace(part, ranks=True))
    rank = Rank(direction == "down") if direction else Hint("needs_rank")
    return (*together(model, **others), rank, *ranked) if ranked else None


# Groups and ranks


@action
def grouping(model: Model, by: Named) -> Grouping:
    return Grouping(by)


@action
def per(model: Model, parts: Part | Parts) -> Parts | None:
    return _changed(parts, Grouping, lambda part: replace(part, per=True))


@action
def series(model: Model, grain: Grain | None = None, time: Named | None = None, plural: str = "") -> Parts:
    return (Series(grain, plural=bool(plural)), *([TimeOf(time)] if time else []))


@action
def timed(model: Model, time: Named, **parts: Part | Parts) -> Parts:
    return (TimeOf(time), *together(model, **parts))


@action
def mention(model: Model, parts: Parts, linked: str = "") -> Parts | None:
    """Takes a noun phrase that was read as a count."""

    def named(part: Quantity) -> Mention | None:
        options = tuple(Option(figure.counts, figure.cost) for figure in part.options if figure.counts)
        return Mention(Named(options), bool(linked)) if options and part.bare else None

    return _changed(parts, Quantity, named)


@action
def ranked(model: Model, parts: Part | Parts = (), direction: str = "", count: Integer | None = None) -> Hashable:
    """The group that is being ranked, as in "top 5 countries" and "which country"."""
    if count and not 0 < count.value <= MAX_ROWS:
        return None
    marked = tuple(replace(p, ranked=True) if isinstance(p, Grouping | Series) else p for p in _parts(parts))
    descending = direction == "down" if direction else None
    return (Rank(descending, count.value if count else None, alone=not marked), *marked)


@action
def ordered(model: Model, direction: str, parts: Parts = ()) -> Parts | None:
    marked = _changed(parts, Quantity, lambda part: replace(part, ranks=True))
    return None if marked is None else (Rank(direction == "down", limits=False), *marked)
