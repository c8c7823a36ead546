"""A comparison's columns: each metric for each period, and for two periods, its change."""

from dataclasses import replace
from functools import partial

from leadline.contracts.query import Period
from leadline.query.compile.formulas import Arithmetic, Derived, Formula, format_of, map_aggregates
from leadline.query.compile.periods import Compared


def change_of(metric: str) -> str:
    return f"{metric} change"


def rate_of(metric: str) -> str:
    return f"{metric} change rate"


def with_comparisons(metrics: dict[str, Formula], periods: list[Compared], others: list[Period]) -> dict[str, Formula]:
    if not others:
        return metrics
    columns: dict[str, Formula] = {}
    for name, formula in metrics.items():
        each = [map_aggregates(formula, partial(replace, period=at)) for at in range(len(periods))]
        for at, dated in enumerate(each):
            columns[f"{name} in period {at + 1}" if at else name] = Derived("in_period", formula, dated, at)
        if len(each) == 2 and format_of(formula)[0] != "plain":
            # A change runs forward in time, whichever period was named first.
            later, earlier = each if periods[1].count <= 0 else each[::-1]
            change = Arithmetic("-", later, earlier)
            columns[change_of(name)] = Derived("change", formula, change)
            columns[rate_of(name)] = Derived("change_rate", formula, Arithmetic("%", change, earlier))
    return columns
