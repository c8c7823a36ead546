"""Claiming a turn and recording its progress, under a lease and an epoch."""

from datetime import timedelta
from uuid import UUID

import asyncpg

from leadline.contracts.access import Scope
from leadline.contracts.chat import ChatMessage, Done, Event, Failed, NumberedEvent, State, ToolReturned
from leadline.contracts.endpoints import OwnModel
from leadline.contracts.happenings import happened
from leadline.contracts.scenarios import ANALYTICS, Scenario
from leadline.contracts.wire import encode
from leadline.runtime.database import Executor
from leadline.runtime.secrets import Vault
from leadline.supervisor.checkpoint import Checkpoint, Transcript, Turn
from leadline.supervisor.scenarios.audit import record_of
from leadline.supervisor.scenarios.library import built_in

_CLAIMABLE = """
    turns.finished_at IS NULL AND turns.lease_until < now() AND NOT EXISTS (
        SELECT FROM turns AS earlier
        WHERE earlier.conversation_id = turns.conversation_id
          AND earlier.position < turns.position AND earlier.finished_at IS NULL
    )
"""
_TAKE = """
    UPDATE turns SET epoch = epoch + 1, lease_until = now() + $2
    FROM conversations
    WHERE turns.id = $1 AND conversations.id = conversation_id AND {condition}
    RETURNING turns.*, user_id, session_id, (
        SELECT checkpoint FROM turns AS earlier
        WHERE earlier.conversation_id = turns.conversation_id AND earlier.position < turns.position
          AND earlier.checkpoint IS NOT NULL
        ORDER BY earlier.position DESC LIMIT 1
    ) AS before
"""
_CLAIM = _TAKE.format(condition=_CLAIMABLE)
_SEIZE = _TAKE.format(condition="user_id = $3 AND (finished_at IS NULL OR state = 'waiting')")
_SAVE = """
    WITH saved AS (
        UPDATE turns
        SET checkpoint = $3, last_seq = last_seq + cardinality($4::bytea[]), lease_until = now() + $5, state = $6,
            finished_at = CASE WHEN $6 IN ('waiting', 'done', 'failed') THEN now() END,
            sealed_model = CASE WHEN $6 NOT IN ('done', 'failed') THEN sealed_model END,
            scenario = CASE WHEN $6 NOT IN ('done', 'failed') THEN scenario END,
            confirmation_id = coalesce($8, confirmation_id), confirm_by = coalesce($9, confirm_by),
            decision = CASE WHEN $8 IS NULL THEN decision END
        WHERE id = $1 AND epoch = $2 AND last_seq = $7
        RETURNING id, conversation_id
    ), added AS (
        INSERT INTO events (turn_id, seq, event)
        SELECT id, $7 + number, event FROM saved, unnest($4::bytea[]) WITH ORDINALITY AS new (event, number)
    ), numbered AS (
        INSERT INTO results SELECT conversation_id, number, id, seq
        FROM saved, unnest($10::int[], $11::int[]) AS new (number, seq) ON CONFLICT DO NOTHING
    ), logged AS (
        INSERT INTO runs (turn_id, user_id, scenario_id, status, record)
        SELECT id, $12, $13, $14, $15 FROM saved WHERE $15::bytea IS NOT NULL
        ON CONFLICT (turn_id) DO UPDATE SET status = excluded.status, record = excluded.record
    ), told AS (
        INSERT INTO outbox (subject, payload) SELECT $16, $17 FROM saved WHERE $6 IN ('waiting', 'done', 'failed')
    )
    SELECT true FROM saved
"""


class Superseded(Exception):
    """Another worker has claimed the turn, or its user has stopped it."""


def _state_after(turn: Turn, events: list[Event]) -> State:
    match events[-1:]:
        case [Done(confirmation=confirmation)]:
            return "waiting" if confirmation else "done"
        case [Failed()]:
            return "failed"
    return turn.state.state


