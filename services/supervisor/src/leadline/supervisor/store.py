"""Claiming a turn and recording its progress, under a lease and an epoch."""

from datetime import timedelta
from uuid import UUID

from leadline.contracts.chat import ChatRequest, Event, NumberedEvent
from leadline.contracts.wire import encode
from leadline.runtime.database import Pool
from leadline.runtime.models import Message
from leadline.supervisor.checkpoint import Checkpoint, Transcript, Turn

_CLAIMABLE = """
    turns.finished_at IS NULL AND turns.lease_until < now() AND NOT EXISTS (
        SELECT FROM turns AS earlier
        WHERE earlier.conversation_id = turns.conversation_id
          AND earlier.position < turns.position AND earlier.finished_at IS NULL
    )
"""
_CLAIM = f"""
    UPDATE turns SET epoch = epoch + 1, lease_until = now() + $2
    FROM conversations
    WHERE turns.id = $1 AND conversations.id = conversation_id AND {_CLAIMABLE}
    RETURNING turns.*, user_id, session_id, (
        SELECT checkpoint FROM turns AS earlier
        WHERE earlier.conversation_id = turns.conversation_id AND earlier.position < turns.position
        ORDER BY earlier.position DESC LIMIT 1
    ) AS before
"""
_SAVE = """
    WITH saved AS (
        UPDATE turns
        SET checkpoint = $3, last_seq = last_seq + cardinality($4::bytea[]), lease_until = now() + $5,
            finished_at = CASE WHEN $6 THEN now() END
        WHERE id = $1 AND epoch = $2 AND last_seq = $7 AND finished_at IS NULL
        RETURNING id
    ), added AS (
        INSERT INTO events (turn_id, seq, event)
        SELECT id, $7 + number, event FROM saved, unnest($4::bytea[]) WITH ORDINALITY AS new (event, number)
    )
    SELECT true FROM saved
"""


class Superseded(Exception):
    """Another worker has claimed the turn."""


class TurnStore:
    def __init__(self, pool: Pool, lease: float) -> None:
        self._pool = pool
        self._lease = timedelta(seconds=lease)

    async def claim(self, turn_id: UUID) -> Turn | None:
        row = await self._pool.fetchrow(_CLAIM, turn_id, self._lease)
        if row is None:
            return None
        return Turn(
            id=turn_id,
            epoch=row["epoch"],
            conversation_id=row["conversation_id"],
            user_id=row["user_id"],
            session_id=row["session_id"],
            request=ChatRequest.model_validate(row["request"]),
            trace=row["trace"],
            accepted_at=row["created_at"].timestamp(),
            state=Checkpoint.model_validate_json(row["checkpoint"] or b"{}"),
            thread=Transcript.model_validate_json(row["before"] or b"{}").thread,
            last_seq=row["last_seq"],
        )

    async def renew(self, turn: Turn) -> bool:
        sql = "UPDATE turns SET lease_until = now() + $3 WHERE id = $1 AND epoch = $2 RETURNING true"
        return bool(await self._pool.fetchval(sql, turn.id, turn.epoch, self._lease))

    async def save(self, turn: Turn, events: list[Event], finished: bool) -> list[bytes]:
        """Commits the checkpoint with its events, and returns them numbered and ready to send."""
        numbered = [encode(NumberedEvent(seq=seq, event=event)) for seq, event in enumerate(events, turn.last_seq + 1)]
        # A finished turn's results are in its last event.
        checkpoint = encode(Transcript(messages=turn.state.messages, thread=turn.thread) if finished else turn.state)
        arguments = (turn.id, turn.epoch, checkpoint, numbered, self._lease, finished, turn.last_seq)
        if not await self._pool.fetchval(_SAVE, *arguments):
            raise Superseded
        turn.last_seq += len(events)
        return numbered

    async def history(self, turn: Turn, count: int) -> list[Message]:
        rows = await self._pool.fetch(
            """SELECT checkpoint FROM turns WHERE conversation_id = $1 AND finished_at IS NOT NULL
               ORDER BY position DESC LIMIT $2""",
            turn.conversation_id,
            count,
        )
        transcripts = [Transcript.model_validate_json(row["checkpoint"]) for row in reversed(rows)]
        return [message for transcript in transcripts for message in transcript.messages]

    async def next_after(self, turn: Turn) -> UUID | None:
        sql = f"SELECT id FROM turns WHERE conversation_id = $1 AND {_CLAIMABLE}"
        turn_id: UUID | None = await self._pool.fetchval(sql, turn.conversation_id)
        return turn_id

    async def stranded(self) -> list[UUID]:
        """Turns whose worker died or whose message was lost. Each is returned at most once in a lease."""
        sql = f"UPDATE turns SET nudged_at = now() WHERE nudged_at < now() - $1::interval AND {_CLAIMABLE} RETURNING id"
        return [row["id"] for row in await self._pool.fetch(sql, self._lease)]
