"""Who finds a document, and who may change it. The conditions take `rights_of` as $1 to $4."""

from uuid import UUID

import asyncpg

from leadline.contracts.access import Caller, Permission
from leadline.contracts.errors import Forbidden, NotFound
from leadline.contracts.knowledge import Sharing
from leadline.runtime.handlers import Call

READS = "(owner_id = $1 OR everyone OR project_id = ANY($2::text[]))"
"""Takes only $1 and $2. Not even an administrator's search reaches another user's private document."""
_EDITS = "coalesce($4 OR (NOT everyone AND (owner_id = $1 OR project_id = ANY($3::text[]))), false)"
LISTED = f"SELECT *, {_EDITS} AS may_edit FROM documents WHERE ({READS} OR {_EDITS})"


def reader(caller: Caller) -> tuple[str, tuple[str, ...]]:
    """A scoped key has only what its projects have, and nothing by being the owner's."""
    return "" if caller.is_confined else caller.user_id, tuple(caller.roles)


def rights_of(caller: Caller) -> tuple[object, ...]:
    return *reader(caller), [each for each in caller.roles if caller.may(Permission.MANAGE, each)], caller.is_admin


def missing(document_id: UUID) -> NotFound:
    return NotFound(f"There is no document {document_id} that you can see.")


async def find(call: Call, document_id: UUID, to_edit: bool = False) -> asyncpg.Record:
    if not (row := await call.db.fetchrow(f"{LISTED} AND id = $5", *rights_of(call.caller), document_id)):
        raise missing(document_id)
    if to_edit and not row["may_edit"]:
        raise Forbidden(f"Only the owner of {row['name']} or an admin can change it. Ask {row['owner_id']}.")
    return row


def require_sharer(caller: Caller, sharing: Sharing) -> None:
    if sharing.everyone:
        caller.require(Permission.ADMINISTER)
    if sharing.project_id:
        caller.require(Permission.EDIT, sharing.project_id)
