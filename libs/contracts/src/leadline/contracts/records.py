"""Owned, shareable, versioned records. A kind is declared once and gets all six operations."""

from datetime import datetime
from typing import Any, Generic, TypeVar
from uuid import UUID

from pydantic import BaseModel, Field, create_model

from leadline.contracts.access import Permission, Right
from leadline.contracts.grants import Grants
from leadline.contracts.operation import Category
from leadline.contracts.wire import InProject, Input, Nothing, Page, Paged

Body = TypeVar("Body", bound=Input)


class Record(BaseModel, Generic[Body]):
    id: UUID
    project_id: str
    owner_id: str
    version: int
    body: Body
    grants: Grants
    right: Right = Field(description="Yours.")
    tags: list[str]
    created_at: datetime
    updated_at: datetime


class NewRecord(InProject, Generic[Body]):
    body: Body


class OfRecord(InProject):
    id: UUID


class OfVersion(OfRecord):
    version: int = Field(ge=1, lt=2**31, description="The version that you read. A newer one is a conflict.")


class RecordChange(OfVersion, Generic[Body]):
    body: Body


class GrantsChange(OfVersion):
    grants: Grants


class RecordsOfProject(InProject, Paged):
    pass


class RecordKind(Generic[Body]):
    def __init__(self, category: Category, name: str, plural: str, body: type[Body]) -> None:
        """The body needs a `title` or a `name`, by which a search finds it."""
        self.name = name
        self.noun = noun = name.replace("_", " ")

        def of_body(generic: Any, suffix: str) -> Any:
            return create_model(f"{body.__name__}{suffix}", __base__=generic[body])

        self.record: type[Record[Body]] = of_body(Record, "Record")
        new: type[NewRecord[Body]] = of_body(NewRecord, "Draft")
        change: type[RecordChange[Body]] = of_body(RecordChange, "Change")
        page: type[Page[Record[Body]]] = Page.__class_getitem__(self.record)  # type: ignore[assignment]
        many = f"/v1/projects/{{project_id}}/{plural.replace('_', '-')}"
        one = f"{many}/{{id}}"

        self.create = category.declare(
            f"create_{name}",
            f"Create a {noun}, private to you until you share it.",
            new,
            self.record,
            Permission.EDIT,
            f"POST {many}",
            writes=True,
        )
        self.get = category.declare(
            f"get_{name}",
            f"Read a {noun}.",
            OfRecord,
            self.record,
            Permission.VIEW,
            f"GET {one}",
        )
        self.list = category.declare(
            f"list_{plural}",
            f"List every {noun} that you can see, newest first.",
            RecordsOfProject,
            page,
            Permission.VIEW,
            f"GET {many}",
        )
        self.update = category.declare(
            f"update_{name}",
            f"Replace the content of a {noun}.",
            change,
            self.record,
            Permission.EDIT,
            f"PUT {one}",
            writes=True,
            dangerous=True,
        )
        self.share = category.declare(
            f"share_{name}",
            f"Set who else may see or edit a {noun}.",
            GrantsChange,
            self.record,
            Permission.EDIT,
            f"PUT {one}/grants",
            writes=True,
            dangerous=True,
        )
        self.delete = category.declare(
            f"delete_{name}",
            f"Delete a {noun}.",
            OfRecord,
            Nothing,
            Permission.EDIT,
            f"DELETE {one}",
            writes=True,
            dangerous=True,
        )
