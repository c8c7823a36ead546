"""Serving HTTP on a socket that the command has opened: so many requests at once, and a drain at the end."""

import asyncio
import socket
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import uvicorn
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from leadline.contracts.errors import LeadlineError, Unavailable
from leadline.contracts.wire import encode
from leadline.runtime import metrics
from leadline.runtime.lifetime import InHand, Lifetime, cut_off, last_words

_KEEP_ALIVE = 75
"""Longer than a proxy's usual 60 s, so that none sends a request into a connection that is being closed."""
_LONGEST_HEAD = 2**20


class _Protocol(HttpToolsProtocol):
    """httptools would gather a URL and headers of any length, from anyone."""

    _head: int | None = None

    def on_message_begin(self) -> None:
        self._head = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head is not None:
            self._head += len(data)
            if self._head > _LONGEST_HEAD and not self.transport.is_closing():
                self.send_400_response(f"A request's URL and headers cannot exceed {_LONGEST_HEAD // 2**20} MiB.")


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to the command, which may have more to stop than this server."""
        yield


def headers_of(error: LeadlineError) -> dict[str, str]:
    if error.status == 401:
        return {"WWW-Authenticate": "Bearer"}
    return {"Retry-After": str(error.retry_after)} if error.status in (429, 503) else {}


def _refusal(error: LeadlineError) -> Response:
    return Response(encode(error.body()), error.status, headers_of(error), "application/json")


class _Door:
    def __init__(self, app: ASGIApp, name: str, most: int) -> None:
        self._app, self._most = app, most
        routes = reversed(getattr(app, "routes", ()))
        self._paths: dict[object, str] = {route.endpoint: route.path for route in routes if isinstance(route, Route)}
        self.requests, self.standing = InHand(name, "request"), InHand(name, "standing stream")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        task, started, is_open = asyncio.current_task(), time.perf_counter(), None
        assert task

        async def note(message: Message) -> None:
            nonlocal is_open
            is_open = message["type"] == "http.response.start" or message.get("more_body", False)
            if message["type"] == "http.response.start":
                route = self._paths.get(scope.get("endpoint"), "other")
                metrics.HTTP_REQUESTS.labels(route, message["status"]).inc()
                metrics.HTTP_SECONDS.labels(route).observe(time.perf_counter() - started)
                # An MCP client keeps one for as long as it runs, so a drain does not wait for it.
                if scope["method"] == "GET" and b"event-stream" in dict(message["headers"]).get(b"content-type", b""):
                    self.requests.discard(task)
                    self.standing.add(task)
            await send(message)

        if len(self.requests) + len(self.standing) >= self._most:
            metrics.REFUSED.labels("max_requests").inc()
            full = Unavailable(f"This gateway has {self._most:,} requests under way. Try again shortly.")
            return await _refusal(full)(scope, receive, note)
        self.requests.add(task)
        try:
            await self._app(scope, receive, note)
        except asyncio.CancelledError:
            if is_open is None:
                stopping = Unavailable("This gateway is stopping. Send the request again, with its Idempotency-Key.")
                await _refusal(stopping)(scope, receive, note)
            elif is_open:
                await send({"type": "http.response.body"})
        finally:
            self.requests.discard(task)
            self.standing.discard(task)


@asynccontextmanager
async def listening(app: ASGIApp, listener: socket.socket, notice: int = 0) -> AsyncIterator[uvicorn.Server]:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="off",
        http=_Protocol,
        ws="none",
        timeout_keep_alive=_KEEP_ALIVE,
        timeout_lame_duck=notice,
    )
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield server
    finally:
        server.should_exit = server.force_exit = True
        await task


@asynccontextmanager
async def serving(
    app: ASGIApp, listener: socket.socket, name: str, most: int, life: Lifetime, hand_over: Callable[[], Any] = tuple
) -> AsyncIterator[None]:
    """`hand_over` tells the requests that outlast the drain to end, so that they need not be cut off."""
    door = _Door(app, name, most)
    async with listening(door, listener, life.notice) as server:
        try:
            yield
        finally:
            server.should_exit = True
            # Requests still come in until the notice is over.
            await life.wait_until(lambda: listener.fileno() < 0 and not door.requests)
            hand_over()
            await last_words(door.requests)
            await cut_off(door.requests | door.standing)
            # A large reply may still be on its way to a slow client.
            await life.wait_until(lambda: not server.server_state.connections)
