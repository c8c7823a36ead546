"""From an intent to queries, each with a cost: one for every join, and less for a name than for its synonym."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from leadline.analysis.periods.calendar import Clock, Span
from leadline.contracts.query import DateRange, Filter, Grain, Order, Query
from leadline.query.compile.metrics import Aggregate, aggregates_in, default_function, resolve_metric
from leadline.query.compile.references import shortest_name
from leadline.query.parse.counting import recounts
from leadline.query.parse.intent import Intent
from leadline.query.parse.parts import Figure, Grouping, Mention, Named, Restriction, Test
from leadline.query.problems import Problem
from leadline.query.semantic.model import Model, Ref, Table

T = TypeVar("T")

_MAX_COMBINATIONS = 200
_NAME_COST = 3.0
"""For a proper name, whichever table has it: that a track is called Queen does not make it the one meant."""


def cheapest(options: Iterable[tuple[float, T]]) -> list[tuple[float, T]]:
    rounded = [(round(cost, 6), item) for cost, item in options]
    return [option for option in rounded if option[0] == min(cost for cost, _ in rounded)]


def assemble(intent: Intent, model: Model, clock: Clock) -> Iterator[tuple[float, Query | Problem]]:
    """A query, or the reason against it, for each choice of what is measured."""
    options = [
        [new for figure in quantity.options for new in recounts(figure, intent, model)]
        for quantity in intent.quantities
    ]
    for figures in itertools.islice(itertools.product(*options), _MAX_COMBINATIONS):
        cost = sum(figure.cost for figure in figures)
        try:
            for extra, query in _Assembly(intent, model, clock, figures).queries():
                yield cost + extra, query
        except Problem as problem:
            yield cost, problem


@dataclass
class _Assembly:
    intent: Intent
    model: Model
    clock: Clock
    figures: tuple[Figure, ...]

    def __post_init__(self) -> None:
        self.aggregates: list[Aggregate] = [
            part for figure in self.figures for part in aggregates_in(resolve_metric(self.model, figure.formula))
        ]
        for figure in self.figures:
            if figure.unsummable:
                raise Problem("not_summed", field=figure.unsummable)
            if figure.usual and not default_function(figure.usual):
                raise Problem("no_default_aggregate", field=figure.usual)
        self.roots = list(dict.fromkeys(part.table for part in self.aggregates))

    def queries(self) -> Iterator[tuple[float, Query]]:
        intent = self.intent
        groups = [self._field(part.of) for part in intent.groupings if not self._is_each_row(part)]
        filters = [*map(self._filter, intent.restrictions), *map(self._mention, intent.mentions)]
        times = self._field(intent.time.of) if intent.time else [(0.0, None)]
        choices = itertools.product(itertools.product(*groups), itertools.product(*filters), times, self._periods())
        for chosen_groups, chosen_filters, (time_cost, time), period in itertools.islice(choices, _MAX_COMBINATIONS):
            cost = time_cost + sum(cost for cost, _ in (*chosen_groups, *chosen_filters))
            dimensions = [name for _, name in chosen_groups]
            yield cost, self._query(dimensions, [item for _, item in chosen_filters if item], time, period)

    def _query(
        self, dimensions: list[str], filters: list[Filter], time: str | None, period: str | DateRange | None
    ) -> Query:
        intent, metrics = self.intent, [figure.formula for figure in self.figures]
        wanted = [item.field for item in filters if item.op == "in"]
        if len(set(wanted)) < len(wanted):
            raise Problem("unclear_scope")
        self._check_recount(time)
        if time and all(part.time and shortest_name(self.model, [part.time]) == time for part in self.aggregates):
            time = None
        ranking = intent.ranking
        return Query(
            metrics=metrics,
            dimensions=dimensions,
            filters=filters,
            period=period,
            grain=(intent.series.grain or self._fitting_grain()) if intent.series else None,
            time=time,
            order=[Order(by=metrics[ranking.by], descending=ranking.descending)] if ranking else [],
            limit=ranking.limit if ranking else None,
        )

    def _check_recount(self, time: str | None) -> None:
        """Things counted through another table's rows: "not" and "and" would then be about rows, not things."""
        intent = self.intent
        for figure in self.figures:
            if not (figure.counts and figure.counts.path):
                continue
            for part in intent.restrictions:
                own = any(test.ref.root in figure.counts.table.routes for test in part.options)
                if (part.negated or part.joined_by_and) and not own:
                    raise Problem("unclear_scope")
            timed = (intent.period or intent.series) and not time
            if intent.is_new or (timed and figure.unasked):
                raise Problem("no_time", table=figure.counts.table)

    def _is_each_row(self, part: Grouping) -> bool:
        """The "average amount per order" is one number, not a row for each order."""
        own = any(option.ref == Ref(root) for option in part.of.options for root in self.roots)
        if own and any(figure.counts == Ref(self.roots[0]) for figure in self.figures):
            raise Problem("cannot_combine")
        averaged = all(part.function in ("avg", "median", "min", "max") for part in self.aggregates)
        return own and part.per and averaged

    def _reach(self, options: list[tuple[float, Ref, T]]) -> list[tuple[float, tuple[str, T]]]:
        """The cheapest ways to get to one of the options from every measured table, by name."""
        per_root = []
        for root in self.roots:
            reached = [
                (cost + len(seen.path), (seen, extra)) for cost, ref, extra in options for seen in ref.seen_from(root)
            ]
            if not reached:
                raise Problem("unreachable", field=options[0][1], table=root)
            per_root.append(cheapest(reached))
        found = []
        for chosen in itertools.islice(itertools.product(*per_root), _MAX_COMBINATIONS):
            refs, extras = [ref for _, (ref, _) in chosen], {extra for _, (_, extra) in chosen}
            if len(extras) == 1 and (name := shortest_name(self.model, refs)):
                found.append((sum(cost for cost, _ in chosen) / len(chosen), (name, extras.pop())))
        if not found:
            raise Problem("mismatched_field", name=options[0][1])
        return list(dict.fromkeys(found))

    def _field(self, named: Named) -> list[tuple[float, str]]:
        return [(cost, name) for cost, (name, _) in self._reach([(o.cost, o.ref, None) for o in named.options])]

    def _filter(self, part: Restriction) -> list[tuple[float, Filter | None]]:
        tests = self._weighed(part)
        reached = self._reach([(test.cost, test.ref, (test.op, test.values)) for test in tests])
        return [(cost, Filter(field=name, op=op, values=list(values))) for cost, (name, (op, values)) in reached]

    def _weighed(self, part: Restriction) -> list[Test]:
        root, beside = self.roots[0], self.intent.beside(part)
        tests = [test for test in part.options if all(test.ref.root in other.routes for other in self.roots)]
        # The table next to the value has first claim on it.
        owners = [option.ref for option in beside.of.options if not option.ref.field] if beside else []
        claimed = [
            test._replace(ref=replace(owner, field=test.ref.field))
            for owner in owners
            for test in tests
            if test.ref.table is owner.table and not test.ref.path and test.by_nearness
        ]
        if claimed or not tests:
            return claimed or list(part.options)
        return [test if test.by_nearness else _as_proper_name(test, tests, root) for test in tests]

    def _mention(self, part: Mention) -> list[tuple[float, Filter | None]]:
        """Naming a table that only some rows point to means those rows."""
        options: list[tuple[float, Filter | None]] = []
        for option in part.of.options:
            seen = [option.ref.seen_from(root) for root in self.roots]
            if all(seen):
                optional = any(join.is_optional for refs in seen for join in refs[0].path)
                present = (
                    [Filter(field=name, op="not_null") for _, name in self._field(Named((option,)))]
                    if optional
                    else [None]
                )
                options += [(option.cost + len(seen[0][0].path), item) for item in present]
        if not options:
            raise Problem("unreachable", field=part.of.options[0].ref, table=self.roots[0])
        return cheapest(options)

    def _periods(self) -> list[str | DateRange | None]:
        period = self.intent.period
        if period is None or len(period.spans) == 1:
            return [period.phrase if period else None]
        return [span.days() for span in period.spans]

    def _fitting_grain(self) -> Grain:
        span = self.intent.period.spans[0] if self.intent.period else Span(None, None)
        if any(part.time and part.time.field and part.time.field.storage == "year" for part in self.aggregates):
            return "year"
        if per := next((part.per for part in self.aggregates if part.per), None):
            return per
        days = ((span.end or self.clock.now) - span.start).days if span.start else None
        return "month" if days is None or days > 190 else "week" if days > 92 else "day"


def _as_proper_name(test: Test, rivals: list[Test], root: Table) -> Test:
    """Cancels the cost of its joins, except against the same kind of field nearer by: a city is still a city."""

    def kind(item: Test) -> str:
        assert item.ref.field
        is_display = item.ref.field is item.ref.table.display
        return item.ref.table.id if is_display else item.ref.field.names.full[0].split()[-1]

    def hops(item: Test) -> int:
        return len(root.routes[item.ref.root][0]) + len(item.ref.path)

    nearest = min(hops(rival) for rival in rivals if kind(rival) == kind(test))
    is_own_name = test.ref.field is root.display
    return test._replace(cost=test.cost + _NAME_COST + is_own_name - nearest)
