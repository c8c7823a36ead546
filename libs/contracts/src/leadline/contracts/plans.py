"""A report's plan: a typed graph of steps, all about one period."""

from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from leadline.contracts.data import Projects, Question
from leadline.contracts.query import Filter, Period, Query
from leadline.contracts.wire import Input, Title, pattern

MAX_STEPS = 30

StepId = Annotated[str, Field(pattern=pattern(r"^[\w-]{1,40}$", "be up to 40 letters, digits, _ or -"))]
StepKind = Literal["figures", "trend", "breakdown", "table", "cause", "projects"]


class Step(Input):
    id: StepId
    kind: StepKind = Field(
        "table",
        description="`figures`: a card for each metric. `trend`: one metric over time. `breakdown`: one metric by a "
        "dimension, against the baseline. `table`: any query. `cause`: why one metric moved, or with no query, what "
        "moved most in the steps that it depends on. `projects`: lists the projects for the steps that depend on it.",
    )
    title: Title | None = None
    query: Query | None = Field(None, description="Only a `table` may have a period of its own.")
    question: Question | None = Field(None, description="In place of `query`. It is read once, and kept as a query.")
    history: int | None = Field(
        None, ge=2, le=400, description="For a query with a grain: so many of those units, ending with the period."
    )
    depends_on: list[StepId] = Field([], max_length=MAX_STEPS)
    within: StepId | None = Field(None, description="Keeps only the rows of that breakdown's largest value.")

    @property
    def needs(self) -> list[str]:
        return list(dict.fromkeys([*self.depends_on, *([self.within] if self.within else [])]))

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if self.query and self.question:
            raise ValueError("give query or question, not both")
        if not (self.query or self.question or self.kind == "projects" or (self.kind == "cause" and self.depends_on)):
            raise ValueError("give query or question")
        if self.query and (misfit := self._misfit(self.query)):
            raise ValueError(f"a `{self.kind}` step {misfit}")
        return self

    def _misfit(self, query: Query) -> str | None:
        kind, is_ranked = self.kind, query.order or query.limit or query.having
        if self.history and (not query.grain or query.period):
            return "with `history` needs a grain, and no period of its own"
        if kind == "table":
            return None
        misfits = {
            "has no query": kind == "projects",
            "takes the plan's period; only a `table` has its own": query.period or query.compare,
            "needs a metric": not query.metrics,
            "takes one metric": kind != "figures" and query.metrics[1:],
            "needs a dimension": kind == "breakdown" and not query.dimensions,
            "has no dimensions; a `breakdown` or a `table` has": kind in ("figures", "trend") and query.dimensions,
            "has no grain; a `trend` or a `table` has": kind != "trend" and query.grain,
            "is not ranked; a `breakdown` or a `table` is": kind != "breakdown" and is_ranked,
        }
        return next((text for text, holds in misfits.items() if holds), None)


class Plan(Input):
    title: Title | None = Field(None, description="By default, from the period: `Weekly report`.")
    period: Period | None = Field(
        description="A phrase such as `last week`, which moves on with time, or explicit days. Null is all the data."
    )
    baseline: Period | None = Field(None, description="By default, the period before; for one day, a week before.")
    filters: list[Filter] = Field([], max_length=20, description="They hold in every step.")
    target_project_ids: Projects = []
    steps: list[Step] = Field(min_length=1, max_length=MAX_STEPS)

    @model_validator(mode="after")
    def _is_a_graph(self) -> Self:
        kinds = {step.id: step.kind for step in self.steps}
        if len(kinds) < len(self.steps):
            raise ValueError("two steps have the same id")
        for step in self.steps:
            if unknown := [name for name in step.needs if name not in kinds]:
                raise ValueError(f"step '{step.id}' depends on '{unknown[0]}', and there is no such step")
            if step.within and kinds[step.within] != "breakdown":
                raise ValueError(f"step '{step.id}' is within '{step.within}', which is not a breakdown")
        try:
            TopologicalSorter({step.id: step.needs for step in self.steps}).prepare()
        except CycleError as error:
            raise ValueError(f"steps depend on each other in a circle: {' -> '.join(error.args[1])}") from None
        return self
