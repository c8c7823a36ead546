"""The one wrapper around every operation: span, validation, permission, deadline, once-only writes, audit."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from uuid import UUID, uuid4

import asyncpg
import nats.errors
import nats.js.errors
import structlog
from nats.aio.msg import Msg
from opentelemetry import propagate
from opentelemetry.trace import SpanKind, StatusCode
from pydantic import BaseModel, ValidationError

from leadline.contracts.errors import Conflict, DeadlineExceeded, InvalidInput, LeadlineError, Unavailable
from leadline.contracts.identity import AuditEntry
from leadline.contracts.operation import Operation
from leadline.contracts.wire import Input, encode
from leadline.runtime import metrics
from leadline.runtime.bus import HEARTBEAT, Bus, Envelope
from leadline.runtime.database import CONNECTION_LOST, Pool
from leadline.runtime.handlers import Call
from leadline.runtime.outbox import Outbox
from leadline.runtime.secrets import Vault
from leadline.runtime.telemetry import trace_id, tracer, within

log = structlog.get_logger(__name__)

AUDIT_SUBJECT = "leadline.work.audit"
_DEAD_CONNECTION = ("connection is closed", "connection has been released back to the pool")
_AUDIT_PATIENCE = 1.0
_BUS_LOST = (
    nats.errors.NoRespondersError,
    nats.errors.TimeoutError,
    nats.errors.ConnectionClosedError,
    nats.errors.OutboundBufferLimitError,
    nats.js.errors.NoStreamResponseError,
    nats.js.errors.ServiceUnavailableError,
)


def outage_in(error: BaseException) -> Unavailable | None:
    """If the error only says that one of Leadline's own servers has gone away."""
    if isinstance(error, BaseExceptionGroup):
        outages = list(map(outage_in, error.exceptions))
        return outages[0] if all(outages) else None
    if isinstance(error, _BUS_LOST):
        return Unavailable("Leadline cannot reach NATS. Try again shortly.")
    # asyncpg has no class for the use of a connection that has died, as by a transaction's own rollback.
    is_dead = type(error) is asyncpg.InterfaceError and any(words in str(error) for words in _DEAD_CONNECTION)
    if is_dead or isinstance(error, CONNECTION_LOST):
        return Unavailable("Leadline cannot reach its own PostgreSQL. Try again shortly.")
    return None


def as_leadline_error(error: Exception) -> LeadlineError:
    """An unforeseen error goes to the log in full, and to the caller only as a reference."""
    if isinstance(error, LeadlineError):
        return error
    if outage := outage_in(error):
        log.warning("server unavailable", error=repr(error))
        return outage
    log.error("unexpected error", exc_info=error)
    return LeadlineError(f"Leadline failed unexpectedly. Its log has the cause, under trace {trace_id()}.")


@dataclass
class _Attempt:
    envelope: Envelope
    started: float
    request: Input | None = None


