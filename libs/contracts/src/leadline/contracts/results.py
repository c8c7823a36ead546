"""What a query gives back, with how it was understood."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from leadline.contracts.calendar import CalendarEntry
from leadline.contracts.query import DateRange, Grain, Query
from leadline.contracts.wire import Language

Cell = bool | int | float | str | None
Format = Literal["number", "money", "percent", "plain"]
ChartKind = Literal["bar", "line", "area", "pie", "table"]


class ColumnInfo(BaseModel):
    label: str
    role: Literal["time", "dimension", "metric"]
    format: Format = "plain"
    unit: str | None = None
    grain: Grain | None = None
    adds_up: bool = Field(False, description="Whether its values from separate data can be added together.")
    carries_over: bool = Field(False, description="A balance or a running total: its rows have no sum even so.")
    is_change: bool = False
    in_points: bool = Field(False, description="A difference of percentages, so 0.02 is 2 percentage points.")


class MetricDefinition(BaseModel):
    label: str
    definition: str


class Understanding(BaseModel):
    text: str = Field(description="The whole reading, in one line.")
    metrics: list[MetricDefinition] = []
    dimensions: list[str] = []
    filters: list[str] = []
    period: DateRange | None = None
    compared_with: list[DateRange] = []
    time: str | None = Field(None, description="The time dimension that the period and the grain apply to.")
    time_zone: str


class Finding(BaseModel):
    text: str
    query: Query | None = Field(None, description="Gives the numbers that it rests on.")


class QueryResult(BaseModel):
    columns: list[str]
    column_info: list[ColumnInfo]
    rows: list[list[Cell]] = Field(
        description="Time, then dimensions, then metrics. A number that a double cannot hold is a string."
    )
    row_count: int
    total_rows: int = Field(description="How many rows there are in all, when `truncated`.")
    truncated: bool
    query: Query | None = Field(description="Null where SQL was given or written in its place.")
    asked: Query | None = Field(None, description="`query` without what `standing` added. A follow-up edits this.")
    sql: str
    query_mode: str = Field(
        "dashboard_metric", description="Or `table_query`, a table's own name for its detail rows, or `sql`."
    )
    read_by: Literal["caller", "parser", "model"] = "caller"
    data_source: Literal["postgresql", "datacenter"] = "postgresql"
    as_of: datetime
    data_from: date | None = Field(None, description="The first day with data, if the query involves time.")
    data_through: date | None = Field(None, description="The last day with data, if the query involves time.")
    language: Language
    understood: Understanding
    notes: list[str] = Field(description="What a reader must know to take the numbers rightly.")
    totals: list[list[Cell]] = Field(
        [], description="Across several projects: the rows without their project. What cannot be added is null."
    )
    failed_projects: dict[str, str] = {}
    number: int | None = Field(None, description="In a conversation: `#3` or `@chart3` in a later message names it.")
    from_attachments: bool = False
    summary: str = ""
    findings: list[Finding] = Field([], description="Of an analysis: the sentences of its summary.")
    calendar: list[CalendarEntry] = Field([], description="In chat: the entries that its chart marks.")
    chart: dict[str, JsonValue] | None = Field(None, description="A Vega-Lite spec, where one helps.")
