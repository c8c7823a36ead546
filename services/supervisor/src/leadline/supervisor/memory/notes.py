"""A conversation's notes: kept up to date after each turn, and put into the prompt."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import UUID

from leadline.contracts.chat import ChatResult
from leadline.contracts.errors import Conflict
from leadline.contracts.memory import Clarification, Entities, Fact, Notes
from leadline.contracts.wire import encode
from leadline.runtime.database import Executor
from leadline.runtime.models.tokens import count_text
from leadline.supervisor.checkpoint import Checkpoint, Thread, Transcript
from leadline.supervisor.memory import wording
from leadline.supervisor.memory.keywords import terms

_OPEN_CLARIFICATIONS = 3
_QUOTED = 200
_LATEST = """
    SELECT id, checkpoint, state FROM turns WHERE conversation_id = $1 AND checkpoint IS NOT NULL
    ORDER BY position DESC LIMIT 1
"""
_MENTIONING = """
    SELECT id FROM conversations WHERE user_id = $1 AND 0 < (
        SELECT position($2::bytea IN checkpoint) FROM turns
        WHERE conversation_id = conversations.id AND checkpoint IS NOT NULL ORDER BY turns.position DESC LIMIT 1
    )
"""


def update(notes: Notes, message: str, result: ChatResult) -> None:
    if query := result.results and result.results[-1].query:
        notes.entities = Entities(period=query.period, metrics=query.metrics, dimensions=query.dimensions)
    elif result.results:
        notes.entities = Entities()
    if result.status == "needs_clarification":
        new = Clarification(message=message[:_QUOTED], question=result.answer[:_QUOTED], choices=result.suggestions[:5])
        others = [item for item in notes.clarifications if item.message != new.message]
        notes.clarifications = [*others, new][-_OPEN_CLARIFICATIONS:]
    elif result.status == "success":
        # A model has seen what was open. The parser answers it only by a choice, or by the question put again.
        notes.clarifications = [
            item
            for item in notes.clarifications
            if not (result.model_name or message in item.choices or _is_put_again(item.message, message))
        ]


def _is_put_again(unclear: str, message: str) -> bool:
    return 2 * len(terms(unclear) & terms(message)) >= len(terms(unclear))


def for_the_prompt(notes: Notes, facts: list[Fact], message: str, tokens: int) -> str:
    """Short of room, the facts that the message touches come first, and then the latest."""
    first, shown = wording.touched(facts, message), set()
    for fact in (*reversed(first), *(fact for fact in reversed(facts) if fact not in first)):
        if (cost := count_text(fact.value + fact.understood) + 15) <= tokens:
            shown.add(fact.fact_id)
            tokens -= cost
    parts = {
        "standing_filters": [fact.understood for fact in facts if fact.standing and fact.fact_id in shown],
        "facts": [{fact.fact_type: fact.value} for fact in facts if not fact.standing and fact.fact_id in shown],
        "facts_not_shown": len(facts) - len(shown),
        "latest_result": notes.entities.model_dump(mode="json", exclude_defaults=True),
        "open_clarifications": [item.model_dump(exclude={"choices"}) for item in notes.clarifications],
    }
    used = {name: part for name, part in parts.items() if part}
    return json.dumps(used, ensure_ascii=False, separators=(",", ":")) if used else ""


async def read(db: Executor, conversation_id: int) -> Notes:
    row = await db.fetchrow(_LATEST, conversation_id)
    return Transcript.model_validate_json(row["checkpoint"]).thread.notes if row else Notes()


async def mentioning(db: Executor, user_id: str, fact_id: UUID) -> list[int]:
    """The user's conversations whose notes may have this fact."""
    return [row["id"] for row in await db.fetch(_MENTIONING, user_id, str(fact_id).encode())]


@asynccontextmanager
async def editing(db: Executor, conversation_id: int) -> AsyncIterator[Thread]:
    """Between turns, within a transaction. The lock keeps a new turn out meanwhile."""
    await db.execute("SELECT FROM conversations WHERE id = $1 FOR UPDATE", conversation_id)
    running = "SELECT true FROM turns WHERE conversation_id = $1 AND finished_at IS NULL"
    if await db.fetchval(running, conversation_id):
        raise Conflict("A turn of this conversation is running. Wait for it, or stop it.")
    if (row := await db.fetchrow(f"{_LATEST} FOR UPDATE", conversation_id)) is None:
        raise Conflict("This conversation has not begun. Send a message first.")
    state = (Checkpoint if row["state"] == "waiting" else Transcript).model_validate_json(row["checkpoint"])
    yield state.thread
    await db.execute("UPDATE turns SET checkpoint = $2 WHERE id = $1", row["id"], encode(state))
