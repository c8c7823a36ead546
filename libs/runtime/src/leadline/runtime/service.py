"""One service on the bus, with its own schema, handlers, queues and background jobs."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import asyncpg
import nats.errors
import structlog
from nats.aio.msg import Msg

from leadline.contracts.errors import Unavailable
from leadline.contracts.operation import Operation
from leadline.contracts.registry import OPERATIONS, PINGS
from leadline.contracts.wire import Nothing, encode
from leadline.runtime import database, metrics
from leadline.runtime.bus import Bus
from leadline.runtime.handlers import Call, Deps, Handlers
from leadline.runtime.lifetime import InHand, Lifetime, cut_off, is_cut_off
from leadline.runtime.outbox import Outbox
from leadline.runtime.queues import Queue
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings
from leadline.runtime.wrapper import Wrapper, outage_in

log = structlog.get_logger(__name__)

Job = Callable[[], Awaitable[object]]


async def _raw(message: Any) -> Any:
    return message.raw_message


class Service:
    def __init__(self, name: str, settings: Settings, migrations: Path | None = None) -> None:
        self.name = name
        self._schema = name.replace("-", "_")
        self.vault = Vault(settings.secret_key)
        self.bus = Bus.of(settings, name)
        self.pool = database.create_pool(settings.database_url.get_secret_value(), self._schema)
        self.outbox = Outbox(self.pool, self.bus)
        self.on_start: list[Job] = []
        self.on_stop: list[Job] = []
        self._migrations = migrations
        self._jobs: list[tuple[Job, float]] = []
        self._queues: list[Queue] = []
        self._subscribers: list[Any] = []
        self._seeking: list[asyncio.Task[None]] = []
        self._most_calls = settings.max_calls
        self._calls, self._work = InHand(name, "call"), InHand(name, "work")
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

        async def handle(messages: list[Msg]) -> None:
            await messages[0].ack()
            await handler(messages[0].data)

        self._queues.append(Queue(self.bus, subject, handle, workers=workers))

    def store_from(self, subject: str, handler: Callable[[list[bytes]], Awaitable[None]]) -> None:
        """For messages that are the only copy: taken in batches, and redelivered until stored."""

        async def handle(messages: list[Msg]) -> None:
            try:
                await handler([message.data for message in messages])
            except Exception:
                await asyncio.gather(*(message.nak(delay=5) for message in messages))
                raise
            await asyncio.gather(*(message.ack() for message in messages))
            # Pausing makes the next batch larger and the commits fewer.
            await asyncio.sleep(0.1)

        self._queues.append(Queue(self.bus, subject, handle, batch=500))

    def every(self, seconds: float, job: Job) -> None:
        self._jobs.append((job, seconds))

    @asynccontextmanager
    async def running(self, life: Lifetime | None = None) -> AsyncIterator[None]:
        life = life or Lifetime()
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
            stack.callback(asyncio.create_task(self._repeat(self.outbox.relay, 0)).cancel)
            self._seeking += [asyncio.create_task(self._repeat(job, seconds)) for job, seconds in self._jobs]
            self._seeking += [asyncio.create_task(queue.consume(self._work)) for queue in self._queues]
            stack.push_async_callback(self._finish_calls, life)
            stack.push_async_callback(self.finish_work, life)
            life.checks[f"{self.name}: NATS"] = self.bus.require_connection
            life.checks[f"{self.name}: PostgreSQL"] = partial(self.pool.execute, "SELECT")
            life.gauges += [self._measure, *(queue.measure for queue in self._queues)]
            log.info("service started", service=self.name)
            yield

    async def finish_work(self, life: Lifetime) -> None:
        """Takes no more. Calls are still answered, since the work may need them."""
        await cut_off(self._seeking)
        await self._work.finish(life)

    async def _finish_calls(self, life: Lifetime) -> None:
        async def leave(subscriber: Any) -> None:
            # FastStream's own `stop` would drop the calls that have arrived and not begun.
            subscription, subscriber.subscription = subscriber.subscription, None
            with suppress(nats.errors.Error, TimeoutError):
                async with asyncio.timeout(1):
                    await subscription.drain()

        await asyncio.gather(*map(leave, self._subscribers))
        await self._calls.finish(life)

    def _subscribe(self, operation: Operation[Any, Any], handler: Callable[[Any, Call], Awaitable[Any]]) -> None:
        wrapper = Wrapper(operation, handler, self.bus, self.pool, self.outbox, self.vault)

        async def serve(message: Msg) -> None:
            try:
                await wrapper(message)
            except Exception as error:
                (log.warning if outage_in(error) else log.error)("call not closed", error=repr(error))

        async def receive(message: Msg) -> None:
            if len(self._calls) < self._most_calls:
                self._calls.start(serve(message))
                return
            metrics.REFUSED.labels("max_calls").inc()
            full = Unavailable(f"The {self.name} service is overloaded. Try again shortly.", service=self.name)
            await self.bus.publish(message.reply, encode(full.body()), {"outcome": "error"})

        subscriber = self.bus.broker.subscriber(operation.subject, queue=self.name, no_reply=True, decoder=_raw)
        subscriber(receive)
        self._subscribers.append(subscriber)

    async def _measure(self) -> None:
        idle = self.pool.get_idle_size()
        metrics.CONNECTIONS.labels(self.name, "idle").set(idle)
        metrics.CONNECTIONS.labels(self.name, "busy").set(self.pool.get_size() - idle)
        metrics.OUTBOX.labels(self.name).set(await self.pool.fetchval("SELECT count(*) FROM outbox"))

    async def _repeat(self, job: Job, seconds: float) -> None:
        # A job that is cancelled within a transaction may raise the rollback's error instead.
        while not is_cut_off():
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
