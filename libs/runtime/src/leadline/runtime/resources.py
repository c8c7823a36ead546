"""Sharing, tags and search, for every table whose rows have an owner, `grants` and `tags`."""

from dataclasses import dataclass
from typing import Any

import asyncpg

from leadline.contracts.access import Caller, Permission, Right
from leadline.contracts.errors import Conflict, Forbidden, InvalidInput, NotFound
from leadline.contracts.grants import Grants, is_enough
from leadline.contracts.resources import (
    HOLDERS,
    OfResource,
    Regranting,
    Resource,
    Resources,
    ResourceSearch,
    TagCounts,
    Tagging,
)
from leadline.contracts.teams import CHECK_AUDIENCE, Audience
from leadline.contracts.wire import InProject
from leadline.runtime.handlers import Call, Handlers

_MOST_TAGS = 20
_LITERALLY = str.maketrans({sign: f"\\{sign}" for sign in "\\%_"})


def granted(table: str, user: int, teams: int) -> str:
    """Whether some grant reaches a user. The numbers are those of the parameters for their id and their teams."""
    return f"""({table}.grants->'users' ? ${user} OR {table}.grants->>'project' IS NOT NULL
        OR {table}.grants->'groups' ?| ${teams}::text[] OR {table}.grants->>'space' = ANY(${teams}::text[]))"""


def is_granted(table: str) -> str:
    """Whether it is shared with anybody."""
    return f"""({table}.grants @? '$.users.*' OR {table}.grants @? '$.groups.*'
        OR coalesce({table}.grants->>'project', {table}.grants->>'space') IS NOT NULL)"""


def viewer(caller: Caller, project_id: str) -> tuple[str, str, bool, list[str]]:
    """$1 to $4 of `visible`."""
    return project_id, caller.user_id, caller.may(Permission.MANAGE, project_id), list(caller.teams)


def visible(table: str) -> str:
    return f"{table}.project_id = $1 AND ({table}.owner_id = $2 OR $3 OR {granted(table, 2, 4)})"


def right_in(row: asyncpg.Record, caller: Caller) -> Right:
    """Of a row that is visible."""
    return Grants.model_validate(row["grants"]).right_of(caller, row["project_id"], row["owner_id"]) or "viewer"


def require_right(row: asyncpg.Record, caller: Caller, right: Right, noun: str) -> None:
    if not is_enough(right_in(row, caller), right):
        raise Forbidden(f"Only the {right} of this {noun} can do this. Ask {row['owner_id']}.")


async def check_grants(grants: Grants, row: asyncpg.Record, call: Call) -> None:
    """Only what is new, so that a member who has left does not stand in the way."""
    old = Grants.model_validate(row["grants"])
    audience = Audience(
        project_id=row["project_id"],
        users=list(grants.users.keys() - old.users.keys()),
        groups=list(grants.groups.keys() - old.groups.keys()),
        space=grants.space if grants.space != old.space else None,
    )
    if audience.users or audience.groups or audience.space:
        await call.ask(CHECK_AUDIENCE, audience)


@dataclass(frozen=True)
class Shelf:
    """A table of resources. `kind` and `title` are SQL, and `seen` takes `viewer` as its parameters."""

    table: str
    kind: str
    title: str
    seen: str = ""
    on_share: str = ""
    """More of what to SET."""

    @property
    def columns(self) -> str:
        return f"{self.kind}::text AS kind, {self.title} AS title, id, project_id, owner_id, grants, tags, created_at"

    @property
    def rows(self) -> str:
        return f"SELECT {self.columns} FROM {self.table} WHERE {self.seen or visible(self.table)}"


RECORDS = Shelf("records", "kind", "coalesce(body->>'title', body->>'name', '')", on_share=", version = version + 1")


def handle_resources(handlers: Handlers[Any], service: str, **own: Shelf) -> None:
    """Of its records, and of the tables in `own`, each by its kind."""
    holder, shelves = HOLDERS[service], _Shelves(own)
    handlers.of(holder.search)(shelves.search)
    handlers.of(holder.count_tags)(shelves.count_tags)
    handlers.of(holder.tag)(shelves.tag)
    handlers.of(holder.share)(shelves.share)


def _read(row: asyncpg.Record, caller: Caller) -> Resource:
    return Resource(**row, right=right_in(row, caller))


class _Shelves:
    def __init__(self, own: dict[str, Shelf]) -> None:
        self._own = own
        self._all = f"({' UNION ALL '.join(shelf.rows for shelf in (RECORDS, *own.values()))}) AS resources"

    async def search(self, _: object, request: ResourceSearch, call: Call) -> Resources:
        rows = await call.db.fetch(
            f"""SELECT * FROM {self._all}
                WHERE ($5::text IS NULL OR kind = $5) AND ($6::text IS NULL OR $6 = ANY(tags))
                  AND ($7::uuid IS NULL OR grants->>'space' = $7::text) AND ($8::uuid IS NULL OR id = $8)
                  AND ($9::timestamptz IS NULL OR created_at < $9)
                  AND ($10::text[] = '{{}}' OR lower(title || ' ' || array_to_string(tags, ' ')) LIKE ALL ($10))
                ORDER BY created_at DESC FETCH FIRST ($11::integer + 1) ROWS WITH TIES""",
            *viewer(call.caller, request.project_id),
            *(request.kind, request.tag, request.space, request.id, request.before),
            [f"%{word.translate(_LITERALLY)}%" for word in (request.text or "").lower().split()],
            request.limit,
        )
        return Resources(items=[_read(row, call.caller) for row in rows])

    async def count_tags(self, _: object, request: InProject, call: Call) -> TagCounts:
        sql = f"SELECT tag, count(*) FROM {self._all}, unnest(tags) AS tag GROUP BY 1"
        return TagCounts(
            tags={
                row["tag"]: row["count"] for row in await call.db.fetch(sql, *viewer(call.caller, request.project_id))
            }
        )

    async def tag(self, _: object, request: Tagging, call: Call) -> Resource:
        shelf, row = await self._locked(request, call, "editor")
        if len(tags := sorted({*row["tags"], *request.add} - {*request.remove})) > _MOST_TAGS:
            raise InvalidInput(f"A resource can have {_MOST_TAGS} tags. Take some off.")
        [row] = await call.db.fetch(
            f"UPDATE {shelf.table} SET tags = $2 WHERE id = $1 RETURNING {shelf.columns}", request.id, tags
        )
        return _read(row, call.caller)

    async def share(self, _: object, request: Regranting, call: Call) -> Resource:
        shelf, row = await self._locked(request, call, "owner")
        if Grants.model_validate(row["grants"]) != request.before:
            raise Conflict("Somebody has changed who this is shared with. Read it again, then retry.")
        await check_grants(request.grants, row, call)
        sql = f"UPDATE {shelf.table} SET grants = $2{shelf.on_share} WHERE id = $1 RETURNING {shelf.columns}"
        [row] = await call.db.fetch(sql, request.id, request.grants.model_dump(mode="json"))
        return _read(row, call.caller)

    async def _locked(self, request: OfResource, call: Call, right: Right) -> tuple[Shelf, asyncpg.Record]:
        shelf, noun = self._own.get(request.kind, RECORDS), request.kind.replace("_", " ")
        row = await call.db.fetchrow(
            f"{shelf.rows} AND id = $5 FOR UPDATE", *viewer(call.caller, request.project_id), request.id
        )
        if row is None or row["kind"] != request.kind:
            raise NotFound(f"There is no {noun} {request.id} that you can see.")
        require_right(row, call.caller, right, noun)
        return shelf, row
