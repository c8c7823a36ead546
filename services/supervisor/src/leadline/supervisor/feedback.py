"""Feedback on one's own turns. Of a conversation, an admin sees only what its user sent along."""

from leadline.contracts import feedback as api
from leadline.contracts.access import Permission
from leadline.contracts.chat import Done, Failed, NumberedEvent, OfConversation, OfTurn
from leadline.contracts.errors import Conflict, NotFound
from leadline.contracts.wire import Nothing, Page
from leadline.runtime.database import page_of
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.telemetry import note_feedback, trace_id
from leadline.supervisor import conversations
from leadline.supervisor.handlers import Supervisor

_TURN = """
    SELECT project_id, trace, turns.created_at, request ->> 'message' AS question,
           (SELECT event FROM events WHERE turn_id = $1 AND seq = last_seq) AS last_event
    FROM turns JOIN conversations ON conversations.id = conversation_id
    WHERE turns.id = $1 AND user_id = $2 FOR KEY SHARE OF turns
"""
_SET = """
    WITH vote AS (
        INSERT INTO feedback (turn_id, project_id, user_id, useful, trace_id, asked_at) VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT (turn_id) DO UPDATE SET useful = $4, updated_at = now(), position = DEFAULT RETURNING *
    ), words AS (
        INSERT INTO feedback_words SELECT turn_id, $7, $8, $9 FROM vote
        ON CONFLICT (turn_id) DO UPDATE SET comment = $7, question = $8, answer = $9
    )
    SELECT updated_at FROM vote
"""
_FEEDBACK = """
    SELECT feedback.*, coalesce(comment, '') AS comment, question IS NOT NULL AS share, question, answer
    FROM feedback LEFT JOIN feedback_words USING (turn_id)
"""
_OF_CONVERSATION = f"{_FEEDBACK} WHERE turn_id IN (SELECT id FROM turns WHERE conversation_id = $1) ORDER BY asked_at"
_OF_PROJECT = f"""{_FEEDBACK}
    WHERE project_id = $1 AND ($2::boolean IS NULL OR useful = $2) AND ($3::bigint IS NULL OR position < $3)
    ORDER BY position DESC LIMIT $4
"""

handlers = Handlers[Supervisor]()


def _answer(last_event: bytes | None) -> str:
    match last_event and NumberedEvent.model_validate_json(last_event).event:
        case Done(answer=text) | Failed(message=text):
            return text.replace("\0", "")
    raise Conflict("That turn has no answer yet. Give feedback once it has.")


@handlers.of(api.SET_FEEDBACK)
async def set_feedback(_: Supervisor, request: api.NewFeedback, call: Call) -> api.Feedback:
    if (turn := await call.db.fetchrow(_TURN, request.turn_id, call.caller.user_id)) is None:
        raise NotFound(f"You have no turn {request.turn_id}.")
    call.caller.require(Permission.VIEW, turn["project_id"])
    answer, trace = _answer(turn["last_event"]), trace_id(turn["trace"])
    vote = (request.turn_id, turn["project_id"], call.caller.user_id, request.useful, trace, turn["created_at"])
    shared = (turn["question"], answer) if request.share else (None, None)
    updated_at = await call.db.fetchval(_SET, *vote, request.comment, *shared)
    note_feedback("useful" if request.useful else "not_useful", str(request.turn_id), trace, turn["created_at"])
    return api.Feedback(**dict(request), updated_at=updated_at)


@handlers.of(api.REMOVE_FEEDBACK)
async def remove_feedback(_: Supervisor, request: OfTurn, call: Call) -> Nothing:
    """Also for one who has left the project, or deleted the conversation."""
    sql = "DELETE FROM feedback WHERE turn_id = $1 AND user_id = $2 RETURNING trace_id, asked_at"
    if row := await call.db.fetchrow(sql, request.turn_id, call.caller.user_id):
        note_feedback("withdrawn", str(request.turn_id), row["trace_id"], row["asked_at"])
    return Nothing()


@handlers.of(api.GET_CONVERSATION_FEEDBACK)
async def get_conversation_feedback(_: Supervisor, request: OfConversation, call: Call) -> Page[api.Feedback]:
    conversation = await conversations.find(call.db, call.caller, request)
    rows = await call.db.fetch(_OF_CONVERSATION, conversation["id"])
    return Page(items=[api.Feedback.model_validate(dict(row)) for row in rows])


@handlers.of(api.LIST_FEEDBACK)
async def list_feedback(_: Supervisor, request: api.FeedbackOf, call: Call) -> Page[api.ReceivedFeedback]:
    rows = await call.db.fetch(_OF_PROJECT, request.project_id, request.useful, request.cursor, request.limit + 1)
    return page_of(rows, request.limit, lambda row: api.ReceivedFeedback.model_validate(dict(row)))
