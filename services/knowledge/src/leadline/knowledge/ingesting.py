"""From a queued file to a document. A job is claimed with a lease and an epoch, and its document commits whole."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import asyncpg
import structlog

from leadline.contracts.errors import LeadlineError
from leadline.knowledge import store
from leadline.knowledge.desk import Desk
from leadline.knowledge.embedding import NoModel, Vectors
from leadline.knowledge.reading.parts import Reading, Unreadable, with_heading
from leadline.knowledge.wording import PHRASES, notes_on, refusal
from leadline.runtime.database import CONNECTION_LOST, Executor
from leadline.runtime.wrapper import as_leadline_error

log = structlog.get_logger(__name__)

SUBJECT = "leadline.work.ingest"
_TRIES = 3
_CLAIM = """
    UPDATE ingestions SET epoch = epoch + 1, lease_until = now() + make_interval(secs => $1), stage = 'reading'
    WHERE id = (SELECT id FROM ingestions AS job
                WHERE file IS NOT NULL AND lease_until <= now() AND NOT EXISTS (
                    SELECT FROM ingestions WHERE file IS NOT NULL AND document_id = job.document_id
                                             AND position < job.position)
                ORDER BY position LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING *
"""
_MINE = "id = $1 AND epoch = $2 AND file IS NOT NULL"


@asynccontextmanager
async def renewing(renew: Callable[[], Awaitable[object]], lease: float) -> AsyncIterator[None]:
    async def repeat() -> None:
        while True:
            await asyncio.sleep(min(0.5, lease / 4))
            with suppress(*CONNECTION_LOST):
                await renew()

    task = asyncio.create_task(repeat())
    try:
        yield
    finally:
        task.cancel()


class Ingester:
    """Works on two files at a time, so that a short one need not wait for a long one."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._places = desk, asyncio.Semaphore(2)

    async def work(self, nudge: bytes = b"") -> None:
        if self._places.locked():
            return
        async with self._places:
            while row := await self._desk.pool.fetchrow(_CLAIM, self._desk.settings.turn_lease):
                await _Job(self._desk, row).run()

    async def forget_old_jobs(self) -> None:
        await self._desk.pool.execute(
            "DELETE FROM ingestions WHERE file IS NULL AND lease_until < now() - interval '1 day'"
        )


@dataclass
class _Job:
    desk: Desk
    row: asyncpg.Record
    stage: str = "reading"
    progress: float = 0

    async def run(self) -> None:
        row, say = self.row, PHRASES[self.row["language"]]
        try:
            async with renewing(self._renew, self.desk.settings.turn_lease):
                if row["epoch"] > _TRIES:
                    raise Unreadable("keeps_crashing")
                reading = await self.desk.readers.read(row["name"], row["file"])
                await self._commit(reading, *await self._embed(reading))
        except Unreadable as problem:
            await self._end(self.desk.pool, refusal(problem, row["name"], say))
        except Exception as raised:
            # After an outage the lease runs out, and the job is taken up again.
            if not (error := as_leadline_error(raised)).retryable:
                await self._end(self.desk.pool, error)

    async def _embed(self, reading: Reading) -> tuple[str | None, Vectors | None]:
        self.stage = "embedding"
        texts = [with_heading(piece.heading, piece.content) for piece in reading.pieces]
        try:
            model = await self.desk.embeddings.current(self.row["user_id"])
            return model.name, await model.embed(texts, lambda share: setattr(self, "progress", share))
        except NoModel as error:
            log.info("stored without vectors", reason=error.reason(PHRASES["en"]))
            return None, None

    async def _commit(self, reading: Reading, model: str | None, vectors: Vectors | None) -> None:
        row, notes = self.row, notes_on(reading, PHRASES[self.row["language"]])
        async with self.desk.pool.acquire() as db, db.transaction():
            await store.touch(db, row["scenario_id"])
            if await self._end(db, None):
                await store.save(db, row, reading, notes, model, vectors)

    async def _renew(self) -> None:
        await self.desk.pool.execute(
            f"""UPDATE ingestions SET lease_until = now() + make_interval(secs => $3), stage = $4, progress = $5
                WHERE {_MINE}""",
            *(self.row["id"], self.row["epoch"], self.desk.settings.turn_lease, self.stage, self.progress),
        )

    async def _end(self, db: Executor, error: LeadlineError | None) -> bool:
        """False if another replica has taken the job over."""
        sql = f"UPDATE ingestions SET file = NULL, stage = $3, error = $4, progress = 1 WHERE {_MINE} RETURNING true"
        outcome = ("failed", error.body().model_dump()) if error else ("done", None)
        return bool(await db.fetchval(sql, self.row["id"], self.row["epoch"], *outcome))
