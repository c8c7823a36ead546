"""Projects, users, and who has which role where."""

import asyncpg

from leadline.contracts.access import Caller, Role
from leadline.contracts.errors import Conflict, Forbidden, NotFound
from leadline.contracts.identity import Account, NewProject, NewUser, Project, UserChange, UsersWanted
from leadline.contracts.wire import Page, Paged
from leadline.runtime.database import Executor, page_of

FIRST_ADMIN = "admin"

USERS = """
    SELECT users.*, password_hash IS NOT NULL AS has_password,
        CASE WHEN NOT is_active THEN 'deactivated' WHEN is_invited THEN 'invited' ELSE 'active' END AS status, coalesce(
        CASE WHEN is_admin THEN (SELECT jsonb_object_agg(project_id, 'admin') FROM projects)
             ELSE (SELECT jsonb_object_agg(project_id, role) FROM members WHERE user_id = users.user_id)
        END, '{}') AS roles,
        (SELECT coalesce(jsonb_object_agg(team_id, held), '{}') FROM team_rights WHERE user_id = users.user_id) AS teams
    FROM users
"""
WANTED = """
    position > $1 AND (strpos(lower(user_id), lower($3)) > 0 OR strpos(lower(name), lower($3)) > 0)
    ORDER BY position LIMIT $2 + 1
"""
"""Takes `values_of`."""


def values_of(wanted: UsersWanted) -> tuple[int, int, str]:
    return wanted.cursor or 0, wanted.limit, wanted.search or ""


def as_caller(row: asyncpg.Record) -> Caller:
    if not row["is_active"]:
        raise Forbidden(f"The user '{row['user_id']}' is deactivated. An administrator can reactivate them.")
    return Caller.model_validate(dict(row))


async def create_project(db: Executor, request: NewProject) -> Project:
    created = await db.fetchval(
        "INSERT INTO projects (project_id, name) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING true",
        request.project_id,
        request.name or request.project_id,
    )
    if not created and not request.exist_ok:
        raise Conflict(f"Project '{request.project_id}' exists already. Choose another id.")
    [row] = await db.fetch("SELECT * FROM projects WHERE project_id = $1", request.project_id)
    return Project.model_validate(dict(row))


async def list_projects(db: Executor, caller: Caller, page: Paged) -> Page[Project]:
    rows = await db.fetch(
        "SELECT * FROM projects WHERE project_id = ANY($1) AND position > $2 ORDER BY position LIMIT $3 + 1",
        list(caller.roles),
        page.cursor or 0,
        page.limit,
    )
    return page_of(rows, page.limit, lambda row: Project.model_validate(dict(row)))


async def find(db: Executor, user_id: str) -> asyncpg.Record:
    row = await db.fetchrow(f"{USERS} WHERE user_id = $1", user_id)
    if row is None:
        raise NotFound(f"There is no user '{user_id}'. An administrator can add one with invite_user or create_user.")
    return row


async def get_user(db: Executor, user_id: str) -> Account:
    return Account.model_validate(dict(await find(db, user_id)))


async def resolve(db: Executor, user_id: str) -> Caller:
    return as_caller(await find(db, user_id))


async def list_users(db: Executor, wanted: UsersWanted) -> Page[Account]:
    rows = await db.fetch(f"{USERS} WHERE {WANTED}", *values_of(wanted))
    return page_of(rows, wanted.limit, lambda row: Account.model_validate(dict(row)))


async def create_user(db: Executor, user: NewUser, is_invited: bool = False) -> Account:
    created = await db.fetchval(
        """INSERT INTO users (user_id, name, is_admin, attributes, is_invited) VALUES ($1, $2, $3, $4, $5)
           ON CONFLICT DO NOTHING RETURNING true""",
        user.user_id,
        user.name or user.user_id,
        user.is_admin,
        user.attributes,
        is_invited,
    )
    if not created:
        raise Conflict(f"User '{user.user_id}' exists already. Change them with update_user.")
    for project_id, role in user.roles.items():
        await set_role(db, project_id, user.user_id, role)
    return await get_user(db, user.user_id)


async def update_user(db: Executor, change: UserChange) -> Account:
    if change.user_id == FIRST_ADMIN and change.is_admin is False:
        raise Conflict(f"'{FIRST_ADMIN}' stays an administrator, so that the installation always has one.")
    is_changed = await db.fetchval(
        """UPDATE users
           SET name = coalesce($2, name), is_admin = coalesce($3, is_admin),
               attributes = coalesce($4, attributes), version = version + 1
           WHERE user_id = $1 AND version = coalesce($5, version) RETURNING true""",
        *(change.user_id, change.name, change.is_admin, change.attributes, change.version),
    )
    account = await get_user(db, change.user_id)
    if not is_changed:
        raise Conflict(f"Someone has changed '{change.user_id}' since you read them. Read them again, then retry.")
    return account


async def set_active(db: Executor, user_id: str, is_active: bool) -> Account:
    await db.execute("UPDATE users SET is_active = $2 WHERE user_id = $1", user_id, is_active)
    return await get_user(db, user_id)


async def set_role(db: Executor, project_id: str, user_id: str, role: Role | None) -> None:
    await get_user(db, user_id)
    if role is None:
        await db.execute("DELETE FROM members WHERE user_id = $1 AND project_id = $2", user_id, project_id)
        await db.execute(
            "DELETE FROM team_users USING teams WHERE id = team_id AND user_id = $1 AND project_id = $2",
            user_id,
            project_id,
        )
        return
    try:
        await db.execute(
            """INSERT INTO members (user_id, project_id, role) VALUES ($1, $2, $3)
               ON CONFLICT (user_id, project_id) DO UPDATE SET role = $3""",
            user_id,
            project_id,
            role,
        )
    except asyncpg.ForeignKeyViolationError:
        raise NotFound(f"There is no project '{project_id}'. Add it with create_project.") from None
