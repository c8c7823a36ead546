"""What a query gives back, with how it was understood."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from leadline.contracts.query import DateRange, Grain, Query
from leadline.contracts.wire import Language

Cell = bool | int | float | str | None
Format = Literal["number", "money", "percent", "plain"]


class ColumnInfo(BaseModel):
    label: str
    role: Literal["time", "dimension", "metric"]
    format: Format = "plain"
    unit: str | None = None
    grain: Grain | None = None


class MetricDefinition(BaseModel):
    label: str
    definition: str


class Understanding(BaseModel):
    text: str = Field(description="The whole reading, in one line.")
    metrics: list[MetricDefinition]
    dimensions: list[str]
    filters: list[str]
    period: DateRange | None
    time: str | None = Field(description="The time dimension that the period and the grain apply to.")
    time_zone: str


class QueryResult(BaseModel):
    columns: list[str]
    column_info: list[ColumnInfo]
    rows: list[list[Cell]] = Field(
        description="Time, then dimensions, then metrics. A number that a double cannot hold is a string."
    )
    row_count: int
    total_rows: int = Field(description="How many rows there are in all, when `truncated`.")
    truncated: bool
    query: Query
    sql: str
    query_mode: Literal["dashboard_metric"] = "dashboard_metric"
    data_source: Literal["postgresql"] = "postgresql"
    as_of: datetime
    data_from: date | None = Field(description="The first day with data, if the query involves time.")
    data_through: date | None = Field(description="The last day with data, if the query involves time.")
    language: Language
    understood: Understanding
    notes: list[str] = Field(description="What a reader must know to take the numbers rightly.")
    summary: str = ""
    chart: dict[str, JsonValue] | None = Field(None, description="A Vega-Lite spec, where one helps.")
