"""`Query`: the one typed intent that the parser, the model and API clients all speak."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from leadline.contracts.wire import Input

MAX_ROWS = 10_000
DEFAULT_ROWS = 1_000

Grain = Literal["hour", "day", "week", "month", "quarter", "year"]
Operator = Literal["in", "not_in", "gt", "gte", "lt", "lte", "between", "contains", "is_null", "not_null"]
Name = Annotated[str, Field(min_length=1, max_length=300)]
Value = bool | int | float | Annotated[str, Field(max_length=1000)]

_VALUE_COUNTS = {"is_null": 0, "not_null": 0, "between": 2, "in": None, "not_in": None}


class Filter(Input):
    field: Name = Field(description="A dimension or measure, such as `customer.country`.")
    op: Operator = Field("in", description="`not_in` keeps rows with no value. `between` includes both ends.")
    values: list[Value] = Field([], max_length=1000)

    @model_validator(mode="after")
    def _count_values(self) -> Self:
        wanted = _VALUE_COUNTS.get(self.op, 1)
        if (not self.values) if wanted is None else len(self.values) != wanted:
            raise ValueError(f"'{self.op}' takes {'one or more' if wanted is None else wanted} value(s)")
        return self


class DateRange(Input):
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


class Query(Input):
    metrics: list[Name] = Field(
        min_length=1,
        max_length=20,
        description="Metric names, or count(table), count_distinct(table.dimension), "
        "or sum, avg, min, max or median of a measure, as in avg(track.unit_price).",
    )
    dimensions: list[Name] = Field(
        [],
        max_length=8,
        description="What to group by: `table.dimension`, or a table for one row per entity.",
    )
    filters: list[Filter] = Field([], max_length=50, description="All of them must hold.")
    period: Name | DateRange | None = Field(
        None, description="A phrase such as `last month`, `Q3 2024` or `近7天`, or explicit days."
    )
    grain: Grain | None = Field(None, description="Makes a series over time.")
    time: Name | None = Field(None, description="The time dimension, if not the metric's usual one.")
    order: list[Order] = Field([], max_length=8)
    limit: int | None = Field(None, ge=1, le=MAX_ROWS)
