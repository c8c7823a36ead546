"""Calls that ride out the restart of the service that answers them."""

import asyncio
import time
from typing import Any
from uuid import uuid4

from leadline.contracts.access import Caller
from leadline.contracts.errors import LeadlineError, Unavailable
from leadline.contracts.operation import In, Operation, Out
from leadline.runtime.bus import Bus

_PATIENCE = 20.0


async def pass_on(
    bus: Bus, operation: Operation[Any, Any], payload: bytes, caller: Caller, key: str | None = None
) -> bytes:
    """If its replica dies, another gets it under the same key, which a client that sent none could not arrange."""
    key = key or uuid4().hex
    try:
        return await bus.call_json(operation, payload, caller, key=key)
    except Unavailable as error:
        if not error.details.get("interrupted"):
            raise
    return await bus.call_json(operation, payload, caller, key=key)


async def call_patiently(
    bus: Bus, operation: Operation[In, Out], request: In, caller: Caller, key: str | None = None
) -> Out:
    """Every try has the same key, so a write happens once."""
    pause, give_up = 0.1, None
    while True:
        try:
            return await bus.call(operation, request, caller, key=key)
        except LeadlineError as error:
            give_up = give_up or time.monotonic() + _PATIENCE
            if not error.retryable or time.monotonic() > give_up:
                raise
        await asyncio.sleep(pause)
        pause = min(2 * pause, 0.5)
