from functools import partial

from leadline.contracts import memory as api
from leadline.contracts.chat import OfConversation
from leadline.contracts.data import READ_STANDING
from leadline.contracts.errors import InvalidInput, NotFound
from leadline.contracts.wire import Nothing
from leadline.runtime.handlers import Call, Handlers
from leadline.supervisor import conversations
from leadline.supervisor.handlers import Supervisor
from leadline.supervisor.memory import metrics, notes, remembering

_CLEAR = """
    UPDATE conversations SET summary = '', tidy_at = NULL, (cleared_through, summarised_through) = (
        SELECT max(position), max(position) FROM turns WHERE conversation_id = $1
    ) WHERE id = $1
"""

handlers = Handlers[Supervisor]()


@handlers.of(api.REMEMBER)
async def remember(supervisor: Supervisor, request: api.NewFact, call: Call) -> api.Remembered:
    fact = await remembering.understood(request, call.id, partial(call.ask, READ_STANDING))
    if request.scope != "conversation":
        async with supervisor.facts.editing(call.db, call.caller.user_id) as facts:
            return remembering.keep(facts, fact, request)
    if request.session_id is None:
        raise InvalidInput("A fact for one conversation needs its session_id.")
    own = OfConversation(project_id=request.project_id, session_id=request.session_id)
    async with notes.editing(call.db, (await conversations.find(call.db, call.caller, own))["id"]) as thread:
        return remembering.keep(thread.notes.facts, fact, request)


@handlers.of(api.RECALL)
async def recall(supervisor: Supervisor, request: api.FactsOf, call: Call) -> api.Facts:
    facts = await supervisor.facts.read(call.db, call.caller.user_id)
    return api.Facts(facts=remembering.holding(facts, request.project_id))


@handlers.of(api.FORGET)
async def forget(supervisor: Supervisor, request: api.OfFact, call: Call) -> Nothing:
    async with supervisor.facts.editing(call.db, call.caller.user_id) as facts:
        if remembering.drop(facts, request.fact_id):
            return Nothing()
    for conversation_id in await notes.mentioning(call.db, call.caller.user_id, request.fact_id):
        async with notes.editing(call.db, conversation_id) as thread:
            if remembering.drop(thread.notes.facts, request.fact_id):
                return Nothing()
    raise NotFound(f"You have no fact {request.fact_id}.")


@handlers.of(api.FORGET_ALL)
async def forget_all(supervisor: Supervisor, request: api.FactsOf, call: Call) -> Nothing:
    async with supervisor.facts.editing(call.db, call.caller.user_id) as facts:
        meant = remembering.holding(facts, request.project_id)
        facts[:] = [fact for fact in remembering.holding(facts) if fact not in meant]
    return Nothing()


@handlers.of(api.GET_CONTEXT)
async def get_context(supervisor: Supervisor, request: OfConversation, call: Call) -> api.ConversationContext:
    conversation = await conversations.find(call.db, call.caller, request)
    own = await notes.read(call.db, conversation["id"])
    own.facts = remembering.holding(own.facts)
    lasting = await recall(supervisor, api.FactsOf(project_id=request.project_id), call)
    return api.ConversationContext(**dict(own), user_facts=lasting.facts, summary=conversation["summary"])


@handlers.of(api.CLEAR_CONTEXT)
async def clear_context(_: Supervisor, request: OfConversation, call: Call) -> Nothing:
    conversation_id = (await conversations.find(call.db, call.caller, request))["id"]
    async with notes.editing(call.db, conversation_id) as thread:
        thread.notes, thread.query, thread.last_results = api.Notes(), None, []
        thread.unclear_question, thread.offered = None, []
    await call.db.execute(_CLEAR, conversation_id)
    return Nothing()


@handlers.of(api.GET_CONTEXT_METRICS)
async def get_context_metrics(_: Supervisor, request: Nothing, call: Call) -> api.ContextMetrics:
    return await metrics.totals(call.db)
