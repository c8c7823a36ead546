"""Changing a project's semantic model. Every change can be previewed, is checked, and becomes a version."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.data import ModelYaml, Question
from leadline.contracts.operation import Category
from leadline.contracts.query import Filter
from leadline.contracts.results import Format, QueryResult
from leadline.contracts.wire import InProject, Input, Language, Page, Paged, Title

MODELLING = Category("config", service="query")

Version = Annotated[int, Field(ge=1, lt=2**31)]
Description = Annotated[str, Field(max_length=2000)]


class Edit(InProject):
    preview: bool = Field(False, description="Only check it, and say what would change.")
    version: Version | None = Field(None, description="The version that you saw. A newer one is a conflict.")
    language: Language = "en"


class Change(BaseModel):
    action: Literal["added", "changed", "removed"]
    place: str = Field(description="Such as `metrics.revenue` or `tables.orders.dimensions.status`.")


class Revision(BaseModel):
    project_id: str
    version: int = Field(description="The newest. After a preview, the one that it was checked against.")
    saved: bool
    summary: str = Field("", description="What the change means, in words.")
    yaml: str
    diff: str
    changes: list[Change]
    broken: list[str] = Field(description="What stays in the model but is out of use, since the data does not fit it.")
    notes: list[str] = []
    sample: QueryResult | None = Field(None, description="What a metric that is being defined comes to.")


class ModelCheck(InProject):
    yaml: ModelYaml
    file_name: Title = Field("model.yaml", description="What errors call the file.")


class VersionsOf(InProject, Paged):
    pass


class ModelVersion(BaseModel):
    version: int
    author_id: str
    at: datetime
    reason: str = Field(description="The operation that made it, and what that was about.")


class Restoration(Edit):
    to_version: Version | None = Field(None, description="By default, the one before the newest.")


class MetricDefinition(Edit):
    name: Title = Field(description="What people call it. A metric that has this name is redefined.")
    definition: Question = Field(
        description="In words, such as `quantity times unit price`, or a formula such as `sum(orders.amount) / 100`."
    )
    filters: list[Filter] = Field([], max_length=20)
    description: Description | None = None


class OfMetric(Edit):
    metric: Title


class MetricSemantics(OfMetric):
    """What is left out stays as it is."""

    names: list[Title] | None = Field(None, max_length=50, description="The first in each language is its label.")
    description: Description | None = None
    format: Format | None = None
    unit: Title | None = None


class MetricTags(OfMetric):
    tags: list[Title] = Field(max_length=50, description="All of its tags.")


class MetricSearch(InProject):
    tag: Title | None = None
    about: Title | None = Field(None, description="Only those with this in a name or the description.")
    language: Language = "en"


class MetricInfo(BaseModel):
    name: str
    label: str
    names: list[str]
    description: str
    definition: str
    tags: list[str]
    format: Format | None
    unit: str | None


class Metrics(BaseModel):
    metrics: list[MetricInfo]
    tags: list[str] = Field(description="Every tag in use.")


class SuggestionRequest(InProject):
    tables: list[Title] = Field([], max_length=15, description="By default, the first 15.")
    language: Language = "en"


class Suggestion(Input):
    """A description or synonyms for something in the model, or with `formula`, a new metric."""

    target: Title = Field(description="`table`, `table.field`, or a metric's name.")
    description: Description = ""
    synonyms: list[Title] = Field([], max_length=10)
    formula: Annotated[str, Field(max_length=1000)] | None = None
    filters: list[Filter] = Field([], max_length=20)


class Suggestions(BaseModel):
    suggestions: list[Suggestion]
    discarded: int = Field(description="How many more the language model made that failed the check.")


class Acceptance(Edit):
    suggestions: list[Suggestion] = Field(min_length=1, max_length=500)


CHECK_SEMANTIC_MODEL = MODELLING.declare(
    "check_semantic_model",
    "Check a semantic model against the data, and say how it differs from the saved one.",
    ModelCheck,
    Revision,
    Permission.MANAGE,
    "POST /v1/projects/{project_id}/model/check",
    tool=False,
    timeout=900,
)
LIST_MODEL_VERSIONS = MODELLING.declare(
    "list_model_versions",
    "List the versions of the semantic model, newest first.",
    VersionsOf,
    Page[ModelVersion],
    Permission.EDIT,
    "GET /v1/projects/{project_id}/model/versions",
)
RESTORE_SEMANTIC_MODEL = MODELLING.declare(
    "restore_semantic_model",
    "Undo changes to the semantic model, by saving an earlier version as the newest.",
    Restoration,
    Revision,
    Permission.MANAGE,
    "POST /v1/projects/{project_id}/model/restore",
    writes=True,
    dangerous=True,
    timeout=900,
)
REDRAFT_SEMANTIC_MODEL = MODELLING.declare(
    "redraft_semantic_model",
    "Draft the semantic model again after a schema change. Edits are kept, and what broke is named.",
    Edit,
    Revision,
    Permission.MANAGE,
    "POST /v1/projects/{project_id}/model/redraft",
    writes=True,
    dangerous=True,
    timeout=900,
)
DEFINE_METRIC = MODELLING.declare(
    "define_metric",
    "Add a metric to the semantic model, or redefine one.",
    MetricDefinition,
    Revision,
    Permission.MANAGE,
    "POST /v1/projects/{project_id}/metrics",
    writes=True,
    dangerous=True,
    timeout=120,
)
DELETE_METRIC = MODELLING.declare(
    "delete_metric",
    "Remove a metric from the semantic model.",
    OfMetric,
    Revision,
    Permission.MANAGE,
    "DELETE /v1/projects/{project_id}/metrics/{metric}",
    writes=True,
    dangerous=True,
    timeout=120,
)
LIST_METRICS = MODELLING.declare(
    "list_metrics",
    "List the project's named metrics, with their meanings, synonyms and tags.",
    MetricSearch,
    Metrics,
    Permission.VIEW,
    "GET /v1/projects/{project_id}/metrics",
)
SET_METRIC_SEMANTICS = MODELLING.declare(
    "set_metric_semantics",
    "Set a metric's names and synonyms, description, format or unit.",
    MetricSemantics,
    Revision,
    Permission.MANAGE,
    "PATCH /v1/projects/{project_id}/metrics/{metric}",
    writes=True,
    dangerous=True,
    timeout=120,
)
SET_METRIC_TAGS = MODELLING.declare(
    "set_metric_tags",
    "Set a metric's tags.",
    MetricTags,
    Revision,
    Permission.MANAGE,
    "PUT /v1/projects/{project_id}/metrics/{metric}/tags",
    writes=True,
    dangerous=True,
    timeout=120,
)
SUGGEST_MODEL_CHANGES = MODELLING.declare(
    "suggest_model_changes",
    "Have the language model propose descriptions, synonyms and metrics. Nothing is saved.",
    SuggestionRequest,
    Suggestions,
    Permission.MANAGE,
    "POST /v1/projects/{project_id}/model/suggestions",
    timeout=300,
)
ACCEPT_MODEL_SUGGESTIONS = MODELLING.declare(
    "accept_model_suggestions",
    "Add the chosen suggestions to the semantic model.",
    Acceptance,
    Revision,
    Permission.MANAGE,
    "POST /v1/projects/{project_id}/model/suggestions/accept",
    writes=True,
    dangerous=True,
    timeout=120,
)
