"""Storage and rights for every kind of owned record."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, get_args

import asyncpg

from leadline.contracts.access import Caller, Permission
from leadline.contracts.errors import Conflict, Forbidden, NotFound
from leadline.contracts.records import (
    Body,
    GrantsChange,
    NewRecord,
    OfRecord,
    OfVersion,
    Record,
    RecordChange,
    RecordKind,
    RecordsOfProject,
    Right,
)
from leadline.contracts.wire import Nothing, Page
from leadline.runtime.database import page_of
from leadline.runtime.handlers import Call, Handlers

_RIGHTS = get_args(Right)

# Takes the kind, the project, the user, and whether the user manages the project.
_VISIBLE = """
    SELECT * FROM records
    WHERE kind = $1 AND project_id = $2
      AND (owner_id = $3 OR $4 OR grants->'users' ? $3 OR grants->>'project' IS NOT NULL)
"""


Prepare = Callable[[Body, str, Call], Awaitable[Body]]
"""Checks a body against its project, and gives what is to be stored."""


def handle_records(handlers: Handlers[Any], kind: RecordKind[Body], prepare: Prepare[Body] | None = None) -> None:
    records = _Records(kind, prepare)
    handlers.of(kind.create)(records.create)
    handlers.of(kind.get)(records.get)
    handlers.of(kind.list)(records.list)
    handlers.of(kind.update)(records.update)
    handlers.of(kind.share)(records.share)
    handlers.of(kind.delete)(records.delete)


async def find_record(kind: RecordKind[Body], request: OfRecord, call: Call) -> Record[Body]:
    return await _Records(kind, None).get(None, request, call)


def _holds(caller: Caller, record: Record[Any], right: Right) -> bool:
    if record.owner_id == caller.user_id or caller.may(Permission.MANAGE, record.project_id):
        return True
    granted = (record.grants.users.get(caller.user_id), record.grants.project)
    return any(_RIGHTS.index(held) >= _RIGHTS.index(right) for held in granted if held)


class _Records(Generic[Body]):
    def __init__(self, kind: RecordKind[Body], prepare: Prepare[Body] | None) -> None:
        self._kind = kind
        self._prepare = prepare

    async def create(self, _: object, request: NewRecord[Body], call: Call) -> Record[Body]:
        [row] = await call.db.fetch(
            "INSERT INTO records (kind, project_id, owner_id, body) VALUES ($1, $2, $3, $4) RETURNING *",
            self._kind.name,
            request.project_id,
            call.caller.user_id,
            await self._stored(request.body, request.project_id, call),
        )
        return self._read(row)

    async def get(self, _: object, request: OfRecord, call: Call) -> Record[Body]:
        return await self._find(request, call, "viewer")

    async def list(self, _: object, request: RecordsOfProject, call: Call) -> Page[Record[Body]]:
        rows = await call.db.fetch(
            f"{_VISIBLE} AND ($5::bigint IS NULL OR position < $5) ORDER BY position DESC LIMIT $6 + 1",
            *self._scope(request.project_id, call.caller),
            request.cursor,
            request.limit,
        )
        return page_of(rows, request.limit, self._read)

    async def update(self, _: object, request: RecordChange[Body], call: Call) -> Record[Body]:
        await self._find(request, call, "editor")
        return await self._change(request, call, body=await self._stored(request.body, request.project_id, call))

    async def share(self, _: object, request: GrantsChange, call: Call) -> Record[Body]:
        await self._find(request, call, "owner")
        return await self._change(request, call, grants=request.grants.model_dump(mode="json"))

    async def delete(self, _: object, request: OfRecord, call: Call) -> Nothing:
        await self._find(request, call, "owner")
        await call.db.execute("DELETE FROM records WHERE id = $1", request.id)
        return Nothing()

    async def _stored(self, body: Body, project_id: str, call: Call) -> dict[str, Any]:
        return (await self._prepare(body, project_id, call) if self._prepare else body).model_dump(mode="json")

    async def _find(self, request: OfRecord, call: Call, right: Right) -> Record[Body]:
        noun = self._kind.noun
        scope = self._scope(request.project_id, call.caller)
        row = await call.db.fetchrow(f"{_VISIBLE} AND id = $5", *scope, request.id)
        if row is None:
            raise NotFound(f"There is no {noun} {request.id} that you can see.")
        record = self._read(row)
        if not _holds(call.caller, record, right):
            raise Forbidden(f"Only the {right} of this {noun} can do this. Ask {record.owner_id}.")
        return record

    async def _change(self, request: OfVersion, call: Call, body: object = None, grants: object = None) -> Record[Body]:
        row = await call.db.fetchrow(
            """UPDATE records
               SET body = coalesce($3, body), grants = coalesce($4, grants),
                   version = version + 1, updated_at = now()
               WHERE id = $1 AND version = $2 RETURNING *""",
            request.id,
            request.version,
            body,
            grants,
        )
        if row is None:
            raise Conflict(
                f"This {self._kind.noun} is no longer at version {request.version}. Read it again, then retry."
            )
        return self._read(row)

    def _scope(self, project_id: str, caller: Caller) -> tuple[str, str, str, bool]:
        return self._kind.name, project_id, caller.user_id, caller.may(Permission.MANAGE, project_id)

    def _read(self, row: asyncpg.Record) -> Record[Body]:
        return self._kind.record.model_validate(dict(row))
