"""A user's conversations. A session id means nothing without its user, so nobody reaches another's."""

from uuid import UUID

import asyncpg
from opentelemetry import propagate

from leadline.contracts import chat as api
from leadline.contracts.access import Caller, Permission, Scope
from leadline.contracts.errors import Conflict, Forbidden, NotFound
from leadline.contracts.results import QueryResult
from leadline.contracts.scenarios import ANALYTICS, Scenario
from leadline.contracts.wire import Page, encode
from leadline.runtime.bus import Bus
from leadline.runtime.database import Executor, page_of
from leadline.supervisor.scenarios.library import built_in

# The upsert locks the conversation until commit, so its turns become visible in order of position.
_WITHIN = """({0}::jsonb IS NULL OR NOT EXISTS (
    SELECT FROM turns AS other WHERE other.conversation_id = conversations.id AND other.scope IS DISTINCT FROM {0}
))"""
"""Takes `_confinement`. A scoped key has no conversation whose results were read with other rights."""
_ADD_TURN = f"""
    WITH conversation AS (
        INSERT INTO conversations (user_id, session_id, project_id, title, scenario_id) VALUES ($2, $3, $4, $9, $10)
        ON CONFLICT (user_id, session_id) DO UPDATE SET updated_at = now()
        WHERE (conversations.project_id, conversations.scenario_id) = ($4, $10) AND {_WITHIN.format("$13")}
        RETURNING id
    )
    INSERT INTO turns (id, conversation_id, request, trace, sealed_model, attachment_names, scenario, scope)
    SELECT $1, id, $5, $6, $7, $8, $11, $12 FROM conversation
    ON CONFLICT (id) DO NOTHING RETURNING true
"""
_EVENTS = f"""
    SELECT project_id, finished_at IS NOT NULL AS finished, state,
           ARRAY(SELECT event FROM events WHERE turn_id = $1 AND seq > $3 ORDER BY seq) AS events
    FROM turns JOIN conversations ON conversations.id = conversation_id
    WHERE turns.id = $1 AND user_id = $2 AND {_WITHIN.format("$4")}
"""
_TURNS = """
    SELECT id AS turn_id, position, request ->> 'message' AS message, attachment_names AS attachments, state
    FROM turns WHERE conversation_id = $1 AND ($2::bigint IS NULL OR position < $2) ORDER BY position DESC LIMIT $3
"""
_LIST = f"""
    SELECT * FROM (
        SELECT session_id, title, updated_at, (extract(epoch FROM updated_at) * 1e6)::bigint AS position
        FROM conversations WHERE user_id = $1 AND project_id = $2 AND scenario_id = $5 AND {_WITHIN.format("$6")}
    ) AS own
    WHERE $3::bigint IS NULL OR position < $3 ORDER BY updated_at DESC LIMIT $4
"""
_LAST_TURN = """
    SELECT id, state, scope, confirmation_id, decision, decided_after, last_seq, confirm_by < now() AS has_expired
    FROM turns WHERE conversation_id = $1 ORDER BY position DESC LIMIT 1 FOR UPDATE
"""
_GO_ON = """
    UPDATE turns SET decision = $2, decided_after = last_seq, state = 'executing', finished_at = NULL,
                     lease_until = '-infinity', nudged_at = now(), epoch = epoch + 1
    WHERE id = $1
"""
_TITLE = 100


def _confinement(scope: Scope | None) -> dict[str, object] | None:
    return scope.model_dump() if scope and scope.confines else None


async def add_turn(
    db: Executor,
    turn_id: UUID,
    user_id: str,
    session_id: str,
    request: api.ChatRequest,
    scenario: Scenario,
    sealed_model: bytes | None,
    scope: Scope | None = None,
) -> None:
    trace: dict[str, str] = {}
    propagate.inject(trace)
    fields = request.model_dump(mode="json", include=set(api.ChatMessage.model_fields)) | {"session_id": session_id}
    names, title = [item.name for item in request.attachments], " ".join(request.message.split())[:_TITLE]
    arguments = (turn_id, user_id, session_id, request.project_id, fields, trace, sealed_model, names, title)
    snapshot = None if scenario is built_in()[ANALYTICS] else encode(scenario)
    if not await db.fetchval(
        _ADD_TURN, *arguments, scenario.id, snapshot, scope and scope.model_dump(), _confinement(scope)
    ):
        raise Conflict(
            f"Session '{session_id}' is about another project or scenario, or outside this key's scope, or this "
            "idempotency key was used before. Start a new session."
        )


