"""A dangerous call from an AI client, which waits as a stored record until its user decides."""

from typing import ClassVar, Literal
from uuid import UUID

from pydantic import Field, JsonValue

from leadline.contracts.access import Permission
from leadline.contracts.chat import Confirmation
from leadline.contracts.errors import ErrorBody
from leadline.contracts.operation import Category
from leadline.contracts.wire import Input, Title

CONFIRMATIONS = Category("core", service="mcp-gateway", tools=False)

CONFIRM_PAGE = "/confirm"


class HeldCall(Input):
    private: ClassVar[set[str]] = {"arguments"}

    operation: Title
    arguments: dict[str, JsonValue]


class McpConfirmation(Confirmation):
    status: Literal["waiting", "approved", "rejected", "expired"]
    url: str = Field(description="Where its user can decide.")
    reply: dict[str, JsonValue] | None = Field(None, description="Once it is approved and has been carried out.")
    error: ErrorBody | None = Field(None, description="If it was approved, and then failed.")


class OfConfirmation(Input):
    confirmation_id: UUID


class Verdict(OfConfirmation):
    action: Literal["approve", "reject"]


_ONE = "/v1/mcp/confirmations/{confirmation_id}"

HOLD_CALL = CONFIRMATIONS.declare(
    "hold_mcp_call",
    "Check a dangerous call, and store it until you decide. The same call, while it waits, is stored once.",
    HeldCall,
    McpConfirmation,
    Permission.SIGNED_IN,
    timeout=900,
)
GET_CONFIRMATION = CONFIRMATIONS.declare(
    "get_mcp_confirmation",
    "See whether the user has confirmed a call, and what came of it.",
    OfConfirmation,
    McpConfirmation,
    Permission.SIGNED_IN,
    f"GET {_ONE}",
    audited=False,
)
DECIDE_CONFIRMATION = CONFIRMATIONS.declare(
    "decide_mcp_confirmation",
    "Approve or reject an AI client's call. An approved one is carried out, once, with your present rights.",
    Verdict,
    McpConfirmation,
    Permission.SIGNED_IN,
    f"POST {_ONE}",
    timeout=3000,
)
