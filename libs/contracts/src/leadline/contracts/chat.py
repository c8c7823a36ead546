"""A turn of a conversation, and the events that tell its story."""

from datetime import datetime
from typing import Annotated, ClassVar, Literal, Self
from uuid import UUID

from pydantic import Base64Bytes, BaseModel, BeforeValidator, Field, JsonValue, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.data import Now, Projects, Question
from leadline.contracts.errors import ErrorBody
from leadline.contracts.files import ReadOptions
from leadline.contracts.operation import Category
from leadline.contracts.query import Filter
from leadline.contracts.results import ChartKind, QueryResult
from leadline.contracts.scenarios import ANALYTICS, AdapterName, AgentResult, Scenario, ScenarioId
from leadline.contracts.wire import InProject, Input, Nothing, Page, Paged, Secret, Title, pattern

CHAT = Category("chat", service="supervisor", tools=False)

SessionId = Annotated[str, Field(pattern=pattern(r"^[\w.:-]{1,128}$", "be up to 128 letters, digits or _ . : -"))]
ResultNumber = Annotated[int, Field(ge=1, lt=2**31)]
Intent = Literal[
    "alert",
    "dashboard",
    "collaboration_group",
    "project_space",
    "user_segment",
    "event_analysis",
    "data_report",
    "config",
    "analysis",
    "query",
]
State = Literal["init", "intent_parse", "planning", "executing", "waiting", "done", "failed"]


class Attachment(Input):
    """A table, by its name's ending, becomes queryable in this conversation. Any other text becomes readable."""

    name: Title
    content: str | None = Field(None, description="Its text.")
    content_base64: Base64Bytes | None = Field(None, description="Or its bytes.")
    options: ReadOptions = ReadOptions()

    @model_validator(mode="after")
    def _one_content(self) -> Self:
        if (self.content is None) == (self.content_base64 is None):
            raise ValueError("give exactly one of content and content_base64")
        return self


def _as_number(reference: object) -> object:
    """`3`, `"#3"`, `"@chart3"` and `{"type": "chart", "id": 3}` all name the same result."""
    value = reference.get("id") if isinstance(reference, dict) else reference
    return value.lstrip("#@abcdefghijklmnopqrstuvwxyz :") if isinstance(value, str) else value


class ChatMessage(InProject):
    private: ClassVar[set[str]] = {"message", "attachments", "scenario"}

    message: Question
    session_id: SessionId | None = Field(None, description="Continues, or starts, that conversation of yours.")
    scenario_id: ScenarioId | None = Field(None, description="The assistant that answers. By default, the analyst.")
    document_ids: list[UUID] = Field([], max_length=1000, description="A scenario searches, or reviews, only these.")
    target_project_ids: Projects = []
    now: Now | None = None
    intent: Intent | Literal["report", "unknown"] | None = Field(
        None, description="`query` and `analysis` go straight to that agent. Any other ranks the tools on offer."
    )
    context_refs: list[Annotated[ResultNumber, BeforeValidator(_as_number)]] = Field(
        [], max_length=10, description="Earlier results of the conversation that this is about, by their `number`."
    )
    filters: list[Filter] = Field(
        [], max_length=8, description="Asks why the latest result, or the one referred to, moved within this segment."
    )


class ChatRequest(ChatMessage):
    attachments: list[Attachment] = Field([], max_length=10)
    scenario: Scenario | None = Field(None, description="For an administrator: one that is in no file of the server's.")
    adapter: AdapterName | None = Field(None, description="In place of the scenario's own.")
    ai_model: Title | None = Field(None, description="Your own language model, for this turn.")
    ai_base_url: Annotated[str, Field(max_length=2000)] | None = None
    ai_api_key: Secret | None = None


class TurnAccepted(BaseModel):
    turn_id: UUID
    session_id: str


class Confirmation(BaseModel):
    confirmation_id: UUID
    call_id: str
    tool_name: str
    arguments: dict[str, JsonValue] = Field(description="Exactly what will be run.")
    summary: str = Field(description="What it will do, written by code.")
    diff: str = ""
    expires_at: datetime


class ChatResult(AgentResult, TurnAccepted):
    results: list[QueryResult] = []
    suggestions: list[str] = Field([], description="Questions that work, offered with a clarification.")
    confirmation: Confirmation | None = None
    intent: Intent = "query"
    trace_id: str = Field("", description="The same before and after a confirmation.")


class Thinking(BaseModel):
    type: Literal["thinking"] = "thinking"
    content: str


class ToolCalled(BaseModel):
    type: Literal["tool_call"] = "tool_call"
    call_id: str
    tool_name: str
    arguments: dict[str, JsonValue]


class ToolReturned(BaseModel):
    type: Literal["tool_result"] = "tool_result"
    call_id: str
    tool_name: str
    success: bool
    result: QueryResult | None = None
    error: str = ""
    rejected: bool = Field(False, description="Whether it was not run because the user said no.")


class ToolConfirm(Confirmation):
    type: Literal["tool_confirm"] = "tool_confirm"


class TextDelta(BaseModel):
    """Provisional and unnumbered. `reset` discards the deltas since the last `text`."""

    type: Literal["block_delta"] = "block_delta"
    content: str = ""
    reset: bool = False


class Text(BaseModel):
    type: Literal["text"] = "text"
    content: str


