"""Who is calling, and what they may do."""

from enum import StrEnum
from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, Field

from leadline.contracts.errors import Forbidden, NotFound, Unauthenticated
from leadline.contracts.wire import Input, ProjectId

Role = Literal["viewer", "analyst", "admin"]
Right = Literal["viewer", "editor", "owner"]
"""On one resource. A role in the project caps it: a viewer of the project edits nothing."""
Scalar = bool | int | Annotated[str, Field(max_length=200)]
Attributes = Annotated[
    dict[Annotated[str, Field(max_length=64)], Scalar | Annotated[list[Scalar], Field(max_length=200)]],
    Field(max_length=32),
]


class Permission(StrEnum):
    PUBLIC = "public"
    SIGNED_IN = "signed_in"
    CREDENTIALS = "credentials"
    """To manage credentials, which no scoped or expiring one may, lest it make a wider or longer one."""
    VIEW = "view"
    EDIT = "edit"
    MANAGE = "manage"
    SET_UP = "set_up"
    """To manage a project, which for an administrator need not exist yet."""
    ADMINISTER = "administer"
    SERVICE = "service"


_ROLES: dict[Permission, tuple[Role, ...]] = {
    Permission.VIEW: ("viewer", "analyst", "admin"),
    Permission.EDIT: ("analyst", "admin"),
    Permission.MANAGE: ("admin",),
}


class Scope(Input):
    """What a key or a JWT is confined to. It only ever takes rights away."""

    projects: list[ProjectId] | None = Field(None, min_length=1, max_length=100, description="By default, all.")
    role: Role | None = Field(None, description="The highest role in any project. By default, the user's own.")

    @property
    def confines(self) -> bool:
        return self.projects is not None or self.role is not None


class Caller(BaseModel, frozen=True):
    kind: Literal["user", "service", "anonymous"] = "user"
    user_id: str = ""
    name: str = ""
    is_admin: bool = Field(False, description="Administers the installation, and so every project.")
    roles: dict[str, Role] = Field({}, description="The role in each project that the user can see.")
    attributes: Attributes = {}
    teams: dict[str, Right] = Field({}, description="The right in each group and space that the user is in, by its id.")
    scope: Scope | None = Field(None, description="Of a JWT, or of a key that is scoped or expires.")

    @property
    def is_confined(self) -> bool:
        return self.scope is not None and self.scope.confines

    def owns_figures_of(self, owner_id: str) -> bool:
        """Whether what was read with that user's whole rights is surely this caller's to see."""
        return owner_id == self.user_id and not (self.scope and self.scope.role)

    def within(self, scope: Scope | None) -> Self:
        if scope is None:
            return self
        roles = {
            project_id: min(role, scope.role or role, key=get_args(Role).index)
            for project_id, role in self.roles.items()
            if scope.projects is None or project_id in scope.projects
        }
        is_admin = self.is_admin and not scope.confines
        return self.model_copy(update={"roles": roles, "is_admin": is_admin, "scope": scope})

    def may(self, permission: Permission, project_id: str) -> bool:
        return self.roles.get(project_id) in _ROLES[permission]

    def require(self, permission: Permission, project_id: str | None = None) -> None:
        if permission is Permission.PUBLIC:
            return
        if self.kind == "anonymous":
            raise Unauthenticated("Send an API key as `Authorization: Bearer KEY`; `leadline token` prints one.")
        if (permission is Permission.SERVICE) != (self.kind == "service"):
            raise Forbidden("Services and users cannot call each other's operations.")
        if permission is Permission.CREDENTIALS and self.scope is not None:
            raise Forbidden("A JWT, or a key that is scoped or expires, cannot manage credentials. Use the web app.")
        if permission is Permission.ADMINISTER and not self.is_admin:
            raise Forbidden("Only an administrator of this installation can do this.")
        if permission is Permission.SET_UP and not self.is_admin:
            permission = Permission.MANAGE
        if permission in _ROLES:
            self._require_role(permission, project_id or "")

    def _require_role(self, permission: Permission, project_id: str) -> None:
        # Someone else's project looks the same as one that does not exist.
        if project_id not in self.roles:
            yours = ", ".join(sorted(self.roles)[:20]) or "none yet"
            raise NotFound(f"There is no project '{project_id}' that you can see. Your projects: {yours}.")
        if not self.may(permission, project_id):
            raise Forbidden(
                f"This needs the {_ROLES[permission][0]} role in project '{project_id}', "
                f"and yours is {self.roles[project_id]}. Ask the project's admin."
            )


ANONYMOUS = Caller(kind="anonymous")
SERVICE = Caller(kind="service")
