"""Each user's requests a minute, over all gateways. A request waits for nothing: counts are shared afterwards."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from leadline.contracts.errors import RateLimited
from leadline.runtime import metrics
from leadline.runtime.cache import Cache

_WINDOW = 60
_BETWEEN_SHARES = 0.25


class Rates:
    """While Redis is away, each gateway goes by what it knew and what it has seen since."""

    def __init__(self, cache: Cache, most: int) -> None:
        self._cache, self._most = cache, most
        self._window = 0
        self._known, self._unshared = Counter[str](), Counter[str]()

    def admit(self, user_id: str) -> None:
        if not self._most:
            return
        window, spent = divmod(int(time.time()), _WINDOW)
        if window != self._window:
            self._window, self._known, self._unshared = window, Counter(), Counter()
        if self._known[user_id] >= self._most:
            metrics.REFUSED.labels("requests_per_minute").inc()
            seconds = _WINDOW - spent
            raise RateLimited(
                f"You have made {self._most:,} requests in this minute. Try again in {seconds} s.", seconds=seconds
            )
        self._known[user_id] += 1
        self._unshared[user_id] += 1

    async def share(self) -> None:
        window, known, sent = self._window, self._known, self._unshared
        if not sent:
            return
        self._unshared = Counter()
        totals = await self._cache.add({f"rate:{window}:{user}": count for user, count in sent.items()}, 2 * _WINDOW)
        for user_id, total in zip(sent, totals, strict=False):
            known[user_id] = max(known[user_id], total + self._unshared[user_id])

    @asynccontextmanager
    async def sharing(self) -> AsyncIterator[None]:
        async def repeat() -> None:
            while True:
                await asyncio.sleep(_BETWEEN_SHARES)
                await self.share()

        task = asyncio.create_task(repeat())
        try:
            yield
        finally:
            task.cancel()
