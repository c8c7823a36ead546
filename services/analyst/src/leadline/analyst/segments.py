"""A segment's names: its label, its values, and the query that gives its numbers."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from leadline.analysis.cells import show_cell
from leadline.analysis.language import Say
from leadline.contracts.analysis import Contribution
from leadline.contracts.breakdown import Named
from leadline.contracts.query import Filter, Query
from leadline.contracts.results import Cell, ColumnInfo

Where = dict[int, int]
"""From a dimension's place to a value's code."""

_VALUE = ColumnInfo(label="", role="dimension")
_PLACES = 15
_LONGEST_VALUE = 1000


def number(value: Decimal | Cell) -> float | None:
    """Without the last digits of a thing that was shared in thirds."""
    return None if value is None else round(float(value), _PLACES) + 0.0


def filter_for(name: str, value: Cell) -> Filter:
    if value is None:
        return Filter(field=name, op="is_null")
    if isinstance(value, str) and len(value) > _LONGEST_VALUE:
        return Filter(field=name, op="starts_with", values=[value[:_LONGEST_VALUE]])
    return Filter(field=name, values=[value])


def negated(test: Filter) -> Filter:
    return test.model_copy(update={"op": {"is_null": "not_null", "in": "not_in"}.get(test.op, "not_contains")})


def narrowed(query: Query, filters: list[Filter]) -> Query:
    return query.model_copy(update={"filters": [*query.filters, *filters]})


@dataclass(frozen=True)
class Segments:
    dimensions: list[Named]
    values: list[list[Cell]]
    query: Query
    say: Say

    def is_of_others(self, where: Where) -> bool:
        return any(code == len(self.values[at]) for at, code in where.items())

    def filters(self, where: Where) -> list[Filter]:
        return [filter_for(self.dimensions[at].name, self.values[at][code]) for at, code in where.items()]

    def _value(self, at: int, code: int) -> str:
        return show_cell(self.values[at][code], _VALUE, self.say)

    def label(self, where: Where) -> str:
        parts = (
            self.say("segment", dimension=self.dimensions[at].label, value=self._value(at, where[at])) for at in where
        )
        return self.say("comma").join(parts)

    def contribution(self, where: Where, **numbers: Any) -> Contribution:
        if not where:
            return Contribution(where={}, label=self.say("others"), **numbers | {"kind": "other"})
        return Contribution(
            where={self.dimensions[at].name: self.values[at][code] for at, code in where.items()},
            label=self.say("comma").join(self._value(*item) for item in where.items()),
            query=narrowed(self.query, self.filters(where)),
            **numbers,
        )
