"""Claims the deliveries that are due, sends them, and records the outcome. Every replica runs one."""

import asyncio
import random
import traceback
from contextlib import suppress
from uuid import UUID

import asyncpg
import structlog

from leadline.contracts.errors import LeadlineError
from leadline.contracts.happenings import happened
from leadline.contracts.messages import Message
from leadline.notifier import notices
from leadline.notifier.desk import Desk
from leadline.notifier.destinations import Destination
from leadline.notifier.failure import Undelivered
from leadline.notifier.queueing import Target
from leadline.notifier.transports import posting
from leadline.runtime.database import Pool
from leadline.runtime.outbox import Outbox
from leadline.runtime.telemetry import tracer
from leadline.runtime.wrapper import outage_in

log = structlog.get_logger(__name__)

PAUSES = (1, 6, 24, 120, 360, 720, 1440, 2880)
"""Between attempts, as multiples of LEADLINE_DELIVERY_PAUSE."""
_LONGEST_WAIT = 6 * 3600
_AT_ONCE = 200
_CLAIM_LOCK = 0x4C4C4E54

# A channel gets one message at a time, so a slow one takes one place. Only a test, which someone awaits, goes past.
_CLAIM = """
    WITH held AS MATERIALIZED (
        SELECT DISTINCT channel_id FROM deliveries WHERE status = 'pending' AND (held_until > now() OR id = ANY($3))
    ), due AS (
        SELECT DISTINCT ON (channel_id) id, position FROM deliveries AS this
        WHERE status = 'pending' AND next_attempt_at <= now() AND held_until <= now() AND id <> ALL($3)
          AND (kind = 'test' OR channel_id NOT IN (SELECT channel_id FROM held))
          AND NOT EXISTS (
              SELECT FROM deliveries
              WHERE status = 'pending' AND channel_id = this.channel_id AND about = this.about
                AND position < this.position
          )
        ORDER BY channel_id, kind <> 'test', position
    )
    UPDATE deliveries SET attempts = attempts + 1, held_until = now() + make_interval(secs => $2)
    WHERE id IN (SELECT id FROM due ORDER BY position LIMIT $1) AND status = 'pending' AND held_until <= now()
    RETURNING *, attempts - attempts_before_retry AS tries
"""
_RENEW = """UPDATE deliveries SET held_until = now() + make_interval(secs => $3)
            WHERE id = $1 AND attempts = $2 AND status = 'pending'"""
# Whoever has sent it says so, even after losing the lease.
_SENT = """UPDATE deliveries SET status = 'sent', sent_at = now(), body = NULL, next_attempt_at = NULL WHERE id = $1"""
_FAILED = """
    UPDATE deliveries
    SET error = $3, reached = reached || $4::text[],
        status = CASE WHEN $5::float IS NULL THEN 'failed' ELSE 'pending' END,
        next_attempt_at = now() + make_interval(secs => $5), held_until = now() + make_interval(secs => $6)
    WHERE id = $1 AND attempts = $2 AND status = 'pending' RETURNING status
"""


