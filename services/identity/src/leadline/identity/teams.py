"""Collaboration groups and project spaces, and who is in them."""

from functools import partial
from typing import Any
from uuid import UUID

import asyncpg

from leadline.contracts import teams as api
from leadline.contracts.access import Caller, Permission
from leadline.contracts.errors import Conflict, Forbidden, InvalidInput, NotFound, TooLarge
from leadline.contracts.grants import is_enough
from leadline.contracts.records import OfRecord
from leadline.contracts.wire import Nothing, Page
from leadline.runtime.database import page_of
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[Any]()

_TEAMS = """
    SELECT *, (SELECT coalesce(jsonb_object_agg(user_id, held), '{}') FROM team_users WHERE team_id = id) AS users,
              (SELECT coalesce(jsonb_object_agg(group_id, held), '{}') FROM team_groups WHERE team_id = id) AS groups,
              (SELECT held::text FROM team_rights WHERE team_id = id AND user_id = $3) AS held
    FROM teams WHERE project_id = $1 AND kind = $2
"""
_MEMBERS = """
    SELECT user_id, name, position, is_admin, is_active, CASE WHEN is_admin THEN 'admin' ELSE role END AS role
    FROM users LEFT JOIN (SELECT * FROM members WHERE project_id = $1) AS own USING (user_id)
    WHERE (is_admin OR role IS NOT NULL)
"""


def _read(row: asyncpg.Record, caller: Caller) -> api.Team:
    return api.Team(**row, right="owner" if caller.may(Permission.MANAGE, row["project_id"]) else row["held"])


async def _find(kind: api.TeamKind, project_id: str, team_id: UUID, call: Call) -> api.Team:
    if not (row := await call.db.fetchrow(f"{_TEAMS} AND id = $4", project_id, kind, call.caller.user_id, team_id)):
        raise NotFound(f"This project has no {kind} {team_id}.")
    return _read(row, call.caller)


async def _owned(kind: api.TeamKind, request: OfRecord, call: Call) -> api.Team:
    if (team := await _find(kind, request.project_id, request.id, call)).right != "owner":
        raise Forbidden(f"Only an owner of this {kind}, or an admin of the project, can change it.")
    return team


async def _create(kind: api.TeamKind, _: object, request: api.NewTeam, call: Call) -> api.Team:
    sql = "INSERT INTO teams (project_id, kind, name, description) VALUES ($1, $2, $3, $4) RETURNING id"
    team_id = await _named(kind, call, sql, request.project_id, kind, request.name, request.description)
    body = request.model_copy(update={"users": request.users | {call.caller.user_id: "owner"}})
    return await _with_members(kind, request.project_id, team_id, body, call)


async def _list(kind: api.TeamKind, _: object, request: api.PagedInProject, call: Call) -> Page[api.Team]:
    rows = await call.db.fetch(
        f"{_TEAMS} AND position > $4 ORDER BY position LIMIT $5 + 1",
        *(request.project_id, kind, call.caller.user_id, request.cursor or 0, request.limit),
    )
    return page_of(rows, request.limit, lambda row: _read(row, call.caller))


async def _update(kind: api.TeamKind, _: object, request: api.TeamChange, call: Call) -> api.Team:
    await _owned(kind, request, call)
    sql = """UPDATE teams SET name = $3, description = $4, version = version + 1
             WHERE id = $1 AND version = $2 RETURNING id"""
    if not await _named(kind, call, sql, request.id, request.version, request.name, request.description):
        raise Conflict(f"This {kind} is no longer at version {request.version}. Read it again, then retry.")
    return await _with_members(kind, request.project_id, request.id, request, call)


async def _delete(kind: api.TeamKind, _: object, request: OfRecord, call: Call) -> Nothing:
    await call.db.execute("DELETE FROM teams WHERE id = $1", (await _owned(kind, request, call)).id)
    return Nothing()


async def _named(kind: api.TeamKind, call: Call, sql: str, *values: object) -> Any:
    try:
        return await call.db.fetchval(sql, *values)
    except asyncpg.UniqueViolationError:
        raise Conflict(f"Another {kind} of this project has that name.") from None


async def _with_members(kind: api.TeamKind, project_id: str, team_id: UUID, body: api.TeamBody, call: Call) -> api.Team:
    if body.groups and kind == "group":
        raise InvalidInput("A group's members are users, and not other groups.")
    await check_audience(
        None, api.Audience(project_id=project_id, users=list(body.users), groups=list(body.groups)), call
    )
    for table, kind_of_id, members in (("team_users", "text", body.users), ("team_groups", "uuid", body.groups)):
        await call.db.execute(f"DELETE FROM {table} WHERE team_id = $1", team_id)
        await call.db.execute(
            f"INSERT INTO {table} SELECT $1, * FROM unnest($2::{kind_of_id}[], $3::text[]::team_right[])",
            *(team_id, list(members), list(members.values())),
        )
    if crowded := await call.db.fetchval(
        """SELECT user_id FROM team_rights WHERE user_id IN (SELECT user_id FROM team_rights WHERE team_id = $1)
           GROUP BY 1 HAVING count(*) > $2""",
        *(team_id, api.MOST_TEAMS),
    ):
        raise TooLarge(f"{crowded} would be in more than {api.MOST_TEAMS} groups and spaces. Take them out of some.")
    return await _find(kind, project_id, team_id, call)


@handlers.of(api.CHECK_AUDIENCE)
async def check_audience(_: object, request: api.Audience, call: Call) -> Nothing:
    rows = await call.db.fetch(f"{_MEMBERS} AND user_id = ANY($2)", request.project_id, request.users)
    if strangers := sorted({*request.users} - {row["user_id"] for row in rows}):
        raise InvalidInput(f"Not in this project: {', '.join(strangers[:10])}. Its admin can add them with set_role.")
    for group in request.groups:
        await _find("group", request.project_id, group, call)
    space = request.space and await _find("space", request.project_id, request.space, call)
    if space and not is_enough(space.right, "editor"):
        raise Forbidden(f"Only the editors of the space {space.name} can put things into it.")
    return Nothing()


@handlers.of(api.LIST_MEMBERS)
async def list_members(_: object, request: api.PagedInProject, call: Call) -> Page[api.Member]:
    sql = f"{_MEMBERS} AND position > $2 ORDER BY position LIMIT $3 + 1"
    rows = await call.db.fetch(sql, request.project_id, request.cursor or 0, request.limit)
    return page_of(rows, request.limit, lambda row: api.Member(**row))


for _operations in (api.GROUPS, api.SPACES):
    handlers.of(_operations.create)(partial(_create, _operations.kind))
    handlers.of(_operations.list)(partial(_list, _operations.kind))
    handlers.of(_operations.update)(partial(_update, _operations.kind))
    handlers.of(_operations.delete)(partial(_delete, _operations.kind))
