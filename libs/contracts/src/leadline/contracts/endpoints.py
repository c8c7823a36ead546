"""Which language model each agent calls, and how many tokens each user may spend on it."""

import re
from datetime import date, datetime
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import AfterValidator, BaseModel, Field, SecretStr, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.identity import ForUser, OfUser, UsersWanted
from leadline.contracts.operation import Category
from leadline.contracts.wire import Input, Nothing, Page, Secret, Title, pattern

ENDPOINTS = Category("config", service="identity", tools=False)

SETTLE_SUBJECT = "leadline.work.tokens"

Agent = Literal["default", "supervisor", "query", "analyst", "report", "watcher", "embedding"]


def _fit_for_a_header(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not re.fullmatch(r"[!-~]*", text):
        raise ValueError("must be ASCII, with no spaces or line breaks in it")
    return SecretStr(text)


ModelKey = Annotated[Secret, AfterValidator(_fit_for_a_header)]
BaseUrl = Annotated[
    str,
    Field(
        pattern=pattern(r"^https?://[^@?#\s/][^@?#\s]*$", "be an http(s) URL with no login or query in it"),
        max_length=2000,
    ),
]
# Some providers put the name in the request's path.
_PART = r"[A-Za-z0-9@][A-Za-z0-9_.:@+-]*"
OwnModelName = Annotated[
    str,
    Field(
        pattern=pattern(rf"^{_PART}(/{_PART})*$", "be a model's name, such as deepseek/deepseek-chat"),
        max_length=200,
    ),
]


class OwnModel(Input):
    """What one request asks for in place of the configured model."""

    model: OwnModelName | None = None
    base_url: BaseUrl | None = None
    api_key: ModelKey | None = None


class ModelAddress(Input):
    model: Title = Field(description="A litellm name, such as `deepseek/deepseek-chat`, or a bare name with base_url.")
    base_url: BaseUrl | None = None
    api_key: ModelKey | None = Field(
        None, description="If left out, the stored key is kept for the same provider and base URL. Empty removes it."
    )


class Tuning(Input):
    temperature: float | None = Field(None, ge=0, le=2)
    max_tokens: int | None = Field(None, ge=1, le=1_000_000, description="The longest reply.")
    timeout: float | None = Field(None, gt=0, le=3600, description="Seconds that the model may stay silent.")
    time_limit: float | None = Field(None, gt=0, le=3600, description="Seconds for a call, with retries and fallback.")
    retries: int | None = Field(None, ge=0, le=10)


class ModelEndpoint(Tuning, ModelAddress):
    fallback: ModelAddress | None = Field(None, description="Called when this model fails.")


class OfAgent(Input):
    agent: Agent = "default"


class EndpointChange(ModelEndpoint, OfAgent):
    @model_validator(mode="after")
    def _one_embedding_model(self) -> Self:
        if self.agent == "embedding" and self.fallback:
            raise ValueError("an embedding endpoint has no fallback, since two models' vectors cannot be compared")
        return self


class ShownAddress(BaseModel):
    model: str | None = None
    base_url: str | None = None
    has_api_key: bool = False


class ModelStatus(Tuning, ShownAddress):
    agent: Agent
    source: Literal["stored", "default", "settings"] | None = Field(
        None, description="Stored for this agent, inherited from the stored default, or from LEADLINE_MODEL."
    )
    fallback: ShownAddress | None = None


class ResolvedEndpoint(BaseModel):
    endpoint: ModelEndpoint | None


class Trial(BaseModel):
    model: str
    is_fallback: bool
    answers: bool = False
    calls_tools: bool | None = Field(None, description="Null if the agent needs no tools, or there was no answer.")
    seconds: float = 0
    problem: str | None = None


class Trials(BaseModel):
    ok: bool
    trials: list[Trial]


class QuotaChange(OfUser):
    daily_tokens: int | None = Field(ge=0, le=10**15, description="Null goes back to LEADLINE_DAILY_TOKENS.")


class TokenUsage(BaseModel):
    user_id: str
    used: int = Field(description="Today's tokens, with those reserved for calls under way.")
    daily_tokens: int | None = Field(description="Null is no limit.")
    resets_at: datetime


class UserUsage(TokenUsage):
    name: str
    has_own_quota: bool
    days: dict[date, int] = Field(description="The tokens of each of the last 30 days in UTC that has any.")


class Reservation(OfUser):
    id: UUID
    input_tokens: int
    output_tokens: int


class Settlement(BaseModel):
    id: UUID
    tokens: int


SET_MODEL_ENDPOINT = ENDPOINTS.declare(
    "set_model_endpoint",
    "Choose the language model, for one agent or as the default. Its key is stored encrypted and never shown again.",
    EndpointChange,
    ModelStatus,
    Permission.ADMINISTER,
    "PUT /v1/model-endpoint",
    writes=True,
    dangerous=True,
)
GET_MODEL_ENDPOINT = ENDPOINTS.declare(
    "get_model_endpoint",
    "Show which language model an agent uses.",
    OfAgent,
    ModelStatus,
    Permission.ADMINISTER,
    "GET /v1/model-endpoint",
)
LIST_MODEL_ENDPOINTS = ENDPOINTS.declare(
    "list_model_endpoints",
    "Show which language model each agent uses.",
    Nothing,
    Page[ModelStatus],
    Permission.ADMINISTER,
    "GET /v1/model-endpoints",
)
DELETE_MODEL_ENDPOINT = ENDPOINTS.declare(
    "delete_model_endpoint",
    "Forget an agent's stored language model, so that the default or the LEADLINE_MODEL settings apply.",
    OfAgent,
    ModelStatus,
    Permission.ADMINISTER,
    "DELETE /v1/model-endpoint",
    writes=True,
    dangerous=True,
)
TEST_MODEL_ENDPOINT = ENDPOINTS.declare(
    "test_model_endpoint",
    "Check that an agent's language model and its fallback answer, and can call tools.",
    OfAgent,
    Trials,
    Permission.ADMINISTER,
    "POST /v1/model-endpoint/test",
    timeout=150,
)
RESOLVE_MODEL_ENDPOINT = ENDPOINTS.declare(
    "resolve_model_endpoint",
    "Get an agent's language model with its key, in order to call it.",
    OfAgent,
    ResolvedEndpoint,
    Permission.SERVICE,
)
SET_TOKEN_QUOTA = ENDPOINTS.declare(
    "set_token_quota",
    "Set how many model tokens a user may spend each day.",
    QuotaChange,
    TokenUsage,
    Permission.ADMINISTER,
    "PUT /v1/users/{user_id}/token-quota",
    writes=True,
    dangerous=True,
    tool=True,
)
GET_TOKEN_USAGE = ENDPOINTS.declare(
    "get_token_usage",
    "Show how many model tokens a user has spent today, and their quota.",
    ForUser,
    TokenUsage,
    Permission.SIGNED_IN,
    "GET /v1/token-usage",
    tool=True,
)
LIST_TOKEN_USAGE = ENDPOINTS.declare(
    "list_token_usage",
    "List users' quotas and usage of model tokens over 30 days. Only an administrator sees other users'.",
    UsersWanted,
    Page[UserUsage],
    Permission.SIGNED_IN,
    "GET /v1/token-usage/users",
    tool=True,
)
# A reservation's id makes it happen once, so it is spared the receipt and audit entry of a write.
RESERVE_TOKENS = ENDPOINTS.declare(
    "reserve_tokens",
    "Set tokens aside from a user's quota, for a call that is about to start.",
    Reservation,
    Nothing,
    Permission.SERVICE,
)
