"""Public events. Each is declared once, and its subject, its CloudEvents type and its AsyncAPI entry follow."""

import builtins
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, Literal, TypeVar
from uuid import UUID

from pydantic import BaseModel, Field

from leadline.contracts.alerts import Incident
from leadline.contracts.appending import APPEND_ROWS, Rows, WithRows
from leadline.contracts.channels import LoggedDelivery
from leadline.contracts.chat import START_TURN, ChatMessage, ChatResult
from leadline.contracts.data import DATA_CHANGED
from leadline.contracts.errors import ErrorBody
from leadline.contracts.operation import Operation
from leadline.contracts.reports import START_REPORT, NewReport, ReportInfo
from leadline.contracts.subjects import Lanes
from leadline.contracts.wire import InProject, ProjectId, Title

T = TypeVar("T")

MAX_EVENT_BYTES = 400_000
"""Of an incoming one. Its call, and its dead letter once encrypted, then still fit into one message."""
MEDIA_TYPE = "application/cloudevents+json"


class CloudEvent(BaseModel, defer_build=True, hide_input_in_errors=True):
    """In the structured JSON format. Other attributes are allowed, and ignored."""

    specversion: Literal["1.0"]
    id: str = Field(pattern=r"^[^\x00]{1,200}$", description="With `source`, it tells a repeat from a new event.")
    source: str = Field(pattern=r"^[^\x00]{1,2000}$")
    type: str
    data: Any


class OutgoingEvent(CloudEvent):
    time: datetime
    subject: str = Field(description="The id of what it is about.")
    datacontenttype: Literal["application/json"] = "application/json"
    causationid: str | None = Field(None, description="The `id` of this client's event that led to it, if one did.")


class RowsToAppend(WithRows):
    project_id: ProjectId
    table: Title
    rows: Rows


class About(BaseModel, Generic[T], defer_build=True):
    project_id: str
    id: UUID
    record: T | None = Field(description="As the client's key reads it. Null if that is over 1 MB: use REST then.")


class Rejection(BaseModel, defer_build=True):
    number: int = Field(description="Its dead letter's.")
    error: ErrorBody


@dataclass(frozen=True, eq=False)
class EventType:
    name: str
    description: str
    data: builtins.type[BaseModel]
    operation: Operation[Any, Any] | None = None
    """What an incoming one calls."""
    version: str = "v1"

    @property
    def type(self) -> str:
        return f"leadline.{self.name}.{self.version}"

    def subject(self, client: str) -> str:
        return Lanes(client).subject("in" if self.operation else "out", f"{self.version}.{self.name}")


ROWS_APPEND = EventType("rows.append", "Add rows to a table that was loaded from a file.", RowsToAppend, APPEND_ROWS)
INCOMING = (
    ROWS_APPEND,
    EventType("data.changed", "Drop a project's cached results, and check its alert rules.", InProject, DATA_CHANGED),
    EventType("question.ask", "Start a turn.", ChatMessage, START_TURN),
    EventType("report.request", "Start a report.", NewReport, START_REPORT),
)
OUTGOING = {
    each.name: each
    for each in (
        EventType("turn.completed", "A turn has ended, or waits for a confirmation.", About[ChatResult]),
        EventType("alert.raised", "An incident has opened, or opened again.", About[Incident]),
        EventType("alert.resolved", "An incident has ended.", About[Incident]),
        EventType("report.ready", "A report is done.", About[ReportInfo]),
        EventType("report.failed", "A report could not be written.", About[ReportInfo]),
        EventType("delivery.failed", "A message to a channel was given up.", About[LoggedDelivery]),
        EventType("event.rejected", "An event of this client's has become a dead letter.", Rejection),
    )
}
