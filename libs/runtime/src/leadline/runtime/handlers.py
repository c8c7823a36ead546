"""What a service's handlers are written against."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from uuid import UUID

from leadline.contracts.access import Caller
from leadline.contracts.operation import In, Operation, Out
from leadline.runtime.bus import Bus
from leadline.runtime.database import Executor

Deps = TypeVar("Deps")


@dataclass(frozen=True)
class Call:
    id: UUID
    caller: Caller
    deadline: float
    db: Executor
    """For an operation that writes, a transaction that commits when the handler returns."""
    bus: Bus
    queued: list[tuple[str, bytes]] = field(default_factory=list)
    told: list[tuple[str, bytes]] = field(default_factory=list)

    def tell(self, subject: str, payload: bytes) -> None:
        """A live event, sent at most once after the commit. Listeners must be able to read it from the store too."""
        self.told.append((subject, payload))

    def after_commit(self, subject: str, payload: bytes) -> None:
        self.queued.append((subject, payload))

    async def ask(self, operation: Operation[In, Out], request: In) -> Out:
        """Calls another service as the same caller, within the same deadline."""
        return await self.bus.call(operation, request, self.caller, deadline=self.deadline)


Handler = Callable[[Deps, In, Call], Awaitable[Out]]


class Handlers(Generic[Deps]):
    """A service's handlers, each of which takes the service's dependencies first."""

    def __init__(self, *parts: "Handlers[Deps]") -> None:
        self.by_operation: dict[Operation[Any, Any], Handler[Deps, Any, Any]] = {
            operation: handler for part in parts for operation, handler in part.by_operation.items()
        }

    def of(self, operation: Operation[In, Out]) -> Callable[[Handler[Deps, In, Out]], Handler[Deps, In, Out]]:
        def register(handler: Handler[Deps, In, Out]) -> Handler[Deps, In, Out]:
            self.by_operation[operation] = handler
            return handler

        return register
