"""Streamable HTTP at /mcp, and the older SSE transport at /mcp/sse. A session serves only the user who opened it."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Self

import anyio
from mcp.server.auth.middleware.bearer_auth import AuthenticatedUser
from mcp.server.auth.provider import AccessToken
from mcp.server.sse import SseServerTransport
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from leadline.contracts.errors import NotFound
from leadline.mcp_gateway.server.access import VISIT
from leadline.mcp_gateway.server.protocol import create_server
from leadline.runtime.bus import Bus
from leadline.runtime.settings import Settings

_LARGEST_REQUEST = 10 * 2**20
_MESSAGES = "/mcp/messages/"


@dataclass(frozen=True)
class _Stream:
    transport: SseServerTransport
    query: dict[str, str]
    life: anyio.CancelScope


class Transports:
    def __init__(self, bus: Bus, settings: Settings) -> None:
        self._server = create_server(bus, settings)
        # The endpoint has checked Host and Origin, with a message that says what to set.
        self._manager = StreamableHTTPSessionManager(self._server, max_request_body_size=_LARGEST_REQUEST)
        self._streams: dict[str, _Stream] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        async with self._manager.run():
            yield self

    def opening_query(self, scope: Scope) -> dict[str, str] | None:
        """An SSE client posts to a URL of the server's choosing, without the options that its own URL had."""
        return stream.query if (stream := self._streams.get(scope["path"])) else None

    def shut_out(self, scope: Scope) -> None:
        """An SSE client waits on its stream, and may never see that its post was refused."""
        if stream := self._streams.get(scope["path"]):
            stream.life.cancel()

    def app_for(self, scope: Scope) -> ASGIApp:
        # The SDK refuses a session to any other user than this.
        scope["user"] = AuthenticatedUser(AccessToken(token="", client_id=scope[VISIT].caller.user_id, scopes=[]))
        path = scope["path"].rstrip("/")
        if path == "/mcp":
            return self._manager.handle_request
        if path == "/mcp/sse" and scope["method"] == "GET":
            return self._stream
        if stream := self._streams.get(path):
            return stream.transport.handle_post_message
        if path.startswith(_MESSAGES):
            raise NotFound("This SSE session has ended. Connect to /mcp/sse again.")
        raise NotFound("MCP is served at /mcp, and over the older SSE transport with a GET of /mcp/sse.")

    async def _stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = f"{_MESSAGES}{secrets.token_hex(16)}"
        transport = SseServerTransport(path, max_request_body_size=_LARGEST_REQUEST)
        stream = self._streams[path] = _Stream(transport, dict(Request(scope).query_params), anyio.CancelScope())
        try:
            async with transport.connect_sse(scope, receive, send) as (reading, writing):
                with stream.life:
                    await self._server.run(reading, writing, self._server.create_initialization_options())
                await writing.aclose()
        finally:
            del self._streams[path]
