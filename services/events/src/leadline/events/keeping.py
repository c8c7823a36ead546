"""One replica at a time keeps each client, under a lease: it runs the intake, and shuts out a revoked key."""

import asyncio
from contextlib import suppress
from uuid import uuid4

import asyncpg
import structlog

from leadline.events.desk import Desk
from leadline.events.intake import Intake

log = structlog.get_logger(__name__)

CHANGED = "leadline.live.event_clients"
_KEEP = """
    UPDATE clients SET keeper = $1, kept_until = now() + make_interval(secs => $2)
    WHERE keeper = $1 OR kept_until < now() RETURNING *
"""


class Keeper:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._id = uuid4()
        self._kept: dict[str, tuple[object, asyncio.Task[None]]] = {}

    async def keep(self) -> None:
        lease, changed = self._desk.settings.turn_lease, asyncio.Event()
        try:
            async with self._desk.bus.listening(CHANGED, lambda _: changed.set()):
                while True:
                    changed.clear()
                    rows = await self._desk.pool.fetch(_KEEP, self._id, lease)
                    for name in self._kept.keys() - {row["name"] for row in rows}:
                        self._kept.pop(name)[1].cancel()
                    await asyncio.gather(*map(self._tend, rows))
                    with suppress(TimeoutError):
                        await asyncio.wait_for(changed.wait(), min(2, lease / 3))
        finally:
            while self._kept:
                self._kept.popitem()[1][1].cancel()

    async def release(self) -> None:
        """So that another replica need not wait for the lease."""
        with suppress(Exception):
            sql = "UPDATE clients SET keeper = NULL, kept_until = DEFAULT WHERE keeper = $1"
            await self._desk.pool.execute(sql, self._id, timeout=2)

    async def _tend(self, row: asyncpg.Record) -> None:
        name = row["name"]
        try:
            is_active = await self._desk.holder_of(row["key_id"]) is not None
        except Exception as error:
            log.warning("key not checked", client=name, error=repr(error))
            return
        intake = Intake(self._desk, name, row["key_id"], "event.rejected" in row["receives"])
        state = (row["position"], intake.key_id, intake.hears_rejections, is_active)
        if name in self._kept:
            before, task = self._kept[name]
            if before == state and not task.done():
                return
            task.cancel()
        self._kept[name] = state, asyncio.create_task(self._run(intake, is_active))

    async def _run(self, intake: Intake, is_active: bool) -> None:
        try:
            await self._desk.streams(intake.client).open(is_active)
            await intake.run()
        except Exception as error:
            log.warning("events wait", client=intake.client, error=repr(error))
