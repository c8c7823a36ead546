"""The bound on turns that are queued or running, over all replicas."""

from collections import Counter

from leadline.contracts.errors import RateLimited, Unavailable
from leadline.runtime import metrics
from leadline.runtime.database import Executor
from leadline.runtime.settings import Settings

_UNFINISHED = """SELECT user_id, count(*) FROM turns JOIN conversations ON conversations.id = conversation_id
                 WHERE finished_at IS NULL GROUP BY user_id"""


class Backlog:
    """A message waits for no count, unless the last one and the turns accepted since then come to a limit."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._turns = Counter[str]()

    async def count(self, db: Executor) -> None:
        self._turns = Counter({row["user_id"]: row["count"] for row in await db.fetch(_UNFINISHED)})
        metrics.UNFINISHED_TURNS.set(self._turns.total())

    async def admit(self, db: Executor, user_id: str) -> None:
        own, everyones = self._settings.max_user_turns, self._settings.max_turns
        if self._turns[user_id] >= own or self._turns.total() >= everyones:
            await self.count(db)
            if self._turns[user_id] >= own:
                metrics.REFUSED.labels("max_user_turns").inc()
                raise RateLimited(f"You have {own:,} turns under way. Wait for one to end, or cancel one.", seconds=5)
            if self._turns.total() >= everyones:
                metrics.REFUSED.labels("max_turns").inc()
                raise Unavailable(f"Leadline has {everyones:,} turns under way. Try again shortly.", seconds=5)
        self._turns[user_id] += 1