class Done(ChatResult):
    type: Literal["done"] = "done"


class Failed(ErrorBody):
    type: Literal["error"] = "error"
    result: ChatResult | None = None


Event = Annotated[
    Thinking | ToolCalled | ToolReturned | ToolConfirm | TextDelta | Text | Done | Failed, Field(discriminator="type")
]


class NumberedEvent(BaseModel):
    seq: int | None = Field(description="Counts from 1 within the turn. Deltas have none.")
    event: Event


class OfTurn(Input):
    turn_id: UUID


class EventsAfter(OfTurn):
    after: int = Field(0, ge=0, lt=2**31)


class TurnEvents(BaseModel):
    events: list[NumberedEvent]
    finished: bool = False
    state: State = "init"


class Decision(Input):
    session_id: SessionId
    action: Literal["approve", "reject"]
    confirmation_id: UUID | None = Field(None, description="The one that you saw. If another waits, nothing happens.")


class Resumed(TurnAccepted):
    after: int = Field(description="The number of the last event before the turn went on.")


class OfConversation(InProject):
    session_id: SessionId


class TurnsOf(OfConversation, Paged):
    limit: int = Field(100, ge=1, le=500)


class ConversationsOf(InProject, Paged):
    scenario_id: ScenarioId = ANALYTICS


class Renaming(OfConversation):
    private: ClassVar[set[str]] = {"title"}

    title: Title


class PastTurn(BaseModel):
    turn_id: UUID
    message: str
    attachments: list[str]
    state: State


class ConversationInfo(BaseModel):
    session_id: str
    title: str
    updated_at: datetime


class Conversation(ConversationInfo):
    turns: list[PastTurn] = Field(description="The latest, oldest first.")
    next_cursor: int | None = Field(None, description="For the turns before these.")


class OfResult(OfConversation):
    number: ResultNumber = Field(description="3 for r3.")
    chart: ChartKind | None = None


class Reading(OfConversation):
    private: ClassVar[set[str]] = {"name", "about"}

    name: Title
    about: Annotated[str, Field(max_length=4000)] | None = Field(None, description="Gives the passages about this.")
    page: int = Field(1, ge=1, lt=10**6, description="Otherwise, this page.")


class Passages(BaseModel):
    name: str
    passages: list[str]
    pages: int


def live_subject(turn_id: UUID) -> str:
    return f"leadline.live.{turn_id}"


_CONVERSATION = "/v1/projects/{project_id}/conversations/{session_id}"

START_TURN = CHAT.declare(
    "start_turn",
    "Store a message for an answer, and return at once. /agent/chat also waits for it.",
    ChatRequest,
    TurnAccepted,
    Permission.VIEW,
    "POST /v1/turns",
    writes=True,
)
READ_TURN_EVENTS = CHAT.declare(
    "read_turn_events",
    "Read the state and the stored events of one of your turns.",
    EventsAfter,
    TurnEvents,
    Permission.SIGNED_IN,
    "GET /v1/turns/{turn_id}/events",
    audited=False,
)
CANCEL_TURN = CHAT.declare(
    "cancel_turn",
    "Stop one of your turns. A change that it had already sent is still made.",
    OfTurn,
    Nothing,
    Permission.SIGNED_IN,
    "POST /v1/turns/{turn_id}/cancel",
    writes=True,
)
DECIDE = CHAT.declare(
    "decide_confirmation",
    "Approve or reject what a turn of yours waits for, and return at once. /agent/chat/…/confirm also waits.",
    Decision,
    Resumed,
    Permission.SIGNED_IN,
    "POST /v1/conversations/{session_id}/decision",
    writes=True,
)
LIST_CONVERSATIONS = CHAT.declare(
    "list_conversations",
    "List your conversations in a project, the latest first.",
    ConversationsOf,
    Page[ConversationInfo],
    Permission.VIEW,
    "GET /v1/projects/{project_id}/conversations",
    audited=False,
)
GET_CONVERSATION = CHAT.declare(
    "get_conversation",
    "List the turns of one of your conversations.",
    TurnsOf,
    Conversation,
    Permission.VIEW,
    f"GET {_CONVERSATION}",
)
RENAME_CONVERSATION = CHAT.declare(
    "rename_conversation",
    "Give one of your conversations a title.",
    Renaming,
    Nothing,
    Permission.VIEW,
    f"PATCH {_CONVERSATION}",
    writes=True,
)
DELETE_CONVERSATION = CHAT.declare(
    "delete_conversation",
    "Delete one of your conversations, with its attachments.",
    OfConversation,
    Nothing,
    Permission.VIEW,
    f"DELETE {_CONVERSATION}",
    writes=True,
    dangerous=True,
    timeout=60,
)
SHOW_RESULT = CHAT.declare(
    "show_result",
    "Show an earlier result of the conversation again, as another kind of chart if asked, with no new query.",
    OfResult,
    QueryResult,
    Permission.VIEW,
    f"GET {_CONVERSATION}/results/{{number}}",
    tool=True,
)
READ_ATTACHMENT = CHAT.declare(
    "read_attachment",
    "Read a text document that is attached to the conversation.",
    Reading,
    Passages,
    Permission.VIEW,
    f"GET {_CONVERSATION}/attachment",
    tool=True,
)
