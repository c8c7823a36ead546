"""From an intent to the queries that it could be, each with its cost."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from leadline.analysis.periods.calendar import Clock
from leadline.contracts.query import Filter, Order, Query
from leadline.query.compile.aggregates import default_function
from leadline.query.compile.check import TIME
from leadline.query.compile.comparison import change_of
from leadline.query.compile.formulas import aggregates_in
from leadline.query.compile.references import resolve, shortest_name
from leadline.query.compile.resolver import resolve_metric
from leadline.query.parse import qualifiers, sense
from leadline.query.parse.counting import plain_link
from leadline.query.parse.followups import edited
from leadline.query.parse.intent import Intent
from leadline.query.parse.parts import (
    Columns,
    Figure,
    Grouping,
    Mention,
    Named,
    Option,
    Qualifier,
    Restriction,
    Series,
    Unfilter,
    Unit,
)
from leadline.query.parse.qualifiers import Effect
from leadline.query.parse.reaching import MAX_COMBINATIONS, Costed, Reach
from leadline.query.parse.subjects import Subject, subjects
from leadline.query.parse.timing import Timing, timings
from leadline.query.parse.years import with_shared_year
from leadline.query.problems import Problem
from leadline.query.semantic.model import Model, Ref

_LISTED_METRIC_COST = 3.0
"""So that "list orders" lists them, where a metric has that name too."""


def assemble(
    intent: Intent, model: Model, clock: Clock, previous: Query | None
) -> Iterator[tuple[float, Query | Problem]]:
    """A query, or the reason against it, for each choice of what is measured."""
    for subject in subjects(intent, model, previous):
        for figures in itertools.islice(itertools.product(*subject.options), MAX_COMBINATIONS):
            cost = sum(figure.cost for figure in figures)
            if intent.says("listing") and any(figure.formula in model.metrics for figure in figures):
                cost += _LISTED_METRIC_COST
            try:
                for extra, query in _Assembly(intent, subject, figures, model, clock).queries():
                    yield cost + extra, query
            except Problem as problem:
                yield cost, problem


@dataclass
class _Assembly:
    intent: Intent
    subject: Subject
    figures: tuple[Figure, ...]
    model: Model
    clock: Clock

    def __post_init__(self) -> None:
        self.aggregates = [part for f in self.figures for part in aggregates_in(resolve_metric(self.model, f.formula))]
        self.reach = Reach(self.model, list(dict.fromkeys(part.table for part in self.aggregates)))
        self.periods = with_shared_year(list(self.intent.periods), self.clock)
        self.groupings = [part for part in self.intent.all(Grouping) if not self._is_each_row(part)]

    def queries(self) -> Iterator[tuple[float, Query]]:
        intent, reach = self.intent, self.reach
        restrictions = [part for part in intent.all(Restriction) if self._is_of_own_rows(part)]
        strays = [part for part in intent.all(Restriction) if part not in restrictions]
        filters = [reach.filter(part, intent.beside(part)) for part in restrictions]
        effects = [qualifiers.mentioned(part, reach) for part in intent.all(Mention)]
        effects += [self._qualified(part, strays) for part in intent.all(Qualifier)]
        groups = [reach.field(part.of) for part in self.groupings]
        groups += [reach.field(named) for part in intent.all(Columns) for named in part.of]
        times = reach.field(intent.time.of) if intent.time else [(0.0, None)]
        sense.check(intent, self.subject, self.figures, self.aggregates, bool(self.periods))
        choices = itertools.product(
            itertools.product(*groups),
            itertools.product(*filters),
            itertools.product(*effects),
            times,
            timings(intent, self.periods, self.aggregates, self.clock, self.subject.edits),
        )
        for names, tests, results, (time_cost, time), timing in itertools.islice(choices, MAX_COMBINATIONS):
            cost = time_cost + sum(cost for cost, _ in (*names, *tests, *results))
            chosen = dict(zip(restrictions, (test for _, test in tests), strict=True))
            query = self._query([name for _, name in names], chosen, [effect for _, effect in results], time, timing)
            if previous := self.subject.edits:
                dropped = [name for part in intent.all(Unfilter) for _, name in reach.field(part.of)]
                query = edited(previous, query, self.subject, intent, dropped)
            yield cost, query

    def _is_of_own_rows(self, part: Restriction) -> bool:
        """In "customers with no paid orders", being paid is about the orders."""
        others = [item for item in self.intent.all(Qualifier) if not self._is_counted_through(item)]
        return (
            (self.reach.reaches(part) and not any(part in item.within for item in others))
            or len(others) != 1
            or self._is_about_groups(others[0])
            or self._is_parent(others[0])
        )

    def _is_counted_through(self, part: Qualifier) -> bool:
        # "Orders from players who have failed orders" tests the players, and counts all their orders.
        is_of_others = bool(self.intent.all(Mention)) and any(not item.of.path for item in self.aggregates)
        return self.reach.roots[0] in plain_link(part) and len(self.reach.roots) == 1 and not is_of_others

    def _is_about_groups(self, part: Qualifier) -> bool:
        is_subject = not self.intent.quantities and not (self.subject.listed or self.subject.inherits_metrics)
        # With one total there is nothing to choose among, so "orders over 50" is then about each order.
        before = self.subject.edits
        is_grouped = self.groupings or self.intent.series or (before and (before.dimensions or before.grain))
        is_edit = bool(
            self.subject.inherits_metrics
            and is_grouped
            and part.op
            and any(f.formula == g.formula for f in part.quantity.options for g in self.figures)
        )
        return (
            is_subject
            or is_edit
            or (not self.subject.listed and qualifiers.is_about_groups(part, self.intent, self.figures))
        )

    def _is_parent(self, part: Qualifier) -> bool:
        root, things = self.reach.roots[0], [figure.counts for figure in part.quantity.options if figure.counts]
        return not part.op and any(thing.root in root.routes and thing != Ref(root) for thing in things)

    def _qualified(self, part: Qualifier, strays: list[Restriction]) -> Costed[Effect]:
        if self._is_counted_through(part) or self._is_about_groups(part):
            self.periods += [part.period] if part.period else []
            if len(self.periods) > max(1, len(self.intent.periods)):
                raise Problem("two_periods")
            if not part.op:
                return [(0, Effect())]
            own = [f for f in part.quantity.options if f.formula in {g.formula for g in self.figures}]
            return [
                (0 if own else f.cost, Effect(having=[qualifiers.threshold(part, f)]))
                for f in own or part.quantity.options
            ]
        if self._is_parent(part) and not part.period:
            options = tuple(Option(figure.counts, figure.cost) for figure in part.quantity.options if figure.counts)
            return qualifiers.mentioned(Mention(Named(options)), self.reach, present=not part.negated)
        return qualifiers.of_things(part, strays, self.intent, self.reach)

    def _is_each_row(self, part: Grouping) -> bool:
        """The "average amount per order" is one number, not a row for each order."""
        own = any(option.ref == Ref(root) for option in part.of.options for root in self.reach.roots)
        if (
            own
            and not self.subject.listed
            and any(figure.counts == Ref(self.reach.roots[0]) for figure in self.figures)
        ):
            raise Problem("cannot_combine")
        return own and part.per and all(item.function in ("avg", "median", "min", "max") for item in self.aggregates)

    def _query(
        self,
        names: list[str],
        tests: dict[Restriction, Filter],
        effects: list[Effect],
        time: str | None,
        timing: Timing,
    ) -> Query:
        filters = [*tests.values(), *(item for effect in effects for item in effect.filters)]
        wanted = [item.field for item in filters if item.op == "in"]
        if len(set(wanted)) < len(wanted):
            raise Problem("unclear_scope")
        if time and all(part.time and shortest_name(self.model, [part.time]) == time for part in self.aggregates):
            time = None
        shared = {
            "filters": filters,
            "related": [item for effect in effects for item in effect.related],
            "period": timing.period,
            "time": time,
        }
        sense.check_shown(self.intent, self.subject, [resolve(self.model, self.reach.roots[0], n) for n in names])
        if self.subject.listed:
            return Query.model_validate(shared | self._list(names, timing))
        is_split = any(map(self.intent.says, ("each", "each_value"))) or (self.intent.says("vs") and not timing.compare)
        split = [
            test.field
            for part, test in tests.items()
            if len(test.values) > 1 and (part.joined_by == "vs" or (is_split and part.joined_by))
        ]
        dimensions = list(dict.fromkeys((*names, *split)))
        metrics = self._metrics(dimensions, tests, timing)
        having = [item for effect in effects for item in effect.having]
        own = {
            "metrics": metrics,
            "dimensions": dimensions,
            "having": having,
            "compare": timing.compare,
            "grain": timing.grain,
        }
        return Query.model_validate(shared | own | self._ranking(metrics, names, dimensions, timing))

    def _metrics(self, dimensions: list[str], tests: dict[Restriction, Filter], timing: Timing) -> list[str]:
        metrics = []
        is_each_row = any(
            resolve(self.model, self.reach.roots[0], name) == Ref(self.reach.roots[0]) for name in dimensions
        )
        for quantity, figure in zip(self.subject.quantities, self.figures, strict=True):
            formula = figure.formula
            if figure.usual and not default_function(figure.usual) and not is_each_row:
                raise Problem("no_default_aggregate", field=figure.usual)
            for unit in self.intent.all(Unit):
                formula = f"{unit.name}({formula})"
            if quantity.running and timing.grain:
                formula = f"running({formula})"
            if quantity.share:
                formula = f"share({formula}{sense.share_target(quantity, dimensions, tests)})"
            metrics.append(formula)
        return metrics

    def _ranking(
        self, metrics: list[str], names: list[str], dimensions: list[str], timing: Timing
    ) -> dict[str, object]:
        ranking = self.intent.ranking
        if ranking is None:
            return {}
        groups = [*([TIME] if timing.grain else []), *dimensions]
        ranked = (
            TIME
            if isinstance(ranking.group, Series)
            else names[self.groupings.index(ranking.group)]
            if ranking.group in self.groupings and isinstance(ranking.group, Grouping)
            else None
        )
        by = {
            "metric": metrics[ranking.quantity],
            "change": change_of(metrics[ranking.quantity]),
            "time": TIME,
            "name": next(iter(dimensions), TIME),
        }
        if not (groups or self.subject.edits):
            raise Problem("cannot_combine")
        within = [name for name in groups if name != ranked] if ranked and ranking.limit else []
        changes: dict[str, object] = {
            "order": [Order(by=by[ranking.by], descending=ranking.descending)],
            "limit": ranking.limit,
        }
        return changes | (
            {"limit_per": within, "dimensions": sorted(dimensions, key=lambda name: name == ranked)} if within else {}
        )

    def _list(self, names: list[str], timing: Timing) -> dict[str, object]:
        [root], ranking = self.reach.roots, self.intent.ranking
        thing, *columns = names
        if timing.compare:
            raise Problem("cannot_combine")
        order = [Order(by=TIME if ranking.by == "time" else thing, descending=ranking.descending)] if ranking else []
        listing: dict[str, object] = {"order": order, "limit": ranking.limit if ranking else None}
        ref = resolve(self.model, root, thing)
        if ref != Ref(root) or (root.spec.counted_by and not self.intent.all(Columns) and root.spec.display):
            return listing | {"dimensions": [ref.name]}
        shown = columns or ([thing] if root.spec.display and not self.intent.all(Columns) else [])
        return listing | {"rows_of": root.id, "dimensions": shown}
