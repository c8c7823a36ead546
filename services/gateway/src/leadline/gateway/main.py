"""The HTTP front: it authenticates, passes requests to the bus, and turns events into SSE."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from fastapi import FastAPI

from leadline.gateway import chat, downloads, health, openapi, pages, replies, rest, sessions, tracing, uploads
from leadline.runtime.bus import Bus
from leadline.runtime.cache import Cache
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to the command, which may have more to stop than this server."""
        yield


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
async def running(settings: Settings, listener: socket.socket) -> AsyncIterator[None]:
    bus = Bus(settings.nats_url.get_secret_value(), "gateway", Vault(settings.secret_key))
    cache = Cache(settings.redis_url.get_secret_value())
    config = uvicorn.Config(
        create_app(bus, cache, settings),
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=2,
    )
    server = _Server(config)
    async with bus.running():
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield
        finally:
            server.should_exit = True
            await serving
            await cache.close()
