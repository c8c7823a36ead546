"""This replica's links, kept in step with the stored connections."""

import asyncio
from contextlib import suppress

import asyncpg

from leadline.mcp_gateway.client.link import Link
from leadline.mcp_gateway.client.target import Target
from leadline.runtime.bus import Bus
from leadline.runtime.database import Pool
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings

CHANGED = "leadline.live.mcp_connections"
_BETWEEN_READS = 15.0
"""In case word of a change is lost."""


class Links:
    def __init__(self, settings: Settings, pool: Pool, vault: Vault) -> None:
        self._settings = settings
        self._pool = pool
        self._vault = vault
        self._links: dict[str, Link] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def to(self, row: asyncpg.Record) -> Link:
        link = self._links.get(name := row["name"])
        if link is None or link.version < row["version"]:
            if link:
                link.close()
            target = Target.open(row["sealed_target"], self._vault)
            link = self._links[name] = Link(name, row["version"], target, self._settings, self._pool)
            self._tasks.add(link.task)
            link.task.add_done_callback(self._tasks.discard)
        return link

    async def follow_changes(self, bus: Bus) -> None:
        changed = asyncio.Event()
        async with bus.listening(CHANGED, lambda _: changed.set()):
            while True:
                changed.clear()
                await self._catch_up()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_BETWEEN_READS):
                        await changed.wait()

    async def close(self) -> None:
        for link in self._links.values():
            link.close()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _catch_up(self) -> None:
        before = dict(self._links)
        rows = await self._pool.fetch("SELECT name, version, sealed_target FROM connections WHERE enabled")
        for name in before.keys() - {row["name"] for row in rows}:
            # A call may have made a newer link while the rows were read.
            if self._links[name] is before[name]:
                self._links.pop(name).close()
        for row in rows:
            self.to(row)
