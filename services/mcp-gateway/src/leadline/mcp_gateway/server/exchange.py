"""One request of one client, and what its handler works with."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from pydantic_core import to_json

from leadline.contracts.operation import In, Operation, Out
from leadline.contracts.wire import encode
from leadline.mcp_gateway.server.access import Visit
from leadline.mcp_gateway.server.asking import Context, can_be_asked
from leadline.runtime.bus import Bus
from leadline.runtime.patience import pass_on
from leadline.runtime.settings import Settings

Arguments = dict[str, Any]

_QUIET = 2.0
"""After this many seconds with no news, a client is told that the work goes on."""


@dataclass(frozen=True)
class Exchange:
    bus: Bus
    settings: Settings
    visit: Visit
    context: Context

    @property
    def can_ask_the_user(self) -> bool:
        return self.settings.mcp_elicitation and can_be_asked(self.context)

    async def call(self, operation: Operation[In, Out], request: In | Arguments, key: str | None = None) -> Out:
        """Arguments are left to the serving side to check, so that a bad call is on record too."""
        payload = to_json(request) if isinstance(request, dict) else encode(request)
        reply = await pass_on(self.bus, operation, payload, self.visit.caller, key)
        return operation.output.model_validate_json(reply)

    @asynccontextmanager
    async def progress(self) -> AsyncIterator[Callable[[str], None]]:
        """Gives a way to say what is being done. The SDK sends it only to a client that asked for progress."""
        news: asyncio.Queue[str] = asyncio.Queue()

        async def relay() -> None:
            message = "Working"
            for step in count(1):
                with suppress(TimeoutError):
                    async with asyncio.timeout(_QUIET):
                        message = await news.get()
                await self.context.session.report_progress(step, message=message)

        relaying = asyncio.create_task(relay())
        try:
            yield news.put_nowait
        finally:
            relaying.cancel()
