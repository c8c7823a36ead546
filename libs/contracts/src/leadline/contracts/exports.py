"""A conversation's result as a file."""

from typing import Literal

from pydantic import Base64Bytes, BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.chat import OfConversation, ResultNumber
from leadline.contracts.operation import Category

EXPORTS = Category("chat", service="supervisor", tools=False)

FileFormat = Literal["csv", "xlsx"]
RESULT_PATH = "/v1/projects/{project_id}/conversations/{session_id}/results/{number}"


class ExportRequest(OfConversation):
    number: ResultNumber
    format: FileFormat = "csv"


class Exported(BaseModel):
    name: str = Field(description="For the file. It says so if rows are missing.")
    format: FileFormat
    row_count: int
    total_rows: int = Field(description="More than `row_count` if the file does not hold the whole result.")
    content_base64: Base64Bytes


EXPORT_RESULT = EXPORTS.declare(
    "export_result",
    "Get a result of your conversation as CSV or xlsx, with up to 10,000 rows. "
    "With `download` in place of `export`, the route gives the file itself.",
    ExportRequest,
    Exported,
    Permission.VIEW,
    f"GET {RESULT_PATH}/export",
    timeout=150,
)
