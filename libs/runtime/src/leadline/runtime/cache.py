"""Redis holds only what can be rebuilt, so losing it costs time and never an answer."""

from contextlib import suppress

import structlog
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

log = structlog.get_logger(__name__)


class Cache:
    def __init__(self, url: str) -> None:
        self._redis = Redis.from_url(url, socket_timeout=0.5, socket_connect_timeout=0.5, retry=Retry(NoBackoff(), 1))

    async def get(self, key: str) -> bytes | None:
        try:
            value = await self._redis.get(f"leadline:{key}")
        except RedisError as error:
            log.warning("cache unavailable", error=str(error))
            return None
        return value if isinstance(value, bytes) else None

    async def put(self, key: str, value: bytes, seconds: float) -> None:
        try:
            await self._redis.set(f"leadline:{key}", value, px=max(1, int(seconds * 1000)))
        except RedisError as error:
            log.warning("cache unavailable", error=str(error))

    async def claim(self, key: str, seconds: float) -> bool:
        """True for one caller at a time, or for all of them while Redis is away."""
        try:
            return bool(await self._redis.set(f"leadline:{key}", b"1", px=int(seconds * 1000), nx=True))
        except RedisError:
            return True

    async def add(self, counts: dict[str, int], seconds: int) -> list[int]:
        """The new totals, or none while Redis is away."""
        try:
            async with self._redis.pipeline(transaction=False) as commands:
                for key, count in counts.items():
                    commands.incrby(f"leadline:{key}", count)
                    commands.expire(f"leadline:{key}", seconds)
                return (await commands.execute())[::2]
        except RedisError:
            return []

    async def drop(self, key: str) -> None:
        with suppress(RedisError):
            await self._redis.delete(f"leadline:{key}")

    async def answers(self) -> bool:
        try:
            return bool(await self._redis.ping())
        except RedisError:
            return False

    async def close(self) -> None:
        await self._redis.aclose()
