"""All that another replica needs in order to carry a turn on."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

from leadline.contracts.chat import ChatRequest, ToolCallRecord
from leadline.contracts.query import Query
from leadline.contracts.results import QueryResult
from leadline.runtime.models import Message


class Checkpoint(BaseModel):
    next_step: Literal["parse", "think", "use_tools"] = "parse"
    rounds: int = 0
    model_name: str = ""
    messages: list[Message] = []
    """The turn so far, as a model sees it."""
    results: list[QueryResult] = []
    tool_calls: list[ToolCallRecord] = []


class Thread(BaseModel):
    """What the parser needs of the conversation so far."""

    query: Query | None = None
    """The latest, which a follow-up edits."""
    unclear_question: str | None = None
    offered: list[str] = []
    """What the last turn suggested in place of that question."""


class Transcript(BaseModel):
    """What later turns read of an earlier one's checkpoint."""

    messages: list[Message] = []
    thread: Thread = Thread()


@dataclass
class Turn:
    """A claimed turn. Its writes count only while `epoch` is the newest."""

    id: UUID
    epoch: int
    conversation_id: int
    user_id: str
    session_id: str
    request: ChatRequest
    trace: dict[str, str]
    accepted_at: float
    state: Checkpoint
    thread: Thread
    last_seq: int
