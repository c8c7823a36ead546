"""The inputs of the tools that only MCP has. Most stand for a longer call of an operation."""

from typing import Annotated, Any, Literal, Protocol

from pydantic import BaseModel, Field, JsonValue

from leadline.contracts.data import QUERY_DATA, Now, QueryRequest
from leadline.contracts.operation import In, Operation, Out
from leadline.contracts.query import DEFAULT_ROWS, DateRange, Filter, Name, Order, Period, Query
from leadline.contracts.reports import PLAN_REPORT, PREVIEW_REPORT, PlanRequest, ReportRequest
from leadline.contracts.results import Cell
from leadline.contracts.wire import InProject, Input, Language, Title
from leadline.mcp_gateway.replies import for_a_model

_REPORTS = {
    "overview": "report",
    "active": "engagement report",
    "growth": "growth report",
    "payment": "payments report",
    "retention": "retention report",
}


class Calling(Protocol):
    async def __call__(self, operation: Operation[In, Out], request: In, /) -> Out: ...


class Shortcut(InProject):
    async def run(self, call: Calling) -> BaseModel:
        raise NotImplementedError


class Values(BaseModel):
    dimension: str
    values: list[Cell]
    has_more: bool


class ValueSearch(Shortcut):
    dimension: Name = Field(description="Such as `players.country`.")
    contains: Title | None = None
    limit: int = Field(100, ge=1, le=DEFAULT_ROWS)

    async def run(self, call: Calling) -> Values:
        filters = [Filter(field=self.dimension, op="contains", values=[self.contains])] if self.contains else []
        order = [Order(by=self.dimension, descending=False)]
        query = Query(dimensions=[self.dimension], filters=filters, order=order, limit=self.limit + 1)
        reply = await call(QUERY_DATA, QueryRequest(project_id=self.project_id, query=query, use_model=False))
        values = [row[0] for row in reply.rows]
        return Values(dimension=reply.columns[0], values=values[: self.limit], has_more=len(values) > self.limit)


class Figures(BaseModel):
    """A report that was not kept, and so has no id and no link."""

    title: str
    period: DateRange | None
    baseline: DateRange | None
    summary: list[str]
    notes: list[str]
    cards: list[dict[str, JsonValue]]
    sections: list[dict[str, JsonValue]]


class Summary(Shortcut):
    topic: Literal["overview", "active", "growth", "payment", "retention"] = "overview"
    period: Period | None = Field(None, description="By default, last week.")
    now: Now | None = None
    language: Language = "en"

    async def run(self, call: Calling) -> Figures:
        """The topic's report, without the search for causes, which takes most of a report's time."""
        asked = self.model_dump(exclude={"topic"}) | {"use_model": False}
        planned = await call(PLAN_REPORT, PlanRequest(**asked, description=_REPORTS[self.topic]))
        plan = planned.plan.model_copy(update={"steps": [step for step in planned.plan.steps if step.kind != "cause"]})
        report = await call(PREVIEW_REPORT, ReportRequest(**asked, plan=plan))
        report.notes = list(dict.fromkeys((*planned.notes, *report.notes)))
        return Figures.model_validate(for_a_model(report))


class ToolSearch(Input):
    about: Annotated[str, Field(max_length=500)] = Field("", description="What you want to do.")
    category: Title | None = None


class FoundTools(BaseModel):
    tools: list[dict[str, JsonValue]]
    others: dict[str, list[str]] = Field(description="The names of the rest, by category.")


class AnyCall(Input):
    name: Title
    arguments: dict[str, Any] = {}
