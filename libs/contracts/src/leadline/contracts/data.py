"""Sources, their semantic models, and questions about them."""

from datetime import datetime
from typing import Annotated, ClassVar, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, Field, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.operation import Category
from leadline.contracts.query import DEFAULT_ROWS, MAX_ROWS, Query
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import InProject, Language, Nothing, ProjectId, Secret, Title, pattern

QUERIES = Category("query", service="query")
SOURCES = Category("config", service="query")


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("not a time zone; use an IANA name such as Asia/Shanghai or UTC") from None
    return name


def _plausible(now: datetime) -> datetime:
    if not 1900 <= now.year <= 3000:
        raise ValueError("the year must be between 1900 and 3000")
    return now


TimeZone = Annotated[str, AfterValidator(_known_zone)]
Question = Annotated[str, Field(min_length=1, max_length=4000, pattern=pattern(r"\S", "not be blank"))]
Now = Annotated[
    datetime,
    AfterValidator(_plausible),
    Field(description="Stands in for the clock. With no offset, it is in the project's time zone."),
]
ModelYaml = Annotated[str, Field(max_length=8_000_000)]


Sql = Annotated[str, Field(min_length=1, max_length=50_000)]
MaxRows = Annotated[
    int, Field(ge=DEFAULT_ROWS, le=MAX_ROWS, description="Where a result with no limit of its own is cut.")
]
Wish = Annotated[str, Field(min_length=1, max_length=600)]
Projects = Annotated[list[ProjectId], Field(max_length=50, description="Asks these projects instead, in parallel.")]


class QueryRequest(InProject):
    private: ClassVar[set[str]] = {"question", "standing"}

    query_text: Question | None = Field(None, description="A plain question, in English or Chinese.")
    query: Query | None = None
    sql: Sql | None = Field(None, description="One PostgreSQL SELECT, only for what a `query` cannot say.")
    target_project_ids: Projects = []
    now: Now | None = None
    language: Language | None = Field(None, description="Of labels and notes. By default, the question's.")
    previous: Query | None = Field(None, description="The query that a follow-up such as `only iOS` edits.")
    choice_for: Question | None = Field(None, description="The unclear question that `query_text` was offered for.")
    question: Question | None = Field(None, description="What `query` is meant to answer, should it need mending.")
    standing: list[Wish] = Field(
        [],
        max_length=120,
        description="Such as `only iOS` or `last 30 days`, oldest first. Each holds unless the query says otherwise.",
    )
    use_model: bool = Field(True, description="Whether a language model may read what the parser cannot.")
    fresh: bool = Field(False, description="Bypass the result cache.")
    max_rows: MaxRows = DEFAULT_ROWS

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if [self.query_text, self.query, self.sql].count(None) != 2:
            raise ValueError("give exactly one of query_text, query and sql")
        return self


class StandingText(InProject):
    private: ClassVar[set[str]] = {"text"}

    text: Wish
    language: Language = "en"


class StandingReading(BaseModel):
    understood: str = Field("", description="Empty if the text is not just filters and a period.")
    key: str = Field("", description="The same for two that contradict each other outright.")
    is_period: bool = False
    names_a_value: bool = Field(False, description="Whether it has a value of some dimension.")
    is_a_question: bool = Field(False, description="Whether the parser could answer it by itself.")


class ConfirmedAnswer(InProject):
    question: Question
    query: Query | None = None
    sql: Sql | None = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.query is None) == (self.sql is None):
            raise ValueError("give exactly one of query and sql")
        return self


class NewSource(InProject):
    dsn: Secret = Field(
        description="postgresql://USER:PASSWORD@HOST/DATABASE or datacenter+https://KEY@HOST?game_id=ID"
    )
    project_name: Title | None = None
    schemas: list[Title] = Field([], description="By default, all that the login can read.")
    time_zone: TimeZone | None = Field(None, description="By default, the database's own.")
    model: ModelYaml | None = Field(None, description="A semantic model to use instead of a draft.")
    replace: bool = Field(False, description="Allow another database, and discard the model's edits.")


class SemanticModel(BaseModel):
    project_id: str
    version: int
    source: str = Field(description="Host, port and database. Never the password.")
    edited: bool
    author_id: str
    yaml: str
    broken: list[str] = Field(
        [], description="What stays in the model but is out of use, since the data does not fit it."
    )


class ModelChange(InProject):
    yaml: ModelYaml
    file_name: Title = Field("model.yaml", description="What errors call the file.")
    version: int | None = Field(
        None, ge=1, lt=2**31, description="The version that you edited. A newer one is a conflict."
    )


