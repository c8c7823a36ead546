"""A route for every operation that declares one."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import FastAPI, Request, Response

from leadline.contracts.operation import Operation
from leadline.contracts.registry import OPERATIONS
from leadline.gateway.replies import json_reply
from leadline.gateway.requests import authenticate, idempotency_key, read_input
from leadline.runtime.bus import Bus
from leadline.runtime.patience import pass_on


def add_routes(app: FastAPI, bus: Bus) -> None:
    for operation in OPERATIONS.values():
        if route := operation.route:
            app.add_route(route.path, _endpoint(bus, operation), [route.method], operation.name)


def _endpoint(bus: Bus, operation: Operation[Any, Any]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        caller = await authenticate(bus, request)
        payload = await read_input(request)
        return json_reply(await pass_on(bus, operation, payload, caller, idempotency_key(request)))

    return endpoint