@dataclass(frozen=True)
class Wrapper:
    operation: Operation[Any, Any]
    handler: Callable[[Any, Call], Awaitable[BaseModel]]
    bus: Bus
    pool: Pool
    outbox: Outbox
    vault: Vault

    async def __call__(self, message: Msg) -> None:
        headers = message.headers or {}
        attempt = _Attempt(Envelope.read(headers), time.perf_counter())
        heartbeat = asyncio.create_task(self._beat(message.reply))
        with (
            within(propagate.extract(headers)),
            tracer.start_as_current_span(self.operation.name, kind=SpanKind.SERVER) as span,
        ):
            outcome = "ok"
            try:
                reply = await self._answer(attempt, await self.bus.content(message))
                # A write has committed its audit entry with it. Nothing is read that is not on record.
                if not self.operation.writes:
                    await self._record(attempt, outcome)
                await self.bus.publish(message.reply, reply, {"outcome": "ok"})
            except asyncio.CancelledError:
                outcome = "handed back"
                await self.bus.publish(message.reply, b"", {"outcome": outcome})
                raise
            except Exception as raised:
                error = as_leadline_error(raised)
                span.set_status(StatusCode.ERROR, outcome := error.code)
                log.info("operation failed", operation=self.operation.name, code=error.code)
                await self.bus.publish(message.reply, encode(error.body()), {"outcome": "error"})
                await self._record(attempt, outcome)
            finally:
                heartbeat.cancel()
                names = self.operation.service, self.operation.name
                metrics.CALLS.labels(*names, outcome).inc()
                metrics.CALL_SECONDS.labels(*names).observe(time.perf_counter() - attempt.started)

    async def _record(self, attempt: _Attempt, outcome: str) -> None:
        """While a cluster chooses a leader, the entry goes the slower way. One that arrives twice is stored once."""
        if not self.operation.audited:
            return
        entry = self._audit_entry(attempt, outcome)
        try:
            async with asyncio.timeout(_AUDIT_PATIENCE):
                await self.bus.enqueue(AUDIT_SUBJECT, entry)
        except (TimeoutError, nats.errors.Error):
            await self.outbox.add(self.pool, [(AUDIT_SUBJECT, entry)])

    async def _answer(self, attempt: _Attempt, payload: bytes) -> bytes:
        operation, envelope = self.operation, attempt.envelope
        try:
            attempt.request = request = operation.input.model_validate_json(payload)
        except ValidationError as error:
            raise InvalidInput.of(error) from None
        operation.admit(envelope.caller, getattr(request, "project_id", None))
        call_id = operation.call_id(envelope.caller.user_id, envelope.idempotency_key)
        left = envelope.deadline - time.time()
        late = DeadlineExceeded(f"{operation.name} ran out of time and was cancelled.")
        if left <= 0:
            raise late
        try:
            async with asyncio.timeout(left) as timer:
                if operation.writes:
                    return await self._write_once(attempt, request, call_id)
                call = Call(call_id, envelope.caller, envelope.deadline, self.pool, self.bus)
                return encode(await self.handler(request, call))
        except TimeoutError as error:
            raise late if timer.expired() else error from None

    async def _write_once(self, attempt: _Attempt, request: BaseModel, call_id: UUID) -> bytes:
        """The receipt commits with the write, so a repeat gets the first reply and changes nothing."""
        envelope = attempt.envelope
        fingerprint = self.vault.fingerprint(encode(request))
        async with self.pool.acquire() as db, db.transaction():
            earlier = await db.fetchrow(
                """INSERT INTO receipts (call_id, fingerprint) VALUES ($1, $2)
                   ON CONFLICT (call_id) DO UPDATE SET call_id = $1 RETURNING fingerprint, sealed_reply""",
                call_id,
                fingerprint,
            )
            if earlier and earlier["sealed_reply"] is not None:
                if earlier["fingerprint"] != fingerprint:
                    raise Conflict("This idempotency key was used for a different request. Use a new key.")
                return self.vault.open(earlier["sealed_reply"])
            call = Call(call_id, envelope.caller, envelope.deadline, db, self.bus)
            reply = encode(await self.handler(request, call))
            await db.execute(
                "UPDATE receipts SET sealed_reply = $2 WHERE call_id = $1", call_id, self.vault.seal(reply)
            )
            await self.outbox.add(db, [*call.queued, (AUDIT_SUBJECT, self._audit_entry(attempt, "ok"))])
        self.outbox.wake()
        # The write stands, whether or not its listeners hear of it.
        with suppress(nats.errors.Error):
            for subject, payload in call.told:
                await self.bus.publish(subject, payload, {})
        return reply

    def _audit_entry(self, attempt: _Attempt, outcome: str) -> bytes:
        request = attempt.request
        entry = AuditEntry(
            id=uuid4(),
            at=datetime.now(UTC),
            user_id=attempt.envelope.caller.user_id,
            operation=self.operation.name,
            project_id=getattr(request, "project_id", None),
            input=request.model_dump_json(exclude_defaults=True, exclude=request.private)[:2000] if request else "",
            outcome=outcome,
            duration_ms=round((time.perf_counter() - attempt.started) * 1000, 2),
            trace_id=trace_id(),
        )
        return encode(entry)

    async def _beat(self, inbox: str) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            await self.bus.publish(inbox, b"", {"outcome": "working"})
