"""Each replica's two loops, for checks and for errands. Both sleep until something is due or somebody wakes them."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import partial
from uuid import UUID

import structlog

from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.watcher import errands, store
from leadline.watcher.checking import Checker
from leadline.watcher.errands import Courier
from leadline.watcher.reading import QUERIES_AT_ONCE
from leadline.watcher.store import Claim

log = structlog.get_logger(__name__)

WAKE = "leadline.live.watcher"
_BATCHES_AT_ONCE = 4
_LONGEST_SLEEP = 30.0
_SHORTEST_SLEEP = 0.1


class Worker:
    def __init__(self, service: Service, settings: Settings) -> None:
        self._pool, self._bus, self._lease = service.pool, service.bus, settings.turn_lease
        self._outbox = service.outbox
        self._rules_changed, self._errands_added = asyncio.Event(), asyncio.Event()
        self._checker = Checker(service.pool, service.bus, settings, self._committed)
        self._courier = Courier(service.pool, service.bus, self._lease)
        self._slots = defaultdict[str, asyncio.Semaphore](partial(asyncio.Semaphore, QUERIES_AT_ONCE))
        self._busy: set[UUID] = set()

    async def check_rules(self) -> None:
        room = asyncio.Semaphore(_BATCHES_AT_ONCE)
        async with self._bus.listening(WAKE, lambda _: self._rules_changed.set()), asyncio.TaskGroup() as batches:
            while True:
                self._rules_changed.clear()
                await room.acquire()
                if claims := await store.claim(self._pool, self._lease, self._busy):
                    self._busy.update(claim.id for claim in claims)
                    batches.create_task(self._check(claims)).add_done_callback(partial(self._release, claims, room))
                else:
                    room.release()
                    await self._sleep(store.NEXT_DUE, self._rules_changed)
                    # A replica that has died may have left errands as well as rules.
                    self._errands_added.set()

    async def carry_errands(self) -> None:
        self._errands_added.clear()
        await self._courier.carry()
        await self._sleep(errands.NEXT_DUE, self._errands_added)

    async def check_those_of(self, project_ids: list[bytes]) -> None:
        """For projects whose data has changed."""
        await self._pool.execute(store.MAKE_DUE, list({each.decode() for each in project_ids}))
        await self._bus.publish(WAKE, b"", {})

    def _committed(self) -> None:
        self._errands_added.set()
        self._outbox.wake()

    async def _check(self, claims: list[Claim]) -> None:
        renewing = asyncio.create_task(self._renew(claims))
        try:
            await self._checker.check(claims, self._slots[claims[0].project_id])
        except Exception as error:
            # The lease runs out, and they are checked again.
            log.warning("check failed", project=claims[0].project_id, error=repr(error))
        finally:
            renewing.cancel()

    def _release(self, claims: list[Claim], room: asyncio.Semaphore, _: object) -> None:
        self._busy.difference_update(claim.id for claim in claims)
        room.release()
        self._rules_changed.set()

    async def _renew(self, claims: list[Claim]) -> None:
        while True:
            await asyncio.sleep(self._lease / 3)
            try:
                await store.renew(self._pool, claims, self._lease)
            except Exception as error:
                log.warning("lease not renewed", error=repr(error))

    async def _sleep(self, next_due: str, woken: asyncio.Event) -> None:
        seconds = await self._pool.fetchval(f"SELECT extract(epoch FROM ({next_due}) - now())::float8")
        with suppress(TimeoutError):
            async with asyncio.timeout(
                _LONGEST_SLEEP if seconds is None else min(max(seconds, _SHORTEST_SLEEP), _LONGEST_SLEEP)
            ):
                await woken.wait()
