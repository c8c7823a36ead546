"""For the workspace: funnels and retention with events of a user's choice, and checks of what is about to be saved."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.data import Now
from leadline.contracts.operation import Category
from leadline.contracts.query import Filter, Grain, Name, Period
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import InProject, Input, Language, Title

JOURNEYS = Category("event_analysis", service="query")


class Event(Input):
    rows: Name = Field(description="A table and its join to whoever acts, such as `orders.customer`.")
    filters: list[Filter] = Field([], max_length=10)


class Step(Event):
    name: Title | None = None


class Funnel(Input):
    kind: Literal["funnel"]
    steps: list[Step] = Field(min_length=2, max_length=12, description="`customers` alone is their signing up.")
    within_hours: float = Field(168, gt=0, le=100_000, description="Counted from the first step.")


class Retention(Input):
    """A cohort is those who began in one unit, by their own table's time."""

    kind: Literal["retention"]
    returns: Event = Field(description="What counts as coming back.")
    unit: Literal["day", "week", "month"] = "day"
    ages: list[Annotated[int, Field(ge=1, le=3650)]] = Field([1, 3, 7, 14, 30], min_length=1, max_length=18)


class Scope(Input):
    filters: list[Filter] = Field([], max_length=25)
    period: Period | None = None


class ScopeRequest(InProject):
    scope: Scope


class JourneyRequest(InProject):
    journey: Funnel | Retention
    dimensions: list[Name] = []
    filters: list[Filter] = []
    period: Period | None = None
    grain: Grain | None = None
    language: Language = "en"
    now: Now | None = None


class CheckedJourney(BaseModel):
    journey: Funnel | Retention


class EventKind(BaseModel):
    rows: str = Field(description="As a funnel's step, a retention or a segment's `related` names it.")
    label: str
    of: str = Field(description="Whose event it is. All the steps of a funnel must be of the same.")
    has_cohorts: bool = Field(description="Whether it can be what a retention counts as coming back.")


class EventKinds(BaseModel):
    items: list[EventKind]


class EventsRequest(InProject):
    language: Language = "en"


LIST_EVENTS = JOURNEYS.declare(
    "list_events",
    "List the events from which funnel steps, retention and a segment's behaviours are chosen.",
    EventsRequest,
    EventKinds,
    Permission.VIEW,
    "GET /v1/projects/{project_id}/events",
    audited=False,
    timeout=30,
)
CHECK_SCOPE = JOURNEYS.declare(
    "check_scope",
    "Check filters and a period, and give them with their names and values as the model has them.",
    ScopeRequest,
    Scope,
    Permission.VIEW,
    audited=False,
    timeout=30,
)
CHECK_JOURNEY = JOURNEYS.declare(
    "check_journey",
    "Check a funnel or a retention without running it.",
    JourneyRequest,
    CheckedJourney,
    Permission.VIEW,
    audited=False,
    timeout=30,
)
QUERY_JOURNEY = JOURNEYS.declare(
    "query_journey",
    "Run a funnel or a retention that the model does not declare.",
    JourneyRequest,
    QueryResult,
    Permission.VIEW,
    timeout=120,
)
