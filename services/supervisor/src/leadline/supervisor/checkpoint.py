"""All that another replica needs in order to carry a turn on."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

from leadline.contracts.chat import ChatRequest, ToolCallRecord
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


class Transcript(BaseModel):
    """What later turns read of an earlier one's checkpoint."""

    messages: list[Message] = []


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
    last_seq: int
