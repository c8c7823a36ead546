"""A replica's indexes of one collection, which follow PostgreSQL. They only propose chunks, and are never the truth."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any
from uuid import UUID

import structlog

from leadline.knowledge.embedding import Vectors
from leadline.knowledge.index.child import ChromaChild
from leadline.knowledge.index.vectors import Shelf
from leadline.runtime.database import Executor, Pool

if TYPE_CHECKING:
    from leadline.knowledge.index.keywords import Keywords

log = structlog.get_logger(__name__)

_DOCUMENTS = "SELECT revision, chunks, embedding_model FROM documents WHERE scenario_id = $1"
_SHELF_LOCKS = 0x4C4C5348
_SERVER_SECONDS = 3


def _new_keywords() -> "Keywords":
    from leadline.knowledge.index.keywords import Keywords

    return Keywords()


class Mirror:
    keywords: "Keywords"

    def __init__(self, name: str, pool: Pool, chroma: ChromaChild) -> None:
        self.name, self._pool, self._chroma = name, pool, chroma
        self.models: dict[UUID, str | None] = {}
        """For each revision that the keywords cover, what embedded it."""
        self.scopes: dict[object, frozenset[UUID]] = {}
        """Which revisions some callers may read, until the collection changes."""
        self._version: UUID | None = None
        self._open_for: str | None = None
        """The model whose shelf is open."""
        self._held: set[UUID] = set()
        self._shelved: tuple[UUID | None, str] | None = None
        self._is_suspect = False
        self._reading: asyncio.Task[None] | None = None
        self._shelving: asyncio.Task[None] | None = None

    async def follow_keywords(self, version: UUID) -> None:
        """Afterwards they are at least as new as `version`. The work outlives a caller who gives up."""
        for _ in range(2):  # A run that is under way may have begun too early.
            if self._version != version:
                if not self._reading or self._reading.done():
                    self._reading = asyncio.create_task(self._read_keywords())
                await asyncio.shield(self._reading)

    async def follow_vectors(self, model: str, patience: float | None) -> bool:
        """Whether Chroma has caught up with the keywords. If not, it carries on."""
        wanted = (self._version, model)
        for _ in range(2):
            if self._shelved != wanted:
                if not self._shelving or self._shelving.done():
                    self._shelving = asyncio.create_task(self._shelve(model))
                if not (await asyncio.wait([self._shelving], timeout=patience))[0]:
                    return False
        return self._shelved is not None and self._shelved[1] == model

    async def nearest(
        self, model: str, vector: Vectors, count: int, among: Collection[UUID] | None
    ) -> list[int] | None:
        """None if the index is lost, in which case the next search rebuilds it."""
        if self._open_for != model:
            return None
        try:
            async with asyncio.timeout(_SERVER_SECONDS if self._chroma.is_shared else None):
                return await self._chroma.ask(self.name, Shelf.nearest, vector, count, among)
        except Exception as error:
            self._distrust(error)
            return None

    def stop(self) -> None:
        for task in filter(None, (self._reading, self._shelving)):
            task.cancel()

    def _distrust(self, error: Exception) -> None:
        log.warning("vector index lost", collection=self.name, error=repr(error))
        self._open_for, self._shelved, self._is_suspect = None, None, self._chroma.is_damage(error)

    async def _read_keywords(self) -> None:
        version = await self._pool.fetchval("SELECT version FROM collections WHERE name = $1", self.name)
        models = {row["revision"]: row["embedding_model"] for row in await self._pool.fetch(_DOCUMENTS, self.name)}
        if not hasattr(self, "keywords"):
            self.keywords = await asyncio.to_thread(_new_keywords)
        new = models.keys() - self.models.keys()
        # The new ones are dropped too, since a run that failed may have left a part of them.
        gone = new | (self.models.keys() - models.keys())
        async for rows in self._chunks(self._pool, new, "terms", 10_000):
            await asyncio.to_thread(self.keywords.change, gone, rows)
            gone = set()
        if gone:
            await asyncio.to_thread(self.keywords.change, gone, [])
        self._version, self.models, self.scopes = version, models, {}

    async def _shelve(self, model: str) -> None:
        version = self._version
        try:
            async with self._sole_writer() as db:
                rows = await db.fetch(f"{_DOCUMENTS} AND embedding_model = $2", self.name, model)
                sizes = {row["revision"]: row["chunks"] for row in rows}
                if not await self._fill(db, model, sizes):
                    # A crash left part of a document behind.
                    self._open_for, self._is_suspect = None, True
                    await self._fill(db, model, sizes)
            self._shelved = (version, model)
        except Exception as error:
            self._distrust(error)

    @asynccontextmanager
    async def _sole_writer(self) -> AsyncIterator[Executor]:
        """Replicas take turns at a server's shelf, so that none undoes newer work or counts it half done."""
        if not self._chroma.is_shared:
            yield self._pool
            return
        async with self._chroma.filling, self._pool.acquire() as db, db.transaction():
            await db.execute("SELECT pg_advisory_xact_lock($1, hashtext($2))", _SHELF_LOCKS, self.name)
            yield db

    async def _fill(self, db: Executor, model: str, sizes: dict[UUID, int]) -> bool:
        """Whether Chroma then has as many vectors as it should."""
        if self._open_for != model:
            self._open_for = None
        if self._open_for is None or self._chroma.is_shared:
            self._held = await self._chroma.open(self.name, model, self._is_suspect)
            self._open_for, self._is_suspect = model, False
        for revision in self._held - sizes.keys():
            await self._chroma.ask(self.name, Shelf.drop, revision)
        added = dict.fromkeys(sizes.keys() - self._held, 0)
        async for rows in self._chunks(db, added, "number, vector", 500):
            await self._chroma.ask(self.name, Shelf.add, list(map(tuple, rows)))
            for row in rows:
                added[row["revision"]] += 1
        self._held = set(sizes)
        return await self._chroma.ask(self.name, Shelf.count) == sum((sizes | added).values())

    async def _chunks(
        self, db: Executor, revisions: Collection[UUID], columns: str, batch: int
    ) -> AsyncIterator[list[Any]]:
        ids = await db.fetchval("SELECT array_agg(id) FROM chunks WHERE revision = ANY($1)", list(revisions))
        for start in range(0, len(ids or ()), batch):
            sql = f"SELECT id, revision, {columns} FROM chunks WHERE id = ANY($1)"
            if rows := await db.fetch(sql, ids[start : start + batch]):
                yield rows
