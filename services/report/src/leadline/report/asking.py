"""Calls to other services as a report's owner."""

from dataclasses import dataclass

from leadline.contracts.access import Caller
from leadline.contracts.operation import In, Operation, Out
from leadline.runtime.bus import Bus
from leadline.runtime.patience import call_patiently


@dataclass(frozen=True)
class Asker:
    bus: Bus
    caller: Caller

    async def ask(self, operation: Operation[In, Out], request: In, key: str | None = None) -> Out:
        return await call_patiently(self.bus, operation, request, self.caller, key)