class Courier:
    def __init__(self, desk: Desk, pool: Pool) -> None:
        self._desk = desk
        self._pool = pool
        self._lease = desk.settings.delivery_lease
        self._woken = asyncio.Event()
        self._sending: dict[asyncio.Task[None], UUID] = {}

    async def nudge(self, _: bytes) -> None:
        self._woken.set()

    async def dispatch(self) -> None:
        """One pass. It also runs unwoken, for what a dead replica left behind."""
        self._woken.clear()
        async with self._pool.acquire() as db, db.transaction():
            # Row locks would let two replicas take two messages for one channel.
            await db.execute("SELECT pg_advisory_xact_lock($1)", _CLAIM_LOCK)
            # While the database was away, this replica's own leases may have run out.
            own = list(self._sending.values())
            claimed = await db.fetch(_CLAIM, _AT_ONCE - len(own), self._lease, own)
        for delivery in claimed:
            task = asyncio.create_task(self._deliver(delivery))
            self._sending[task] = delivery["id"]
            task.add_done_callback(self._ended)
        with suppress(TimeoutError):
            async with asyncio.timeout(2):
                await self._woken.wait()

    async def stop(self) -> None:
        """A send that is cut off may be repeated, so each gets a moment to end."""
        if self._sending:
            _, unfinished = await asyncio.wait(self._sending, timeout=5)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)

    def _ended(self, task: asyncio.Task[None]) -> None:
        del self._sending[task]
        self._woken.set()
        if not task.cancelled() and (error := task.exception()):
            log.warning("delivery interrupted", error=repr(error))

    async def _deliver(self, delivery: asyncpg.Record) -> None:
        message = Message.model_validate_json(delivery["body"])
        with tracer.start_as_current_span("deliver", attributes={"delivery.id": str(delivery["id"])}):
            renewing = asyncio.create_task(self._renew(delivery))
            try:
                failure, secrets = await self._attempt(delivery, message)
            finally:
                renewing.cancel()
                await asyncio.wait([renewing])
            # An outcome that is lost means a repeat, so it waits for the database to come back.
            while True:
                try:
                    return await self._record(delivery, message, failure, secrets)
                except Exception as error:
                    if not outage_in(error):
                        raise
                await asyncio.sleep(0.2)

    async def _renew(self, delivery: asyncpg.Record) -> None:
        while True:
            await asyncio.sleep(self._lease / 4)
            try:
                await self._pool.execute(_RENEW, delivery["id"], delivery["attempts"], self._lease)
            except Exception as error:
                log.warning("lease not renewed", error=repr(error))

    async def _attempt(self, delivery: asyncpg.Record, message: Message) -> tuple[Undelivered | None, set[str]]:
        channel = await self._pool.fetchrow("SELECT * FROM channels WHERE id = $1", delivery["channel_id"])
        secrets: set[str] = set()
        try:
            if delivery["tries"] > len(PAUSES) + 1:
                raise Undelivered("interrupted")
            destination = self._destination(delivery, channel)
            secrets = destination.secrets()
            if destination.kind == "mail":
                from leadline.notifier.transports import mail

                if not destination.url and self._desk.mail_server:
                    secrets = {self._desk.mail_server.password} - {""}
                await mail.send(self._desk, destination, message, delivery["created_at"], delivery["reached"])
            else:
                await posting.send(self._desk.guard, destination, message, delivery["created_at"])
        except Undelivered as failure:
            return failure, secrets
        except LeadlineError as error:
            return Undelivered("stopped", why=error.message), secrets
        except Exception as error:
            # A library's message may quote the URL, so only the type and the place are logged.
            place = [f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)]
            log.error("delivery failed unexpectedly", error=type(error).__name__, place=place)
            return Undelivered("unexpected"), secrets
        return None, secrets

    def _destination(self, delivery: asyncpg.Record, channel: asyncpg.Record | None) -> Destination:
        if channel:
            return Destination.of(channel, self._desk.vault)
        if delivery["channel_id"] == Target.mailbox_of(delivery["sender_id"]).id:
            return Destination("mail", recipients=[delivery["sender_id"]])
        raise Undelivered("gone")

    async def _record(
        self, delivery: asyncpg.Record, message: Message, failure: Undelivered | None, secrets: set[str]
    ) -> None:
        if failure is None:
            await self._pool.execute(_SENT, delivery["id"])
            return
        error, pause, wait = failure.told(message.language, secrets), None, 0.0
        if failure.passing and message.kind != "test" and delivery["tries"] <= len(PAUSES):
            wait = min(failure.wait, _LONGEST_WAIT)
            backoff = PAUSES[delivery["tries"] - 1] * self._desk.settings.delivery_pause
            pause = max(wait, backoff * random.uniform(0.9, 1.1))
        async with self._pool.acquire() as db, db.transaction():
            outcome = (error, failure.reached, pause, wait)
            if await db.fetchval(_FAILED, delivery["id"], delivery["attempts"], *outcome) == "failed":
                target = Target(delivery["channel_id"], delivery["channel_name"])
                sender = delivery["project_id"], delivery["sender_id"]
                await notices.tell_of_failure(self._desk, db, *sender, target, message, error)
                if message.kind != "test":
                    await Outbox.add(db, [happened("delivery.failed", *sender, delivery["id"])])
        if pause:
            asyncio.get_running_loop().call_later(pause + 0.01, self._woken.set)
        log.info("delivery failed", delivery=str(delivery["id"]), cause=str(failure), retried=pause is not None)
