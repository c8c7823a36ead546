"""What users think of their answers."""

from datetime import datetime
from typing import ClassVar
from uuid import UUID

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.chat import OfConversation, OfTurn
from leadline.contracts.operation import Category
from leadline.contracts.wire import InProject, Nothing, Page, Paged

FEEDBACK = Category("feedback", service="supervisor", tools=False)


class NewFeedback(OfTurn):
    private: ClassVar[set[str]] = {"comment"}

    useful: bool
    comment: str = Field("", max_length=4000)
    share: bool = Field(False, description="Also show the project's admins this turn's question and answer text.")


class Feedback(BaseModel):
    turn_id: UUID
    useful: bool
    comment: str
    share: bool
    updated_at: datetime


class ReceivedFeedback(Feedback):
    user_id: str
    trace_id: str
    question: str | None = Field(description="Null unless its user shared it.")
    answer: str | None = Field(description="Null unless its user shared it.")


class FeedbackOf(InProject, Paged):
    useful: bool | None = Field(None, description="Only the useful, or only the others.")


SET_FEEDBACK = FEEDBACK.declare(
    "set_feedback",
    "Say whether the answer of one of your turns was useful. It replaces what you said before.",
    NewFeedback,
    Feedback,
    Permission.SIGNED_IN,
    "PUT /v1/turns/{turn_id}/feedback",
    writes=True,
)
REMOVE_FEEDBACK = FEEDBACK.declare(
    "remove_feedback",
    "Take back your feedback on a turn, with whatever it shared.",
    OfTurn,
    Nothing,
    Permission.SIGNED_IN,
    "DELETE /v1/turns/{turn_id}/feedback",
    writes=True,
)
GET_CONVERSATION_FEEDBACK = FEEDBACK.declare(
    "get_conversation_feedback",
    "Read all your feedback in one of your conversations.",
    OfConversation,
    Page[Feedback],
    Permission.VIEW,
    "GET /v1/projects/{project_id}/conversations/{session_id}/feedback",
    audited=False,
)
LIST_FEEDBACK = FEEDBACK.declare(
    "list_feedback",
    "List the feedback of a project's users, newest first.",
    FeedbackOf,
    Page[ReceivedFeedback],
    Permission.MANAGE,
    "GET /v1/projects/{project_id}/feedback",
)
