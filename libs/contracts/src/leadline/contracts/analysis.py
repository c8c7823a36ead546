"""Why a metric moved."""

from datetime import date
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, Field, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.data import Now, Question, Wish
from leadline.contracts.operation import Category
from leadline.contracts.query import DateRange, Filter, Name, Period, Query
from leadline.contracts.results import Cell, QueryResult
from leadline.contracts.wire import InProject, Input, Language

ANALYSIS = Category("analysis", service="analyst")

Verdict = Literal[
    "cause", "few_things", "mix", "spread_evenly", "weekly_rhythm", "nothing_unusual", "incomplete_data", "unexplained"
]
Day = Annotated[date, Field(ge=date(1000, 1, 2), le=date(9000, 1, 1))]


class AnalysisRequest(InProject):
    private: ClassVar[set[str]] = {"standing"}

    query_text: Question | None = Field(None, description="A plain question, in place of the metric and periods.")
    metric: Name = Field("DAU", description="A metric's name, or a formula as in a query.")
    target_date: Day | None = Field(None, description="By default, the last whole day with data.")
    baseline_date: Day | None = Field(None, description="By default, the day before.")
    period: Period | None = Field(None, description="In place of `target_date`: a phrase, or explicit days.")
    baseline_period: Period | None = Field(None, description="By default, the period before.")
    dimension_name: Name | None = Field(None, description="Leads the contributions. The search needs none.")
    dimensions: list[Name] = Field([], max_length=3, description="Two or three, for their combinations.")
    filters: list[Filter] = Field([], max_length=50)
    previous: Query | None = Field(None, description="The query that a bare `why?` is about.")
    standing: list[Wish] = Field([], max_length=120, description="As in a query request.")
    now: Now | None = None
    language: Language | None = Field(None, description="By default, the question's.")
    reword: bool = Field(False, description="Lets the language model reword the explanation. Its numbers are checked.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        for one, other in (("target_date", "period"), ("baseline_date", "baseline_period")):
            if getattr(self, one) and getattr(self, other):
                raise ValueError(f"give {one} or {other}, not both")
        if self.dimension_name and self.dimensions:
            raise ValueError("give dimension_name or dimensions, not both")
        dated = self.target_date or self.baseline_date or self.period or self.baseline_period
        if self.query_text and (dated or self.metric != "DAU"):
            raise ValueError("give query_text, or a metric and periods, not both")
        return self


class Contribution(BaseModel):
    where: dict[str, Cell] = Field(description="From dimension to value. Empty for the remainder.")
    label: str
    kind: Literal["value", "new", "vanished", "other"] = "value"
    current: float | None
    baseline: float | None
    contribution: float | None = Field(description="Its part of the change, in the metric's own unit.")
    share: float | None = Field(None, description="Of the change.")
    rate_effect: float | None = Field(None, description="For a ratio: the part due to its own ratio's change.")
    mix_effect: float | None = Field(None, description="For a ratio: the part due to its weight's change.")
    query: Query | None = None


class Cause(Contribution):
    confidence: float


class Dimension(BaseModel):
    name: str
    label: str
    contributions: list[Contribution]
    adds_up: bool = Field(description="Whether they sum to the change. A median's, for one, do not.")
    shares_things: bool = Field(False, description="A counted thing in several values is shared among them.")


class Factor(BaseModel):
    name: str
    label: str
    current: float
    baseline: float
    contribution: float


class Analysis(BaseModel):
    metric: str
    period: DateRange | None
    baseline_period: DateRange | None
    total_current: float | None
    total_baseline: float | None
    change: float | None
    change_rate: float | None = Field(description="-0.1 is a fall of 10%. Null where the baseline is zero.")
    verdict: Verdict
    root_cause: str = Field(description="The verdict in a sentence.")
    confidence: float = Field(description="That what `root_cause` claims is not chance. 0 where it claims no cause.")
    explanation: str
    causes: list[Cause]
    contributions: list[Contribution] = Field(description="Of the first of `dimensions`.")
    combinations: list[Contribution] = Field(description="Of the first two, or of those that were named.")
    dimensions: list[Dimension] = Field(description="All that were searched, the most telling first.")
    factors: list[Factor]
    result: QueryResult = Field(description="The table and waterfall chart, with each finding and its query.")


class Table(Input):
    rows: list[dict[str, Cell]] = Field(
        min_length=1,
        description="Dimension values with `actual` and `expected`. For a ratio those are numerators, and "
        "`actual_denominator` and `expected_denominator` are needed too.",
    )


class TableCause(BaseModel):
    where: dict[str, Cell]
    actual: float | None
    expected: float | None
    confidence: float


class TableAnalysis(BaseModel):
    verdict: Verdict
    causes: list[TableCause]
    actual: float | None
    expected: float | None
    common_change: float = Field(description="Of everything outside the causes. -0.1 is a fall of 10%.")


ANALYZE = ANALYSIS.declare(
    "analyze_anomaly",
    "Find why a metric moved between two periods: the segments, factors or few customers behind it, or that the "
    "move is usual. Use it for every `why` about a number.",
    AnalysisRequest,
    Analysis,
    Permission.VIEW,
    "POST /agent/analyze",
    timeout=180,
)
ANALYZE_TABLE = ANALYSIS.declare(
    "analyze_table",
    "Find the segments of a table of your own whose actual values differ from the expected ones.",
    Table,
    TableAnalysis,
    Permission.SIGNED_IN,
    "POST /agent/analyze/table",
    tool=False,
    audited=False,
    timeout=120,
)
