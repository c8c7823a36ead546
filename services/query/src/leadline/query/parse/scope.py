"""Refuses the readings in which it is unclear what a filter, a period or a "not" applies to."""

from itertools import pairwise

from leadline.query.parse.parts import (
    Comparison,
    Grouping,
    Hint,
    Mention,
    Part,
    Parts,
    Period,
    Qualifier,
    Quantity,
    Rank,
    Restriction,
    TimeOf,
    only,
)
from leadline.query.problems import Problem

_JOINTS = (Hint("and"), Hint("vs"))


def check_scope(parts: Parts) -> None:
    quantities = [at for at, part in enumerate(parts) if isinstance(part, Quantity) and not part.ranks]
    _check_quantities(parts, quantities)
    _check_periods(parts, quantities)
    _check_sides(parts, len(quantities))
    for before, after in pairwise(part for part in parts if part != Hint("and")):
        if _widens_a_not(before, after) or _tests_the_amount(before, after) or _may_not_group(before, after):
            raise Problem("unclear_scope")
        if _follows_a_deed(before, after):
            raise Problem("rows_or_things")
        if isinstance(before, Qualifier) and isinstance(after, Period):
            raise Problem("two_periods")
        # "Top 5 customers by country" ranks customers. It does not rank countries by their customers.
        if isinstance(before, Rank) and before.alone and isinstance(after, Quantity) and not after.ranks:
            raise Problem("nothing_to_measure")


def _is_joined(between: Parts) -> bool:
    return any(joint in between for joint in _JOINTS)


def _check_quantities(parts: Parts, quantities: list[int]) -> None:
    for first, second in pairwise(quantities):
        between = parts[first + 1 : second]
        if not _is_joined(between):
            raise Problem("cannot_combine")
        if any(isinstance(part, Restriction | Period | Grouping) for part in between):
            raise Problem("unclear_scope")


def _check_periods(parts: Parts, quantities: list[int]) -> None:
    """A noun between two periods, as in "revenue yesterday and orders today", may have its own."""
    for first, second in pairwise(at for at, part in enumerate(parts) if isinstance(part, Period)):
        between = parts[first + 1 : second]
        has_own_noun = any(isinstance(part, Mention | Restriction | Qualifier | TimeOf) for part in between) or (
            len(quantities) > 1 and any(first < at < second for at in quantities)
        )
        if has_own_noun or not _is_joined(between):
            raise Problem("two_periods")


def _check_sides(parts: Parts, quantities: int) -> None:
    """One period is enough for "vs" only in a follow-up, where the other is that of the question before."""
    has_two_values = any(part.joined_by for part in only(parts, Restriction))
    has_two_periods = bool(only(parts, Comparison)) or len(only(parts, Period)) > min(quantities, 1)
    if Hint("vs") in parts and not (quantities > 1 or has_two_periods or has_two_values):
        raise Problem("cannot_combine")
    if Hint("each_value") in parts and not has_two_values:
        raise Problem("cannot_combine")


def _follows_a_deed(deed: Part, test: Part) -> bool:
    """Someone who "played over 60 minutes" may have no session of 60."""
    is_a_threshold = (isinstance(test, Restriction) and test.of_rows) or (isinstance(test, Qualifier) and test.op)
    return isinstance(deed, Qualifier) and deed.quantity.is_deed and not deed.op and bool(is_a_threshold)


def _widens_a_not(before: Part, after: Part) -> bool:
    """As in "excluding Brazil and cancelled"."""
    return isinstance(before, Restriction) and before.negated and isinstance(after, Restriction) and after.bare


def _tests_the_amount(quantity: Part, test: Part) -> bool:
    """In "revenue above 100" the number tests the revenue, and not each row's amount."""
    if not (isinstance(quantity, Quantity) and isinstance(test, Restriction) and test.of_rows):
        return False
    figures = [figure for figure in quantity.options if not (figure.counts or figure.qualified)]
    return any(test.own_table or figure.usual in {item.ref for item in test.options} for figure in figures)


def _may_not_group(things: Part, after: Part) -> bool:
    """Neither "sales by customers in each country" nor "sales per customer by country" need want each customer."""
    if not (isinstance(things, Grouping) and isinstance(after, Grouping)) or after.of.plural:
        return False
    is_things = any(not option.ref.field for option in things.of.options)
    return is_things and (things.of.plural or things.per) and not (things.ranked or things.asked)
