"""What a step leaves behind. It is stored, so that another replica need not run the step again."""

from pydantic import BaseModel

from leadline.contracts.analysis import Cause, Verdict
from leadline.contracts.outlines import View
from leadline.contracts.query import DateRange
from leadline.contracts.results import QueryResult
from leadline.report.insights.series import Series


class Measured(BaseModel):
    """One metric of a `figures` step."""

    metric: str
    result: QueryResult
    history: list[float | None] = []


class Explained(BaseModel):
    metric: str
    label: str
    project_id: str | None
    """Only in a report on several."""
    period: DateRange
    baseline: DateRange
    is_up: bool
    verdict: Verdict
    root_cause: str
    causes: list[Cause]
    dimensions: list[tuple[str, str]]
    """Names and labels, the most telling first."""
    result: QueryResult

    @property
    def is_usual(self) -> bool:
        return self.verdict in ("nothing_unusual", "weekly_rhythm")


class Outcome(BaseModel):
    error: str | None = None
    """Why the step, or a part of it, is missing."""
    figures: list[Measured] = []
    result: QueryResult | None = None
    overall: QueryResult | None = None
    """Of a breakdown: the same without its dimensions."""
    by_day: QueryResult | None = None
    """Of a breakdown: where its `series` come from."""
    series: list[Series] = []
    """A trend's one, or a breakdown's values that had unusual days."""
    explained: list[Explained] = []
    projects: dict[str, View] = {}

    @property
    def has_failed(self) -> bool:
        return self.error is not None and not (self.figures or self.explained)
