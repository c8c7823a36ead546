"""Collaboration groups, which are sets of a project's members, and spaces, which hold resources for theirs."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission, Right, Role
from leadline.contracts.operation import Category
from leadline.contracts.records import OfRecord, OfVersion
from leadline.contracts.wire import InProject, Input, Nothing, Page, Paged, Title, UserId

TEAMS = Category("collaboration", service="identity")

TeamKind = Literal["group", "space"]
MOST_TEAMS = 200
"""Of one user. They travel with every request."""


class TeamBody(Input):
    name: Title
    description: Annotated[str, Field(max_length=1000)] = ""
    users: dict[UserId, Right] = Field({}, max_length=1000, description="An owner manages it. Its maker is one.")
    groups: dict[UUID, Right] = Field({}, max_length=100, description="Only for a space.")


class NewTeam(InProject, TeamBody):
    pass


class TeamChange(OfVersion, TeamBody):
    pass


class Team(BaseModel):
    id: UUID
    project_id: str
    kind: TeamKind
    version: int
    name: str
    description: str
    users: dict[str, Right]
    groups: dict[UUID, Right]
    right: Right | None = Field(description="Yours. A project's admins own them all.")


class PagedInProject(InProject, Paged):
    pass


class Member(BaseModel):
    user_id: str
    name: str
    role: Role
    is_admin: bool = Field(description="Of the installation, and so an admin here whatever role is set.")
    is_active: bool


class Audience(InProject):
    users: list[UserId] = []
    groups: list[UUID] = []
    space: UUID | None = None


class TeamOperations:
    def __init__(self, kind: TeamKind, noun: str) -> None:
        self.kind = kind
        many = f"/v1/projects/{{project_id}}/{kind}s"
        one, declare = f"{many}/{{id}}", TEAMS.declare
        view, edit = Permission.VIEW, Permission.EDIT
        self.create = declare(f"create_{kind}", f"Create a {noun}.", NewTeam, Team, edit, f"POST {many}", writes=True)
        self.list = declare(
            f"list_{kind}s", f"List each {noun}, with its members.", PagedInProject, Page[Team], view, f"GET {many}"
        )
        self.update = declare(
            f"update_{kind}",
            f"Rename a {noun}, or replace its members.",
            TeamChange,
            Team,
            edit,
            f"PUT {one}",
            writes=True,
            dangerous=True,
        )
        self.delete = declare(
            f"delete_{kind}",
            f"Delete a {noun}. What was shared through it stays with its owners.",
            OfRecord,
            Nothing,
            edit,
            f"DELETE {one}",
            writes=True,
            dangerous=True,
        )


GROUPS = TeamOperations("group", "collaboration group")
SPACES = TeamOperations("space", "project space")
LIST_MEMBERS = TEAMS.declare(
    "list_members",
    "List a project's members, with their roles.",
    PagedInProject,
    Page[Member],
    Permission.VIEW,
    "GET /v1/projects/{project_id}/members",
    audited=False,
)
CHECK_AUDIENCE = TEAMS.declare(
    "check_audience",
    "Fail unless these users and groups are the project's, and you may put things into this space.",
    Audience,
    Nothing,
    Permission.EDIT,
    audited=False,
)
