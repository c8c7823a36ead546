"""Rows that a program adds to a loaded table."""

from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from leadline.contracts.access import Permission
from leadline.contracts.operation import Category
from leadline.contracts.wire import InProject, Input, Title

APPENDING = Category("files", service="query", tools=False)

Rows = Annotated[
    list[dict[str, str | int | float | bool | None]],
    Field(min_length=1, max_length=50_000, description="Each by column name. A column that is left out is null."),
]


class WithRows(BaseModel):
    """An `Input` would walk every cell in search of NUL. Here each is checked once, with its column's type."""

    model_config = ConfigDict(**Input.model_config)


class Batch(WithRows):
    id: str = Field(pattern=r"^[ -~]{1,200}$", description="Within 30 days, a table takes each id once.")
    rows: Rows


class Appending(InProject):
    private: ClassVar[set[str]] = {"batches"}

    table: Title
    batches: list[Batch] = Field(min_length=1, max_length=1000)


class Appended(BaseModel):
    rows_added: int
    repeated: list[str] = Field(description="The batches that the table had already.")


APPEND_ROWS = APPENDING.declare(
    "append_rows",
    "Add batches of rows to a table that was loaded from a file: all of them, or none.",
    Appending,
    Appended,
    Permission.MANAGE,
    "POST /v1/projects/{project_id}/file-tables/append",
    writes=True,
    timeout=300,
)
