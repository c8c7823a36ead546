"""All that another replica needs in order to carry a turn on."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel, JsonValue

from leadline.contracts.access import Scope
from leadline.contracts.chat import ChatMessage, Confirmation, Intent, State
from leadline.contracts.endpoints import OwnModel
from leadline.contracts.memory import Notes
from leadline.contracts.outputs import PartNotes
from leadline.contracts.query import Query
from leadline.contracts.results import Format, QueryResult
from leadline.contracts.scenarios import Excerpt, Scenario, ToolCallRecord
from leadline.runtime.models import Message

Arguments = dict[str, JsonValue]
Step = Literal["attach", "parse", "read", "think", "use_tools"]
_STATES: dict[Step, State] = {
    "attach": "intent_parse",
    "parse": "intent_parse",
    "read": "executing",
    "think": "planning",
    "use_tools": "executing",
}
_NOT_RUN = json.dumps({"error": "The turn ended before this call's outcome was known."})


def json_object(text: str | None) -> Arguments | None:
    """Broken JSON is not mended, since a call that was cut off would then look whole. Nor is half a character."""

    def refuse(constant: str) -> None:
        raise ValueError(constant)

    try:
        arguments = json.loads(text or "{}", parse_constant=refuse)
        json.dumps(arguments, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None


class Thread(BaseModel):
    """What each turn hands on to the next."""

    query: Query | None = None
    """The latest, which a follow-up edits."""
    in_attachments: bool = False
    """Whether that was about the attached tables."""
    unclear_question: str | None = None
    offered: list[str] = []
    """What the last turn suggested in place of that question."""
    result_count: int = 0
    last_results: list[int] = []
    """The numbers of those of the last turn that had any."""
    tables: list[str] = []
    documents: list[str] = []
    notes: Notes = Notes()
    topic: str = ""
    """The end of what a scenario has been asked so far."""
    reviewed: list[UUID] = []
    """The documents that it last read whole."""


class Transcript(BaseModel):
    """What later turns read of an earlier one's checkpoint."""

    messages: list[Message] = []
    """The turn as a model sees it."""
    thread: Thread = Thread()

    def closed(self) -> list[Message]:
        """Providers refuse a history in which a tool call has no result, as after a cancel or a failure."""
        if not self.messages or not (calls := self.messages[-1].get("tool_calls")):
            return self.messages
        return [*self.messages, *({"role": "tool", "tool_call_id": call["id"], "content": _NOT_RUN} for call in calls)]


class PlannedCall(BaseModel):
    id: str
    name: str
    arguments: Arguments
    request: str = ""
    """The operation's whole input as JSON, fixed when the call was checked. It is what a confirmation approves."""
    in_attachments: bool = False
    is_final: bool = False
    confirmation: Confirmation | None = None
    reply: Arguments | None = None
    """Once it has run or been refused: what the model is told."""


class Case(BaseModel):
    """What a scenario has read so far."""

    passages: list[Excerpt] = []
    """Those that may be cited."""
    given: list[int] = []
    """Which of them come with the message. The others came from tools, or with a part of a long document."""
    numbered: int = 0
    """The highest number that a passage has had."""
    whole: list[Excerpt] = []
    """Of the documents that are read whole, what is still to be read."""
    whole_count: int = 0
    standards: list[UUID] = []
    """The other documents, against which those are judged."""
    parts: list[PartNotes] = []
    notes: list[str] = []
    refusals: list[str] = []
    left_out: int = 0
    """Items of the model's that failed their check."""

    def number(self, source: str, content: str, chunk_id: int | None = None, **more: Any) -> Excerpt:
        """A chunk that is found again keeps its number."""
        if chunk_id and (known := next((each for each in self.passages if each.chunk_id == chunk_id), None)):
            return known
        self.numbered += 1
        return Excerpt(citation=self.numbered, source=source, content=content, chunk_id=chunk_id, **more)

    def keep(self, passages: Iterable[Excerpt]) -> None:
        self.passages = list({each.citation: each for each in (*self.passages, *passages)}.values())


class Checkpoint(Transcript):
    next_step: Step = "parse"
    first_epoch: int = 0
    """Claims up to this one were not interruptions."""
    intent: Intent = "query"
    references: list[int] = []
    model_name: str = ""
    rounds: int = 0
    idle_rounds: int = 0
    """In a row, in which no call worked."""
    is_repairing: bool = False
    calls: list[PlannedCall] = []
    """Of this round. With no `model_name`, code made them from a command."""
    found_tools: list[str] = []
    results: list[QueryResult] = []
    tool_calls: list[ToolCallRecord] = []
    values: list[tuple[str, Format, str]] = []
    """What was calculated, each with its expression."""
    case: Case = Case()
    sources: list[str] = []
    """Texts whose numbers the answer may repeat."""
    announcements: list[str] = []
    """What was remembered, in code's words. The answer begins with them."""
    is_about_memory: bool = False
    """Such a turn is kept from later ones' history, where a forgotten fact would live on."""

    @property
    def state(self) -> State:
        return _STATES[self.next_step]


@dataclass
class Turn:
    """A claimed turn. Its writes count only while `epoch` is the newest."""

    id: UUID
    epoch: int
    conversation_id: int
    user_id: str
    scope: Scope | None
    """Of the credential that started it."""
    session_id: str
    request: ChatMessage
    scenario: Scenario
    own_model: OwnModel | None
    attachment_names: list[str]
    trace: dict[str, str]
    accepted_at: float
    state: Checkpoint
    last_seq: int
    decision: tuple[UUID, str] | None
    """The user's answer, with the confirmation that it is for. It comes only from `decide_confirmation`."""

    @property
    def thread(self) -> Thread:
        return self.state.thread
