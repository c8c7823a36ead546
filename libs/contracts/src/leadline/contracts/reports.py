"""Reports: making one, reading it afterwards, and the templates and rules that shape it."""

from datetime import datetime
from typing import Annotated, ClassVar, Literal, Self
from uuid import UUID

from pydantic import Base64Bytes, BaseModel, Field, JsonValue, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.data import Now, Projects, Question, Wish
from leadline.contracts.errors import ErrorBody
from leadline.contracts.messages import ChannelIds
from leadline.contracts.operation import Category
from leadline.contracts.plans import Plan, StepKind
from leadline.contracts.query import DateRange, Period
from leadline.contracts.records import OfRecord, RecordKind
from leadline.contracts.results import Cell, QueryResult
from leadline.contracts.wire import InProject, Input, Language, Nothing, Page, Paged, Title

REPORTS = Category("reporting", service="report")

Source = Literal["manual", "subscription", "alert"]
Status = Literal["queued", "waiting", "running", "done", "failed"]
Tone = Literal["good", "bad", "neutral", "warning"]
ReportFormat = Literal["html", "md", "xlsx"]


def progress_subject(report_id: UUID) -> str:
    """Carries a `ReportInfo` whenever a step ends, and when the report does."""
    return f"leadline.live.report.{report_id}"


