"""Alerts: rules, their incidents, silences, and the detector."""

from datetime import datetime, time
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import BaseModel, Field, JsonValue, StrictFloat, StrictInt, StrictStr, model_validator

from leadline.contracts.access import Permission, Right
from leadline.contracts.data import Now, Question
from leadline.contracts.messages import ChannelIds
from leadline.contracts.operation import Category
from leadline.contracts.query import Filter, Name, Related
from leadline.contracts.records import OfRecord, OfVersion
from leadline.contracts.reports import Status
from leadline.contracts.wire import InProject, Input, Language, Nothing, Page, Paged, ProjectId, Title

ALERTS = Category("alerts", service="watcher")

MAX_RULES = 5000
MAX_SILENCES = 1000
MAX_VALUES = 200
MAX_POINTS = 100_000

Kind = Literal["threshold", "change", "agent_driven"]
Every = Literal["hour", "day", "week", "month"]
Test = Literal["gt", "gte", "lt", "lte", "eq"]
Against = Literal["previous", "yesterday", "week_ago", "month_ago", "year_ago"]
Direction = Literal["fall", "rise", "both"]
Sensitivity = Literal["low", "normal", "high"]
Verdict = Literal["ok", "breach", "late", "missing", "closed", "holiday", "no_value", "no_baseline", "too_small"]
RuleState = Literal["new", "ok", "firing", "late", "broken", "paused", "shared"]
"""`shared`: another's, whose readings may be of data that the caller cannot see."""

_OWN_FIELDS: dict[Kind, set[str]] = {
    "threshold": {"op", "threshold"},
    "change": {"percent", "against", "direction"},
    "agent_driven": {"direction", "sensitivity", "guidance"},
}
_TOO_NEAR = {"week": ("yesterday",), "month": ("yesterday", "week_ago")}


