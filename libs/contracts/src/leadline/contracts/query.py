"""`Query`: the one typed intent that the parser, the model and API clients all speak."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from leadline.contracts.wire import Input

MAX_ROWS = 10_000
DEFAULT_ROWS = 1_000

Grain = Literal["hour", "day", "week", "month", "quarter", "year"]
Operator = Literal[
    "in",
    "not_in",
    "gt",
    "gte",
    "lt",
    "lte",
    "between",
    "contains",
    "not_contains",
    "starts_with",
    "ends_with",
    "is_null",
    "not_null",
    "in_segment",
    "not_in_segment",
]
Name = Annotated[str, Field(min_length=1, max_length=300)]
Value = bool | int | float | Annotated[str, Field(max_length=1000)]

_VALUE_COUNTS = {"between": 2, "in": None, "not_in": None} | dict.fromkeys(
    ("is_null", "not_null", "in_segment", "not_in_segment"), 0
)


class Filter(Input):
    field: Name = Field(description="A dimension or measure, such as `customer.country`, or a segment.")
    op: Operator = Field("in", description="`not_in` keeps rows with no value. `between` includes both ends.")
    values: list[Value] = Field([], max_length=1000)

    @model_validator(mode="after")
    def _count_values(self) -> Self:
        wanted = _VALUE_COUNTS.get(self.op, 1)
        if (not self.values) if wanted is None else len(self.values) != wanted:
            raise ValueError(f"'{self.op}' takes {'one or more' if wanted is None else wanted} value(s)")
        return self


class DateRange(Input, frozen=True):
    """Days in the project's time zone. Both ends are included, and either may be left open."""

    start: date | None = Field(None, ge=date(1000, 1, 1), le=date(9000, 1, 1))
    end: date | None = Field(None, ge=date(1000, 1, 1), le=date(9000, 1, 1))

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.start and self.end and self.start > self.end:
            raise ValueError("start is after end")
        return self


class Order(Input):
    by: Name = Field(description="One of the query's metrics or dimensions, or `time`.")
    descending: bool = True


Period = Name | DateRange


class Related(Input):
    """Keeps the things that have, or lack, rows in another table: customers with no orders."""

    rows: Name = Field(description="The other table and its join to the things, such as `orders.customer`.")
    exists: bool = True
    filters: list[Filter] = Field([], max_length=20)
    period: Period | None = None
    having: list[Filter] = Field([], max_length=5, description="On metrics of those rows, for each thing.")


class Query(Input):
    """With metrics, it aggregates. With `rows_of`, it lists rows. With neither, the dimensions' values."""

    metrics: list[Name] = Field(
        [],
        max_length=20,
        description="Metric names or formulas (+ - * /) of: count(table), count_distinct(table.dimension), "
        "sum|avg|min|max|median(table.measure), percentile(table.measure, 0.9), share(metric), running(metric), "
        "cumulative(metric), rolling(metric, days), average(metric, day|week|month), "
        "per(metric, table.join), count_with(table.join, metric, at_least) and retention_metric(age).",
    )
    rows_of: Name | None = Field(None, description="A table to list. `dimensions` then chooses the columns.")
    dimensions: list[Name] = Field(
        [], max_length=40, description="What to group by: `table.dimension`, or a table for one row per thing."
    )
    filters: list[Filter] = Field([], max_length=50, description="All of them must hold.")
    related: list[Related] = Field([], max_length=10)
    period: Period | None = Field(
        None, description="A phrase such as `last month`, `Q3 2024` or `近7天`, or explicit days."
    )
    compare: list[Period] = Field(
        [],
        max_length=11,
        description="Other periods to set beside `period`, or previous_period, previous_day, previous_week, "
        "previous_month, previous_quarter or previous_year.",
    )
    grain: Grain | None = Field(None, description="Makes a series over time.")
    time: Name | None = Field(None, description="The time dimension, if not the metric's usual one.")
    having: list[Filter] = Field([], max_length=10, description="Filters whose field is a metric.")
    order: list[Order] = Field([], max_length=8)
    limit: int | None = Field(None, ge=1, le=MAX_ROWS)
    limit_per: list[Name] = Field([], max_length=8, description="Applies `limit` within these dimensions, or `time`.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if not (self.metrics or self.rows_of or self.dimensions):
            raise ValueError("give metrics, rows_of or dimensions")
        if self.metrics and self.rows_of:
            raise ValueError("give metrics or rows_of, not both")
        if not self.metrics and (self.grain or self.compare or self.having or self.limit_per):
            raise ValueError("grain, compare, having and limit_per need metrics")
        if self.limit_per and not self.limit:
            raise ValueError("limit_per needs a limit")
        return self
