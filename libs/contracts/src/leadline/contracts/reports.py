"""Reports: making one, and reading it afterwards."""

from datetime import datetime
from typing import ClassVar, Literal, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.data import Now, Projects, Question, Wish
from leadline.contracts.errors import ErrorBody
from leadline.contracts.messages import ChannelIds
from leadline.contracts.operation import Category
from leadline.contracts.plans import Plan
from leadline.contracts.query import DateRange, Period
from leadline.contracts.records import OfRecord
from leadline.contracts.wire import InProject, Language

REPORTS = Category("reporting", service="report")

Source = Literal["manual", "subscription", "alert"]
Status = Literal["queued", "running", "done", "failed"]


class ReportRequest(InProject):
    private: ClassVar[set[str]] = {"standing"}

    description: Question | None = Field(None, description="Such as `weekly report`, in English or Chinese.")
    template_id: UUID | None = None
    plan: Plan | None = None
    period: Period | None = Field(None, description="In place of the template's or the plan's.")
    target_project_ids: Projects = []
    standing: list[Wish] = Field([], max_length=120, description="As in a query request.")
    now: Now | None = None
    language: Language | None = Field(None, description="By default, the description's or the template's.")
    use_model: bool = Field(True, description="Whether a language model may plan what code cannot.")
    reword: bool = Field(False, description="Lets the language model reword the findings. Its numbers are checked.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if [self.description, self.template_id, self.plan].count(None) != 2:
            raise ValueError("give exactly one of description, template_id and plan")
        return self


class NewReport(ReportRequest):
    channel_ids: ChannelIds = Field([], description="Where to send it once it is done.")
    incident_id: UUID | None = Field(None, description="The alert that it follows.")


class ReportInfo(BaseModel):
    id: UUID
    project_id: str
    owner_id: str
    source: Source
    source_id: UUID | None = Field(description="The subscription or incident.")
    status: Status
    title: str
    period: DateRange | None
    summary: list[str] = Field(description="What matters most comes first.")
    error: ErrorBody | None
    url: str
    created_at: datetime
    finished_at: datetime | None


_PATH = "/v1/projects/{project_id}/reports"

START_REPORT = REPORTS.declare(
    "start_report",
    "Start a report, and return at once. The same idempotency key gives the same report.",
    NewReport,
    ReportInfo,
    Permission.VIEW,
    f"POST {_PATH}",
    writes=True,
    tool=False,
)
GET_REPORT_STATUS = REPORTS.declare(
    "get_report_status",
    "Say how far a report has come, and give its summary once it is done.",
    OfRecord,
    ReportInfo,
    Permission.VIEW,
    f"GET {_PATH}/{{id}}/status",
    audited=False,
)
