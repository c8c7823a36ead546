"""Projects, users, credentials and the audit log."""

from datetime import datetime
from uuid import UUID

from pydantic import BaseModel, Field

from leadline.contracts.access import Attributes, Caller, Permission, Role
from leadline.contracts.operation import Category
from leadline.contracts.wire import InProject, Input, Nothing, Page, Paged, ProjectId, Secret, Title, UserId

ACCOUNTS = Category("accounts", service="identity", tools=False)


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
    attributes: Attributes | None = None


class RoleChange(InProject, OfUser):
    role: Role | None = Field(description="Null removes the user from the project.")


class ForUser(Input):
    user_id: UserId | None = Field(None, description="Yourself unless given; administrators may name anyone.")


class NewApiKey(ForUser):
    name: Title = "API key"


class ApiKey(BaseModel):
    key_id: UUID
    user_id: str
    name: str
    hint: str
    created_at: datetime


class IssuedApiKey(ApiKey):
    key: str = Field(description="Shown once. Only its hash is stored.")


class OfApiKey(Input):
    key_id: UUID


class SignInLink(BaseModel):
    url: str
    expires_at: datetime


class Credential(Input):
    token: Secret


class WebSession(BaseModel):
    token: str
    expires_at: datetime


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
    Caller,
    Permission.ADMINISTER,
    "POST /v1/users",
    writes=True,
)
UPDATE_USER = ACCOUNTS.declare(
    "update_user",
    "Change a user's name, attributes or administrator status.",
    UserChange,
    Caller,
    Permission.ADMINISTER,
    "PATCH /v1/users/{user_id}",
    writes=True,
    dangerous=True,
)
LIST_USERS = ACCOUNTS.declare(
    "list_users",
    "List users.",
    Paged,
    Page[Caller],
    Permission.ADMINISTER,
    "GET /v1/users",
    tool=True,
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
CREATE_API_KEY = ACCOUNTS.declare(
    "create_api_key",
    "Issue an API key that acts as a user.",
    NewApiKey,
    IssuedApiKey,
    Permission.SIGNED_IN,
    "POST /v1/api-keys",
    writes=True,
)
LIST_API_KEYS = ACCOUNTS.declare(
    "list_api_keys",
    "List a user's API keys, without the keys themselves.",
    ForUser,
    Page[ApiKey],
    Permission.SIGNED_IN,
    "GET /v1/api-keys",
)
REVOKE_API_KEY = ACCOUNTS.declare(
    "revoke_api_key",
    "Revoke an API key at once.",
    OfApiKey,
    Nothing,
    Permission.SIGNED_IN,
    "DELETE /v1/api-keys/{key_id}",
    writes=True,
    dangerous=True,
)
REVOKE_CREDENTIALS = ACCOUNTS.declare(
    "revoke_credentials",
    "Revoke all of a user's API keys, sign-in links and web sessions, as after a leak.",
    ForUser,
    Nothing,
    Permission.SIGNED_IN,
    "DELETE /v1/credentials",
    writes=True,
    dangerous=True,
)
CREATE_SIGN_IN_LINK = ACCOUNTS.declare(
    "create_sign_in_link",
    "Make a link that signs a user in to the web app, once.",
    ForUser,
    SignInLink,
    Permission.SIGNED_IN,
    "POST /v1/sign-in-links",
    writes=True,
)
SIGN_IN = ACCOUNTS.declare(
    "sign_in",
    "Exchange a sign-in link's token for a web session.",
    Credential,
    WebSession,
    Permission.PUBLIC,
    writes=True,
)
SIGN_OUT = ACCOUNTS.declare(
    "sign_out",
    "End a web session.",
    Credential,
    Nothing,
    Permission.SIGNED_IN,
    writes=True,
)
AUTHENTICATE = ACCOUNTS.declare(
    "authenticate",
    "Find the user behind an API key, a web session or a JWT.",
    Credential,
    Caller,
    Permission.SERVICE,
)
RESOLVE_USER = ACCOUNTS.declare(
    "resolve_user",
    "Find a user's present rights, for a stored job that runs as them.",
    OfUser,
    Caller,
    Permission.SERVICE,
)
LIST_AUDIT = ACCOUNTS.declare(
    "list_audit",
    "Read the audit log, newest first.",
    Paged,
    Page[AuditEntry],
    Permission.ADMINISTER,
    "GET /v1/audit",
)
