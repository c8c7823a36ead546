"""Metric packs: the standard metrics of a kind of business, fitted to a project's own tables."""

from typing import Annotated

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.modelling import Edit, Revision
from leadline.contracts.operation import Category
from leadline.contracts.query import Filter
from leadline.contracts.wire import InProject, Input, Language, Title

PACKS = Category("config", service="query")

Key = Annotated[str, Field(min_length=1, max_length=1000)]


class PacksRequest(Input):
    language: Language = "en"


class PackInfo(BaseModel):
    name: str = Field(description="Such as `shop` or `game`.")
    label: str
    description: str
    metrics: list[str] = Field(description="The labels of its metrics.")


class Packs(BaseModel):
    packs: list[PackInfo]


class PackChoices(InProject):
    """Whatever is not given takes the guess."""

    pack: Title
    roles: dict[Title, Key | None] = Field(
        {}, max_length=20, description="For a role, a candidate's `value`, or null if the data has none."
    )
    leave_out: dict[Key, bool] = Field({}, max_length=200, description="For an exclusion's `id`, whether it applies.")
    filters: list[Filter] = Field([], max_length=20, description="More tests that rows must pass to count.")
    language: Language = "en"


class Candidate(BaseModel):
    value: str = Field(description="Such as `orders.amount` or `lines.quantity * lines.price`.")
    label: str


class RoleGuess(BaseModel):
    name: str
    label: str
    description: str
    value: str | None = Field(description="The one given, or else the guess. Null if there is none.")
    candidates: list[Candidate] = Field(description="The likeliest first. They depend on the roles before this one.")


class Exclusion(BaseModel):
    id: str
    label: str = Field(description="The rows that it is about, in words.")
    table: str
    filter: Filter = Field(description="What those rows match.")
    rows: int = Field(description="How many there are.")
    of_rows: int
    is_refund: bool = Field(description="Whether they count as refunds, left out or not.")
    applies: bool = Field(description="As given, or else the guess.")


class PackMetric(BaseModel):
    name: str
    label: str
    description: str = Field(description="What it counts and leaves out, or else why it cannot be made.")
    available: bool


class PackProposal(BaseModel):
    project_id: str
    pack: str
    label: str
    version: int = Field(description="Of the model that it was fitted to.")
    roles: list[RoleGuess]
    exclusions: list[Exclusion]
    metrics: list[PackMetric]
    notes: list[str] = []


class PackApplication(PackChoices, Edit):
    pass


class AppliedPack(Revision):
    proposal: PackProposal
    examples: list[str] = Field(description="Questions that now work.")


LIST_METRIC_PACKS = PACKS.declare(
    "list_metric_packs",
    "List the metric packs.",
    PacksRequest,
    Packs,
    Permission.SIGNED_IN,
    "GET /v1/metric-packs",
)
PROPOSE_METRIC_PACK = PACKS.declare(
    "propose_metric_pack",
    "Guess which columns a metric pack needs and which rows to leave out. Nothing is saved. "
    "Ask again after changing a role, since the rest depends on it.",
    PackChoices,
    PackProposal,
    Permission.MANAGE,
    "POST /v1/projects/{project_id}/metric-packs/{pack}/proposal",
    timeout=300,
)
APPLY_METRIC_PACK = PACKS.declare(
    "apply_metric_pack",
    "Add a pack's metrics to the semantic model, in place of any that it added before.",
    PackApplication,
    AppliedPack,
    Permission.MANAGE,
    "POST /v1/projects/{project_id}/metric-packs/{pack}",
    writes=True,
    dangerous=True,
    timeout=900,
)