class TurnStore:
    def __init__(self, db: Executor, vault: Vault, lease: float) -> None:
        self._db = db
        self._vault = vault
        self._lease = timedelta(seconds=lease)

    async def claim(self, turn_id: UUID) -> Turn | None:
        return self._turn(await self._db.fetchrow(_CLAIM, turn_id, self._lease))

    async def seize(self, turn_id: UUID, user_id: str) -> Turn | None:
        """From whichever worker has it, in order to end it."""
        return self._turn(await self._db.fetchrow(_SEIZE, turn_id, self._lease, user_id))

    def _turn(self, row: asyncpg.Record | None) -> Turn | None:
        if row is None:
            return None
        if row["checkpoint"]:
            state = Checkpoint.model_validate_json(row["checkpoint"])
        else:
            thread = Transcript.model_validate_json(row["before"] or b"{}").thread
            state = Checkpoint(thread=thread, next_step="attach" if row["attachment_names"] else "parse")
        return Turn(
            id=row["id"],
            epoch=row["epoch"],
            conversation_id=row["conversation_id"],
            user_id=row["user_id"],
            scope=None if row["scope"] is None else Scope(**row["scope"]),
            session_id=row["session_id"],
            request=ChatMessage.model_validate(row["request"]),
            scenario=Scenario.model_validate_json(row["scenario"]) if row["scenario"] else built_in()[ANALYTICS],
            own_model=row["sealed_model"] and OwnModel.model_validate_json(self._vault.open(row["sealed_model"])),
            attachment_names=row["attachment_names"],
            trace=row["trace"],
            accepted_at=row["created_at"].timestamp(),
            state=state,
            last_seq=row["last_seq"],
            decision=(row["confirmation_id"], row["decision"]) if row["decision"] else None,
        )

    async def renew(self, turn: Turn) -> bool:
        sql = "UPDATE turns SET lease_until = now() + $3 WHERE id = $1 AND epoch = $2 RETURNING true"
        return bool(await self._db.fetchval(sql, turn.id, turn.epoch, self._lease))

    async def release(self, turn: Turn) -> None:
        """For the next sweep to find, without the wait for the lease."""
        sql = "UPDATE turns SET lease_until = '-infinity', nudged_at = '-infinity' WHERE id = $1 AND epoch = $2"
        await self._db.execute(sql, turn.id, turn.epoch)

    async def save(self, turn: Turn, events: list[Event], *, hands_on: bool = True) -> list[bytes]:
        """Commits the checkpoint with its events and any entry in the log. Returns the events ready to send."""
        numbered = list(enumerate(events, turn.last_seq + 1))
        payloads = [encode(NumberedEvent(seq=seq, event=event)) for seq, event in numbered]
        results = {e.result.number: seq for seq, e in numbered if isinstance(e, ToolReturned) and e.result}
        state, own = _state_after(turn, events), turn.state
        # A finished turn's results are in its events.
        kept = Transcript(messages=own.messages, thread=own.thread) if state in ("done", "failed") else own
        asked = events[-1].confirmation if events and isinstance(events[-1], Done) else None
        run = record_of(turn, events)
        is_saved = await self._db.fetchval(
            _SAVE,
            *(turn.id, turn.epoch, encode(kept) if hands_on else None, payloads, self._lease, state, turn.last_seq),
            *((asked.confirmation_id, asked.expires_at) if asked else (None, None)),
            *(list(results), list(results.values())),
            *((run.user_id, run.scenario_id, run.status, encode(run)) if run else (None,) * 4),
            *happened("turn.completed", turn.request.project_id, turn.user_id, turn.id, turn.last_seq + len(events)),
        )
        if not is_saved:
            raise Superseded
        turn.last_seq += len(events)
        return payloads

    async def next_after(self, turn: Turn) -> UUID | None:
        sql = f"SELECT id FROM turns WHERE conversation_id = $1 AND {_CLAIMABLE}"
        turn_id: UUID | None = await self._db.fetchval(sql, turn.conversation_id)
        return turn_id

    async def stranded(self) -> list[UUID]:
        """Turns whose worker died or whose message was lost. Each is returned at most once in a lease."""
        sql = f"UPDATE turns SET nudged_at = now() WHERE nudged_at < now() - $1::interval AND {_CLAIMABLE} RETURNING id"
        return [row["id"] for row in await self._db.fetch(sql, self._lease)]
