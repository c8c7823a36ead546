"""A user's conversations. A session id means nothing without its user, so nobody reaches another's."""

from uuid import UUID

from opentelemetry import propagate

from leadline.contracts.chat import (
    ChatRequest,
    Conversation,
    EventsAfter,
    NumberedEvent,
    OfConversation,
    PastTurn,
    TurnEvents,
)
from leadline.contracts.errors import Conflict, NotFound
from leadline.runtime.database import Executor

# The upsert locks the conversation until commit, so its turns become visible in order of position.
_ADD_TURN = """
    WITH conversation AS (
        INSERT INTO conversations (user_id, session_id, project_id) VALUES ($2, $3, $4)
        ON CONFLICT (user_id, session_id) DO UPDATE SET updated_at = now() WHERE conversations.project_id = $4
        RETURNING id
    )
    INSERT INTO turns (id, conversation_id, request, trace) SELECT $1, id, $5, $6 FROM conversation
    ON CONFLICT (id) DO NOTHING RETURNING true
"""
_EVENTS = """
    SELECT project_id, finished_at IS NOT NULL AS finished,
           ARRAY(SELECT event FROM events WHERE turn_id = $1 AND seq > $3 ORDER BY seq) AS events
    FROM turns JOIN conversations ON conversations.id = conversation_id
    WHERE turns.id = $1 AND user_id = $2
"""
_TURNS = """
    SELECT turns.id AS turn_id, request->>'message' AS message
    FROM turns JOIN conversations ON conversations.id = conversation_id
    WHERE user_id = $1 AND session_id = $2 AND project_id = $3
    ORDER BY position DESC LIMIT 100
"""


async def add_turn(db: Executor, turn_id: UUID, user_id: str, session_id: str, request: ChatRequest) -> None:
    trace: dict[str, str] = {}
    propagate.inject(trace)
    fields = request.model_dump(mode="json") | {"session_id": session_id}
    if not await db.fetchval(_ADD_TURN, turn_id, user_id, session_id, request.project_id, fields, trace):
        raise Conflict(
            f"Session '{session_id}' is about another project, or this idempotency key was used before. "
            "Start a new session."
        )


async def read_events(db: Executor, user_id: str, request: EventsAfter) -> tuple[str, TurnEvents]:
    """The turn's project, and its events."""
    row = await db.fetchrow(_EVENTS, request.turn_id, user_id, request.after)
    if row is None:
        raise NotFound(f"You have no turn {request.turn_id}.")
    events = [NumberedEvent.model_validate_json(event) for event in row["events"]]
    return row["project_id"], TurnEvents(events=events, finished=row["finished"])


async def read(db: Executor, user_id: str, request: OfConversation) -> Conversation:
    rows = await db.fetch(_TURNS, user_id, request.session_id, request.project_id)
    if not rows:
        raise NotFound(f"You have no conversation '{request.session_id}' in project '{request.project_id}'.")
    turns = [PastTurn.model_validate(dict(row)) for row in reversed(rows)]
    return Conversation(session_id=request.session_id, turns=turns)
