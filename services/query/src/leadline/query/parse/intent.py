"""One reading's parts, sorted by role, provided that they make one question that a query can hold."""

from dataclasses import dataclass, replace
from typing import TypeVar

from leadline.query.parse.hints import with_hints_applied
from leadline.query.parse.parts import (
    Columns,
    Comparison,
    Grouping,
    Hint,
    Mention,
    Named,
    Option,
    Part,
    Parts,
    Period,
    Qualifier,
    Quantity,
    Rank,
    Restriction,
    Series,
    Shown,
    TimeOf,
    only,
)
from leadline.query.parse.scope import check_scope
from leadline.query.problems import Problem

T = TypeVar("T")
_SHOWN_BY_DEFAULT = 10


@dataclass(frozen=True)
class Ranking:
    descending: bool
    limit: int | None
    by: str
    quantity: int
    group: Grouping | Series | None
    """The one that is ranked. Any others each get a ranking of their own."""


@dataclass(frozen=True)
class Intent:
    parts: Parts
    quantities: list[Quantity]
    periods: list[Period]
    comparison: Comparison | None
    series: Series | None
    time: TimeOf | None
    ranking: Ranking | None

    def all(self, kind: type[T]) -> list[T]:
        return only(self.parts, kind)

    def says(self, hint: str) -> bool:
        return any(part.kind == hint for part in self.all(Hint))

    @property
    def is_timed(self) -> bool:
        return bool(self.periods or self.series or self.comparison)

    def beside(self, part: Part) -> Grouping | Mention | None:
        """The table that a filter stands next to, as Brazil does to customers in "top customers in Brazil"."""
        own = part.within if isinstance(part, Qualifier) else ()
        parts = [other for other in self.parts if other not in own]
        at = next(at for at, other in enumerate(parts) if other is part)
        neighbours = [*parts[max(at - 1, 0) : at], *parts[at + 1 : at + 2]]
        if isinstance(part, Restriction):
            neighbours = [_as_mention(other) if isinstance(other, Qualifier) else other for other in neighbours]
        return next((other for other in neighbours if isinstance(other, Grouping | Mention)), None)


def _as_mention(part: Qualifier) -> Part:
    """In "revenue with customers in Brazil" the qualifier only names a table."""
    things = tuple(Option(figure.counts) for figure in part.quantity.options if figure.counts)
    return Mention(Named(things)) if things and not (part.op or part.negated) else part


def _one(parts: Parts, kind: type[T], problem: str) -> T | None:
    found = list(dict.fromkeys(only(parts, kind)))
    if len(found) > 1:
        raise Problem(problem)
    return found[0] if found else None


def read_intent(parts: Parts) -> Intent:
    parts = with_hints_applied(_without_restated(parts))
    # "Monthly trend" names one series twice.
    named_series = tuple(
        replace(part, per=False, plural=part.plural and part.ranked) for part in only(parts, Series) if part.grain
    )
    series = _one(named_series or parts, Series, "two_grains")
    quantities = _quantities(parts)
    check_scope(parts)
    groups: list[Grouping | Series] = [*only(parts, Grouping), *([series] if series else [])]
    intent = Intent(
        parts,
        quantities,
        only(parts, Period),
        _one(parts, Comparison, "two_periods"),
        series,
        _one(parts, TimeOf, "cannot_combine"),
        _ranking(parts, quantities, groups),
    )
    asked = [part for part in intent.all(Grouping) if part.asked]
    asks_when = any(part.ranked for part in intent.all(Series))
    if (intent.time or intent.says("new")) and not (intent.is_timed or intent.ranking):
        raise Problem("cannot_combine")
    # In "which country, revenue" nothing says what makes one country the answer.
    is_decided = intent.ranking or (
        any(part.op for part in intent.all(Qualifier)) and not any(q.bare for q in quantities)
    )
    lists_a_total = bool(only(parts, Columns)) and bool(quantities) and not intent.ranking
    if ((asked or asks_when) and quantities and not is_decided) or len(asked) > 1 or lists_a_total:
        raise Problem("cannot_combine")
    # Whether "average X per Y" is a mean of rows or of totals is settled by the rules that read the whole phrase.
    says_per = any(part.per for part in parts if isinstance(part, Grouping | Series))
    if says_per and any(part.row_average for part in quantities):
        raise Problem("cannot_combine")
    return intent


def _without_restated(parts: Parts) -> Parts:
    """One quantity is named twice in "how many players were active" and in "best-selling album by revenue"."""
    quantities = only(parts, Quantity)
    kinds = {figure.kind_of for part in quantities for figure in part.options} - {None}
    is_ranked_outright = any(part.ranks and not part.of_own_rows for part in quantities)

    def is_restated(part: Quantity) -> bool:
        is_the_noun = len(quantities) == 2 and Hint("and") not in parts and not (part.share or part.ranks)
        is_the_noun &= any(figure.counts and figure.counts.table in kinds for figure in part.options)
        return is_the_noun or (part.of_own_rows and is_ranked_outright)

    return tuple(part for part in parts if not (isinstance(part, Quantity) and is_restated(part)))


def _quantities(parts: Parts) -> list[Quantity]:
    """There is just one in "revenue by country, sorted by revenue"."""
    by_options: dict[object, Quantity] = {}
    for part in (*only(parts, Quantity), *(extra for shown in only(parts, Shown) for extra in shown.quantities)):
        key = tuple(figure.formula for figure in part.options), part.share, part.running
        # Listed side by side under different names, as in "revenue and spend", two things are meant.
        other = by_options.get(key, part)
        if other.options != part.options and Hint("and") in parts and not (part.ranks or other.ranks):
            raise Problem("cannot_combine")
        if key not in by_options or part.ranks:
            by_options[key] = part
    return list(by_options.values())


def _ranking(parts: Parts, quantities: list[Quantity], groups: list[Grouping | Series]) -> Ranking | None:
    ranks = only(parts, Rank)
    directions = {rank.descending for rank in ranks} - {None}
    counts = {rank.count for rank in ranks} - {None}
    if not directions:
        if counts or Hint("needs_rank") in parts:
            raise Problem("cannot_combine")
        return None
    by = [at for at, part in enumerate(quantities) if part.ranks]
    ranked = [group for group in groups if group.ranked]
    kinds = {rank.by for rank in ranks} - {"metric"}
    if len(directions) > 1 or len(counts) > 1 or len(by) > 1 or len(ranked) > 1 or len(kinds) > 1:
        raise Problem("cannot_combine")
    limit = counts.pop() if counts else None
    if limit is None and any(rank.limits and rank.descending is not None for rank in ranks):
        if not ranked:
            raise Problem("cannot_combine")
        is_plural = ranked[0].of.plural if isinstance(ranked[0], Grouping) else ranked[0].plural
        is_sorted = any(not rank.limits for rank in ranks)
        limit = None if is_plural and is_sorted else _SHOWN_BY_DEFAULT if is_plural else 1
    kind = kinds.pop() if kinds else "metric"
    return Ranking(bool(directions.pop()), limit, kind, by[0] if by else 0, ranked[0] if ranked else None)
