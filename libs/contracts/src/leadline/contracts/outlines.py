"""What the report service asks of the query service: what is worth reporting, and what a plan means today."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.calendar import CalendarEntry
from leadline.contracts.data import Now, Question, Wish
from leadline.contracts.operation import Category
from leadline.contracts.plans import Plan
from leadline.contracts.query import DateRange, Grain, Period, Query, Value
from leadline.contracts.wire import InProject, Language

OUTLINES = Category("query", service="query", tools=False)


class OutlineRequest(InProject):
    text: Question | None = Field(None, description="Any metrics, dimensions, filters and period, for the parser.")
    roles: list[str] = Field([], description="Only metrics that play these parts, such as `revenue`.")
    unit: Grain | None = None
    now: Now | None = None
    language: Language = "en"


class Subject(BaseModel):
    name: str
    """As a query has it."""
    label: str
    kind: Literal["figure", "cohort", "funnel"]
    stands_apart: bool = False
    """Whether it cannot be in one query with the figures before it."""
    is_ratio: bool
    unit: Grain | None
    """Its own, as a day is DAU's."""
    dimensions: list[str]
    """With few values, the usual ones first."""
    long_lists: list[str]
    """Dimensions with many values, such as products."""


class Outline(BaseModel):
    asked: Query | None
    """What the text says. It has a placeholder for metrics, unless `named` is more than 0."""
    subjects: list[Subject]
    """The most important first."""
    named: int
    """How many of them, from the first, were asked for."""
    period: Period | None
    grain: Grain | None
    """Of the series, where the request is not daily."""
    notes: list[str] = []


class View(BaseModel):
    """What a user's policy leaves of a project's data."""

    hidden: list[str] = []
    allowed: list[tuple[str, list[Value]]] = []

    def covers(self, other: "View") -> bool:
        return set(self.hidden) <= set(other.hidden) and all(
            any(name == field and set(fewer) <= set(values) for name, fewer in other.allowed)
            for field, values in self.allowed
        )


class FrameRequest(InProject):
    plan: Plan
    question: Question | None = Field(None, description="What the plan was made from, which may lift what stands.")
    standing: list[Wish] = []
    to_run: bool = Field(False, description="Reads the tables for `late` and `paces`, in place of giving `fixed`.")
    holidays: list[CalendarEntry] = []
    now: Now | None = None
    language: Language = "en"


class Late(BaseModel):
    rows: str
    """What has not arrived, such as `orders`."""
    since: date
    """The first day that lacks some of them."""
    until: date | None = None
    """The last, where later ones have come."""
    metrics: list[str]
    """Those of the plan that rest on them."""
    has_stopped: bool = False
    """Whether that was before the baseline."""


class Pace(BaseModel):
    """How a metric's rows come."""

    step: Grain = "day"
    weekdays: list[int] = []
    """Those that usually have rows, from Monday as 0. None if the rows come at random."""


class Frame(BaseModel):
    project_id: str
    plan: Plan
    """With each question read, and the standing filters applied."""
    problems: dict[str, str]
    """Why each of these steps cannot run."""
    period: DateRange | None
    baseline: DateRange | None
    unit: Grain | None
    """If the period is one whole calendar unit."""
    now: datetime
    """On the project's wall clock."""
    time_zone: str
    week_start: int
    fixed: list[str]
    """The periods in the plan that do not move on with time."""
    late: list[Late]
    paces: dict[str, Pace]
    """By metric."""
    holidays: list[CalendarEntry]
    notes: list[str]
    view: View

    @property
    def is_late(self) -> bool:
        """A table that stopped long ago is not waited for, unless all have."""
        stopped = {metric for late in self.late for metric in late.metrics}
        return any(not late.has_stopped for late in self.late) or bool(stopped and stopped >= self.paces.keys())


OUTLINE_REPORT = OUTLINES.declare(
    "outline_report",
    "Choose the metrics, dimensions and period of a report.",
    OutlineRequest,
    Outline,
    Permission.VIEW,
    audited=False,
    timeout=120,
)
FRAME_PLAN = OUTLINES.declare(
    "frame_plan",
    "Check a plan's names, date its period, and say whether its data has arrived.",
    FrameRequest,
    Frame,
    Permission.VIEW,
    audited=False,
    timeout=120,
)
GET_VIEW = OUTLINES.declare(
    "get_view",
    "Say what your policy leaves of a project's data.",
    InProject,
    View,
    Permission.VIEW,
    audited=False,
    timeout=30,
)