async def read_events(db: Executor, caller: Caller, request: api.EventsAfter) -> tuple[str, api.TurnEvents]:
    """The turn's project, and its events."""
    row = await db.fetchrow(_EVENTS, request.turn_id, caller.user_id, request.after, _confinement(caller.scope))
    if row is None:
        raise NotFound(f"You have no turn {request.turn_id}.")
    events = [api.NumberedEvent.model_validate_json(event) for event in row["events"]]
    return row["project_id"], api.TurnEvents(events=events, finished=row["finished"], state=row["state"])


async def find(db: Executor, caller: Caller, request: api.OfConversation) -> asyncpg.Record:
    sql = f"""SELECT * FROM conversations
              WHERE user_id = $1 AND session_id = $2 AND project_id = $3 AND {_WITHIN.format("$4")}"""
    row = await db.fetchrow(sql, caller.user_id, request.session_id, request.project_id, _confinement(caller.scope))
    if row is None:
        raise NotFound(f"You have no conversation '{request.session_id}' in project '{request.project_id}'.")
    return row


async def read(db: Executor, caller: Caller, request: api.TurnsOf) -> api.Conversation:
    conversation = await find(db, caller, request)
    rows = await db.fetch(_TURNS, conversation["id"], request.cursor, request.limit + 1)
    page = page_of(rows, request.limit, lambda row: api.PastTurn.model_validate(dict(row)))
    return api.Conversation(**conversation, turns=page.items[::-1], next_cursor=page.next_cursor)


async def list_of(db: Executor, caller: Caller, request: api.ConversationsOf) -> Page[api.ConversationInfo]:
    wanted = (request.project_id, request.cursor, request.limit + 1, request.scenario_id)
    rows = await db.fetch(_LIST, caller.user_id, *wanted, _confinement(caller.scope))
    return page_of(rows, request.limit, lambda row: api.ConversationInfo.model_validate(dict(row)))


async def decide(db: Executor, caller: Caller, request: api.Decision) -> api.Resumed:
    """Only the conversation's latest turn can be waiting, so a new message cancels the question."""
    sql = "SELECT id, project_id FROM conversations WHERE user_id = $1 AND session_id = $2 FOR UPDATE"
    if (conversation := await db.fetchrow(sql, caller.user_id, request.session_id)) is None:
        raise NotFound(f"You have no conversation '{request.session_id}'.")
    caller.require(Permission.VIEW, conversation["project_id"])
    [turn] = await db.fetch(_LAST_TURN, conversation["id"])
    if caller.scope and caller.scope.model_dump() != turn["scope"]:
        raise Forbidden("This turn was started with other rights than this key's. Decide it where it was asked.")
    is_meant = request.confirmation_id in (None, turn["confirmation_id"])
    if is_meant and turn["decision"] == request.action:
        return api.Resumed(turn_id=turn["id"], session_id=request.session_id, after=turn["decided_after"])
    if not is_meant or turn["state"] != "waiting":
        raise Conflict("That is not waiting for a confirmation. It was decided, or a newer message cancelled it.")
    # It may be a repeat of the approval before, from a client that has not seen this question.
    if request.action == "approve" and request.confirmation_id is None and turn["decided_after"] is not None:
        raise Conflict("This turn now asks about another step. To approve that one, send its `confirmation_id`.")
    if turn["has_expired"]:
        raise Conflict("The confirmation has expired, and nothing was done. Ask again.", expired=True)
    await db.execute(_GO_ON, turn["id"], request.action)
    return api.Resumed(turn_id=turn["id"], session_id=request.session_id, after=turn["last_seq"])


async def cancel_turns_of(pool: Executor, bus: Bus, user_ids: list[bytes]) -> None:
    """For users who were deactivated."""
    rows = await pool.fetch(
        """SELECT turns.id, user_id FROM turns JOIN conversations ON conversations.id = conversation_id
           WHERE user_id = ANY($1) AND (finished_at IS NULL OR state = 'waiting')""",
        [user_id.decode() for user_id in user_ids],
    )
    for turn_id, user_id in rows:
        await bus.call(api.CANCEL_TURN, api.OfTurn(turn_id=turn_id), Caller(user_id=user_id))


async def read_results(db: Executor, conversation_id: int, numbers: list[int]) -> dict[int, QueryResult]:
    sql = """SELECT number, event FROM results JOIN events USING (turn_id, seq)
             WHERE conversation_id = $1 AND number = ANY($2)"""
    rows = await db.fetch(sql, conversation_id, numbers) if numbers else []
    events = {row["number"]: api.NumberedEvent.model_validate_json(row["event"]).event for row in rows}
    return {n: event.result for n, event in events.items() if isinstance(event, api.ToolReturned) and event.result}
