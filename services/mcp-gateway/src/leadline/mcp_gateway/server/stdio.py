"""`leadline mcp`: MCP on stdin and stdout, with each request passed on to a running Leadline's /mcp.

That side is stateless, so a client's session outlives a restart of Leadline.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

import httpx2
import mcp_types as types
from mcp import Client, ClientSession, MCPError
from mcp.client.streamable_http import streamable_http_client
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp_types.version import LATEST_MODERN_VERSION

from leadline.mcp_gateway.failures import cause_of
from leadline.mcp_gateway.server.about import ABOUT
from leadline.mcp_gateway.server.asking import Context, Outcome, can_be_asked, on_any_revision


async def _never_called(context: object, params: object) -> types.ElicitResult:
    """Having it tells Leadline that this client can be asked. Its questions are passed on, not answered here."""
    return types.ElicitResult(action="cancel")


class _Relay:
    def __init__(self, url: str, http: httpx2.AsyncClient) -> None:
        self._url = url
        self._http = http

    @asynccontextmanager
    async def _session(self, context: Context) -> AsyncIterator[ClientSession]:
        try:
            async with Client(
                streamable_http_client(self._url, http_client=self._http),
                mode=LATEST_MODERN_VERSION,
                elicitation_callback=_never_called if can_be_asked(context) else None,
                validate_tool_results=False,
                cache=None,
            ) as client:
                yield client.session
        except Exception as raised:
            if isinstance(error := cause_of(raised), MCPError):
                raise error from None
            message = f"Cannot reach Leadline at {self._url} ({error}). Check that it is running."
            raise MCPError(types.INTERNAL_ERROR, message) from None

    def passing(self, send: Callable[[ClientSession, Any], Awaitable[Any]]) -> Callable[[Context, Any], Awaitable[Any]]:
        async def handle(context: Context, params: Any) -> Any:
            async with self._session(context) as session:
                return await send(session, params)

        return handle

    async def call_tool(self, context: Context, params: types.CallToolRequestParams) -> Outcome:
        async with self._session(context) as session:
            return await session.call_tool(
                params.name,
                params.arguments,
                progress_callback=context.session.report_progress,
                input_responses=params.input_responses,
                request_state=params.request_state,
                allow_input_required=True,
            )


async def relay(url: str, token: str, is_remote: bool, options: dict[str, str]) -> None:
    address = httpx2.URL(f"{url.rstrip('/')}/mcp", params={name: value for name, value in options.items() if value})
    headers, timeout = {"Authorization": f"Bearer {token}"}, httpx2.Timeout(60, connect=5)
    async with httpx2.AsyncClient(headers=headers, timeout=timeout, trust_env=is_remote, verify=is_remote) as http:
        leadline = _Relay(str(address), http)
        server: Server[Any] = Server(
            **ABOUT,
            on_list_tools=leadline.passing(lambda session, _: session.list_tools()),
            on_call_tool=on_any_revision(leadline.call_tool),
            on_list_resources=leadline.passing(lambda session, _: session.list_resources()),
            on_list_resource_templates=leadline.passing(lambda session, _: session.list_resource_templates()),
            on_read_resource=leadline.passing(lambda session, params: session.read_resource(params.uri)),
            on_list_prompts=leadline.passing(lambda session, _: session.list_prompts()),
            on_get_prompt=leadline.passing(lambda session, params: session.get_prompt(params.name, params.arguments)),
        )
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())
