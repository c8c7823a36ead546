"""Identical queries run once: in one process by sharing the work, and across replicas through Redis."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable

from leadline.contracts.results import QueryResult
from leadline.contracts.wire import encode
from leadline.runtime.cache import Cache

_CLAIM_SECONDS = 1.5
"""Renewed while the query runs, so that a dead replica holds the others up no longer than this."""
_MAX_BYTES = 4 * 2**20

Compute = Callable[[], Awaitable[QueryResult]]


class ResultCache:
    def __init__(self, cache: Cache, seconds: float) -> None:
        self._cache = cache
        self._seconds = seconds
        self._running: dict[str, asyncio.Task[bytes]] = {}

    async def get(self, scope: str, asked: str, compute: Compute, fresh: bool) -> QueryResult:
        """Each caller gets a copy of its own. A fresh result joins no earlier run, and replaces what was kept."""
        key = f"result:{scope}:{hashlib.sha256(asked.encode()).hexdigest()}"
        if fresh:
            return (await self._compute(key, compute))[0]
        if key not in self._running:
            self._running[key] = task = asyncio.create_task(self._fetch(key, compute))
            task.add_done_callback(lambda done: (self._running.pop(key), done.cancelled() or done.exception()))
        # One caller's deadline must not cancel the others' query.
        return QueryResult.model_validate_json(await asyncio.shield(self._running[key]))

    async def _fetch(self, key: str, compute: Compute) -> bytes:
        if not self._seconds:
            return encode(await compute())
        while (stored := await self._cache.get(key)) is None:
            if await self._cache.claim(f"{key}:running", _CLAIM_SECONDS):
                return await self._compute_claimed(key, compute)
            await asyncio.sleep(0.02)
        return stored

    async def _compute_claimed(self, key: str, compute: Compute) -> bytes:
        holding = asyncio.create_task(self._hold(f"{key}:running"))
        try:
            # Another replica may have finished between the look and the claim.
            return await self._cache.get(key) or (await self._compute(key, compute))[1]
        finally:
            holding.cancel()
            await self._cache.drop(f"{key}:running")

    async def _compute(self, key: str, compute: Compute) -> tuple[QueryResult, bytes]:
        started = time.monotonic()
        encoded = encode(result := await compute())
        # A result's age counts from when its query began.
        if len(encoded) <= _MAX_BYTES and (left := self._seconds - (time.monotonic() - started)) > 0:
            await self._cache.put(key, encoded, left)
        return result, encoded

    async def _hold(self, claim: str) -> None:
        while True:
            await asyncio.sleep(_CLAIM_SECONDS / 3)
            await self._cache.put(claim, b"1", _CLAIM_SECONDS)
