"""One reading's parts, sorted by role, provided that they make one question that a query can hold."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from leadline.query.parse.parts import (
    Grouping,
    Hint,
    Mention,
    Part,
    Parts,
    Period,
    Quantity,
    Rank,
    Restriction,
    Series,
    TimeOf,
)
from leadline.query.problems import Problem

T = TypeVar("T")
_SHOWN_BY_DEFAULT = 10


@dataclass(frozen=True)
class Ranking:
    descending: bool
    limit: int | None
    by: int
    """Which quantity."""


@dataclass(frozen=True)
class Intent:
    parts: Parts
    quantities: list[Quantity]
    groupings: list[Grouping]
    restrictions: list[Restriction]
    mentions: list[Mention]
    period: Period | None
    series: Series | None
    time: TimeOf | None
    ranking: Ranking | None
    is_new: bool

    def beside(self, restriction: Restriction) -> Grouping | Mention | None:
        """The table that a filter stands next to, as Brazil does to customers in "top customers in Brazil"."""
        at = next(at for at, part in enumerate(self.parts) if part is restriction)
        neighbours = [*self.parts[max(at - 1, 0) : at], *self.parts[at + 1 : at + 2]]
        return next((part for part in neighbours if isinstance(part, Grouping | Mention)), None)


def _all(parts: Parts, kind: type[T]) -> list[T]:
    return [part for part in parts if isinstance(part, kind)]


def _one(parts: Parts, kind: type[T], problem: str) -> T | None:
    found = list(dict.fromkeys(_all(parts, kind)))
    if len(found) > 1:
        raise Problem(problem)
    return found[0] if found else None


def read_intent(parts: Parts) -> Intent:
    hints = {hint.kind for hint in _all(parts, Hint)}
    quantities, groupings = _quantities(parts), _all(parts, Grouping)
    if not quantities:
        raise Problem("nothing_to_measure")
    # "Monthly trend" names one series twice.
    named_series = tuple(part for part in _all(parts, Series) if part.grain)
    series = _one(named_series or parts, Series, "two_grains")
    period, time = _one(parts, Period, "two_periods"), _one(parts, TimeOf, "cannot_combine")
    if (time or "new" in hints) and not (period or series):
        raise Problem("cannot_combine")
    is_grouped = bool(groupings or series)
    if any(part.bare for part in quantities) and ("listing" in hints or ("showing" in hints and not is_grouped)):
        raise Problem("listing")
    _check_scope(parts)
    ranking = _ranking(parts, quantities, [*groupings, *([series] if series else [])], "needs_rank" in hints)
    restrictions, mentions = _all(parts, Restriction), _all(parts, Mention)
    return Intent(parts, quantities, groupings, restrictions, mentions, period, series, time, ranking, "new" in hints)


def _quantities(parts: Parts) -> list[Quantity]:
    """There is just one in "revenue by country, sorted by revenue"."""
    by_options: dict[tuple[str, ...], Quantity] = {}
    for part in _all(parts, Quantity):
        key = tuple(figure.formula for figure in part.options)
        if key not in by_options or part.ranks:
            by_options[key] = part
    return list(by_options.values())


def _check_scope(parts: Parts) -> None:
    """Refuses the readings in which it is unclear what a filter, a period or a "not" applies to."""
    plain = [at for at, part in enumerate(parts) if isinstance(part, Quantity) and not part.ranks]
    for first, second in pairwise(plain):
        between = parts[first + 1 : second]
        if Hint("and") not in between or any(isinstance(part, Restriction | Period | Grouping) for part in between):
            raise Problem("unclear_scope" if Hint("and") in between else "cannot_combine")
    meaningful: list[Part] = [part for part in parts if part != Hint("and")]
    for before, after in pairwise(meaningful):
        if isinstance(before, Restriction) and before.negated and isinstance(after, Restriction) and after.bare:
            raise Problem("unclear_scope")
        # "Top 5 customers by country" ranks customers. It does not rank countries by their customers.
        if isinstance(before, Rank) and before.alone and isinstance(after, Quantity) and not after.ranks:
            raise Problem("nothing_to_measure")


def _ranking(parts: Parts, quantities: list[Quantity], groups: list[Grouping | Series], needed: bool) -> Ranking | None:
    ranks = _all(parts, Rank)
    if not ranks:
        if needed:
            raise Problem("cannot_combine")
        return None
    directions = {rank.descending for rank in ranks} - {None}
    counts = {rank.count for rank in ranks} - {None}
    by = [at for at, part in enumerate(quantities) if part.ranks]
    ranked = [group for group in groups if group.ranked]
    if not directions:
        raise Problem("listing")
    if len(directions) > 1 or len(counts) > 1 or len(by) > 1 or len(ranked) > 1 or not groups:
        raise Problem("cannot_combine")
    limit = counts.pop() if counts else None
    if any(rank.limits for rank in ranks):
        if ranked and len(groups) > 1:
            raise Problem("rank_within_group")
        if not (ranked or limit):
            raise Problem("cannot_combine")
        if limit is None:
            is_plural = ranked[0].of.plural if isinstance(ranked[0], Grouping) else ranked[0].plural
            limit = _SHOWN_BY_DEFAULT if is_plural else 1
    return Ranking(bool(directions.pop()), limit, by[0] if by else 0)
