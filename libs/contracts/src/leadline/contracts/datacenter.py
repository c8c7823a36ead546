"""The DataCenter protocol: one Leadline serves it, and another reads from it as a source."""

from typing import Self

from pydantic import BaseModel, Field, JsonValue, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.data import DataDescription, MaxRows, Now, Sql
from leadline.contracts.operation import Category
from leadline.contracts.query import DEFAULT_ROWS, Query
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import Input, Language, ProjectId, Title

DATACENTER = Category("datacenter", service="query", tools=False)
_BASE = "/api/v1/external"


class Scope(Input):
    game_id: ProjectId = Field(description="The project on the serving side.")
    region: Title | None = Field(None, description="Limits every table to this value of the model's `region`.")

    @property
    def project_id(self) -> str:
        return self.game_id


class Scoped(Scope):
    now: Now | None = None
    language: Language = "en"
    fresh: bool = False
    max_rows: MaxRows = DEFAULT_ROWS


class ScopedQuery(Scoped):
    query: Query


class ScopedAggregate(ScopedQuery):
    @model_validator(mode="after")
    def _has_metrics(self) -> Self:
        if not self.query.metrics:
            raise ValueError("the query needs metrics; lists go to /free-query")
        return self


class ScopedSeries(ScopedAggregate):
    @model_validator(mode="after")
    def _has_grain(self) -> Self:
        if not self.query.grain:
            raise ValueError("a time series needs a grain")
        return self


class ScopedDistribution(ScopedAggregate):
    @model_validator(mode="after")
    def _has_dimensions(self) -> Self:
        if not self.query.dimensions:
            raise ValueError("a distribution needs dimensions")
        return self


class ScopedSql(Scoped):
    sql: Sql


class MetricsCatalog(BaseModel):
    model: str = Field(description="The semantic model as the key's user sees it, as YAML.")
    facts: dict[str, JsonValue] = Field(description="For each table, its columns and each field's type and values.")


AGGREGATE = DATACENTER.declare(
    "datacenter_aggregate",
    "Compute metrics.",
    ScopedAggregate,
    QueryResult,
    Permission.VIEW,
    f"POST {_BASE}/aggregate",
    timeout=120,
)
TIMESERIES = DATACENTER.declare(
    "datacenter_timeseries",
    "Compute metrics over time.",
    ScopedSeries,
    QueryResult,
    Permission.VIEW,
    f"POST {_BASE}/aggregate/timeseries",
    timeout=120,
)
DISTRIBUTION = DATACENTER.declare(
    "datacenter_distribution",
    "Compute metrics by dimensions.",
    ScopedDistribution,
    QueryResult,
    Permission.VIEW,
    f"POST {_BASE}/aggregate/distribution",
    timeout=120,
)
FREE_QUERY = DATACENTER.declare(
    "datacenter_free_query",
    "Run any typed query, such as a list of rows.",
    ScopedQuery,
    QueryResult,
    Permission.VIEW,
    f"POST {_BASE}/free-query",
    timeout=120,
)
SQL_QUERY = DATACENTER.declare(
    "datacenter_sql_query",
    "Run guarded SQL.",
    ScopedSql,
    QueryResult,
    Permission.VIEW,
    f"POST {_BASE}/sql-query",
    timeout=120,
)
METRICS_CATALOG = DATACENTER.declare(
    "datacenter_metrics",
    "Get the semantic model, from which a client reads questions.",
    Scope,
    MetricsCatalog,
    Permission.VIEW,
    f"GET {_BASE}/aggregate/metrics",
    timeout=120,
)
TABLES_CATALOG = DATACENTER.declare(
    "datacenter_tables",
    "List the tables and fields that a free query can use.",
    Scope,
    DataDescription,
    Permission.VIEW,
    f"GET {_BASE}/free-query/metrics",
    timeout=120,
)
