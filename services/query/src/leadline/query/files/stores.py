"""Making, opening and dropping a project's database of files, as its owner."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import asyncpg

from leadline.query.files.access import FileServer, connected, connection_options
from leadline.query.sources.federated import FILES_SCHEMA
from leadline.runtime.database import Connection, Executor, Pool, keep_session, migrate_schema, use_json

HISTORY = "leadline_history"
_MIGRATIONS = Path(__file__).parent / "migrations"


@dataclass(frozen=True)
class Stores:
    server: FileServer
    state_url: str
    _pools: dict[str, Pool] = field(default_factory=dict)

    async def find(self, db: Executor, project_id: str) -> str | None:
        name: str | None = await db.fetchval("SELECT name FROM file_stores WHERE project_id = $1", project_id)
        return name

    async def is_unsettled(self, db: Executor, project_id: str) -> bool:
        return bool(await db.fetchval("SELECT unsettled_by FROM file_stores WHERE project_id = $1", project_id))

    async def unsettle(self, project_id: str, user_id: str) -> str:
        """Before any change to its tables. It commits at once, so that a sweep can finish what a crash interrupts."""
        async with connected(self.state_url, "query") as state:
            name: str = await state.fetchval(
                """INSERT INTO file_stores VALUES ($1, $2, $3)
                   ON CONFLICT (project_id) DO UPDATE SET unsettled_by = $3 RETURNING name""",
                project_id,
                f"leadline_files_{secrets.token_hex(8)}",
                user_id,
            )
        return name

    async def settle(self, db: Executor, project_id: str) -> None:
        await db.execute("UPDATE file_stores SET unsettled_by = NULL WHERE project_id = $1", project_id)

    async def prepare(self, name: str) -> None:
        await self.server.create(name)
        async with self.opened(name) as files:
            await migrate_schema(files, HISTORY, [_MIGRATIONS])
            await files.execute(f"GRANT USAGE ON SCHEMA {FILES_SCHEMA} TO {name}")

    @asynccontextmanager
    async def kept_open(self, name: str) -> AsyncIterator[Connection]:
        """As `opened`, for batches of rows: they come too often to `prepare`, or to connect for each."""
        if name not in self._pools:
            async with self.opened(name) as files:
                await migrate_schema(files, HISTORY, [_MIGRATIONS])
            self._pools[name] = await asyncpg.create_pool(
                self.server.url,
                min_size=0,
                max_size=1,
                max_inactive_connection_lifetime=5,
                init=use_json,
                reset=keep_session,
                **connection_options(HISTORY, name),
            )
        async with self._pools[name].acquire() as files, files.transaction():
            yield files

    async def close(self) -> None:
        while self._pools:
            self._pools.popitem()[1].terminate()

    @asynccontextmanager
    async def opened(self, name: str) -> AsyncIterator[Connection]:
        """In one transaction."""
        async with connected(self.server.url, HISTORY, name) as files, files.transaction():
            # Otherwise a long statement would outlive the process that sent it, and keep its locks.
            await files.execute("SET LOCAL client_connection_check_interval = '1s'")
            yield files

    async def drop_if_unused(self, project_id: str, name: str) -> bool:
        """A first load that fails leaves nothing behind."""
        await self.prepare(name)
        async with self.opened(name) as files:
            if await files.fetchval("SELECT true FROM loads LIMIT 1"):
                return False
        await self.drop(project_id, name)
        return True

    async def drop(self, project_id: str, name: str) -> None:
        await self.server.drop(name)
        async with connected(self.state_url, "query") as state:
            await state.execute("DELETE FROM file_stores WHERE project_id = $1", project_id)
