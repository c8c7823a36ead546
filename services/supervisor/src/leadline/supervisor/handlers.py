from leadline.contracts import chat as api
from leadline.contracts.access import Permission
from leadline.runtime.handlers import Call, Handlers
from leadline.supervisor import conversations
from leadline.supervisor.worker import TURN_SUBJECT

handlers = Handlers[None]()


@handlers.of(api.START_TURN)
async def start_turn(_: None, request: api.ChatRequest, call: Call) -> api.TurnAccepted:
    session_id = request.session_id or call.id.hex
    await conversations.add_turn(call.db, call.id, call.caller.user_id, session_id, request)
    call.after_commit(TURN_SUBJECT, call.id.bytes)
    return api.TurnAccepted(turn_id=call.id, session_id=session_id)


@handlers.of(api.READ_TURN_EVENTS)
async def read_turn_events(_: None, request: api.EventsAfter, call: Call) -> api.TurnEvents:
    project_id, events = await conversations.read_events(call.db, call.caller.user_id, request)
    call.caller.require(Permission.VIEW, project_id)
    return events


@handlers.of(api.GET_CONVERSATION)
async def get_conversation(_: None, request: api.OfConversation, call: Call) -> api.Conversation:
    return await conversations.read(call.db, call.caller.user_id, request)
