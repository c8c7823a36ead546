"""What the words of a question can mean. Each part still holds every option; assembly chooses among them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from leadline.analysis.periods.calendar import Span
from leadline.contracts.query import Grain, Operator, Value
from leadline.query.semantic.model import Ref


class Option(NamedTuple):
    ref: Ref
    cost: float = 0
    qualified: bool = False
    """Whether the question named its table or role too."""


@dataclass(frozen=True)
class Named:
    """A name that fits one or more tables, roles or fields."""

    options: tuple[Option, ...]
    plural: bool = False


class Test(NamedTuple):
    ref: Ref
    op: Operator
    values: tuple[Value, ...]
    cost: float = 0
    by_nearness: bool = True
    """False for a proper name, where being nearer says nothing about which field is meant."""


@dataclass(frozen=True)
class Restriction:
    options: tuple[Test, ...]
    negated: bool = False
    bare: bool = False
    """With no word to introduce it."""
    joined_by_and: bool = False


class Figure(NamedTuple):
    formula: str
    cost: float = 0
    counts: Ref | None = None
    """The thing that it counts, if it is a count of things."""
    usual: Ref | None = None
    """The measure, if the question named no aggregate for it."""
    unsummable: Ref | None = None
    """The measure, if the question asked for the total of a price or a rate."""
    unasked: bool = False
    """Whether it counts through a table that the question did not name."""


@dataclass(frozen=True)
class Quantity:
    options: tuple[Figure, ...]
    ranks: bool = False
    bare: bool = False
    """A noun alone, as in "orders by month"."""


@dataclass(frozen=True)
class Grouping:
    of: Named
    ranked: bool = False
    per: bool = False


@dataclass(frozen=True)
class Mention:
    """A table named only to say what the question is about."""

    of: Named
    linked: bool = False
    """As in "customers who placed orders"."""


@dataclass(frozen=True)
class Period:
    phrase: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Series:
    grain: Grain | None
    """None leaves the choice to the length of the period."""
    ranked: bool = False
    plural: bool = False


@dataclass(frozen=True)
class TimeOf:
    of: Named


@dataclass(frozen=True)
class Rank:
    descending: bool | None = None
    """None where only the number is said, and a superlative elsewhere gives the direction."""
    count: int | None = None
    limits: bool = True
    alone: bool = False


@dataclass(frozen=True)
class Hint:
    kind: Literal["listing", "showing", "new", "and", "needs_rank"]


Part = Restriction | Quantity | Grouping | Mention | Period | Series | TimeOf | Rank | Hint
Parts = tuple[Part, ...]
