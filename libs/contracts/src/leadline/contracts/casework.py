"""The four tools that come with scenarios. The analyst has its own ways to do their work, and is not offered them."""

from datetime import date
from typing import Annotated

from pydantic import BaseModel, Field, JsonValue

from leadline.contracts.access import Permission
from leadline.contracts.core import Calculated, TimeRequest
from leadline.contracts.operation import Category
from leadline.contracts.outputs import Level
from leadline.contracts.query import DEFAULT_ROWS, Filter, Name, Period
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import Input, Language, Title

CASEWORK = Category("casework", service="supervisor")

Operand = int | float | Annotated[str, Field(min_length=1, max_length=500)]


class RateRequest(Input):
    numerator: Operand = Field(description="A number that you were given, or a cell such as r1.2.defective.")
    denominator: Operand

    @property
    def expression(self) -> str:
        sides = (str(self.numerator), str(self.denominator))
        return " / ".join(side if side.replace(".", "").replace("_", "").isalnum() else f"({side})" for side in sides)


class RecordsRequest(TimeRequest):
    table: Name
    columns: list[Name] = Field([], max_length=40, description="To list, or with `metrics` to group by.")
    metrics: list[Name] = Field([], max_length=20, description="Named ones, or such as sum(table.measure).")
    filters: list[Filter] = Field([], max_length=50)
    period: Period | None = Field(None, description="A phrase such as `last week`, or explicit days.")
    limit: int | None = Field(None, ge=1, le=DEFAULT_ROWS)
    language: Language = "en"


class FieldsRequest(Input):
    record: dict[Title, JsonValue] = Field(max_length=500, description="Each field's name and its value.")
    required: list[Title] = Field(min_length=1, max_length=500)


class FieldCheck(BaseModel):
    complete: bool
    missing: list[str]
    present: list[str]


class Task(Input):
    task: Annotated[str, Field(min_length=1, max_length=1000)]
    owner: Annotated[str, Field(max_length=200)] = ""
    priority: Level = "medium"


class TasksRequest(TimeRequest):
    tasks: list[Task] = Field(min_length=1, max_length=50)


class ActionItem(BaseModel):
    task: str
    owner: str
    priority: Level
    due: date


class ActionItems(BaseModel):
    actions: list[ActionItem]


CALCULATE_RATE = CASEWORK.declare(
    "calculate_rate",
    "Divide exactly, for a share, a defect rate or a pass rate.",
    RateRequest,
    Calculated,
    Permission.SIGNED_IN,
    "POST /v1/tools/rate",
    audited=False,
)
QUERY_RECORDS = CASEWORK.declare(
    "query_demo_records",
    "Read the records of one of the project's tables, or their totals.",
    RecordsRequest,
    QueryResult,
    Permission.VIEW,
    "POST /v1/tools/records",
    audited=False,
    timeout=120,
)
CHECK_FIELDS = CASEWORK.declare(
    "check_required_fields",
    "Say which required fields of a form or a record are absent or blank.",
    FieldsRequest,
    FieldCheck,
    Permission.SIGNED_IN,
    "POST /v1/tools/required-fields",
    audited=False,
)
GENERATE_ACTIONS = CASEWORK.declare(
    "generate_action_items",
    "Put tasks in order of priority, each once, and give each its due date.",
    TasksRequest,
    ActionItems,
    Permission.VIEW,
    "POST /v1/tools/action-items",
    audited=False,
)
