"""The semantic model as people write it. docs/semantic-model.md describes each key."""

import keyword
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from leadline.contracts.data import TimeZone
from leadline.contracts.query import Filter, Grain, Related
from leadline.contracts.results import Format
from leadline.contracts.wire import Input, Language


def _usable_in_formulas(name: str) -> str:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise ValueError(f"'{name}' cannot be a name here: use letters, digits and _, or add a final _")
    return name


Id = Annotated[str, AfterValidator(_usable_in_formulas)]
Phrase = Annotated[str, Field(min_length=1, max_length=200)]
Formula = Annotated[str, Field(min_length=1, max_length=1000)]
Storage = Literal["epoch_seconds", "epoch_millis", "epoch_micros", "yyyymmdd", "year"]
Aggregation = Literal["sum", "average", "last", "none", "ratio", "unordered"]


class Named(Input):
    names: list[Phrase] = []
    short_names: list[Phrase] = []
    description: str = ""


class FieldSpec(Named):
    column: str | None = None
    sql: Formula | None = None
    hidden_from: list[Literal["viewer", "analyst"]] = []

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if self.column and self.sql:
            raise ValueError("give column or sql, not both")
        return self


class DimensionSpec(FieldSpec):
    stored_as: Storage | None = None
    stored_in: TimeZone | None = None
    identifies: bool = False
    name_of: str | None = None
    values: dict[str, list[Phrase]] = {}
    buckets: list[Decimal] = Field([], max_length=100)

    @model_validator(mode="after")
    def _rising(self) -> Self:
        if self.buckets != sorted(set(self.buckets)):
            raise ValueError("buckets must rise")
        return self


class MeasureSpec(FieldSpec):
    aggregate: Aggregation = "sum"
    series: list[str] = []
    rises_by: str | None = None
    falls_by: str | None = None
    repeats_within: str | None = None
    format: Format = "number"
    unit: Phrase | None = None
    currency: str | None = None
    direction: str | None = None


class CohortSpec(Input):
    rows: str
    value: Formula | None = None
    unit: Literal["day", "week", "month"] = "day"
    ages: list[Annotated[int, Field(ge=1, le=3650)]] = Field([1, 3, 7, 14, 30], min_length=1, max_length=18)


class StepSpec(Named):
    rows: str
    filters: list[Filter] = []


class FunnelSpec(Input):
    within_hours: float = Field(gt=0, le=100_000)
    steps: list[StepSpec] = Field(min_length=2, max_length=12)


class MetricSpec(Named):
    formula: Formula | None = None
    retention: CohortSpec | None = None
    ltv: CohortSpec | None = None
    funnel: FunnelSpec | None = None
    filters: list[Filter] = []
    time: str | None = None
    per: Grain | None = None
    format: Format | None = None
    unit: Phrase | None = None
    tags: list[Phrase] = []

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if [self.formula, self.retention, self.ltv, self.funnel].count(None) != 3:
            raise ValueError("give exactly one of formula, retention, ltv and funnel")
        if (self.ltv and not self.ltv.value) or (self.retention and self.retention.value):
            raise ValueError("ltv takes a value, and retention does not")
        if not self.formula and (self.time or self.per or (self.funnel and self.filters)):
            raise ValueError("time and per are for formulas, and a funnel's filters belong to its steps")
        return self


class SegmentSpec(Named):
    table: str
    filters: list[Filter] = []
    related: list[Related] = []


class DetailsSpec(Input):
    name: Id = "table_query"
    columns: list[str] = []


class CurrencySpec(Input):
    report_in: Phrase
    rates: dict[str, Annotated[Decimal, Field(gt=0)]]


class JoinSpec(Named):
    table: str
    columns: dict[str, str] = Field(min_length=1)


class FirstOfSpec(Input):
    table: str
    filters: list[Filter] = []


class TableSpec(Named):
    table: str | None = None
    first_of: FirstOfSpec | None = None
    schema_name: str = Field("public", alias="schema")
    verbs: list[Phrase] = []
    row: str = ""
    key: list[str] = []
    counted_by: str | None = None
    shared: list[str] = []
    display: str | None = None
    time: str | None = None
    filters: list[Filter] = []
    row_filters: dict[str, Phrase] = {}
    details: DetailsSpec = DetailsSpec()
    joins: dict[Id, JoinSpec] = {}
    dimensions: dict[Id, DimensionSpec] = {}
    measures: dict[Id, MeasureSpec] = {}

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if self.first_of and (self.table or self.schema_name != "public" or self.counted_by or not self.key):
            raise ValueError("first_of needs a key, and takes no table, schema or counted_by")
        if self.shared and not self.counted_by:
            raise ValueError("shared needs counted_by")
        return self

    def location(self, own_id: str) -> tuple[str, str]:
        """A table of first rows is in no schema."""
        return ("", own_id) if self.first_of else (self.schema_name, self.table or own_id)


class PackSpec(Input):
    """What a metric pack was applied with."""

    roles: dict[str, str | None] = {}
    leave_out: dict[str, bool] = {}
    watched: list[str] = []
    filters: list[Filter] = []
    language: Language = "en"


class ModelSpec(Input):
    description: str = ""
    time_zone: TimeZone = "UTC"
    week_start: Literal["monday", "sunday", "saturday"] = "monday"
    date_order: Literal["day_first", "month_first"] | None = None
    currency: CurrencySpec | None = None
    region: str | None = None
    rules: list[Formula] = []
    examples: list[Phrase] = []
    tables: dict[Id, TableSpec] = {}
    metrics: dict[Id, MetricSpec] = {}
    segments: dict[Id, SegmentSpec] = {}
    packs: dict[str, PackSpec] = {}

    def stored_in(self, table_id: str) -> tuple[str, str]:
        """Where a table's columns are."""
        table = self.tables[table_id]
        origin = table.first_of.table if table.first_of and table.first_of.table in self.tables else table_id
        return self.tables[origin].location(origin)
