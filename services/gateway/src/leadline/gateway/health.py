import asyncio
from typing import Literal

from fastapi import FastAPI, Response
from pydantic import BaseModel

from leadline.contracts.access import SERVICE
from leadline.contracts.errors import LeadlineError
from leadline.contracts.registry import PINGS
from leadline.contracts.wire import Nothing, encode
from leadline.gateway.replies import json_reply
from leadline.runtime.bus import Bus
from leadline.runtime.cache import Cache


class Health(BaseModel):
    status: Literal["ok", "unavailable"]
    services: dict[str, str]
    cache: Literal["ok", "unavailable"]


def add_routes(app: FastAPI, bus: Bus, cache: Cache) -> None:
    async def ping(service: str) -> str:
        try:
            await bus.call(PINGS[service], Nothing(), SERVICE)
        except LeadlineError as error:
            return error.message
        return "ok"

    @app.get("/agent/health")
    async def health() -> Response:
        services = dict(zip(PINGS, await asyncio.gather(*map(ping, PINGS)), strict=True))
        well = set(services.values()) == {"ok"}
        report = Health(
            status="ok" if well else "unavailable",
            services=services,
            cache="ok" if await cache.answers() else "unavailable",
        )
        return json_reply(encode(report)) if well else json_reply(encode(report), 503, {"Retry-After": "2"})
