"""Leadline's operations as tools for AI clients, and outside MCP servers' tools for Leadline.

The MCP SDK takes most of a second to import, so nothing loads it before the first client or connection.
"""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import structlog

from leadline.mcp_gateway import confirmations
from leadline.mcp_gateway.client import calls, connections
from leadline.mcp_gateway.client.links import Links
from leadline.mcp_gateway.desk import Desk
from leadline.mcp_gateway.server.endpoint import Endpoint
from leadline.runtime import http
from leadline.runtime.bus import Bus
from leadline.runtime.handlers import Handlers
from leadline.runtime.lifetime import Lifetime
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings

log = structlog.get_logger(__name__)


def build(settings: Settings) -> Service:
    service = Service("mcp-gateway", settings, Path(__file__).parent / "migrations")
    links = Links(settings, service.pool, service.vault)
    handlers = Handlers(confirmations.handlers, connections.handlers, calls.handlers)
    service.serve(handlers, Desk(settings, service.vault, links))
    service.every(0, partial(links.follow_changes, service.bus))
    service.every(3600, partial(confirmations.forget_old, service.pool))
    service.every(3600, partial(calls.forget_old, service.pool))
    service.on_stop.append(links.close)
    return service


@asynccontextmanager
async def endpoint(settings: Settings) -> AsyncIterator[Endpoint]:
    if settings.mcp_anonymous_user:
        log.warning("whoever reaches /mcp acts as this user", user_id=settings.mcp_anonymous_user)
    bus = Bus.of(settings, "mcp-endpoint")
    async with bus.running(), Endpoint(bus, settings).running() as app:
        yield app


@asynccontextmanager
async def listening(settings: Settings, listener: socket.socket, life: Lifetime) -> AsyncIterator[None]:
    async with endpoint(settings) as app, http.serving(app, listener, "mcp-gateway", settings.max_requests, life):
        yield
