"""The HTTP front: it authenticates, passes requests to the bus, and turns events into SSE."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI
from starlette.routing import Route
from starlette.types import ASGIApp

from leadline.gateway import (
    asyncapi,
    chat,
    downloads,
    health,
    openapi,
    pages,
    replies,
    rest,
    sessions,
    tracing,
    uploads,
)
from leadline.runtime import http
from leadline.runtime.bus import Bus
from leadline.runtime.cache import Cache
from leadline.runtime.lifetime import Lifetime
from leadline.runtime.rates import Rates
from leadline.runtime.settings import Settings


def create_app(bus: Bus, cache: Cache, settings: Settings) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        telemetry={"logs": False, "operation_spans": False},
        exception_handlers=replies.EXCEPTION_HANDLERS,
    )
    app.state.rates = Rates(cache, settings.requests_per_minute)
    app.add_middleware(tracing.traced)
    chat.add_routes(app, bus)
    rest.add_routes(app, bus)
    uploads.add_routes(app, bus)
    downloads.add_routes(app, bus)
    health.add_routes(app, bus, cache)
    sessions.add_routes(app, bus, secure=settings.public_url.startswith("https:"))
    openapi.add_routes(app, bus)
    asyncapi.add_routes(app, bus)
    pages.add_routes(app, bus)
    return app


@asynccontextmanager
async def running(
    settings: Settings, listener: socket.socket, life: Lifetime, mcp: ASGIApp | None = None
) -> AsyncIterator[None]:
    """`mcp` is the MCP gateway's endpoint, where that shares this port."""
    bus = Bus.of(settings, "gateway")
    cache = Cache(settings.redis_url.get_secret_value())
    app = create_app(bus, cache, settings)
    if mcp:
        app.router.routes[:0] = [Route("/mcp", mcp), Route("/mcp/{rest:path}", mcp)]
    serving = http.serving(app, listener, "gateway", settings.max_requests, life, partial(chat.hand_over, app))
    async with bus.running():
        life.checks["gateway: NATS"] = bus.require_connection
        try:
            async with app.state.rates.sharing(), serving:
                yield
        finally:
            await cache.close()
