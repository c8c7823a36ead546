"""A user's facts, in PostgreSQL. A copy in Redis counts only while it bears the version that PostgreSQL has."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from pydantic import TypeAdapter

from leadline.contracts.memory import Fact
from leadline.runtime.cache import Cache
from leadline.runtime.database import Executor

_FACTS = TypeAdapter(list[Fact])
_CACHED_FOR = 3600
_VERSION = "SELECT version FROM memories WHERE user_id = $1 AND facts <> '[]'"
_LOCK = """
    INSERT INTO memories VALUES ($1, gen_random_uuid())
    ON CONFLICT (user_id) DO UPDATE SET version = gen_random_uuid() RETURNING facts
"""


@dataclass(frozen=True)
class FactStore:
    cache: Cache

    async def read(self, db: Executor, user_id: str) -> list[Fact]:
        if (version := await db.fetchval(_VERSION, user_id)) is None:
            return []
        cached = await self.cache.get(f"facts:{user_id}")
        if cached and cached.startswith(version.bytes):
            return _FACTS.validate_json(cached.removeprefix(version.bytes))
        [(version, facts)] = await db.fetch("SELECT version, facts::text FROM memories WHERE user_id = $1", user_id)
        await self.cache.put(f"facts:{user_id}", version.bytes + facts.encode(), _CACHED_FOR)
        return _FACTS.validate_json(facts)

    @asynccontextmanager
    async def editing(self, db: Executor, user_id: str) -> AsyncIterator[list[Fact]]:
        """Within a transaction."""
        facts = _FACTS.validate_python(await db.fetchval(_LOCK, user_id))
        yield facts
        stored = _FACTS.dump_python(facts, mode="json")
        await db.execute("UPDATE memories SET facts = $2 WHERE user_id = $1", user_id, stored)
        await self.cache.drop(f"facts:{user_id}")
