"""Storage and rights for every kind of owned record."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic

import asyncpg

from leadline.contracts.access import Caller, Right
from leadline.contracts.errors import Conflict, NotFound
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
)
from leadline.contracts.wire import Nothing, Page
from leadline.runtime.database import page_of
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.resources import check_grants, require_right, right_in, viewer, visible

_VISIBLE = f"SELECT * FROM records WHERE {visible('records')} AND kind = $5"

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
        return self._read(row, call.caller)

    async def get(self, _: object, request: OfRecord, call: Call) -> Record[Body]:
        return self._read(await self._find(request, call, "viewer"), call.caller)

    async def list(self, _: object, request: RecordsOfProject, call: Call) -> Page[Record[Body]]:
        rows = await call.db.fetch(
            f"{_VISIBLE} AND ($6::bigint IS NULL OR position < $6) ORDER BY position DESC LIMIT $7 + 1",
            *self._scope(request.project_id, call.caller),
            request.cursor,
            request.limit,
        )
        return page_of(rows, request.limit, lambda row: self._read(row, call.caller))

    async def update(self, _: object, request: RecordChange[Body], call: Call) -> Record[Body]:
        await self._find(request, call, "editor")
        return await self._change(request, call, body=await self._stored(request.body, request.project_id, call))

    async def share(self, _: object, request: GrantsChange, call: Call) -> Record[Body]:
        await check_grants(request.grants, await self._find(request, call, "owner"), call)
        return await self._change(request, call, grants=request.grants.model_dump(mode="json"))

    async def delete(self, _: object, request: OfRecord, call: Call) -> Nothing:
        await self._find(request, call, "owner")
        await call.db.execute("DELETE FROM records WHERE id = $1", request.id)
        return Nothing()

    async def _stored(self, body: Body, project_id: str, call: Call) -> dict[str, Any]:
        return (await self._prepare(body, project_id, call) if self._prepare else body).model_dump(mode="json")

    async def _find(self, request: OfRecord, call: Call, right: Right) -> asyncpg.Record:
        noun = self._kind.noun
        scope = self._scope(request.project_id, call.caller)
        row = await call.db.fetchrow(f"{_VISIBLE} AND id = $6", *scope, request.id)
        if row is None:
            raise NotFound(f"There is no {noun} {request.id} that you can see.")
        require_right(row, call.caller, right, noun)
        return row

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
        return self._read(row, call.caller)

    def _scope(self, project_id: str, caller: Caller) -> tuple[object, ...]:
        return *viewer(caller, project_id), self._kind.name

    def _read(self, row: asyncpg.Record, caller: Caller) -> Record[Body]:
        return self._kind.record.model_validate(dict(row) | {"right": right_in(row, caller)})
