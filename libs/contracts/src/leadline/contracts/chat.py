"""A turn of a conversation, and the events that tell its story."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field, JsonValue

from leadline.contracts.access import Permission
from leadline.contracts.data import Now, Projects, Question
from leadline.contracts.errors import ErrorBody
from leadline.contracts.operation import Category
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import InProject, Input, pattern

CHAT = Category("chat", service="supervisor")

SessionId = Annotated[str, Field(pattern=pattern(r"^[\w.:-]{1,128}$", "be up to 128 letters, digits or _ . : -"))]


class ChatRequest(InProject):
    message: Question
    session_id: SessionId | None = Field(None, description="Continues, or starts, that conversation of yours.")
    target_project_ids: Projects = []
    now: Now | None = None


class TurnAccepted(BaseModel):
    turn_id: UUID
    session_id: str


class ToolCallRecord(BaseModel):
    tool_name: str
    success: bool
    arguments: dict[str, JsonValue]
    result: dict[str, JsonValue] = Field({}, description="In brief. Whole query results are in `results`.")
    error: str = ""


class ChatResult(TurnAccepted):
    status: Literal["success", "needs_clarification", "needs_confirmation", "error"]
    answer: str
    results: list[QueryResult] = []
    suggestions: list[str] = Field([], description="Questions that work, offered with a clarification.")
    structured_output: dict[str, JsonValue] = {}
    references: list[JsonValue] = []
    tool_calls: list[ToolCallRecord] = []
    raw_output: str = ""
    model_name: str = ""
    latency_ms: int = 0
    error: str = ""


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


Event = Annotated[Thinking | ToolCalled | ToolReturned | TextDelta | Text | Done | Failed, Field(discriminator="type")]


class NumberedEvent(BaseModel):
    seq: int | None = Field(description="Counts from 1 within the turn. Deltas have none.")
    event: Event


class EventsAfter(Input):
    turn_id: UUID
    after: int = Field(0, ge=0, lt=2**31)


class TurnEvents(BaseModel):
    events: list[NumberedEvent]
    finished: bool = False


class OfConversation(InProject):
    session_id: SessionId


class PastTurn(BaseModel):
    turn_id: UUID
    message: str


class Conversation(BaseModel):
    session_id: str
    turns: list[PastTurn] = Field(description="The latest 100, oldest first.")


def live_subject(turn_id: UUID) -> str:
    return f"leadline.live.{turn_id}"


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
    "Read the stored events of one of your turns.",
    EventsAfter,
    TurnEvents,
    Permission.SIGNED_IN,
    "GET /v1/turns/{turn_id}/events",
    audited=False,
)
GET_CONVERSATION = CHAT.declare(
    "get_conversation",
    "List the turns of one of your conversations.",
    OfConversation,
    Conversation,
    Permission.VIEW,
    "GET /v1/projects/{project_id}/conversations/{session_id}",
)
