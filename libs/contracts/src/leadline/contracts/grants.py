"""Whom a resource is shared with, and what that lets a caller do."""

from typing import Literal, get_args
from uuid import UUID

from pydantic import Field

from leadline.contracts.access import Caller, Permission, Right
from leadline.contracts.wire import Input, UserId

RIGHTS: tuple[Right, ...] = get_args(Right)


class Grants(Input):
    users: dict[UserId, Right] = Field({}, max_length=1000)
    groups: dict[UUID, Right] = Field({}, max_length=100)
    space: UUID | None = Field(None, description="Each of its members has the right that they have in the space.")
    project: Literal["viewer", "editor"] | None = Field(None, description="The right of every project member.")

    def right_of(self, caller: Caller, project_id: str, owner_id: str) -> Right | None:
        """The highest that any grant gives."""
        if owner_id == caller.user_id or caller.may(Permission.MANAGE, project_id):
            held: list[Right | None] = ["owner"]
        else:
            held = [self.users.get(caller.user_id), self.project, caller.teams.get(str(self.space))]
            held += [right for group, right in self.groups.items() if str(group) in caller.teams]
        best = max(filter(None, held), key=RIGHTS.index, default=None)
        return best if best is None or caller.may(Permission.EDIT, project_id) else "viewer"


def is_enough(held: Right | None, needed: Right) -> bool:
    return held is not None and RIGHTS.index(held) >= RIGHTS.index(needed)
