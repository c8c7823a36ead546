"""Leadline's own PostgreSQL: one schema for each service, with its own migrations."""

import json
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import asyncpg
from pogo_core.util import migrate

from leadline.contracts.wire import Page

T = TypeVar("T")

if TYPE_CHECKING:
    Pool: TypeAlias = asyncpg.Pool[asyncpg.Record]
    Connection: TypeAlias = asyncpg.Connection[asyncpg.Record] | asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Pool, Connection = asyncpg.Pool, asyncpg.Connection
Executor: TypeAlias = Pool | Connection

CONNECTION_LOST = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.AdminShutdownError,
    asyncpg.CrashShutdownError,
    asyncpg.CannotConnectNowError,
    asyncpg.TooManyConnectionsError,
)

_SHARED_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x4C4C4D47


async def keep_session(connection: Connection) -> None:
    """Nothing here changes session state, so the pool's reset would only cost a round trip."""


async def use_json(connection: Connection) -> None:
    await connection.set_type_codec("jsonb", encoder=json.dumps, decoder=json.loads, schema="pg_catalog")


def create_pool(url: str, schema: str) -> Pool:
    """Not yet connected: await it, or enter it."""
    return asyncpg.create_pool(
        url,
        min_size=1,
        max_size=10,
        max_inactive_connection_lifetime=60,
        timeout=5,
        init=use_json,
        reset=keep_session,
        server_settings={"search_path": schema, "application_name": f"leadline-{schema}"},
    )


async def apply_migrations(pool: Pool, schema: str, folder: Path | None) -> None:
    """All or nothing."""
    async with pool.acquire() as connection, connection.transaction():
        await migrate_schema(connection, schema, [_SHARED_MIGRATIONS, *([folder] if folder else [])])


async def migrate_schema(connection: Any, schema: str, folders: list[Path]) -> None:
    """Within the caller's transaction, and one replica at a time."""
    quiet = logging.getLogger("pogo")
    quiet.setLevel(logging.ERROR)
    await connection.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK)
    await connection.execute(f'CREATE SCHEMA IF NOT EXISTS "{schema}"')
    for folder in folders:
        await migrate.apply(connection, folder, schema_name=schema, logger=quiet)


def page_of(rows: Sequence[asyncpg.Record], limit: int, read: Callable[[asyncpg.Record], T]) -> Page[T]:
    """From up to `limit + 1` rows in order of their `position` column."""
    more = len(rows) > limit
    return Page(items=[read(row) for row in rows[:limit]], next_cursor=rows[limit - 1]["position"] if more else None)
