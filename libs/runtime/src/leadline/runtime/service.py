"""One service on the bus, with its own schema, handlers, queues and background jobs."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import asyncpg
import structlog
from faststream import AckPolicy
from faststream.nats import JStream, PullSub
from nats.aio.msg import Msg

from leadline.contracts.errors import Unavailable
from leadline.contracts.operation import Operation
from leadline.contracts.registry import OPERATIONS, PINGS
from leadline.contracts.wire import Nothing
from leadline.runtime import database
from leadline.runtime.bus import WORK_STREAM, Bus
from leadline.runtime.handlers import Call, Deps, Handlers
from leadline.runtime.outbox import Outbox
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings
from leadline.runtime.wrapper import Wrapper, outage_in

log = structlog.get_logger(__name__)

Job = Callable[[], Awaitable[object]]


async def _raw(message: Any) -> Any:
    return message.raw_message


def _note_failure(what: str, subject: str, error: Exception) -> None:
    """After an outage the work is taken up again, so that needs nobody's attention."""
    if outage_in(error):
        log.warning(what, subject=subject, error=repr(error))
    else:
        log.error(what, subject=subject, exc_info=error)


class Service:
    def __init__(self, name: str, settings: Settings, migrations: Path | None = None) -> None:
        self.name = name
        self._schema = name.replace("-", "_")
        self.vault = Vault(settings.secret_key)
        self.bus = Bus(settings.nats_url.get_secret_value(), name, self.vault)
        self.pool = database.create_pool(settings.database_url.get_secret_value(), self._schema)
        self.outbox = Outbox(self.pool, self.bus)
        self.on_start: list[Job] = []
        self.on_stop: list[Job] = []
        self._migrations = migrations
        self._jobs: list[tuple[Job, float]] = []
        self.every(0, self.outbox.relay)
        self.every(3600, self._forget_old_receipts)

    def serve(self, handlers: Handlers[Deps], deps: Deps) -> None:
        declared = {operation for operation in OPERATIONS.values() if operation.service == self.name}
        if missing := declared - handlers.by_operation.keys():
            raise LookupError(f"No handler for {sorted(operation.name for operation in missing)}")
        for operation, handler in handlers.by_operation.items():
            self._subscribe(operation, partial(handler, deps))
        if self.name in PINGS:
            self._subscribe(PINGS[self.name], self._ping)

    def work_on(self, subject: str, handler: Callable[[bytes], Awaitable[None]], workers: int) -> None:
        """For work that PostgreSQL keeps track of: the message is a nudge, acknowledged on arrival."""

        async def receive(message: Msg) -> None:
            try:
                await message.ack()
                await handler(message.data)
            except Exception as error:
                _note_failure("work failed", subject, error)

        self.bus.broker.subscriber(
            subject,
            **self._durable(subject),
            pull_sub=PullSub(),
            max_workers=workers,
            ack_policy=AckPolicy.MANUAL,
        )(receive)

    def store_from(self, subject: str, handler: Callable[[list[bytes]], Awaitable[None]]) -> None:
        """For messages that are the only copy: taken in batches, and redelivered until stored."""

        async def receive(messages: list[Msg]) -> None:
            try:
                await handler([message.data for message in messages])
            except Exception as error:
                _note_failure("storing failed", subject, error)
                await asyncio.gather(*(message.nak(delay=5) for message in messages))
            else:
                await asyncio.gather(*(message.ack() for message in messages))
            # Pausing makes the next batch larger and the commits fewer.
            await asyncio.sleep(0.1)

        self.bus.broker.subscriber(
            subject,
            **self._durable(subject),
            pull_sub=PullSub(500, timeout=0.5, batch=True),
            ack_policy=AckPolicy.MANUAL,
        )(receive)

    def every(self, seconds: float, job: Job) -> None:
        self._jobs.append((job, seconds))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            try:
                await self.pool
            except (OSError, ValueError, asyncpg.PostgresError) as error:
                raise Unavailable(
                    f"Cannot use Leadline's own PostgreSQL ({error}). Check LEADLINE_DATABASE_URL."
                ) from None
            stack.callback(self.pool.terminate)
            await database.apply_migrations(self.pool, self._schema, self._migrations)
            for job in self.on_start:
                await job()
            for job in self.on_stop:
                stack.push_async_callback(job)
            await stack.enter_async_context(self.bus.running())
            for job, seconds in self._jobs:
                stack.callback(asyncio.create_task(self._repeat(job, seconds)).cancel)
            log.info("service started", service=self.name)
            yield

    def _subscribe(self, operation: Operation[Any, Any], handler: Callable[[Any, Call], Awaitable[Any]]) -> None:
        wrapper = Wrapper(operation, handler, self.bus, self.pool, self.outbox, self.vault)

        async def receive(message: Msg) -> None:
            await wrapper(message)

        self.bus.broker.subscriber(operation.subject, queue=self.name, max_workers=2000, no_reply=True, decoder=_raw)(
            receive
        )

    def _durable(self, subject: str) -> dict[str, Any]:
        stream = JStream(WORK_STREAM, declare=False)
        return {"stream": stream, "durable": subject.replace(".", "_"), "decoder": _raw, "no_reply": True}

    async def _repeat(self, job: Job, seconds: float) -> None:
        # A job that is cancelled within a transaction may raise the rollback's error instead.
        while (task := asyncio.current_task()) and not task.cancelling():
            try:
                await job()
            except Exception as error:
                log.warning("background job failed", service=self.name, error=repr(error))
                await asyncio.sleep(1)
            await asyncio.sleep(seconds)

    async def _ping(self, request: Nothing, call: Call) -> Nothing:
        await call.db.execute("SELECT")
        return Nothing()

    async def _forget_old_receipts(self) -> None:
        await self.pool.execute("DELETE FROM receipts WHERE created_at < now() - interval '1 day'")
