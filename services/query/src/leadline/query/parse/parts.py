"""What the words of a question can mean. Each part still holds every option; assembly chooses among them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple, TypeVar

from leadline.analysis.periods.calendar import Span
from leadline.contracts.query import Grain, Operator, Value
from leadline.query.semantic.model import Ref, Table

T = TypeVar("T")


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
    also_a_table: bool = False


class Money(NamedTuple):
    amount: Decimal
    currencies: tuple[str, ...] = ()
    """The codes that its sign or word may stand for. Empty where it only says that this is money."""

    def fits(self, unit: str | None) -> bool:
        return not (self.currencies and unit and unit.isupper()) or unit in self.currencies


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
    joined_by: Literal["", "and", "vs"] = ""
    of_rows: bool = False
    """Whether it can only be about single rows, as a threshold or "without" is."""
    own_table: bool = False
    """Whether it names no field, and so can only be about the table in question."""
    plural: bool = False


class Figure(NamedTuple):
    formula: str
    cost: float = 0
    counts: Ref | None = None
    """The thing that it counts, if it is a count of things."""
    usual: Ref | None = None
    """The measure, if the question named no aggregate for it."""
    qualified: bool = False
    unsummable: Ref | None = None
    """The measure, if the question asked for the total of a price or a rate."""
    kind_of: Table | None = None
    """For a metric that counts some of a table's things, as "active players" does, that table."""
    unasked: bool = False
    """Whether it counts through a table that the question did not name."""


@dataclass(frozen=True)
class Quantity:
    options: tuple[Figure, ...]
    ranks: bool = False
    bare: bool = False
    """A noun alone, as in "orders by month"."""
    share: bool = False
    share_of: Restriction | None = None
    """The filter within the phrase, as in "iOS share of revenue"."""
    within: tuple[Restriction, ...] = ()
    """The filters that belong to a share's total too, as US does in "what share of US revenue is from iOS"."""
    running: bool = False
    is_deed: bool = False
    """Said as a verb such as "played", which stands for the rows that record it."""
    is_verb: bool = False
    """Said as a verb such as "sold", which means money only after "how much"."""
    of_own_rows: bool = False
    """Implied by an adjective such as "longest", so it must belong to the things that are ranked."""
    row_average: bool = False
    """Said as "average X", with nothing yet to say what a following "per Y" does to it."""


@dataclass(frozen=True)
class Grouping:
    of: Named
    ranked: bool = False
    per: bool = False
    asked: bool = False
    """It is what the question is about, as in "which countries", and may be a list with no metric."""


@dataclass(frozen=True)
class Period:
    phrase: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Mention:
    """A table named only to say what the question is about."""

    of: Named


@dataclass(frozen=True)
class Qualifier:
    """As in "with orders", "who spent over 100" and "with no logins last week"."""

    quantity: Quantity
    op: Operator | None = None
    values: tuple[Value, ...] = ()
    negated: bool = False
    period: Period | None = None
    within: tuple[Restriction, ...] = ()
    """The filters of its own phrase, as in "who have failed orders"."""


@dataclass(frozen=True)
class Columns:
    of: tuple[Named, ...]
    """Empty for all of them."""


@dataclass(frozen=True)
class Shown:
    """As in "... Return the country and the number of orders", which may repeat the question or add a metric."""

    fields: tuple[Named, ...] = ()
    quantities: tuple[Quantity, ...] = ()


@dataclass(frozen=True)
class Comparison:
    to: str
    """Such as `previous_month`."""
    implies_grain: Grain | None = None
    stepwise: bool = False
    """In a series, it means each bucket against the one before."""


@dataclass(frozen=True)
class Series:
    grain: Grain | None
    """None leaves the choice to the length of the period."""
    ranked: bool = False
    plural: bool = False
    per: bool = False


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
    by: Literal["metric", "time", "name", "change"] = "metric"


@dataclass(frozen=True)
class Unfilter:
    """As in the follow-up "all platforms"."""

    of: Named


@dataclass(frozen=True)
class Hint:
    kind: Literal[
        "and",
        "vs",
        "each",
        "change",
        "share",
        "running",
        "new",
        "needs_rank",
        "listing",
        "how_many",
        "how_much",
        "follow",
        "also",
        "all_time",
        "which",
        "figures",
        "counter",
        "people",
        "who",
        "single",
        "others",
        "both",
        "other_age",
        "how_many_of_those",
        "each_value",
        "how_often",
    ]


@dataclass(frozen=True)
class Unit:
    name: str


Part = (
    Restriction
    | Quantity
    | Grouping
    | Mention
    | Qualifier
    | Columns
    | Shown
    | Period
    | Comparison
    | Series
    | TimeOf
    | Rank
    | Unfilter
    | Unit
    | Hint
)
Parts = tuple[Part, ...]


def only(parts: Parts, kind: type[T]) -> list[T]:
    return [part for part in parts if isinstance(part, kind)]
