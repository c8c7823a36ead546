"""Asking the user through their client.

Since 2026-07-28 a server returns its question, and the client repeats the call with the answer. Before, the server sent
a request of its own. Handlers know only the first way, and `on_any_revision` turns it into the second.
"""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Literal

import anyio
import mcp_types as types
from mcp import MCPError
from mcp.server import ServerRequestContext
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from leadline.contracts.chat import Confirmation

Context = ServerRequestContext[Any, Any]
Outcome = types.CallToolResult | types.InputRequiredResult
CallHandler = Callable[[Context, types.CallToolRequestParams], Awaitable[Outcome]]

_KEY = "confirm"
_FORM = {"type": "object", "properties": {_KEY: {"type": "boolean", "title": "Go ahead"}}, "required": [_KEY]}
_PATIENCE = 900
_LONGEST_QUESTION = 6000


def can_be_asked(context: Context) -> bool:
    capabilities = context.session.client_capabilities
    modes = capabilities.elicitation if capabilities else None
    return modes is not None and (modes.form is not None or modes.url is None)


def question_about(confirmation: Confirmation, state: str) -> types.InputRequiredResult | None:
    """None if the call is too long for a client's dialog, since nobody should approve what they were not shown."""
    call = f"{confirmation.tool_name} {json.dumps(confirmation.arguments, ensure_ascii=False, indent=2)}"
    message = "\n\n".join(filter(None, (confirmation.summary, call, confirmation.diff)))
    if len(message) > _LONGEST_QUESTION:
        return None
    request = types.ElicitRequest(params=types.ElicitRequestFormParams(message=message, requested_schema=_FORM))
    return types.InputRequiredResult(input_requests={_KEY: request}, request_state=state)


def decision_in(params: types.CallToolRequestParams) -> Literal["approve", "reject"] | None:
    """None if the dialog was closed with no choice."""
    answer = (params.input_responses or {}).get(_KEY)
    if not isinstance(answer, types.ElicitResult) or answer.action == "cancel":
        return None
    return "approve" if answer.action == "accept" and (answer.content or {}).get(_KEY) is True else "reject"


def on_any_revision(handler: CallHandler) -> CallHandler:
    async def call(context: Context, params: types.CallToolRequestParams) -> Outcome:
        outcome = await handler(context, params)
        while (
            isinstance(outcome, types.InputRequiredResult) and context.protocol_version not in MODERN_PROTOCOL_VERSIONS
        ):
            answers = {_KEY: await _elicit(context, outcome)}
            again = params.model_copy(update={"input_responses": answers, "request_state": outcome.request_state})
            outcome = await handler(context, again)
        return outcome

    return call


async def _elicit(context: Context, question: types.InputRequiredResult) -> types.ElicitResult:
    request = (question.input_requests or {})[_KEY]
    assert isinstance(request, types.ElicitRequest)
    with suppress(MCPError), anyio.move_on_after(_PATIENCE):
        return await context.session.elicit_form(request.params.message, _FORM, context.request_id)
    return types.ElicitResult(action="cancel")
