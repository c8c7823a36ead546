"""Files, loaded into a project's own tables."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from leadline.contracts.access import Permission
from leadline.contracts.limits import MAX_UPLOAD_FILES
from leadline.contracts.operation import Category
from leadline.contracts.results import Cell
from leadline.contracts.wire import InProject, Input, Language, Nothing, Page, Paged, Title, Upload

FILES = Category("files", service="query")

ColumnType = Literal["text", "integer", "number", "date", "timestamp", "timestamptz", "boolean"]
Mode = Literal["auto", "add", "update", "replace_dates", "replace"]


class ReadOptions(Input):
    """Needed only where a file does not say it itself."""

    encoding: Title | None = Field(None, description="Such as gbk or cp1252.")
    delimiter: Title | None = Field(None, description="One character, `tab`, or `spaces` for aligned text.")
    header_row: int | None = Field(None, ge=0, le=1000, description="Counted from 1. 0 says that there is none.")
    sheets: list[Title] = Field([], max_length=200, description="By default, every visible sheet with a table.")
    date_order: Literal["day_first", "month_first", "year_first"] | None = Field(
        None, description="For dates such as 03/04/2024 and 03/04/05."
    )
    decimal: Literal["point", "comma"] | None = Field(None, description="For numbers such as 1.234 and 1,234.")
    types: dict[Title, ColumnType] = Field({}, max_length=2000, description="By column name.")
    empty: list[Title] = Field([], max_length=50, description="More words that mean no value, such as `tbd`.")
    keep_totals: bool = Field(False, description="Load rows that look like totals, too.")
    unclear_rows: Literal["totals", "data"] | None = Field(
        None, description="For rows that may be either, such as a first row that equals the sum of the others."
    )
    again: bool = Field(False, description="Load a file that was loaded before, or sheets that overlap, regardless.")


class LoadOptions(ReadOptions):
    table: Title | None = Field(None, description="Puts everything into this table. By default, files name theirs.")
    tables: dict[Title, Title] = Field(
        {}, max_length=MAX_UPLOAD_FILES, description="For a table that files would name, the one to use instead."
    )
    mode: Mode = Field(
        "auto",
        description="`auto` creates or appends, and asks about any overlap. "
        "`add` appends regardless, `update` replaces the rows with the same key, `replace_dates` those of the same "
        "days, and `replace` the whole table.",
    )
    key: list[Title] = Field([], max_length=16, description="The columns for `update`. By default, the table's key.")
    part_days: Literal["keep", "replace"] | None = Field(
        None, description="For `replace_dates`: the rows of a file's first and last day that are outside its times."
    )
    unmatched: Literal["keep", "replace"] | None = Field(
        None, description="For earlier rows with no date or key, which a later file may have again."
    )
    separate: bool = Field(False, description="Files with different names hold different rows, even for the same days.")
    other_columns: bool = Field(False, description="Allow a file that lacks some columns of its table and has others.")
    language: Language = "en"


class LoadRequest(LoadOptions, InProject):
    uploads: list[Upload] = Field(min_length=1, max_length=MAX_UPLOAD_FILES)


class Choice(BaseModel):
    """One way to settle a `needs_choice` error: send the request again with these options added."""

    label: str
    options: dict[str, JsonValue]


class FileColumn(BaseModel):
    name: str
    type: ColumnType


class LoadedPart(BaseModel):
    file: str
    sheet: str | None = None
    rows: int


class SetAside(BaseModel):
    """A row that was not loaded, because it is a title, a total, a footnote or the header again."""

    file: str
    sheet: str | None = None
    line: int
    reason: str
    cells: list[str]


class Load(BaseModel):
    load_id: int
    table: str
    action: Literal["create", "add", "update", "replace_dates", "replace"]
    parts: list[LoadedPart]
    columns: list[FileColumn]
    rows_added: int
    rows_removed: int
    set_aside: list[SetAside] = Field(description="The first 100.")
    notes: list[str]
    user_id: str
    at: datetime
    undone_at: datetime | None = None


class Loaded(BaseModel):
    project_id: str
    loads: list[Load] = Field(description="One for each table.")
    notes: list[str] = Field(description="Files that were skipped, and what the model gained or lost.")
    examples: list[str] = Field([], description="Questions that work.")


class LoadsOf(InProject, Paged):
    pass


class OfLoad(InProject):
    load_id: int = Field(ge=1, lt=2**31)
    language: Language = "en"


class OfTable(InProject):
    table: Title
    language: Language = "en"


class FileTable(BaseModel):
    name: str
    columns: list[FileColumn]
    rows: int
    preview: list[list[Cell]] = Field(description="Its first 10 rows.")


class FileTables(BaseModel):
    tables: list[FileTable]


class Progress(BaseModel):
    stage: Literal["idle", "reading", "copying", "checking", "modelling"] = "idle"
    rows_done: int = 0
    rows: int = 0


LOAD_FILES = FILES.declare(
    "load_files",
    "Load uploaded files into tables, creating the project if need be. POST …/files uploads and loads at once.",
    LoadRequest,
    Loaded,
    Permission.SET_UP,
    "POST /v1/projects/{project_id}/loads",
    tool=False,
    writes=True,
    dangerous=True,
    timeout=3000,
)
GET_LOAD_PROGRESS = FILES.declare(
    "get_load_progress",
    "Say how far the project's running load has come.",
    InProject,
    Progress,
    Permission.SET_UP,
    "GET /v1/projects/{project_id}/load-progress",
    tool=False,
    audited=False,
)
LIST_LOADS = FILES.declare(
    "list_loads",
    "List the loads of files into a project, newest first.",
    LoadsOf,
    Page[Load],
    Permission.MANAGE,
    "GET /v1/projects/{project_id}/loads",
)
UNDO_LOAD = FILES.declare(
    "undo_load",
    "Take out the rows that a load added, and put back those that it replaced.",
    OfLoad,
    Loaded,
    Permission.MANAGE,
    "POST /v1/projects/{project_id}/loads/{load_id}/undo",
    writes=True,
    dangerous=True,
    timeout=3000,
)
LIST_FILE_TABLES = FILES.declare(
    "list_file_tables",
    "List the tables that were loaded from files, with their columns and first rows.",
    InProject,
    FileTables,
    Permission.MANAGE,
    "GET /v1/projects/{project_id}/file-tables",
    timeout=30,
)
DELETE_FILE_TABLE = FILES.declare(
    "delete_file_table",
    "Delete a table that was loaded from files, with its history. This cannot be undone.",
    OfTable,
    Nothing,
    Permission.MANAGE,
    "POST /v1/projects/{project_id}/file-tables/delete",
    writes=True,
    dangerous=True,
    timeout=900,
)
FORGET_PROJECT_DATA = FILES.declare(
    "forget_project_data",
    "Delete a project's files, its connection and its model, as when a conversation's attachments go.",
    InProject,
    Nothing,
    Permission.SERVICE,
    writes=True,
    timeout=60,
)
