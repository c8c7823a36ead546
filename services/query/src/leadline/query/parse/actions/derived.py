"""Quantities made from others: running totals, ages of a cohort, shares and ratios."""

import itertools
from dataclasses import replace

from leadline.analysis.numerals import Integer
from leadline.query.parse.actions.joining import action, as_parts, changed
from leadline.query.parse.actions.quantities import quantity_of, rewritten
from leadline.query.parse.parts import (
    Figure,
    Hint,
    Parts,
    Quantity,
    Restriction,
    Series,
    only,
)
from leadline.query.semantic.model import Model


@action
def running(model: Model, parts: Parts) -> Parts | None:
    return changed(parts, Quantity, lambda part: replace(part, running=True, bare=False))


@action
def rolling(model: Model, parts: Parts, days: Integer, mean: str = "") -> Parts | None:
    def apply(figure: Figure) -> Figure:
        inner = f"average({figure.formula}, day)" if mean else figure.formula
        return Figure(f"rolling({inner}, {days.value})", figure.cost)

    return rewritten(tuple(part for part in parts if part != Series("day")), apply)


@action
def ages(model: Model, first: Integer | str, rest: tuple[int, ...] = ()) -> tuple[int, ...]:
    return (first.value if isinstance(first, Integer) else int(first), *rest)


@action
def at_ages(model: Model, metric: Quantity, ages: tuple[int, ...], unit: str = "day") -> Parts | None:
    """As in "day 1 and day 7 retention"."""
    specs = [(figure, model.metrics[figure.formula].spec) for figure in metric.options]
    aged = [figure for figure, spec in specs if (cohort := spec.retention or spec.ltv) and cohort.unit == unit]
    if not aged and any(spec.retention or spec.ltv for _, spec in specs):
        return (Hint("other_age"), metric)
    each = [Quantity(tuple(Figure(f"{figure.formula}({age})", figure.cost) for figure in aged)) for age in ages]
    return tuple(part for quantity in each for part in (Hint("and"), quantity))[1:] if aged else None


@action
def shared(
    model: Model, parts: Parts, values: Restriction | None = None, whole: Quantity | Parts | None = None
) -> Parts | None:
    if whole and list(as_parts(whole)) != only(as_parts(parts), Quantity):
        return None
    within = tuple(part for part in parts if isinstance(part, Restriction))
    marked = changed(
        parts, Quantity, lambda part: replace(part, share=True, bare=False, share_of=values, within=within)
    )
    return marked and (*([values] if values else []), *marked)


@action
def ratio(model: Model, above: Quantity | Parts, below: Quantity | Parts) -> Quantity | None:
    """Of two quantities with no filter of their own, since a query's filters hold for both."""
    match (*as_parts(above), *as_parts(below)):
        case (Quantity() as first, Quantity() as second):
            pairs = itertools.product(first.options, second.options)
            return quantity_of([Figure(f"{a.formula} / {b.formula}", a.cost + b.cost) for a, b in pairs if a != b])
    return None
