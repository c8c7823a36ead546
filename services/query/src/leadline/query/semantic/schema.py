"""The semantic model as people write it. docs/semantic-model.md describes each key."""

import keyword
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from leadline.contracts.data import TimeZone
from leadline.contracts.query import Filter, Grain
from leadline.contracts.results import Format
from leadline.contracts.wire import Input


def _usable_in_formulas(name: str) -> str:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise ValueError(f"'{name}' cannot be a name here: use letters, digits and _, or add a final _")
    return name


Id = Annotated[str, AfterValidator(_usable_in_formulas)]
Phrase = Annotated[str, Field(min_length=1, max_length=200)]
Formula = Annotated[str, Field(min_length=1, max_length=1000)]
Storage = Literal["epoch_seconds", "epoch_millis", "epoch_micros", "yyyymmdd", "year"]
Aggregation = Literal["sum", "average", "last", "none"]


class Named(Input):
    names: list[Phrase] = []
    short_names: list[Phrase] = []
    description: str = ""


class FieldSpec(Named):
    column: str | None = None
    sql: Formula | None = None

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if self.column and self.sql:
            raise ValueError("give column or sql, not both")
        return self


class DimensionSpec(FieldSpec):
    stored_as: Storage | None = None
    identifies: bool = False
    values: dict[str, list[Phrase]] = {}


class MeasureSpec(FieldSpec):
    aggregate: Aggregation = "sum"
    series: list[str] = []
    repeats_within: str | None = None
    format: Format = "number"
    unit: Phrase | None = None
    currency: str | None = None


class MetricSpec(Named):
    formula: Formula
    filters: list[Filter] = []
    time: str | None = None
    per: Grain | None = None
    format: Format | None = None
    unit: Phrase | None = None


class JoinSpec(Named):
    table: str
    columns: dict[str, str] = Field(min_length=1)


class TableSpec(Named):
    table: str | None = None
    schema_name: str = Field("public", alias="schema")
    row: str = ""
    key: list[str] = []
    counted_by: str | None = None
    display: str | None = None
    time: str | None = None
    joins: dict[Id, JoinSpec] = {}
    dimensions: dict[Id, DimensionSpec] = {}
    measures: dict[Id, MeasureSpec] = {}


class ModelSpec(Input):
    description: str = ""
    time_zone: TimeZone = "UTC"
    timestamps_are_in: TimeZone | None = None
    week_start: Literal["monday", "sunday", "saturday"] = "monday"
    date_order: Literal["day_first", "month_first"] | None = None
    examples: list[Phrase] = []
    tables: dict[Id, TableSpec] = Field(min_length=1)
    metrics: dict[Id, MetricSpec] = {}
