"""A project's calendar: the holidays, releases and campaigns that explanations cite and charts mark."""

from datetime import date
from typing import Literal, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.operation import Category
from leadline.contracts.wire import InProject, Nothing, Title

CALENDAR = Category("calendar", service="analyst")
MAX_ENTRIES = 5000

EntryKind = Literal["holiday", "release", "campaign", "other"]


class CalendarEntry(BaseModel):
    id: UUID
    title: str
    kind: EntryKind
    start: date
    end: date


class NewEntry(InProject):
    title: Title
    kind: EntryKind = "other"
    start: date = Field(ge=date(1000, 1, 1), le=date(9000, 1, 1))
    end: date | None = Field(None, le=date(9000, 1, 1), description="The last day, if there are several.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.end and self.end < self.start:
            raise ValueError("start is after end")
        return self


class OfEntry(InProject):
    id: UUID


class OfDays(InProject):
    start: date | None = None
    end: date | None = None


class Calendar(BaseModel):
    entries: list[CalendarEntry]


_PATH = "/v1/projects/{project_id}/calendar"

ADD_CALENDAR_ENTRY = CALENDAR.declare(
    "add_calendar_entry",
    "Put a holiday, release or campaign in the project's calendar.",
    NewEntry,
    CalendarEntry,
    Permission.EDIT,
    f"POST {_PATH}",
    writes=True,
)
LIST_CALENDAR = CALENDAR.declare(
    "list_calendar",
    "List the project's holidays, releases and campaigns that touch these days, earliest first.",
    OfDays,
    Calendar,
    Permission.VIEW,
    f"GET {_PATH}",
    audited=False,
    timeout=2,
)
DELETE_CALENDAR_ENTRY = CALENDAR.declare(
    "delete_calendar_entry",
    "Delete an entry of the project's calendar.",
    OfEntry,
    Nothing,
    Permission.EDIT,
    f"DELETE {_PATH}/{{id}}",
    writes=True,
    dangerous=True,
)
