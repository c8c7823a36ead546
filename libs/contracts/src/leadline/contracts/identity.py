"""Projects, users and the audit log."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import AwareDatetime, BaseModel, Field

from leadline.contracts.access import Attributes, Caller, Permission, Role
from leadline.contracts.operation import Category
from leadline.contracts.wire import InProject, Input, Nothing, Page, Paged, ProjectId, Title, UserId

ACCOUNTS = Category("accounts", service="identity", tools=False)

DEACTIVATED = {service: f"leadline.work.deactivated_{service}" for service in ("report", "supervisor", "watcher")}
"""The subject on which each service is sent the id of a user whose work it is to stop."""


class NewProject(InProject):
    name: Title | None = None
    exist_ok: bool = False


class Project(BaseModel):
    project_id: str
    name: str


class OfUser(Input):
    user_id: UserId


class NewUser(OfUser):
    name: Title | None = None
    is_admin: bool = False
    attributes: Attributes = {}
    roles: dict[ProjectId, Role] = {}


class UserChange(OfUser):
    name: Title | None = None
    is_admin: bool | None = None
    attributes: Attributes | None = Field(None, description="Replaces them all. Row filters read them.")
    version: int | None = Field(None, ge=1, lt=2**31, description="If given, a user changed since is a conflict.")


class Profile(Input):
    name: Title


class Account(Caller, frozen=True):
    status: Literal["active", "invited", "deactivated"] = Field(description="Invited until the first sign-in.")
    has_password: bool
    signed_in_at: datetime | None
    version: int


class UsersWanted(Paged):
    search: Title | None = Field(None, description="Part of an id or a name.")


class RoleChange(InProject, OfUser):
    role: Role | None = Field(description="Null removes the user from the project.")


class ForUser(Input):
    user_id: UserId | None = Field(None, description="Yourself unless given; administrators may name anyone.")


class AuditWanted(Paged):
    user_id: UserId | None = None
    operation: Annotated[str, Field(max_length=100)] | None = None
    project: ProjectId | None = None
    outcome: Annotated[str, Field(max_length=100)] | None = Field(
        None, description="`ok`, `failed`, or an error's code."
    )
    since: AwareDatetime | None = None
    until: AwareDatetime | None = Field(None, description="Entries before this time.")
    search: Title | None = Field(None, description="Text within the request.")


class AuditEntry(BaseModel):
    id: UUID
    at: datetime
    user_id: str
    operation: str
    project_id: str | None
    input: str = Field(description="The request as JSON, with secrets masked, cut to 2,000 characters.")
    outcome: str = Field(description="`ok`, or the error's code.")
    duration_ms: float
    trace_id: str


CREATE_PROJECT = ACCOUNTS.declare(
    "create_project",
    "Create a project.",
    NewProject,
    Project,
    Permission.ADMINISTER,
    "POST /v1/projects",
    writes=True,
)
LIST_PROJECTS = ACCOUNTS.declare(
    "list_projects",
    "List the projects that you can see.",
    Paged,
    Page[Project],
    Permission.SIGNED_IN,
    "GET /v1/projects",
    tool=True,
)
CREATE_USER = ACCOUNTS.declare(
    "create_user",
    "Create a user, with attributes and a role in each of their projects.",
    NewUser,
    Account,
    Permission.ADMINISTER,
    "POST /v1/users",
    writes=True,
)
UPDATE_USER = ACCOUNTS.declare(
    "update_user",
    "Change a user's name, attributes or administrator status.",
    UserChange,
    Account,
    Permission.ADMINISTER,
    "PATCH /v1/users/{user_id}",
    writes=True,
    dangerous=True,
    tool=True,
)
LIST_USERS = ACCOUNTS.declare(
    "list_users",
    "List users, with their status, roles and attributes.",
    UsersWanted,
    Page[Account],
    Permission.ADMINISTER,
    "GET /v1/users",
    tool=True,
)
DEACTIVATE_USER = ACCOUNTS.declare(
    "deactivate_user",
    "Deactivate a user: end their credentials and turns, and pause their subscriptions and alert rules.",
    OfUser,
    Account,
    Permission.ADMINISTER,
    "POST /v1/users/{user_id}/deactivate",
    tool=True,
    writes=True,
    dangerous=True,
)
REACTIVATE_USER = ACCOUNTS.declare(
    "reactivate_user",
    "Reactivate a user, who can then sign in with their password. What was paused stays paused.",
    OfUser,
    Account,
    Permission.ADMINISTER,
    "POST /v1/users/{user_id}/reactivate",
    tool=True,
    writes=True,
    dangerous=True,
)
SET_ROLE = ACCOUNTS.declare(
    "set_role",
    "Give a user a role in a project, or take it away.",
    RoleChange,
    Nothing,
    Permission.MANAGE,
    "PUT /v1/projects/{project_id}/members/{user_id}",
    tool=True,
    writes=True,
    dangerous=True,
)
WHOAMI = ACCOUNTS.declare(
    "whoami",
    "Show your own user, roles and attributes.",
    Nothing,
    Caller,
    Permission.SIGNED_IN,
    "GET /v1/me",
    tool=True,
    audited=False,
)
GET_ACCOUNT = ACCOUNTS.declare(
    "get_account",
    "Show a user's account: its status, and whether it has a password.",
    ForUser,
    Account,
    Permission.CREDENTIALS,
    "GET /v1/account",
    audited=False,
)
UPDATE_PROFILE = ACCOUNTS.declare(
    "update_profile",
    "Change your own name.",
    Profile,
    Account,
    Permission.CREDENTIALS,
    "PATCH /v1/account",
    writes=True,
)
RESOLVE_USER = ACCOUNTS.declare(
    "resolve_user",
    "Find a user's present rights, for a stored job that runs as them. A deactivated user is forbidden.",
    OfUser,
    Caller,
    Permission.SERVICE,
)
LIST_AUDIT = ACCOUNTS.declare(
    "list_audit",
    "Read the audit log of who did what, newest first.",
    AuditWanted,
    Page[AuditEntry],
    Permission.ADMINISTER,
    "GET /v1/audit",
    tool=True,
)