class Condition(Input):
    kind: Kind = Field(
        "agent_driven",
        description="`threshold` needs `op` and `threshold`, and `change` needs `percent`. `agent_driven` watches for "
        "anything unusual.",
    )
    op: Test | None = None
    threshold: float | None = Field(None, description="For a rate, 0.05 is 5%.")
    percent: float | None = Field(None, gt=0, le=1e6, description="20 is a change by a fifth or more.")
    against: Against = Field("week_ago", description="For hours and days, a month is 4 weeks and a year 52.")
    direction: Direction = "both"
    sensitivity: Sensitivity = "normal"
    guidance: Annotated[str, Field(max_length=1000)] = Field("", description="For the language model that judges.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if self.kind == "threshold" and (self.op is None or self.threshold is None):
            raise ValueError("a threshold needs op and threshold")
        if self.kind == "change" and self.percent is None:
            raise ValueError("a change needs percent")
        if stray := self.model_dump(exclude_defaults=True, exclude={"kind", *_OWN_FIELDS[self.kind]}):
            raise ValueError(f"a condition of kind {self.kind} takes no {', '.join(stray)}")
        return self


class Rule(Input):
    name: Title | None = Field(None, description="By default, the rule in words.")
    metric: Name = Field(description="A metric's name, or a formula as in a query.")
    filters: list[Filter] = Field([], max_length=18)
    related: list[Related] = Field([], max_length=10)
    time: Name | None = Field(None, description="The time dimension, if not the metric's usual one.")
    dimension: Name | None = Field(None, description="Watches each of its values by itself.")
    grain: Every = Field("day", description="The period that is judged, once it is complete.")
    until_hour: int | None = Field(
        None, ge=1, le=23, description="Judges each day at this hour, against the same hours of other days."
    )
    condition: Condition = Condition()
    channel_ids: ChannelIds = Field([], description="With none, the owner gets a notice.")
    report: bool = Field(True, description="Whether a report on the cause follows each alert.")
    repeat_minutes: int | None = Field(None, ge=30, le=44_640, description="Reminds until it is acknowledged.")
    check_minutes: int = Field(
        360, ge=5, le=1440, description="How often the last period is read again, for revisions."
    )
    late_after_hours: int | None = Field(
        None, ge=0, le=2400, description="How long data may take. By default 12, or 1 for hours and parts of days."
    )

    @model_validator(mode="after")
    def _fits_its_grain(self) -> Self:
        if self.until_hour and self.grain != "day":
            raise ValueError("until_hour needs the grain day")
        if self.condition.kind == "change" and self.condition.against in _TOO_NEAR.get(self.grain, ()):
            raise ValueError(f"a {self.grain} cannot be set against {self.condition.against}; use previous")
        return self


class Reading(BaseModel):
    """One value in one period, as it was judged."""

    start: datetime
    end: datetime
    of: str = Field("", description="The dimension's value.")
    verdict: Verdict
    value: float | None = None
    expected: float | None = Field(None, description="The detector's forecast, or the baseline of a change.")
    low: float | None = None
    high: float | None = None
    score: float | None = Field(None, description="1 is the edge of the detector's band.")
    baseline_start: datetime | None = None
    judged_by: Literal["rule", "detector", "model"] = "rule"
    text: str = ""


class RuleInfo(BaseModel):
    id: UUID
    project_id: str
    owner_id: str
    right: Right = Field("owner", description="Yours.")
    version: int
    title: str
    understood: str = Field(description="The rule in words.")
    rule: Rule
    enabled: bool
    state: RuleState
    detail: str = Field(description="The last reading, what data is awaited, or why it is broken.")
    checked_at: datetime | None
    next_check_at: datetime | None
    created_at: datetime


class Draft(InProject):
    rule: Rule
    language: Language = Field("en", description="Of its messages.")


class NewRule(Draft):
    enabled: bool = True


class RuleChange(Draft, OfVersion):
    pass


class Switch(OfRecord):
    enabled: bool


class RulesOfProject(InProject, Paged):
    kind: Kind | None = None


class Wording(InProject):
    text: Question = Field(description="Such as `alert me when DAU falls 20% against last week`.")
    language: Language | None = Field(None, description="By default, the text's.")
    now: Now | None = None


class ReadRule(BaseModel):
    rule: Rule
    understood: str


class Looking(Input):
    periods: int | None = Field(
        None, ge=1, le=1000, description="By default 336 hours, 90 days, 26 weeks or 12 months."
    )
    of: Annotated[str, Field(max_length=2000)] | None = Field(None, description="The dimension's value to draw.")
    now: Now | None = None


class BacktestRequest(Draft, Looking):
    pass


class SeriesRequest(OfRecord, Looking):
    language: Language = "en"


class Episode(BaseModel):
    """An incident that a backtest would have had."""

    kind: Literal["metric", "data"]
    of: str
    start: datetime
    periods: int
    label: str
    text: str
    is_open: bool


class Backtest(BaseModel):
    understood: str
    summary: str
    notes: list[str]
    alerts: int = Field(description="How many alerts and reminders it would have sent, silences aside.")
    incidents: list[Episode]
    values: list[str] = Field(description="Of the dimension, those with incidents first.")
    of: str = Field(description="The one that `readings` and `chart` are of.")
    readings: list[Reading]
    chart: dict[str, JsonValue] | None


class RuleFromText(BaseModel):
    answer: str = Field(description="How it was understood, its backtest, and where it will be sent.")
    rule: RuleInfo


class TestRequest(Input):
    id: UUID
    project_id: ProjectId | None = None
    send: bool = Field(False, description="Also sends the outcome to the rule's channels, marked as a test.")
    now: Now | None = None


class TestOutcome(BaseModel):
    triggered: bool
    summary: str
    silenced: bool
    readings: list[Reading] = Field(description="Of the last period that is over.")


class CheckRequest(InProject):
    id: UUID | None = Field(None, description="By default, every rule that you can see.")
    kind: Kind | None = None


class Queued(BaseModel):
    rules: int


class Event(BaseModel):
    at: datetime
    what: Literal[
        "opened", "reopened", "alerted", "reminded", "silenced", "suppressed", "recovered", "told_recovery", "failed"
    ]
    text: str = ""
    message_id: UUID | None = None
    about: UUID | None = Field(None, description="By which `list_deliveries` finds the message.")


class Incident(BaseModel):
    id: UUID
    project_id: str
    rule_id: UUID
    rule_title: str
    headline: str
    kind: Literal["metric", "data"] = Field(description="`data`: it is late or missing, so nothing was judged.")
    status: Literal["open", "acknowledged", "resolved"]
    first: Reading
    last: Reading = Field(description="The latest that was in breach.")
    periods: int
    opened_at: datetime
    resolved_at: datetime | None
    resolution: str
    acknowledged_by: str | None
    acknowledged_at: datetime | None
    note: str
    events: list[Event]
    report_id: UUID | None
    report_status: Status | None
    report_url: str | None
    report_summary: list[str]


class IncidentsOfProject(InProject, Paged):
    rule_id: UUID | None = None
    status: Literal["open", "resolved"] | None = Field(None, description="`open` includes the acknowledged.")


class Acknowledgement(OfRecord):
    note: Annotated[str, Field(max_length=1000)] = ""


class Silence(Input):
    """Either `start` and `end`, or `daily_from` and `daily_to`."""

    rule_id: UUID | None = Field(None, description="By default, all your rules in the project.")
    everyone: bool = Field(False, description="Everybody's rules. Only for the project's admins.")
    reason: Annotated[str, Field(max_length=200)] = ""
    start: Now | None = Field(None, description="With no offset, in the project's time zone. By default, now.")
    end: Now | None = Field(None, description="Likewise.")
    daily_from: time | None = Field(None, description="In the project's time zone, such as 22:00.")
    daily_to: time | None = Field(None, description="If it is earlier, on the next day.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        daily = [moment for moment in (self.daily_from, self.daily_to) if moment is not None]
        if len(daily) != (0 if self.end else 2) or (daily and self.start):
            raise ValueError("give start and end, or daily_from and daily_to")
        if daily and (daily[0] == daily[1] or any(moment.tzinfo for moment in daily)):
            raise ValueError("daily_from and daily_to must differ, and have no offset")
        if self.everyone and self.rule_id:
            raise ValueError("give rule_id or everyone, not both")
        return self


class NewSilence(InProject):
    silence: Silence


class SilenceChange(OfVersion):
    silence: Silence


class SilenceInfo(BaseModel):
    id: UUID
    project_id: str
    owner_id: str
    version: int
    silence: Silence
    time_zone: str
    state: Literal["active", "waiting", "over"]


class Silences(BaseModel):
    silences: list[SilenceInfo]


class StatusRequest(Input):
    project_id: ProjectId | None = Field(None, description="By default, all your projects.")


class WatcherStatus(BaseModel):
    status: Literal["ok", "behind"] = Field(description="`behind` if a check or a message is five minutes overdue.")
    rules: int
    by_state: dict[str, int]
    open_incidents: int
    due: int = Field(description="Rules that are being checked, or wait for it.")
    unsent: int = Field(description="Messages that the notifier has yet to take.")
    last_check_at: datetime | None
    next_check_at: datetime | None


class Series(Input):
    points: list[tuple[StrictStr | StrictInt | StrictFloat, float | None]] = Field(
        max_length=MAX_POINTS,
        fail_fast=True,
        description="`[time, value]` pairs. A time is ISO text or epoch seconds, and null is a missing value.",
    )
    sensitivity: Sensitivity = "normal"


class Point(BaseModel):
    expected: float | None
    low: float | None
    high: float | None
    score: float
    anomalous: bool


class Detection(BaseModel):
    points: list[Point] = Field(description="In the order of the request.")


_RULES, _INCIDENTS, _SILENCES = (f"/v1/alerts/{name}" for name in ("rules", "incidents", "silences"))
_READING = 180

CREATE_ALERT_RULE = ALERTS.declare(
    "create_alert_rule",
    "Watch a metric, and alert when it crosses a threshold, changes by a percentage or is unusual.",
    NewRule,
    RuleInfo,
    Permission.EDIT,
    f"POST {_RULES}",
    writes=True,
    timeout=60,
    unscoped=True,
)
READ_ALERT_TEXT = ALERTS.declare(
    "read_alert_text",
    "Turn a sentence into an alert rule, without saving it.",
    Wording,
    ReadRule,
    Permission.VIEW,
    "POST /v1/alerts/read",
    tool=False,
    timeout=60,
)
CREATE_ALERT_FROM_TEXT = ALERTS.declare(
    "create_alert_from_text",
    "Make an alert rule from a plain sentence, and backtest it.",
    Wording,
    RuleFromText,
    Permission.EDIT,
    "POST /v1/alerts/from-text",
    writes=True,
    timeout=_READING,
    unscoped=True,
)
LIST_ALERT_RULES = ALERTS.declare(
    "list_alert_rules",
    "List your alert rules with their states, newest first. The project's admins see everybody's.",
    RulesOfProject,
    Page[RuleInfo],
    Permission.VIEW,
    f"GET {_RULES}",
)
GET_ALERT_RULE = ALERTS.declare(
    "get_alert_rule", "Read an alert rule.", OfRecord, RuleInfo, Permission.VIEW, f"GET {_RULES}/{{id}}"
)
UPDATE_ALERT_RULE = ALERTS.declare(
    "update_alert_rule",
    "Replace an alert rule of your own. If it then watches something else, its open incidents are closed.",
    RuleChange,
    RuleInfo,
    Permission.EDIT,
    f"PUT {_RULES}/{{id}}",
    writes=True,
    dangerous=True,
    timeout=60,
    unscoped=True,
)
SWITCH_ALERT_RULE = ALERTS.declare(
    "switch_alert_rule",
    "Pause an alert rule, or resume one of your own.",
    Switch,
    RuleInfo,
    Permission.EDIT,
    f"PUT {_RULES}/{{id}}/enabled",
    writes=True,
    unscoped=True,
)
DELETE_ALERT_RULE = ALERTS.declare(
    "delete_alert_rule",
    "Delete an alert rule, with its incidents and silences.",
    OfRecord,
    Nothing,
    Permission.VIEW,
    f"DELETE {_RULES}/{{id}}",
    writes=True,
    dangerous=True,
)
BACKTEST_ALERT_RULE = ALERTS.declare(
    "backtest_alert_rule",
    "Say when an alert rule would have fired, without saving it.",
    BacktestRequest,
    Backtest,
    Permission.VIEW,
    "POST /v1/alerts/backtest",
    timeout=_READING,
)
GET_ALERT_SERIES = ALERTS.declare(
    "get_alert_series",
    "Give a saved alert rule's series, with its band and its incidents.",
    SeriesRequest,
    Backtest,
    Permission.VIEW,
    f"GET {_RULES}/{{id}}/series",
    tool=False,
    timeout=_READING,
    unscoped=True,
)
TEST_ALERT_RULE = ALERTS.declare(
    "test_alert_rule",
    "Judge an alert rule's last period now. No incident is recorded.",
    TestRequest,
    TestOutcome,
    Permission.SIGNED_IN,
    f"POST {_RULES}/{{id}}/test",
    timeout=_READING,
    unscoped=True,
)
CHECK_ALERT_RULES = ALERTS.declare(
    "check_alert_rules",
    "Have alert rules checked at once, as after a load. It returns before they are.",
    CheckRequest,
    Queued,
    Permission.EDIT,
    "POST /v1/alerts/check",
    writes=True,
    unscoped=True,
)
LIST_ALERT_INCIDENTS = ALERTS.declare(
    "list_alert_incidents",
    "List the record of alerts that fired, newest first, with their reports.",
    IncidentsOfProject,
    Page[Incident],
    Permission.VIEW,
    f"GET {_INCIDENTS}",
)
GET_ALERT_INCIDENT = ALERTS.declare(
    "get_alert_incident",
    "Read an alert's incident, with all that was sent or held back.",
    OfRecord,
    Incident,
    Permission.VIEW,
    f"GET {_INCIDENTS}/{{id}}",
)
ACKNOWLEDGE_ALERT_INCIDENT = ALERTS.declare(
    "acknowledge_alert_incident",
    "Say that an alert's incident is being seen to, which stops its reminders.",
    Acknowledgement,
    Incident,
    Permission.VIEW,
    f"POST {_INCIDENTS}/{{id}}/acknowledge",
    writes=True,
)
RESOLVE_ALERT_INCIDENT = ALERTS.declare(
    "resolve_alert_incident",
    "Close an alert's incident by hand. A breach in a later period opens a new one.",
    Acknowledgement,
    Incident,
    Permission.EDIT,
    f"POST {_INCIDENTS}/{{id}}/resolve",
    writes=True,
)
DELETE_ALERT_INCIDENT = ALERTS.declare(
    "delete_alert_incident",
    "Delete the record of an alert's incident that is over.",
    OfRecord,
    Nothing,
    Permission.EDIT,
    f"DELETE {_INCIDENTS}/{{id}}",
    writes=True,
    dangerous=True,
)
CREATE_ALERT_SILENCE = ALERTS.declare(
    "create_alert_silence",
    "Mute alerts for a while, or at the same hours each day. Incidents are still recorded.",
    NewSilence,
    SilenceInfo,
    Permission.EDIT,
    f"POST {_SILENCES}",
    writes=True,
    timeout=60,
)
LIST_ALERT_SILENCES = ALERTS.declare(
    "list_alert_silences",
    "List the silences that you made or that mute your alerts.",
    InProject,
    Silences,
    Permission.VIEW,
    f"GET {_SILENCES}",
    timeout=60,
)
UPDATE_ALERT_SILENCE = ALERTS.declare(
    "update_alert_silence",
    "Replace a silence of alerts.",
    SilenceChange,
    SilenceInfo,
    Permission.EDIT,
    f"PUT {_SILENCES}/{{id}}",
    writes=True,
    dangerous=True,
    timeout=60,
)
DELETE_ALERT_SILENCE = ALERTS.declare(
    "delete_alert_silence",
    "End a silence, so that the alerts which it held back and which are still open go out.",
    OfRecord,
    Nothing,
    Permission.EDIT,
    f"DELETE {_SILENCES}/{{id}}",
    writes=True,
    dangerous=True,
)
GET_WATCHER_STATUS = ALERTS.declare(
    "get_watcher_status",
    "Count your alert rules by state, and say whether their checks are on time.",
    StatusRequest,
    WatcherStatus,
    Permission.SIGNED_IN,
    "GET /agent/watcher/status",
    audited=False,
)
DETECT = ALERTS.declare(
    "detect_anomalies",
    "Judge each point of a series of your own, from the points before it.",
    Series,
    Detection,
    Permission.SIGNED_IN,
    "POST /v1/alerts/detect",
    tool=False,
    audited=False,
    timeout=180,
)
