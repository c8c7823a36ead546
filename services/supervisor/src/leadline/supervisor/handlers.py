from dataclasses import dataclass

from pydantic import ValidationError

from leadline.analysis.charts import chart_of
from leadline.analysis.language import detect_language
from leadline.contracts import chat as api
from leadline.contracts.access import Permission
from leadline.contracts.endpoints import OwnModel
from leadline.contracts.errors import Cancelled, InvalidInput, NotFound
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import Nothing, Page, encode
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.supervisor import attachments, conversations
from leadline.supervisor.backlog import Backlog
from leadline.supervisor.desk import PHRASES
from leadline.supervisor.forgetting import forget
from leadline.supervisor.memory.facts import FactStore
from leadline.supervisor.outcomes import Fail, closing_events
from leadline.supervisor.scenarios.choosing import scenario_for
from leadline.supervisor.store import TurnStore
from leadline.supervisor.worker import TURN_SUBJECT


@dataclass(frozen=True)
class Supervisor:
    service: Service
    settings: Settings
    facts: FactStore
    backlog: Backlog


handlers = Handlers[Supervisor]()


@handlers.of(api.START_TURN)
async def start_turn(supervisor: Supervisor, request: api.ChatRequest, call: Call) -> api.TurnAccepted:
    session_id, sealed = request.session_id or call.id.hex, None
    if request.ai_model or request.ai_base_url or request.ai_api_key:
        try:
            own = OwnModel(model=request.ai_model, base_url=request.ai_base_url, api_key=request.ai_api_key)
        except ValidationError as error:
            raise InvalidInput.of(error) from None
        sealed = supervisor.service.vault.seal(encode(own))
    scenario = scenario_for(request, call.caller, supervisor.settings)
    user_id, scope = call.caller.user_id, call.caller.scope
    await supervisor.backlog.admit(call.db, user_id)
    await conversations.add_turn(call.db, call.id, user_id, session_id, request, scenario, sealed, scope)
    await attachments.store(call.db, call.id, request.attachments)
    call.after_commit(TURN_SUBJECT, call.id.bytes)
    return api.TurnAccepted(turn_id=call.id, session_id=session_id)


@handlers.of(api.READ_TURN_EVENTS)
async def read_turn_events(_: Supervisor, request: api.EventsAfter, call: Call) -> api.TurnEvents:
    project_id, events = await conversations.read_events(call.db, call.caller, request)
    call.caller.require(Permission.VIEW, project_id)
    return events


@handlers.of(api.CANCEL_TURN)
async def cancel_turn(supervisor: Supervisor, request: api.OfTurn, call: Call) -> Nothing:
    """Its worker finds out at its next write or renewal. A turn that has ended is left as it is."""
    store = TurnStore(call.db, supervisor.service.vault, supervisor.settings.turn_lease)
    if (turn := await store.seize(request.turn_id, call.caller.user_id)) is None:
        await conversations.read_events(call.db, call.caller, api.EventsAfter(**dict(request), after=2**30))
        return Nothing()
    stopped = Fail(Cancelled(PHRASES[detect_language(turn.request.message)]("cancelled")))
    # One that never began may be queued behind another, whose thread is not final yet.
    for payload in await store.save(turn, closing_events(turn, stopped), hands_on=bool(turn.last_seq)):
        call.tell(api.live_subject(turn.id), payload)
    if waiting := await store.next_after(turn):
        call.after_commit(TURN_SUBJECT, waiting.bytes)
    return Nothing()


@handlers.of(api.DECIDE)
async def decide(_: Supervisor, request: api.Decision, call: Call) -> api.Resumed:
    resumed = await conversations.decide(call.db, call.caller, request)
    call.after_commit(TURN_SUBJECT, resumed.turn_id.bytes)
    return resumed


@handlers.of(api.LIST_CONVERSATIONS)
async def list_conversations(_: Supervisor, request: api.ConversationsOf, call: Call) -> Page[api.ConversationInfo]:
    return await conversations.list_of(call.db, call.caller, request)


@handlers.of(api.GET_CONVERSATION)
async def get_conversation(_: Supervisor, request: api.TurnsOf, call: Call) -> api.Conversation:
    return await conversations.read(call.db, call.caller, request)


@handlers.of(api.RENAME_CONVERSATION)
async def rename_conversation(_: Supervisor, request: api.Renaming, call: Call) -> Nothing:
    conversation = await conversations.find(call.db, call.caller, request)
    await call.db.execute("UPDATE conversations SET title = $2 WHERE id = $1", conversation["id"], request.title)
    return Nothing()


@handlers.of(api.DELETE_CONVERSATION)
async def delete_conversation(supervisor: Supervisor, request: api.OfConversation, call: Call) -> Nothing:
    await forget(supervisor.service, call.db, (await conversations.find(call.db, call.caller, request))["id"])
    return Nothing()


@handlers.of(api.SHOW_RESULT)
async def show_result(_: Supervisor, request: api.OfResult, call: Call) -> QueryResult:
    conversation = await conversations.find(call.db, call.caller, request)
    result = (await conversations.read_results(call.db, conversation["id"], [request.number])).get(request.number)
    if result is None:
        raise NotFound(f"This conversation has no result {request.number}.")
    if request.chart:
        result.chart = chart_of(result, request.chart)
        if result.chart is None and request.chart != "table":
            raise InvalidInput(PHRASES[result.language]("no_pie_chart" if request.chart == "pie" else "no_such_chart"))
    return result


@handlers.of(api.READ_ATTACHMENT)
async def read_attachment(_: Supervisor, request: api.Reading, call: Call) -> api.Passages:
    conversation = await conversations.find(call.db, call.caller, request)
    return await attachments.read(call.db, conversation["id"], request.name, request.about, request.page)