class PlanRequest(InProject):
    private: ClassVar[set[str]] = {"standing"}

    description: Question | None = Field(None, description="Such as `weekly report`, in English or Chinese.")
    template_id: UUID | None = None
    plan: Plan | None = None
    period: Period | None = Field(None, description="In place of the one that the others give.")
    target_project_ids: Projects = []
    standing: list[Wish] = Field([], max_length=120, description="As in a query request.")
    now: Now | None = None
    language: Language | None = Field(None, description="By default, the description's or the template's.")
    use_model: bool = Field(True, description="Whether a language model may plan what code cannot.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if [self.description, self.template_id, self.plan].count(None) != 2:
            raise ValueError("give exactly one of description, template_id and plan")
        return self


class Planned(BaseModel):
    plan: Plan
    language: Language
    planned_by: Literal["caller", "code", "model"]
    notes: list[str] = []


class ReportRequest(PlanRequest):
    reword: bool = Field(False, description="Lets the language model reword the findings. Its numbers are checked.")


class NewReport(ReportRequest):
    channel_ids: ChannelIds = Field([], description="Where to send it once it is done.")


class IncidentReport(NewReport):
    incident_id: UUID


class StepState(BaseModel):
    id: str
    kind: StepKind
    status: Literal["pending", "done", "failed"]


class ReportInfo(BaseModel):
    id: UUID
    project_id: str
    owner_id: str
    source: Source
    source_id: UUID | None = Field(None, description="The subscription or incident.")
    status: Status = Field("queued", description="`waiting` is for late data, or for a service that is down.")
    title: str = ""
    period: DateRange | None = None
    summary: list[str] = Field([], description="What matters most comes first.")
    steps: list[StepState] = []
    error: ErrorBody | None = None
    url: str
    created_at: datetime
    finished_at: datetime | None = None


class Point(BaseModel):
    text: str
    detail: str = ""
    tone: Tone = "neutral"


class Change(BaseModel):
    shown: str
    direction: Literal["up", "down", "flat"]
    tone: Tone


class Card(BaseModel):
    metric: str
    label: str
    unit: str | None
    value: Cell
    baseline: Cell
    change_rate: float | None
    shown: str
    baseline_shown: str
    change: Change | None
    spark: list[float | None] = Field(description="The same figure for the periods up to this one.")
    notes: list[str]
    source: int = Field(description="Its place in `results`, from 1.")


class TableRow(BaseModel):
    cells: list[str]
    bar: float | None = Field(None, description="From 0 to 1.")
    change: Change | None = None


class ShownTable(BaseModel):
    headings: list[str]
    labels: int = Field(description="How many columns, from the first, hold labels and not numbers.")
    rows: list[TableRow]


class Section(BaseModel):
    step_id: str
    kind: StepKind
    title: str
    subtitle: str = ""
    findings: list[str] = []
    is_reworded: bool = False
    chart: dict[str, JsonValue] | None = Field(None, description="A Vega-Lite spec.")
    table: ShownTable | None = None
    notes: list[str] = []
    missing: str | None = Field(None, description="Why the step failed.")
    sources: list[int] = []


class Content(BaseModel):
    language: Language
    project_ids: list[str] = Field(description="All those that it has data of.")
    baseline: DateRange | None
    time_zone: str
    scope: list[str] = Field(description="The filters that hold throughout.")
    notes: list[str]
    points: list[Point]
    cards: list[Card]
    sections: list[Section]
    actions: list[Point]
    drill_downs: list[str] = Field(description="Questions to ask next.")
    results: list[QueryResult] = Field(description="The query behind each figure.")


class Report(Content, ReportInfo):
    plan: Plan
    planned_by: Literal["caller", "code", "model"]
    html_content: str


class ReportsOf(InProject, Paged):
    source_id: UUID | None = Field(None, description="Only those of this subscription or incident.")


class ReportExport(OfRecord):
    format: ReportFormat = "html"


class ReportFile(BaseModel):
    name: str
    format: ReportFormat
    content_base64: Base64Bytes


class ReportSending(OfRecord):
    channel_ids: ChannelIds = Field(min_length=1)


class ReportTemplate(Input):
    name: Title
    plan: Plan
    language: Language = "en"


class RulesChange(InProject):
    markdown: Annotated[str, Field(max_length=100_000)] | None = Field(description="Null goes back to the default.")
    version: int = Field(0, description="The one that you read.")


class Rules(BaseModel):
    markdown: str
    is_default: bool
    version: int


_PROJECT = "/v1/projects/{project_id}"
REPORT_PATH = f"{_PROJECT}/reports/{{id}}"
_MINUTES = 600

GENERATE_REPORT = REPORTS.declare(
    "generate_report",
    "Write a report with key figures, trends, causes and actions. Pass the user's request as `description`.",
    ReportRequest,
    Report,
    Permission.VIEW,
    "POST /agent/report/generate",
    timeout=_MINUTES,
)
GENERATE_FROM_TEMPLATE, GENERATE_FROM_WORDS = (
    REPORTS.declare(
        name,
        "Write a report, as `generate_report` does.",
        ReportRequest,
        Report,
        Permission.VIEW,
        f"POST /v1/reports/{path}",
        tool=False,
        timeout=_MINUTES,
    )
    for name, path in (("generate_template_report", "generate"), ("generate_ai_report", "generate-ai"))
)
PREVIEW_REPORT = REPORTS.declare(
    "preview_report",
    "Write a report without keeping it.",
    ReportRequest,
    Report,
    Permission.VIEW,
    "POST /v1/reports/preview",
    tool=False,
    timeout=_MINUTES,
)
PLAN_REPORT = REPORTS.declare(
    "plan_report",
    "Plan and check a report's steps without running them, as for a template.",
    PlanRequest,
    Planned,
    Permission.VIEW,
    "POST /v1/reports/plan",
    timeout=_MINUTES,
)
START_REPORT = REPORTS.declare(
    "start_report",
    "Start a report, and return at once. The same idempotency key gives the same report.",
    NewReport,
    ReportInfo,
    Permission.VIEW,
    f"POST {_PROJECT}/reports",
    writes=True,
    tool=False,
    timeout=120,
)
START_INCIDENT_REPORT = REPORTS.declare(
    "start_incident_report",
    "Start the report that follows an alert. It is shared, and no limit holds it back, so it has no route.",
    IncidentReport,
    ReportInfo,
    Permission.EDIT,
    writes=True,
    tool=False,
    timeout=120,
)
RERUN_REPORT = REPORTS.declare(
    "rerun_report",
    "Start a report that was shared with you again, for its own period, on the data that you may see.",
    OfRecord,
    ReportInfo,
    Permission.VIEW,
    "POST /v1/projects/{project_id}/reports/{id}/rerun",
    writes=True,
    timeout=120,
)
GET_REPORT_STATUS = REPORTS.declare(
    "get_report_status",
    "Say how far a report has come, and give its summary once it is done.",
    OfRecord,
    ReportInfo,
    Permission.VIEW,
    f"GET {REPORT_PATH}/status",
    audited=False,
)
GET_REPORT = REPORTS.declare(
    "get_report", "Read a finished report in full.", OfRecord, Report, Permission.VIEW, f"GET {REPORT_PATH}", tool=False
)
LIST_REPORTS = REPORTS.declare(
    "list_reports",
    "List the reports that you can open, newest first.",
    ReportsOf,
    Page[ReportInfo],
    Permission.VIEW,
    f"GET {_PROJECT}/reports",
)
EXPORT_REPORT = REPORTS.declare(
    "export_report",
    "Get a report as HTML, Markdown or xlsx.",
    ReportExport,
    ReportFile,
    Permission.VIEW,
    f"GET {REPORT_PATH}/export",
    tool=False,
    timeout=60,
)
SEND_REPORT = REPORTS.declare(
    "send_report",
    "Send a finished report of yours to channels.",
    ReportSending,
    Nothing,
    Permission.EDIT,
    f"POST {REPORT_PATH}/send",
    writes=True,
    dangerous=True,
    timeout=30,
)
DELETE_REPORT = REPORTS.declare(
    "delete_report",
    "Delete a report, or stop one that is not finished.",
    OfRecord,
    Nothing,
    Permission.VIEW,
    f"DELETE {REPORT_PATH}",
    writes=True,
    dangerous=True,
)
GET_REPORT_RULES = REPORTS.declare(
    "get_report_rules",
    "Read the business rules by which reports judge figures and advise, as Markdown.",
    InProject,
    Rules,
    Permission.VIEW,
    f"GET {_PROJECT}/report-rules",
)
SET_REPORT_RULES = REPORTS.declare(
    "set_report_rules",
    "Check and replace the project's business rules for reports.",
    RulesChange,
    Rules,
    Permission.MANAGE,
    f"PUT {_PROJECT}/report-rules",
    writes=True,
    dangerous=True,
)
REPORT_TEMPLATE = RecordKind(REPORTS, "report_template", "report_templates", ReportTemplate)
