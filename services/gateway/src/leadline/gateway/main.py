"""The HTTP front: it authenticates, passes requests to the bus, and turns events into SSE."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.routing import Route
from starlette.types import ASGIApp

from leadline.gateway import chat, downloads, health, openapi, pages, replies, rest, sessions, tracing, uploads
from leadline.runtime import http
from leadline.runtime.bus import Bus
from leadline.runtime.cache import Cache
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings


def create_app(bus: Bus, cache: Cache, settings: Settings) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        telemetry={"logs": False, "operation_spans": False},
        exception_handlers=replies.EXCEPTION_HANDLERS,
    )
    app.add_middleware(tracing.traced)
    chat.add_routes(app, bus)
    rest.add_routes(app, bus)
    uploads.add_routes(app, bus)
    downloads.add_routes(app, bus)
    health.add_routes(app, bus, cache)
    sessions.add_routes(app, bus, secure=settings.public_url.startswith("https:"))
    openapi.add_routes(app, bus)
    pages.add_routes(app, bus)
    return app


@asynccontextmanager
async def running(settings: Settings, listener: socket.socket, mcp: ASGIApp | None = None) -> AsyncIterator[None]:
    """`mcp` is the MCP gateway's endpoint, where that shares this port."""
    bus = Bus(settings.nats_url.get_secret_value(), "gateway", Vault(settings.secret_key))
    cache = Cache(settings.redis_url.get_secret_value())
    app = create_app(bus, cache, settings)
    if mcp:
        app.router.routes[:0] = [Route("/mcp", mcp), Route("/mcp/{rest:path}", mcp)]
    async with bus.running():
        try:
            async with http.serving(app, listener):
                yield
        finally:
            await cache.close()
