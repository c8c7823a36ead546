"""Saved event analyses, filter templates, and comparisons of periods."""

from datetime import date
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import Field, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.data import Now
from leadline.contracts.journeys import Funnel, Retention, Scope
from leadline.contracts.operation import Category
from leadline.contracts.query import Filter, Grain, Name, Period
from leadline.contracts.records import RecordKind
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import InProject, Input, Language, Title

EXPLORATIONS = Category("event_analysis", service="workspace")
_LONGEST_WINDOW = 366

Day = Annotated[date, Field(ge=date(1900, 1, 1), le=date(3000, 1, 1))]
Days = Annotated[int | None, Field(ge=1, le=_LONGEST_WINDOW, description="By default, as many as the campaign has.")]
Metrics = Annotated[list[Name], Field(min_length=1, max_length=6, description="Names or formulas, as in a query.")]
TemplateId = Annotated[UUID | None, Field(description="A filter template to apply.")]


class Trend(Input):
    kind: Literal["trend"]
    metrics: Metrics


class Campaign(Input):
    kind: Literal["campaign"]
    metrics: Metrics
    start: Day
    end: Day = Field(description="Its last day.")
    days_before: Days = None
    days_after: Days = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not 0 <= (self.end - self.start).days < _LONGEST_WINDOW:
            raise ValueError(f"a campaign ends after it starts, and lasts {_LONGEST_WINDOW} days at most")
        return self


class EventAnalysis(Scope):
    of: Trend | Funnel | Retention | Campaign = Field(discriminator="kind")
    dimensions: list[Name] = Field([], max_length=2, description="What to split it by.")
    grain: Grain | None = Field(None, description="Makes a series. A trend is daily by default.")

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if isinstance(self.of, Campaign) and (self.period or self.dimensions or self.grain):
            raise ValueError("a campaign takes no period, dimensions or grain")
        return self


class SavedAnalysis(EventAnalysis):
    title: Title


class FilterTemplate(Scope):
    title: Title

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.filters or self.period):
            raise ValueError("give filters or a period")
        return self


class Viewing(InProject):
    filter_template_id: TemplateId = None
    language: Language = "en"
    now: Now | None = None


class AnalysisRun(Viewing):
    id: UUID | None = Field(None, description="Of a saved analysis.")
    analysis: EventAnalysis | None = Field(None, description="One that is not saved.")
    period: Period | None = Field(None, description="In place of its own, and of the template's.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.id is None) == (self.analysis is None):
            raise ValueError("give exactly one of id and analysis")
        return self


class Comparison(Viewing):
    metrics: Metrics
    periods: list[Period] = Field(
        min_length=2,
        max_length=12,
        description="Phrases such as `last month` or `Q3 2024`, or days. After the first, also `previous_year`.",
    )
    dimensions: list[Name] = Field([], max_length=2)
    filters: list[Filter] = Field([], max_length=25)
    grain: Grain | None = Field(None, description="Lines the periods up as series.")


ANALYSES = RecordKind(EXPLORATIONS, "analysis", "analyses", SavedAnalysis)
FILTER_TEMPLATES = RecordKind(EXPLORATIONS, "filter_template", "filter_templates", FilterTemplate)
RUN_ANALYSIS = EXPLORATIONS.declare(
    "run_analysis",
    "Run an event analysis, saved or not: a trend, a funnel of chosen steps, retention by a chosen event, "
    "or a campaign's before, during and after.",
    AnalysisRun,
    QueryResult,
    Permission.VIEW,
    "POST /v1/projects/{project_id}/analysis-runs",
    timeout=120,
)
COMPARE_PERIODS = EXPLORATIONS.declare(
    "compare_periods",
    "Compare metrics across 2 to 12 periods, side by side.",
    Comparison,
    QueryResult,
    Permission.VIEW,
    "POST /v1/projects/{project_id}/comparisons",
    timeout=120,
)
