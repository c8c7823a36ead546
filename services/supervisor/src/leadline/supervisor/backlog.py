"""The bound on turns that are queued or running, over all replicas."""

from collections import Counter

from leadline.contracts.errors import RateLimited, Unavailable
from leadline.runtime import metrics
from leadline.runtime.database import Executor
from leadline.runtime.settings import Settings

_UNFINISHED = """SELECT user_id, count(*) FROM turns JOIN conversations ON conversations.id = conversation_id
                 WHERE finished_at IS NULL GROUP BY user_id"""


class Backlog:
    """A message waits for no count, unless the last one and the turns accepted around it come to a limit."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._estimate, self._recent = Counter[str](), Counter[str]()

    async def refresh(self, db: Executor) -> None:
        turns = await _count(db)
        metrics.UNFINISHED_TURNS.set(turns.total())
        # The latest may not have committed in time to be counted.
        self._estimate, self._recent = turns + self._recent, Counter()

    async def admit(self, db: Executor, user_id: str) -> None:
        own, everyones = self._settings.max_user_turns, self._settings.max_turns
        if self._estimate[user_id] >= own or self._estimate.total() >= everyones:
            turns = await _count(db)
            if turns[user_id] >= own:
                metrics.REFUSED.labels("max_user_turns").inc()
                raise RateLimited(f"You have {own:,} turns under way. Wait for one to end, or cancel one.", seconds=5)
            if turns.total() >= everyones:
                metrics.REFUSED.labels("max_turns").inc()
                raise Unavailable(f"Leadline has {everyones:,} turns under way. Try again shortly.", seconds=5)
        self._estimate[user_id] += 1
        self._recent[user_id] += 1


async def _count(db: Executor) -> Counter[str]:
    return Counter({row["user_id"]: row["count"] for row in await db.fetch(_UNFINISHED)})
