"""What the watcher asks of the query service about a series: what the metric is, what it rests on, and its rows."""

from datetime import date
from typing import Any, Self

from pydantic import BaseModel, Field, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.data import Now, Question
from leadline.contracts.operation import Category
from leadline.contracts.query import Grain, Query
from leadline.contracts.results import ColumnInfo, QueryResult
from leadline.contracts.wire import InProject, Language

PROFILES = Category("query", service="query", tools=False)
MOST_PROFILES = 100


class ProfileRequest(InProject):
    query: Query | None = Field(None, description="One metric. Its grain says what the series will be by.")
    query_text: Question | None = None
    language: Language = "en"

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.query is None) == (self.query_text is None):
            raise ValueError("give exactly one of query and query_text")
        return self


class Feed(BaseModel, frozen=True):
    """A table, by one of its times, whose rows must have arrived before the metric is known."""

    table: str
    label: str
    time: str
    has_hours: bool
    measure: str | None = None
    """The column whose figures are taken, which a row may lack until somebody fills it in."""
    is_measured: bool = True
    """False where it only holds what the measured things did later, as for retention."""
    unit: Grain = "day"
    ages: tuple[int, int] = (0, 0)
    """The first and the last unit, counted from a period's own, whose rows matter to it."""


class Profile(BaseModel):
    query: Query
    """With its names as the model has them."""
    notes: list[str]
    time_zone: str
    week_start: int
    metric: ColumnInfo | None = Field(description="Null unless the query has exactly one column of numbers.")
    dimensions: list[str]
    filters: list[str]
    feeds: list[Feed]
    counts: list[str]
    """Formulas for how many rows a value rests on."""
    finest: Grain
    """The shortest period for which the metric has a value."""
    without_rows: float | None
    is_plain: bool
    """Whether a period's value comes from that period's rows alone, so that it can be cut or read beside others."""
    depends_on_period: bool
    """As a running total does, on where the query begins."""
    groupable: list[int]
    """The filters that pick one of a few values, so that grouping by their field gives the same numbers."""
    value_fields: list[str]
    """For each dimension, the field by which a filter picks one of its values."""


class ProfilesRequest(InProject):
    queries: list[Query] = Field(max_length=MOST_PROFILES)
    language: Language = "en"


class Profiles(BaseModel):
    items: list[Profile | None] = Field(description="Null for a query that `profile_query` refuses, with the reason.")


class RowsRequest(InProject):
    query: Query
    now: Now
    with_reach: bool = Field(description="Without it, `data_from` may be null and empty periods may have no row.")
    language: Language = "en"


class BareResult(BaseModel):
    """A query result's rows, with no summary, chart or SQL."""

    columns: list[str]
    column_info: list[ColumnInfo]
    rows: list[list[Any]]
    """Cells, which are not checked one by one."""
    truncated: bool
    data_from: date | None

    @classmethod
    def of(cls, result: QueryResult) -> "BareResult":
        return cls.model_construct(**{name: getattr(result, name) for name in cls.model_fields})


PROFILE_QUERY = PROFILES.declare(
    "profile_query",
    "Read and check a query without running it, and say which tables it rests on.",
    ProfileRequest,
    Profile,
    Permission.VIEW,
    audited=False,
    timeout=30,
)
PROFILE_QUERIES = PROFILES.declare(
    "profile_queries",
    "Profile several typed queries in one call.",
    ProfilesRequest,
    Profiles,
    Permission.VIEW,
    audited=False,
    timeout=30,
)
READ_ROWS = PROFILES.declare(
    "read_rows",
    "Run a typed query, bypassing the result cache, and give its rows alone.",
    RowsRequest,
    BareResult,
    Permission.VIEW,
    timeout=120,
)
