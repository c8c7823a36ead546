"""MCP's methods, each answered for the caller of its own request."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import mcp_types as types
from mcp import MCPError
from mcp.server import Server

from leadline.mcp_gateway.server import catalogue, library
from leadline.mcp_gateway.server.about import ABOUT
from leadline.mcp_gateway.server.access import VISIT
from leadline.mcp_gateway.server.asking import Context, on_any_revision
from leadline.mcp_gateway.server.calling import call_tool
from leadline.mcp_gateway.server.exchange import Exchange
from leadline.runtime.bus import Bus
from leadline.runtime.settings import Settings
from leadline.runtime.wrapper import as_leadline_error

Params = TypeVar("Params")
Result = TypeVar("Result")


async def _list_tools(exchange: Exchange, _: object) -> types.ListToolsResult:
    visit = exchange.visit
    tools = [
        catalogue.listing(tool, bool(visit.project_id)) for tool in catalogue.listed(visit.caller, visit.categories)
    ]
    return types.ListToolsResult.model_validate({"tools": tools})


def create_server(bus: Bus, settings: Settings) -> Server[Any]:
    def answered(by: Callable[[Exchange, Params], Awaitable[Result]]) -> Callable[[Context, Params], Awaitable[Result]]:
        async def answer(context: Context, params: Params) -> Result:
            assert context.request is not None
            try:
                return await by(Exchange(bus, settings, context.request.scope[VISIT], context), params)
            except Exception as raised:
                error = as_leadline_error(raised)
                code = types.INVALID_PARAMS if error.status < 500 else types.INTERNAL_ERROR
                raise MCPError(code, error.message, {"code": error.code}) from None

        return answer

    return Server(
        **ABOUT,
        on_list_tools=answered(_list_tools),
        on_call_tool=on_any_revision(answered(call_tool)),
        on_list_resources=answered(library.list_resources),
        on_list_resource_templates=answered(library.list_resource_templates),
        on_read_resource=answered(library.read_resource),
        on_list_prompts=answered(library.list_prompts),
        on_get_prompt=answered(library.get_prompt),
        # No tool takes a header, and without this the SDK would list them all before each call.
        get_tool_input_schema=lambda name: None,
    )
