"""What the analyst asks of the query service: one metric in two periods, split by many dimensions at once."""

from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.data import Now, Question, Wish
from leadline.contracts.operation import Category
from leadline.contracts.query import Filter, Name, Query
from leadline.contracts.results import Cell, QueryResult
from leadline.contracts.wire import InProject, Language

BREAKDOWN = Category("query", service="query", tools=False)


class BreakdownRequest(InProject):
    query: Query | None = None
    readings: list[Question] = Field([], max_length=8, description="With no `query`, the first that can be read.")
    compares: bool = Field(False, description="The question sets one thing against another, which must be periods.")
    previous: Query | None = None
    within: list[Filter] = Field([], max_length=50)
    dimensions: list[Name] = Field([], max_length=3)
    standing: list[Wish] = Field([], max_length=120)
    now: Now | None = None
    language: Language = "en"


class Named(BaseModel):
    name: str
    """As a query has it."""
    label: str


class Side(BaseModel):
    """One total in one period, with an item for each leaf."""

    values: list[Decimal]
    squares: list[float]
    """The sum of the squares of what was added up, which says how much chance alone would move it."""


class Leaves(BaseModel):
    """A leaf is a combination of dimension values that has rows in either period."""

    values: list[list[Cell]]
    """For each dimension, its largest values. The code after the last stands for all the others."""
    codes: list[list[int]]
    """For each dimension, each leaf's place in `values`."""
    sides: list[Side]
    """The period and the baseline. For a ratio, those are numerators, and their denominators follow."""
    shared: list[int]
    """The dimensions in several of whose values one counted thing may be. Its leaves then share it equally."""
    sql: str


class Factors(BaseModel):
    metrics: list[str]
    roles: list[Literal["times", "over", "plus", "minus"]]


class Breakdown(BaseModel):
    overall: QueryResult
    """Its query has one metric, one period and one baseline."""
    is_swapped: bool
    """Whether the question named the earlier period first."""
    dimensions: list[Named]
    named: int
    """How many of them, from the first, were asked for."""
    leaves: Leaves | None
    """None where the metric is neither a total nor a ratio of totals, or the source cannot be scanned."""
    history: Query
    """The same query with earlier periods too."""
    pairs: list[tuple[int, int]]
    """The columns of `history` that compare like periods: the same weekdays, or the months before."""
    crosses_weekdays: bool
    factors: Factors | None
    amount: str | None
    """The metric if it is a sum, or else the sum in its numerator."""
    things: list[Named]
    """Such as customers and orders."""
    arrivals: list[Query]
    """Each table's rows by hour or by day, in both periods."""


BREAK_DOWN = BREAKDOWN.declare(
    "break_down",
    "Split a metric in two periods by every dimension at once.",
    BreakdownRequest,
    Breakdown,
    Permission.VIEW,
    audited=False,
    timeout=120,
)
