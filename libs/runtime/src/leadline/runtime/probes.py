"""Liveness, readiness and metrics, on a port of their own that no ingress need expose."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, Router

from leadline.runtime import http
from leadline.runtime.lifetime import Lifetime

_PATIENCE = 2.0


async def _works(check: Callable[[], Awaitable[object]]) -> bool:
    try:
        async with asyncio.timeout(_PATIENCE):
            await check()
    except Exception:
        return False
    return True


@asynccontextmanager
async def serving(life: Lifetime, listener: socket.socket) -> AsyncIterator[None]:
    async def live(_: Request) -> Response:
        """It runs on the loop that does the work. It asks no server, since a restart would not bring one back."""
        return JSONResponse({"status": "ok"})

    async def ready(_: Request) -> Response:
        if life.is_draining or not life.has_started:
            return JSONResponse({"status": "draining" if life.is_draining else "starting"}, 503)
        outcomes = await asyncio.gather(*map(_works, life.checks.values()))
        if failing := [name for name, works in zip(life.checks, outcomes, strict=True) if not works]:
            return JSONResponse({"status": "unavailable", "failing": failing}, 503)
        return JSONResponse({"status": "ok"})

    async def scrape(_: Request) -> Response:
        await asyncio.gather(*map(_works, life.gauges))
        return Response(await asyncio.to_thread(generate_latest), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    app = Router([Route("/livez", live), Route("/readyz", ready), Route("/metrics", scrape)])
    async with http.listening(app, listener):
        yield
