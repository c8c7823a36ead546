"""A metric as totals that can be split among segments: a weighted sum of them, or a ratio of two such sums."""

from dataclasses import replace
from decimal import Decimal

from leadline.query.compile.formulas import Aggregate, Arithmetic, Formula, core

Terms = dict[Aggregate, Decimal]


def terms_of(formula: Formula) -> list[Terms] | None:
    """One sum, or a numerator and a denominator. None for such as a median, whose parts have no sum."""
    match node := core(formula):
        case Aggregate(function="avg"):
            return [{replace(node, function="sum"): Decimal(1)}, {replace(node, function="count"): Decimal(1)}]
        case Aggregate() if node.whole is None and (node.is_zero_without_rows or node.function == "last"):
            return [{node: Decimal(1)}]
        case Arithmetic():
            return _of_arithmetic(node.operator, core(node.left), core(node.right))
    return None


def _of_arithmetic(sign: str, left: Formula, right: Formula) -> list[Terms] | None:
    if sign == "*" and isinstance(left, Decimal):
        left, right = right, left
    if sign == "-" and left == 0:
        sign, left, right = "*", right, Decimal(-1)
    if (a := terms_of(left)) is None:
        return None
    if isinstance(right, Decimal):
        if sign not in "*/" or not right:
            return None
        return [{part: weight * (right if sign == "*" else 1 / right) for part, weight in a[0].items()}, *a[1:]]
    if (b := terms_of(right)) is None or a[1:] or b[1:] or sign not in "+-/":
        return None
    if sign == "/":
        return [a[0], b[0]]
    return [{part: a[0].get(part, 0) + b[0].get(part, Decimal(0)) * (1 if sign == "+" else -1) for part in a[0] | b[0]}]
