"""A tool call: completed, confirmed if it is dangerous, carried out over the bus, and answered or explained."""

from contextlib import AsyncExitStack
from typing import Any, TypeVar
from uuid import uuid4

import mcp_types as types
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from rapidfuzz import process

from leadline.contracts.confirmations import DECIDE_CONFIRMATION, GET_CONFIRMATION, HOLD_CALL
from leadline.contracts.errors import Forbidden, InvalidInput, LeadlineError, NeedsConfirmation, NotFound, TooLarge
from leadline.contracts.modelling import Edit
from leadline.contracts.operation import Operation
from leadline.contracts.reports import GENERATE_REPORT, ReportInfo, progress_subject
from leadline.mcp_gateway.replies import LONGEST_REPLY, for_a_model
from leadline.mcp_gateway.server import catalogue, chat, shortcuts
from leadline.mcp_gateway.server.asking import Outcome, decision_in, question_about
from leadline.mcp_gateway.server.catalogue import Tool
from leadline.mcp_gateway.server.exchange import Arguments, Exchange
from leadline.runtime.wrapper import as_leadline_error

Model = TypeVar("Model", bound=BaseModel)
Reply = dict[str, Any] | types.InputRequiredResult

_ADVICE = {
    "not_understood": "Or call query_data with a typed `query`, using the names from list_metrics and describe_data.",
    "invalid_query": "list_metrics and describe_data have all the names, and list_dimension_values the values.",
}


async def call_tool(exchange: Exchange, params: types.CallToolRequestParams) -> Outcome:
    """A failure is a result, not a protocol error, so that the model reads it and can mend its call."""
    tool, arguments = None, params.arguments or {}
    try:
        if (tool := _named(exchange, params.name)) is catalogue.CALL_TOOL:
            inner = _checked(shortcuts.AnyCall, arguments)
            tool, arguments = _named(exchange, inner.name), inner.arguments
        reply = await _run(exchange, tool, _in_a_project(exchange, tool, arguments), params)
        if isinstance(reply, types.InputRequiredResult):
            return reply
        text = to_json(reply)
        if len(text) > 4 * LONGEST_REPLY and not (tool.operation and tool.operation.writes):
            raise TooLarge("The reply is too long for a model. Ask for less: give `about`, a filter or a `limit`.")
    except Exception as raised:
        return types.CallToolResult(content=[_explained(as_leadline_error(raised), tool)], is_error=True)
    return types.CallToolResult(content=[types.TextContent(text=text.decode())], structured_content=reply)


def _explained(error: LeadlineError, tool: Tool | None) -> types.TextContent:
    lines = [f"{error.code}: {error.message}"]
    if details := {key: value for key, value in error.details.items() if value and key not in ("problems", "reason")}:
        lines.append(to_json(details).decode())
    if tool and isinstance(error, InvalidInput):
        lines.append(
            f"{tool.name} takes: {', '.join(catalogue.listing(tool, False)['inputSchema']['properties']) or 'nothing'}."
        )
    return types.TextContent(text="\n".join(filter(None, (*lines, _ADVICE.get(error.code)))))


def _named(exchange: Exchange, name: str) -> Tool:
    if tool := catalogue.TOOLS.get(name):
        return tool
    names = [tool.name for tool in catalogue.listed(exchange.visit.caller, {catalogue.ALL})]
    near = ", ".join(match[0] for match in process.extract(name[:80], names, limit=3))
    raise NotFound(f"There is no tool '{name[:80]}'. The nearest are {near}; find_tools looks for others.")


def _checked(kind: type[Model], arguments: Arguments) -> Model:
    try:
        return kind.model_validate_json(to_json(arguments))
    except ValidationError as error:
        raise InvalidInput.of(error) from None


def _in_a_project(exchange: Exchange, tool: Tool, arguments: Arguments) -> Arguments:
    field, roles = tool.input.model_fields.get("project_id"), exchange.visit.caller.roles
    if field is None or not field.is_required() or arguments.get("project_id"):
        return arguments
    if project_id := exchange.visit.project_id:
        return arguments | {"project_id": project_id}
    raise InvalidInput(f"Give a `project_id`. Your projects: {', '.join(sorted(roles)[:20]) or 'none yet'}.")


async def _run(exchange: Exchange, tool: Tool, arguments: Arguments, params: types.CallToolRequestParams) -> Reply:
    # Such as `ai_base_url`, by which text in a document could have the turn's rows sent anywhere.
    if unlisted := arguments.keys() & tool.hidden - {"now"}:
        raise InvalidInput(f"{tool.name} does not take {', '.join(sorted(unlisted))}.")
    if tool is catalogue.ASK:
        return await chat.ask(exchange, arguments, params)
    if tool is catalogue.FIND_TOOLS:
        visit, search = exchange.visit, _checked(shortcuts.ToolSearch, arguments)
        return for_a_model(catalogue.find(visit.caller, search, bool(visit.project_id)))
    if (operation := tool.operation) is None:
        raise InvalidInput("`name` must be another tool than call_tool itself.")
    if issubclass(tool.input, shortcuts.Shortcut):
        async with exchange.progress():
            return for_a_model(await _checked(tool.input, arguments).run(exchange.call))
    is_a_preview = issubclass(tool.input, Edit) and arguments.get("preview") is True
    if operation.dangerous and not is_a_preview:
        return await _once_confirmed(exchange, operation, arguments, params)
    return for_a_model(await _carry_out(exchange, operation, arguments))


async def _carry_out(exchange: Exchange, operation: Operation[Any, Model], request: Arguments) -> Model:
    key = uuid4().hex
    async with AsyncExitStack() as stack:
        tell = await stack.enter_async_context(exchange.progress())

        def count_steps(payload: bytes) -> None:
            if steps := ReportInfo.model_validate_json(payload).steps:
                tell(f"{sum(step.status != 'pending' for step in steps)} of {len(steps)} steps")

        if operation.name == GENERATE_REPORT.name:
            # The report's id follows from the key, so listening can begin before it does.
            subject = progress_subject(operation.call_id(exchange.visit.caller.user_id, key))
            await stack.enter_async_context(exchange.bus.listening(subject, count_steps))
        return await exchange.call(operation, request, key)


async def _once_confirmed(
    exchange: Exchange, operation: Operation[Any, Any], arguments: Arguments, params: types.CallToolRequestParams
) -> Reply:
    """What runs is the stored call that the user was shown, whatever arguments come with their answer."""
    which = {"confirmation_id": params.request_state}
    if params.request_state is None or not exchange.can_ask_the_user:
        held = await _carry_out(exchange, HOLD_CALL, {"operation": operation.name, "arguments": arguments})
        if exchange.can_ask_the_user and (question := question_about(held, str(held.confirmation_id))):
            return question
    elif action := decision_in(params):
        held = await _carry_out(exchange, DECIDE_CONFIRMATION, which | {"action": action})
    else:
        held = await exchange.call(GET_CONFIRMATION, which)
    if held.error:
        raise held.error.to_error()
    if held.reply is not None:
        return held.reply
    if held.status == "rejected":
        raise Forbidden("The user said no, so nothing was done. Do not try it again unless they ask.")
    raise NeedsConfirmation(
        f"Nothing is done until the user approves it in Leadline. Give them this link: {held.url}\n"
        f"Approving carries it out, so do not repeat the call. {GET_CONFIRMATION.name} then gives the outcome.",
        confirmation_id=str(held.confirmation_id),
    )
