"""Choosing between a named metric and a plain count or sum that answers to the same word, as "orders" may."""

from leadline.query.compile.check import Checked
from leadline.query.compile.formulas import Aggregate, Arithmetic, Declared, Derived, FieldTest, Formula
from leadline.query.problems import Problem

_HIDES_GROUPS_COST = 1.5
"""Enough for a plain count to win, even by a short name in another language."""


def named_metrics_first(tied: list[Checked]) -> list[Checked]:
    """Somebody said what the word means."""
    counts = [sum(map(_is_named, checked.metrics.values())) for checked in tied]
    return [checked for count, checked in zip(counts, tied, strict=True) if count == max(counts) or not checked.metrics]


def _is_named(formula: Formula) -> bool:
    if isinstance(formula, Arithmetic):
        return _is_named(formula.left) or _is_named(formula.right)
    return _is_named(formula.formula) if isinstance(formula, Derived) else isinstance(formula, Declared)


def cost_of_exclusions(checked: Checked) -> float:
    """Neither "cancelled orders" nor "orders by status" is about a metric that leaves out cancelled orders."""
    own = [(part, test) for part in checked.aggregates for test in _exclusions(part)]
    for part, test in own:
        for asked in checked.conditions[part.table]:
            is_wanted = isinstance(asked, FieldTest) and (asked.ref, asked.op) == (test.ref, "in")
            if isinstance(asked, FieldTest) and is_wanted and (both := [v for v in asked.values if v in test.values]):
                raise Problem("left_out", field=test.ref, values=both)
    hides = any(group.refs[part.table] == test.ref for part, test in own for group in checked.groups)
    return _HIDES_GROUPS_COST if hides else 0


def _exclusions(part: Aggregate) -> list[FieldTest]:
    return [test for test in part.conditions if isinstance(test, FieldTest) and test.op == "not_in"]
