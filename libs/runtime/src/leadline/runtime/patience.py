"""Calls that ride out the restart of the service that answers them."""

import asyncio
import time

from leadline.contracts.access import Caller
from leadline.contracts.errors import LeadlineError
from leadline.contracts.operation import In, Operation, Out
from leadline.runtime.bus import Bus

_PATIENCE = 20.0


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