class OfModel(InProject):
    version: int | None = Field(None, ge=1, lt=2**31, description="By default, the newest.")


class ZoneChange(InProject):
    time_zone: TimeZone


class DescribeRequest(InProject):
    language: Language = "en"
    about: Question | None = Field(None, description="Words or table names: details only the related tables.")


class Term(BaseModel):
    name: str = Field(description="As a `Query` names it.")
    label: str
    about: str = ""
    values: list[str] = []


class TableDescription(BaseModel):
    name: str
    label: str
    sql: str = Field(description="Its name and columns in SQL.")
    row: str = Field(description="What one row is.")
    time: str | None
    joins: list[str]
    metrics: list[Term]
    measures: list[Term]
    dimensions: list[Term]


class DataDescription(BaseModel):
    project_id: str
    description: str
    source: str
    version: int
    time_zone: str
    table_names: list[str] = Field(description="Every table, also those not detailed in `tables`.")
    tables: list[TableDescription]
    metrics: list[Term] = Field(description="Metrics made from other metrics.")
    segments: list[Term] = []
    rules: list[str] = []
    examples: list[str]
    notes: list[str] = []
    other_names: dict[str, list[str]] = Field({}, description="With `about`: what else each sample value is called.")


QUERY_DATA = QUERIES.declare(
    "query_data",
    "Get exact numbers from the project's data, with a typed query or a plain question.",
    QueryRequest,
    QueryResult,
    Permission.VIEW,
    "POST /agent/query",
    timeout=120,
)
READ_STANDING = QUERIES.declare(
    "read_standing",
    "Say how a standing filter or a default period is understood.",
    StandingText,
    StandingReading,
    Permission.VIEW,
    audited=False,
    timeout=30,
)
DESCRIBE_DATA = QUERIES.declare(
    "describe_data",
    "List the project's tables, metrics, measures and dimensions, with sample values.",
    DescribeRequest,
    DataDescription,
    Permission.VIEW,
    "GET /v1/projects/{project_id}/data",
    timeout=30,
)
CONNECT_SOURCE = SOURCES.declare(
    "connect_source",
    "Connect a PostgreSQL database to a project, creating it if need be, and draft its model.",
    NewSource,
    DataDescription,
    Permission.ADMINISTER,
    "PUT /v1/projects/{project_id}/source",
    tool=False,
    writes=True,
    dangerous=True,
    timeout=900,
)
GET_SEMANTIC_MODEL = SOURCES.declare(
    "get_semantic_model",
    "Read the project's semantic model as YAML.",
    OfModel,
    SemanticModel,
    Permission.EDIT,
    "GET /v1/projects/{project_id}/model",
    tool=False,
)
APPLY_SEMANTIC_MODEL = SOURCES.declare(
    "apply_semantic_model",
    "Check a semantic model against the database, and save it as the next version.",
    ModelChange,
    SemanticModel,
    Permission.MANAGE,
    "PUT /v1/projects/{project_id}/model",
    tool=False,
    writes=True,
    dangerous=True,
    timeout=900,
)
SET_TIME_ZONE = SOURCES.declare(
    "set_time_zone",
    "Set the time zone in which the project's days begin and end.",
    ZoneChange,
    DataDescription,
    Permission.MANAGE,
    "PUT /v1/projects/{project_id}/time-zone",
    writes=True,
    dangerous=True,
    timeout=60,
)
CONFIRM_ANSWER = QUERIES.declare(
    "confirm_answer",
    "Mark a question's query as right, so that a language model is shown it for similar ones.",
    ConfirmedAnswer,
    Nothing,
    Permission.EDIT,
    "POST /v1/projects/{project_id}/confirmed-answers",
    tool=False,
    writes=True,
)
FORGET_CHOICES = QUERIES.declare(
    "forget_choices",
    "Forget how you settled unclear questions in a project, so that you are asked again.",
    InProject,
    Nothing,
    Permission.VIEW,
    "DELETE /v1/projects/{project_id}/choices",
    writes=True,
    dangerous=True,
)
DATA_CHANGED_SUBJECT = "leadline.work.data_changed"
"""On which the watcher is sent the project's id."""
DATA_CHANGED = SOURCES.declare(
    "data_changed",
    "Say that a project's data has changed, which drops its cached results and checks its alert rules.",
    InProject,
    Nothing,
    Permission.EDIT,
    "POST /v1/projects/{project_id}/data-changed",
    writes=True,
)
