"""What Leadline remembers: of a conversation, and of its user."""

from datetime import datetime
from typing import Annotated, ClassVar, Literal
from uuid import UUID

from pydantic import AwareDatetime, BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.chat import OfConversation, SessionId
from leadline.contracts.operation import Category
from leadline.contracts.query import Period
from leadline.contracts.wire import InProject, Input, Language, Nothing, ProjectId, Title, pattern

MEMORY = Category("memory", service="supervisor")

MAX_FACT_LENGTH = 500
MAX_USER_FACTS = 100
MAX_CONVERSATION_FACTS = 20

FactType = Literal["preference", "business_rule", "metric_definition", "dimension_value", "time_range", "threshold"]
Scope = Literal["conversation", "project", "all_projects"]
Source = Literal["user", "model", "api"]


class NewFact(InProject):
    private: ClassVar[set[str]] = {"value", "key"}

    value: Annotated[str, Field(max_length=MAX_FACT_LENGTH, pattern=pattern(r"\S", "not be blank"))] = Field(
        description="The user's own words, copied exactly, such as `only iOS`."
    )
    fact_type: FactType | None = Field(None, description="By default, told from the words.")
    scope: Scope = "project"
    expires_at: AwareDatetime | None = None
    key: Title | None = Field(None, description="A fact replaces one with the same key. By default, its subject.")
    confidence: float = Field(1, ge=0, le=1)
    source: Source = "api"
    session_id: SessionId | None = Field(None, description="For the scope `conversation`.")
    language: Language | None = None


class Fact(BaseModel):
    fact_id: UUID
    fact_type: FactType
    key: str
    value: str
    scope: Scope
    project_id: str | None = Field(description="Null for all projects.")
    confidence: float
    source: Source
    created_at: datetime
    expires_at: datetime | None = None
    standing: str = Field("", description="What code adds to each query. If empty, only a model can follow the fact.")
    understood: str = Field("", description="How the parser read that.")
    names_a_value: bool = Field(False, description="Whether it has a value of some dimension, and so may restrict.")


class Remembered(BaseModel):
    fact: Fact
    replaced: list[Fact] = []
    said: str = Field(description="What was understood, for the user.")


class FactsOf(Input):
    project_id: ProjectId | None = Field(None, description="Only those that hold in this project.")


class Facts(BaseModel):
    facts: list[Fact] = Field(description="Oldest first.")


class OfFact(Input):
    fact_id: UUID


class Entities(BaseModel):
    period: Period | None = None
    metrics: list[str] = []
    dimensions: list[str] = []


class Clarification(BaseModel):
    message: str
    question: str = Field(description="What Leadline asked in return.")
    choices: list[str] = []


class Notes(BaseModel):
    entities: Entities = Field(Entities(), description="Of the latest result.")
    facts: list[Fact] = []
    clarifications: list[Clarification] = Field([], description="Those still open.")


class ConversationContext(Notes):
    user_facts: list[Fact]
    summary: str = Field(description="Of the turns that a model is no longer sent whole.")


class ContextMetrics(BaseModel):
    model_calls: int
    input_tokens: int
    output_tokens: int
    compactions: int
    mean_compression_ratio: float | None = Field(description="Tokens after a compaction, over tokens before.")


_CONTEXT = "/v1/projects/{project_id}/conversations/{session_id}/context"

REMEMBER = MEMORY.declare(
    "remember",
    "Remember a preference, rule, definition or standing filter that the user states, for later questions.",
    NewFact,
    Remembered,
    Permission.VIEW,
    "POST /v1/projects/{project_id}/memory",
    writes=True,
    timeout=40,
)
RECALL = MEMORY.declare(
    "recall_memory",
    "List the facts that Leadline remembers about you.",
    FactsOf,
    Facts,
    Permission.SIGNED_IN,
    "GET /v1/memory",
    unscoped=True,
)
FORGET = MEMORY.declare(
    "forget_fact",
    "Delete one fact from what Leadline remembers about you.",
    OfFact,
    Nothing,
    Permission.SIGNED_IN,
    "DELETE /v1/memory/{fact_id}",
    writes=True,
    dangerous=True,
    unscoped=True,
)
FORGET_ALL = MEMORY.declare(
    "forget_everything",
    "Delete the facts that Leadline remembers about you.",
    FactsOf,
    Nothing,
    Permission.SIGNED_IN,
    "DELETE /v1/memory",
    writes=True,
    dangerous=True,
    unscoped=True,
)
GET_CONTEXT = MEMORY.declare(
    "get_context",
    "Read what one of your conversations carries from turn to turn.",
    OfConversation,
    ConversationContext,
    Permission.VIEW,
    f"GET {_CONTEXT}",
    tool=False,
)
CLEAR_CONTEXT = MEMORY.declare(
    "clear_context",
    "Make one of your conversations start afresh. Its turns and attachments can still be read.",
    OfConversation,
    Nothing,
    Permission.VIEW,
    f"DELETE {_CONTEXT}",
    tool=False,
    writes=True,
)
GET_CONTEXT_METRICS = MEMORY.declare(
    "get_context_metrics",
    "Count the chat's tokens and compactions over the last hour.",
    Nothing,
    ContextMetrics,
    Permission.ADMINISTER,
    "GET /v1/context-metrics",
    tool=False,
)
