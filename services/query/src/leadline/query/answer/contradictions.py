"""Whether a standing condition can hold together with what a question asks for."""

import operator
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from leadline.query.compile.formulas import Behaviour, Condition, FieldTest, Membership, Threshold

_Test = FieldTest | Threshold

_ORDERS = {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}
_SEARCHES: dict[str, Callable[[str, str], bool]] = {
    "contains": operator.contains,
    "not_contains": lambda text, part: part not in text,
    "starts_with": str.startswith,
    "ends_with": str.endswith,
}


def subject_of(condition: Condition) -> object:
    if isinstance(condition, Membership):
        return condition.segment
    return condition.rows if isinstance(condition, Behaviour) else condition.ref


def contradicts(condition: Condition, others: Sequence[Condition]) -> bool:
    """Whether it leaves nothing of what the others ask for."""
    alike = [other for other in others if subject_of(other) == subject_of(condition)]
    if isinstance(condition, Membership):
        return any(isinstance(other, Membership) and other.is_member != condition.is_member for other in alike)
    if isinstance(condition, Behaviour):
        return any(isinstance(other, Behaviour) and _cannot_both(condition, other) for other in alike)
    return bool(alike) and _leave_nothing([condition, *(other for other in alike if isinstance(other, FieldTest))])


def drops_a_named_value(condition: Condition, others: Sequence[Condition]) -> bool:
    named = (other for other in others if isinstance(other, FieldTest) and other.op == "in")
    return isinstance(condition, FieldTest) and any(
        not _passes(value, condition) for other in named if other.ref == condition.ref for value in other.values
    )


def _cannot_both(first: Behaviour, second: Behaviour) -> bool:
    if first.exists == second.exists:
        is_alike = first.exists and (first.conditions, first.period) == (second.conditions, second.period)
        pairs = product(first.having, second.having)
        return is_alike and any(a.formula == b.formula and _leave_nothing([a, b]) for a, b in pairs)
    some, none = (first, second) if first.exists else (second, first)
    is_within = set(none.conditions) <= set(some.conditions) and set(none.having) <= set(some.having)
    return is_within and none.period in (None, some.period)


def _leave_nothing(tests: Sequence[_Test]) -> bool:
    for test in tests:
        if test.op in ("in", "is_null"):
            return not any(all(_passes(value, other) for other in tests) for value in test.values or (None,))
    lows: list[Any] = [test.values[0] for test in tests if test.op in ("gt", "gte", "between")]
    highs: list[Any] = [test.values[-1] for test in tests if test.op in ("lt", "lte", "between")]
    return bool(lows and highs) and max(lows) >= min(highs) and not all(_passes(max(lows), test) for test in tests)


def _passes(value: Any, test: _Test) -> bool:
    if value is None:
        return test.op in ("is_null", "not_in", "not_contains")
    if test.op in ("in", "not_in"):
        return (value in test.values) == (test.op == "in")
    if test.op in _SEARCHES:
        return _SEARCHES[test.op](str(value).casefold(), str(test.values[0]).casefold())
    if test.op == "between":
        return bool(test.values[0] <= value <= test.values[1])
    return bool(_ORDERS[test.op](value, test.values[0])) if test.op in _ORDERS else test.op == "not_null"
