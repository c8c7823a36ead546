"""An open session with an outside server: the only part of the client that uses the SDK."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import mcp_types as types
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError

from leadline.contracts.connections import OutsideReply
from leadline.contracts.errors import InvalidInput, TooLarge
from leadline.mcp_gateway.client.guarded import LARGEST_MESSAGE, guarded_client
from leadline.mcp_gateway.client.target import Target
from leadline.mcp_gateway.client.tools import MAX_TOOLS, storable
from leadline.runtime.settings import Settings
from leadline.runtime.urls import Guard

_LONGEST_REPLY = 100_000
_LONGEST_ERROR = 2000
_REFUSALS = (types.INVALID_PARAMS, types.METHOD_NOT_FOUND)


class Session:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def list_tools(self) -> list[dict[str, Any]]:
        tools, cursor = list[dict[str, Any]](), None
        while True:
            page = await self._client.list_tools(cursor=cursor)
            tools += [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in page.tools]
            if len(tools) > MAX_TOOLS:
                raise TooLarge(f"It has more than {MAX_TOOLS} tools")
            if not (page.tools and (cursor := page.next_cursor)):
                return tools

    async def call(self, name: str, arguments: dict[str, Any]) -> OutsideReply:
        """InvalidInput means that the server answered, and refused. After any other error, nobody knows."""
        try:
            result = await self._client.call_tool(name, arguments)
        except (ConnectionClosedError, SessionNotFoundError):
            raise
        except MCPError as error:
            if error.code not in _REFUSALS:
                raise
            raise InvalidInput(storable(error.message[:_LONGEST_ERROR])) from None
        text = storable("\n".join(map(_in_words, result.content)))
        if result.is_error:
            raise InvalidInput(text[:_LONGEST_ERROR] or "The tool failed, and gave no reason.")
        data = json.dumps(result.structured_content, ensure_ascii=False)
        if max(len(text), len(data)) > _LONGEST_REPLY:
            return OutsideReply(text=(text or data)[:_LONGEST_REPLY], truncated=True)
        return OutsideReply(text=text, data=storable(result.structured_content))


def _in_words(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text) | types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink(name=name, uri=uri):
            return f"{name}: {uri}"
    return f"[{block.type}, not shown]"


@asynccontextmanager
async def connected(target: Target, settings: Settings, on_news: Callable[[], None]) -> AsyncIterator[Session]:
    """`on_news` is called when the server says that its tools have changed, or the transport reports a fault."""

    async def hear(message: object) -> None:
        if isinstance(message, Exception | types.ToolListChangedNotification):
            on_news()

    async with AsyncExitStack() as stack:
        if target.transport == "stdio":
            program, *arguments = target.command_line(settings)
            # Of the environment, the SDK passes on only HOME, LOGNAME, PATH, SHELL, TERM and USER.
            transport = stdio_client(
                StdioServerParameters(command=program, args=arguments), sys.__stderr__ or sys.stderr
            )
        else:
            http, url = guarded_client(Guard(settings.private_hosts), target.headers), target.url or ""
            if target.transport == "sse":
                transport = sse_client(
                    url, httpx_client_factory=lambda *_, **__: http, max_sse_event_size=LARGEST_MESSAGE
                )
            else:
                await stack.enter_async_context(http)
                transport = streamable_http_client(url, http_client=http, max_sse_event_size=LARGEST_MESSAGE)
        client = Client(
            transport,
            mode="legacy" if target.transport == "sse" else "auto",
            message_handler=hear,
            # Checking a reply would run the server's own regular expressions in this process.
            validate_tool_results=False,
            cache=None,
        )
        await stack.enter_async_context(client)
        stack.callback(asyncio.create_task(_listen(client, on_news)).cancel)
        yield Session(client)


async def _listen(client: Client, on_news: Callable[[], None]) -> None:
    """Since 2026-07-28 a server tells only those who ask. If this fails, the regular looks still find a change."""
    if (tools := client.server_capabilities.tools) and tools.list_changed:
        with suppress(Exception):
            async with client.listen(tools_list_changed=True) as changes:
                async for _ in changes:
                    on_news()
