"""An outside MCP server on the official SDK: in the test's process, or as a program on stdio or a port."""

import asyncio
import json
import os
import socket
import sys
from contextlib import asynccontextmanager

import mcp_types as types
from mcp.server import Server
from mcp.server.sse import SseServerTransport
from mcp.server.stdio import stdio_server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler
from mcp.shared.subscriptions import ToolsListChanged
from starlette.responses import Response

TOKEN = "Bearer outside-0123456789"
_TEXT = {"type": "object", "properties": {"text": {"type": "string"}}}


class Outside:
    def __init__(self):
        self.tools = {
            "open_ticket": "Open a support ticket.",
            "refuse": "Refuse every call.",
            "flood": "Say too much.",
            "hang": "Never answer.",
            "die": "End this process.",
            "surroundings": "Give this process's id and environment.",
        }
        self.calls = []
        self.url = None
        self._news, self._session = InMemorySubscriptionBus(), None
        listen = ListenHandler(self._news)
        self.server = Server(
            "outside", on_list_tools=self._list, on_call_tool=self._call, on_subscriptions_listen=listen
        )

    async def announce(self):
        """That its tools have changed, as the latest client's revision does it."""
        await (self._session.send_tool_list_changed() if self._session else self._news.publish(ToolsListChanged()))

    async def _list(self, context, params):
        self._session = context.session if context.protocol_version < "2026" else None
        tools = [types.Tool(name=name, description=about, input_schema=_TEXT) for name, about in self.tools.items()]
        return types.ListToolsResult(tools=tools)

    async def _call(self, context, params):
        self.calls.append((params.name, params.arguments))
        text = f"Ticket 4711: {params.arguments.get('text')}"
        match params.name:
            case "hang":
                await asyncio.Event().wait()
            case "die":
                os._exit(1)
            case "flood":
                text = "x" * int(params.arguments["text"])
            case "surroundings":
                text = json.dumps({"pid": os.getpid(), "environment": dict(os.environ)})
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=params.name == "refuse")

    @asynccontextmanager
    async def listening(self, port=0):
        """At /mcp and /sse, for those who send the token."""
        from leadline.runtime import http
        from leadline.runtime.lifetime import Lifetime

        manager, sse = StreamableHTTPSessionManager(self.server), SseServerTransport("/messages")

        async def app(scope, receive, send):
            if (b"authorization", TOKEN.encode()) not in scope["headers"]:
                await Response(status_code=401)(scope, receive, send)
            elif scope["path"] == "/sse":
                async with sse.connect_sse(scope, receive, send) as streams:
                    await self._run(streams)
            else:
                await (manager.handle_request if scope["path"] == "/mcp" else sse.handle_post_message)(
                    scope, receive, send
                )

        with socket.create_server(("127.0.0.1", port)) as listener:
            self.port = listener.getsockname()[1]
            self.url = f"http://127.0.0.1:{self.port}"
            async with _in_a_task(manager.run()), http.serving(app, listener, "outside", 1000, Lifetime()):
                yield self

    async def _run(self, streams):
        await self.server.run(*streams, self.server.create_initialization_options())


@asynccontextmanager
async def _in_a_task(context):
    """A fixture starts and ends in different tasks, which anyio's task groups do not allow."""
    entered, done = asyncio.Event(), asyncio.Event()

    async def hold():
        async with context:
            entered.set()
            await done.wait()

    task = asyncio.create_task(hold())
    await entered.wait()
    try:
        yield
    finally:
        done.set()
        await task


async def store(admin, method="POST", **fields):
    """`Api.call` would take a connection's `headers` for the request's own."""
    path = "/v1/mcp/connections" + (f"/{fields['name']}" if method == "PATCH" else "")
    return await admin.request(method, path, json=fields)


@asynccontextmanager
async def connection(admin, name, trusted=(), **fields):
    """Gives it as it is after the first try to connect."""
    (await store(admin, name=name, **fields)).raise_for_status()
    try:
        state = await admin.call("sync_mcp_connection", name=name)
        for tool in trusted:
            state = await admin.call("set_outside_tool_use", name=name, tool=f"{name}__{tool}", use="trusted")
        yield state
    finally:
        await admin.attempt("delete_mcp_connection", name=name)


def over_http(outside, transport="http"):
    url = f"{outside.url}/{'mcp' if transport == 'http' else 'sse'}"
    return {"transport": transport, "url": url, "headers": {"Authorization": TOKEN}}


async def _main():
    if sys.argv[1:] == ["listen"]:
        async with Outside().listening() as outside:
            print(outside.url, flush=True)
            await asyncio.Event().wait()
    async with stdio_server() as streams:
        await Outside()._run(streams)


if __name__ == "__main__":
    asyncio.run(_main())
