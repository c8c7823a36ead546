"""Segments that a project's members define. They work as the semantic model's own do, for those who can see them."""

from typing import Annotated, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.data import Now
from leadline.contracts.exports import Exported, FileFormat
from leadline.contracts.operation import Category
from leadline.contracts.query import Filter, Name, Related
from leadline.contracts.records import RecordKind
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import InProject, Input, Language

SEGMENTATION = Category("segments", service="query")
MOST_EXPORTED = 100_000


class Conditions(Input):
    definition: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)] | None = Field(
        None, description="In words: `paid over 100 in the last 30 days and has not logged in for 7`."
    )
    table: Name | None = Field(None, description="Whose things it picks, such as `customers`. Words may leave it out.")
    filters: list[Filter] = Field([], max_length=20, description="In place of words: on the things' own fields.")
    related: list[Related] = Field([], max_length=10, description="In place of words: on what the things did.")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.definition or (self.table and (self.filters or self.related))):
            raise ValueError("give a definition in words, or a table with filters or related")
        return self


class UserSegment(Conditions):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)] = Field(
        description="What questions call it, such as `lapsed payers`."
    )
    description: str = Field("", max_length=1000)


class OfSegment(InProject):
    language: Language = "en"
    now: Now | None = None


class PreviewRequest(OfSegment):
    segment: Name | None = Field(None, description="The name or id of one that exists.")
    draft: Conditions | None = Field(None, description="One that is not saved.")
    limit: int = Field(20, ge=1, le=1000, description="How many members to list.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.segment is None) == (self.draft is None):
            raise ValueError("give exactly one of segment and draft")
        return self


class SegmentPreview(BaseModel):
    size: int
    out_of: int = Field(description="All the things of its table that you can see.")
    summary: str
    understood: list[str] = Field(description="Each condition in words, with its days as of now.")
    conditions: Conditions
    members: QueryResult


class SegmentExport(OfSegment):
    segment: Name = Field(description="Its name or id.")
    format: FileFormat = "csv"


SEGMENTS = RecordKind(SEGMENTATION, "segment", "segments", UserSegment)
PREVIEW_SEGMENT = SEGMENTATION.declare(
    "preview_segment",
    "Get the size of a user segment, saved or not, and list its first members.",
    PreviewRequest,
    SegmentPreview,
    Permission.VIEW,
    "POST /v1/projects/{project_id}/segment-preview",
    timeout=120,
)
EXPORT_SEGMENT = SEGMENTATION.declare(
    "export_segment",
    f"Get a segment's members as CSV or xlsx, up to {MOST_EXPORTED:,} of them.",
    SegmentExport,
    Exported,
    Permission.VIEW,
    "GET /v1/projects/{project_id}/segment-export",
    tool=False,
    timeout=150,
)
