"""Who is calling, and what they may do."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from leadline.contracts.errors import Forbidden, NotFound, Unauthenticated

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


class Caller(BaseModel, frozen=True):
    kind: Literal["user", "service", "anonymous"] = "user"
    user_id: str = ""
    name: str = ""
    is_admin: bool = Field(False, description="Administers the installation, and so every project.")
    roles: dict[str, Role] = Field({}, description="The role in each project that the user can see.")
    attributes: Attributes = {}
    teams: dict[str, Right] = Field({}, description="The right in each group and space that the user is in, by its id.")

    def may(self, permission: Permission, project_id: str) -> bool:
        return self.roles.get(project_id) in _ROLES[permission]

    def require(self, permission: Permission, project_id: str | None = None) -> None:
        if permission is Permission.PUBLIC:
            return
        if self.kind == "anonymous":
            raise Unauthenticated("Send an API key as `Authorization: Bearer KEY`; `leadline token` prints one.")
        if (permission is Permission.SERVICE) != (self.kind == "service"):
            raise Forbidden("Services and users cannot call each other's operations.")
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
