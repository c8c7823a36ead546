"""Work that must follow a commit is stored with it, then moved to the bus: at least once, never before."""

import asyncio
from contextlib import suppress

from leadline.runtime.bus import Bus
from leadline.runtime.database import Executor, Pool

_BATCH = 200
_TAKE = """
    WITH taken AS (
        DELETE FROM outbox
        WHERE position IN (SELECT position FROM outbox ORDER BY position LIMIT $1 FOR UPDATE SKIP LOCKED)
        RETURNING *
    )
    SELECT id, subject, payload FROM taken ORDER BY position
"""


class Outbox:
    def __init__(self, pool: Pool, bus: Bus) -> None:
        self._pool = pool
        self._bus = bus
        self._pending = asyncio.Event()

    @staticmethod
    async def add(transaction: Executor, messages: list[tuple[str, bytes]]) -> None:
        await transaction.executemany("INSERT INTO outbox (subject, payload) VALUES ($1, $2)", messages)

    def wake(self) -> None:
        self._pending.set()

    async def relay(self) -> None:
        """One pass. It also runs unwoken, for what a dead replica left behind."""
        with suppress(TimeoutError):
            async with asyncio.timeout(2):
                await self._pending.wait()
        self._pending.clear()
        async with self._pool.acquire() as connection, connection.transaction():
            rows = await connection.fetch(_TAKE, _BATCH)
            for row in rows:
                await self._bus.enqueue(row["subject"], row["payload"], str(row["id"]))
        if len(rows) == _BATCH:
            self.wake()
