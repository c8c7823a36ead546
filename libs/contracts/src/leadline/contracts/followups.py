"""What to ask next."""

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.data import Now
from leadline.contracts.operation import Category
from leadline.contracts.query import Query
from leadline.contracts.wire import InProject, Language

FOLLOW_UPS = Category("query", service="query", tools=False)


class AfterQuery(InProject):
    query: Query = Field(description="Of the conversation's latest result.")
    language: Language = "en"
    now: Now | None = None


class FollowUps(BaseModel):
    suggestions: list[str] = Field(description="Four at most. Each works as the next message, with no model.")


SUGGEST_FOLLOW_UPS = FOLLOW_UPS.declare(
    "suggest_follow_ups",
    "Suggest short follow-ups to a query: a trend, a comparison, another breakdown, its top rows.",
    AfterQuery,
    FollowUps,
    Permission.VIEW,
    "POST /v1/projects/{project_id}/follow-ups",
    timeout=30,
)
