"""Reports on a schedule."""

from datetime import datetime
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator

from leadline.contracts.access import Permission, Right
from leadline.contracts.data import Now, Question, TimeZone
from leadline.contracts.messages import ChannelIds
from leadline.contracts.operation import Category
from leadline.contracts.plans import Plan
from leadline.contracts.records import OfRecord, RecordsOfProject
from leadline.contracts.reports import ReportInfo
from leadline.contracts.wire import InProject, Input, Language, Nothing, Page, ProjectId, Title

SUBSCRIPTIONS = Category("reporting", service="report")

Cron = Annotated[
    str, Field(max_length=200, description="Minute, hour, day, month and weekday: `0 9 * * MON` is Mondays at 09:00.")
]
WaitHours = Annotated[float, Field(ge=0, le=168, description="How long a run waits for late data.")]
WhenLate = Annotated[
    Literal["hold", "send"], Field(description="Whether a report whose data is still late is sent, marked as such.")
]


class NewSubscription(InProject):
    cron: Cron
    description: Question | None = Field(None, description="Such as `weekly report`. It is planned once, now.")
    template_id: UUID | None = None
    report_id: UUID | None = Field(None, description="A report to repeat.")
    plan: Plan | None = None
    name: Title | None = None
    time_zone: TimeZone | None = Field(None, description="Of the schedule. By default, the project's.")
    channel_ids: ChannelIds = []
    wait_hours: WaitHours = 6
    when_late: WhenLate = "hold"
    language: Language | None = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if [self.description, self.template_id, self.report_id, self.plan].count(None) != 3:
            raise ValueError("give exactly one of description, template_id, report_id and plan")
        return self


class SubscriptionChange(OfRecord):
    name: Title | None = None
    cron: Cron | None = None
    time_zone: TimeZone | None = None
    channel_ids: ChannelIds | None = None
    wait_hours: WaitHours | None = None
    when_late: WhenLate | None = None
    language: Language | None = None
    plan: Plan | None = None
    enabled: bool | None = None


class Subscription(BaseModel):
    id: UUID
    project_id: str
    owner_id: str = Field(description="Every recipient is sent the figures as this user sees them.")
    right: Right = Field("owner", description="Yours.")
    name: str
    cron: str
    time_zone: str
    channel_ids: list[UUID]
    wait_hours: float
    when_late: WhenLate
    language: Language
    plan: Plan
    enabled: bool
    next_run_at: datetime | None
    created_at: datetime


class Execution(Input):
    id: UUID
    project_id: ProjectId | None = None
    now: Now | None = None


_MANY = "/v1/projects/{project_id}/subscriptions"
_ONE = f"{_MANY}/{{id}}"

CREATE_SUBSCRIPTION = SUBSCRIPTIONS.declare(
    "create_subscription",
    "Subscribe to a report: have it written on a schedule, and sent to channels.",
    NewSubscription,
    Subscription,
    Permission.EDIT,
    f"POST {_MANY}",
    writes=True,
    dangerous=True,
    timeout=600,
    unscoped=True,
)
LIST_SUBSCRIPTIONS = SUBSCRIPTIONS.declare(
    "list_subscriptions",
    "List your report subscriptions. A project's admin sees all.",
    RecordsOfProject,
    Page[Subscription],
    Permission.VIEW,
    f"GET {_MANY}",
)
GET_SUBSCRIPTION = SUBSCRIPTIONS.declare(
    "get_subscription", "Read a report subscription.", OfRecord, Subscription, Permission.VIEW, f"GET {_ONE}"
)
UPDATE_SUBSCRIPTION = SUBSCRIPTIONS.declare(
    "update_subscription",
    "Change, pause or resume a report subscription. Only its owner may do more than pause it.",
    SubscriptionChange,
    Subscription,
    Permission.EDIT,
    f"PATCH {_ONE}",
    writes=True,
    dangerous=True,
    timeout=120,
    unscoped=True,
)
DELETE_SUBSCRIPTION = SUBSCRIPTIONS.declare(
    "delete_subscription",
    "Unsubscribe: delete a report subscription. Its finished reports stay.",
    OfRecord,
    Nothing,
    Permission.VIEW,
    f"DELETE {_ONE}",
    writes=True,
    dangerous=True,
)
EXECUTE_SUBSCRIPTION = SUBSCRIPTIONS.declare(
    "execute_subscription",
    "Run a report subscription of yours now, and send the report, without waiting for late data.",
    Execution,
    ReportInfo,
    Permission.SIGNED_IN,
    "POST /v1/reports/subscriptions/{id}/execute",
    writes=True,
    dangerous=True,
    unscoped=True,
)
