"""Choosing among the fields that a word could mean: one for every join, and less for a name than for a synonym."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from leadline.contracts.query import Filter
from leadline.query.compile.references import shortest_name
from leadline.query.parse.parts import Grouping, Mention, Named, Restriction, Test
from leadline.query.problems import InFull, Problem
from leadline.query.semantic.model import Model, Ref, Table

T = TypeVar("T")
Costed = list[tuple[float, T]]

MAX_COMBINATIONS = 200
_NAME_COST = 3.0
"""For a proper name, whichever table has it: that a track is called Queen does not make it the one meant."""
_OTHER_DATE_COST = 0.05


def cheapest(options: Iterable[tuple[float, T]]) -> Costed[T]:
    rounded = [(round(cost, 6), item) for cost, item in options]
    least = min((cost for cost, _ in rounded), default=0)
    return [option for option in rounded if option[0] == least]


def _distance(ref: Ref) -> float:
    """Of two roles for a calendar table, the one by which the table is dated comes first."""
    time = ref.root.time
    dated_by = {*time.path[0].columns} if time and time.path else {time.field.column} if time and time.field else set()
    has_date_join = any(
        dated_by & join.columns.keys()
        for join in ref.root.joins.values()
        if ref.path and join.target is ref.path[0].target
    )
    return len(ref.path) + (_OTHER_DATE_COST if has_date_join and not dated_by & ref.path[0].columns.keys() else 0)


@dataclass(frozen=True)
class Reach:
    """From every table that is measured."""

    model: Model
    roots: list[Table]

    def field(self, named: Named) -> Costed[str]:
        return [(cost, name) for cost, (name, _) in self._nearest([(o.cost, o.ref, None) for o in named.options])]

    def filter(self, part: Restriction, beside: Grouping | Mention | None = None) -> Costed[Filter]:
        tests = self._weighed(part, beside)
        measured = [test for test in tests if any(test.ref.root in root.routes for root in self.roots)]
        tests += [twin for root in self.roots for twin in _twins(measured, root)]
        for twin in () if measured else _twins(tests, self.roots[0]):
            raise Problem(
                "value_elsewhere",
                values=list(twin.values),
                field=twin.ref,
                other=tests[0].ref.table,
                table=twin.ref.table,
            )
        reached = self._nearest([(test.cost, test.ref, (test.op, test.values)) for test in tests])
        return [
            (
                cost,
                Filter(field=str(values[0]), op=op)
                if op.endswith("segment")
                else Filter(field=name, op=op, values=list(values)),
            )
            for cost, (name, (op, values)) in reached
        ]

    def reaches(self, part: Restriction) -> bool:
        return any(self._is_reachable(test) for test in part.options) and not (
            part.own_table and not self._own(part, None)
        )

    def _is_reachable(self, test: Test) -> bool:
        return all(test.ref.root in root.routes for root in self.roots)

    def _nearest(self, options: list[tuple[float, Ref, T]]) -> Costed[tuple[str, T]]:
        per_root = []
        for root in self.roots:
            reached = [
                (cost + _distance(seen), (seen, extra)) for cost, ref, extra in options for seen in ref.seen_from(root)
            ]
            if not reached:
                raise Problem("unreachable", field=InFull(options[0][1]), table=root)
            per_root.append(cheapest(reached))
        found = []
        for chosen in itertools.islice(itertools.product(*per_root), MAX_COMBINATIONS):
            refs, extras = [ref for _, (ref, _) in chosen], {extra for _, (_, extra) in chosen}
            if len(extras) == 1 and (name := shortest_name(self.model, refs)):
                found.append((sum(cost for cost, _ in chosen) / len(chosen), (name, extras.pop())))
        if not found:
            raise Problem("mismatched_field", name=options[0][1])
        return list(dict.fromkeys(found))

    def _own(self, part: Restriction, beside: Grouping | Mention | None) -> list[Test]:
        owners = {option.ref.table for option in beside.of.options if not option.ref.field} if beside else set()
        return [test for test in part.options if test.ref.root in (owners or self.roots)]

    def _weighed(self, part: Restriction, beside: Grouping | Mention | None) -> list[Test]:
        if part.own_table:
            if own := self._own(part, beside):
                return own
            raise Problem("cannot_combine")
        tests = [test for test in part.options if self._is_reachable(test)]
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
        return [test if test.by_nearness else _as_proper_name(test, tests, self.roots[0]) for test in tests]


def _twins(tests: list[Test], root: Table) -> list[Test]:
    """Tables that are measured side by side share a category by name, though each may have values of its own."""
    if any(test.ref.root in root.routes or root in test.ref.root.routes for test in tests):
        return []
    return [
        test._replace(ref=Ref(table, (), twin))
        for test in tests
        for table in root.routes
        if (field := test.ref.field) and (twin := table.fields.get(field.id))
        if field is not test.ref.table.display and not set(field.facts.values).isdisjoint(twin.facts.values)
    ]


def _as_proper_name(test: Test, rivals: list[Test], root: Table) -> Test:
    """Cancels the cost of its joins, except against the same kind of field nearer by: a city is still a city."""

    def kind(item: Test) -> str:
        field = item.ref.field
        return field.names.full[0].split()[-1] if field and field is not item.ref.table.display else item.ref.table.id

    def hops(item: Test) -> int:
        return len(root.routes[item.ref.root][0]) + len(item.ref.path)

    nearest = min(hops(rival) for rival in rivals if kind(rival) == kind(test))
    table = test.ref.table
    is_a_things_name = test.ref.field is table.display and table is not root
    # An album and its artist share a name. It is the artist's.
    has_namesake_above = any(
        rival.ref.field is rival.ref.table.display and rival.ref.table is not table and rival.ref.table in table.routes
        for rival in rivals
    )
    doubt = 0 if is_a_things_name and not has_namesake_above else 0.5 if test.ref.field is not root.display else 1
    return test._replace(cost=test.cost + _NAME_COST + doubt - nearest)
