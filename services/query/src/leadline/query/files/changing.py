"""What every change to a project's files goes through: their tables commit first, and then the model follows."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from uuid import UUID

import asyncpg
import structlog

from leadline.analysis.language import Say
from leadline.contracts.errors import InvalidSource
from leadline.contracts.files import Load
from leadline.contracts.modelling import Revision
from leadline.query import store
from leadline.query.files import history
from leadline.query.files.scratch import remove_abandoned
from leadline.query.files.stores import Stores
from leadline.query.modelling.editor import opened
from leadline.query.modelling.redrafting import after_load
from leadline.query.projects import Projects
from leadline.query.semantic.document import read_document
from leadline.query.semantic.schema import ModelSpec
from leadline.runtime.database import Connection, Executor, Pool

log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Change:
    """By one who holds the project's lock in `db`."""

    projects: Projects
    stores: Stores
    db: Executor
    project_id: str
    user_id: str
    is_behind: bool = False
    """An earlier change may have reached the tables and not the model."""

    async def model(self, say: Say) -> ModelSpec:
        if (before := await store.read(self.db, self.project_id)) is None:
            return ModelSpec()
        if (dsn := before.origin(self.projects.vault).dsn) and dsn.is_datacenter:
            raise InvalidSource(say("not_with_a_datacenter"))
        return (await asyncio.to_thread(read_document, before.yaml)).spec

    async def loads_of(self, call_id: UUID) -> list[Load]:
        """Those that the call committed before it died, if it did."""
        # A first load can also die before its database, or the history in it, is made.
        with suppress(asyncpg.InvalidCatalogNameError, asyncpg.UndefinedTableError):
            if name := await self.stores.find(self.db, self.project_id):
                async with self.stores.opened(name) as files:
                    return await history.of_call(files, call_id)
        return []

    @asynccontextmanager
    async def tables(self) -> AsyncIterator[tuple[Connection, str]]:
        """A transaction in the project's database of files, and that database's name."""
        is_new = await self.stores.find(self.db, self.project_id) is None
        name = await self.stores.unsettle(self.project_id, self.user_id)
        try:
            await self.stores.prepare(name)
            async with self.stores.opened(name) as files:
                yield files, name
        except Exception:
            if is_new:
                await self.stores.drop_if_unused(self.project_id, name)
            raise

    async def settle(self, reason: str, tables: set[str] | None) -> Revision:
        before, name = await store.read(self.db, self.project_id), await self.stores.find(self.db, self.project_id)
        origin = replace(before.origin(self.projects.vault) if before else store.Origin(), files=name)
        async with opened(self.projects, self.db, self.project_id, self.user_id, before, origin) as editor:
            revision = await after_load(editor, reason, None if self.is_behind else tables)
        await self.stores.settle(self.db, self.project_id)
        return revision


async def sweep(projects: Projects, stores: Stores, pool: Pool) -> None:
    """Clears up after processes that died, and finishes their changes if that was between the two commits."""
    await asyncio.to_thread(remove_abandoned)
    for project_id in [
        row[0] for row in await pool.fetch("SELECT project_id FROM file_stores WHERE unsettled_by <> ''")
    ]:
        try:
            async with pool.acquire() as db, db.transaction():
                if not await store.try_lock(db, project_id):
                    continue
                row = await db.fetchrow("SELECT name, unsettled_by FROM file_stores WHERE project_id = $1", project_id)
                if row and row["unsettled_by"] and not await stores.drop_if_unused(project_id, row["name"]):
                    await Change(projects, stores, db, project_id, row["unsettled_by"]).settle("load_files", None)
        except Exception:
            log.exception("settling files failed", project=project_id)
