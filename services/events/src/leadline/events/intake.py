"""Handles one client's incoming events in order. A failure that may pass ends the run, and the next one retries."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import NAMESPACE_OID, UUID, uuid4, uuid5

import nats.errors
import structlog
from nats.aio.msg import Msg
from nats.js import JetStreamContext
from pydantic_core import PydanticSerializationError

from leadline.contracts.access import Caller
from leadline.contracts.appending import APPEND_ROWS, Appending, Batch
from leadline.contracts.errors import Conflict, DeadlineExceeded, InvalidInput, LeadlineError, Unauthenticated
from leadline.contracts.events import ROWS_APPEND, Rejection, RowsToAppend
from leadline.contracts.wire import encode
from leadline.events import telling
from leadline.events.dead_letters import DeadLetters
from leadline.events.desk import Desk
from leadline.events.reading import Event, Unreadable, read, runs
from leadline.runtime.database import Pool
from leadline.runtime.wrapper import as_leadline_error

log = structlog.get_logger(__name__)

_AT_ONCE = 100
"""Of the largest events, this many stay within what NATS holds for one connection."""
_LONGEST_REASON = 2000
_NOTE = """
    INSERT INTO requests (client, identity, event_id, fingerprint, idempotency_key, call_id)
    VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (client, identity) DO UPDATE
    SET fingerprint = CASE WHEN requests.is_done THEN requests.fingerprint ELSE $4 END
    RETURNING fingerprint, idempotency_key, is_done
"""


async def _fetch(queue: JetStreamContext.PullSubscription) -> list[Msg]:
    """Whatever is there. nats-py would wait for a whole batch."""
    messages: list[Msg] = []
    with suppress(TimeoutError):
        messages += await queue.fetch(1, timeout=5)
        if pending := messages[0].metadata.num_pending:
            messages += await queue.fetch(min(pending, _AT_ONCE - 1), timeout=1)
    return messages


def _may_pass(error: LeadlineError, event: Event) -> bool:
    """Rows wait for as long as a load of files holds their project."""
    return error.retryable or error.status == 429 or (isinstance(error, DeadlineExceeded) and event.type is ROWS_APPEND)


@dataclass(frozen=True)
class Intake:
    desk: Desk
    client: str
    key_id: UUID
    hears_rejections: bool

    async def run(self) -> None:
        """Also ends if NATS has lost a message or an acknowledgement on the way."""
        queue, received = await self.desk.streams(self.client).from_the_start(), 0
        try:
            while (messages := await _fetch(queue)) or not (await queue.consumer_info()).num_ack_pending:
                received += len(messages)
                if messages and messages[-1].metadata.sequence.consumer != received:
                    return
                if messages:
                    await self._take(messages)
        finally:
            with suppress(nats.errors.Error):
                await queue.unsubscribe()

    async def _take(self, messages: list[Msg]) -> None:
        caller = await self.desk.holder_of(self.key_id)
        events = await asyncio.to_thread(lambda: [read(self.client, message) for message in messages])
        if caller is None:
            for each in events:
                await self._reject(each, Unauthenticated("The client's API key was revoked, or has expired."))
            return
        for each in events:
            if isinstance(each, Unreadable):
                await self._reject(each, each.error)
        for run in runs([each for each in events if isinstance(each, Event)]):
            await self._apply(run, caller)

    async def _apply(self, run: list[Event], caller: Caller) -> None:
        try:
            await (self._append(run, caller) if run[0].type is ROWS_APPEND else self._request(run[0], caller))
        except PydanticSerializationError:
            error: LeadlineError = InvalidInput("The event holds text that is not valid Unicode.")
        except Exception as raised:
            if _may_pass(error := as_leadline_error(raised), run[0]):
                raise
        else:
            for event in run:
                await event.message.ack()
            return
        if len(run) == 1:
            await self._reject(run[0], error)
        else:
            await self._apply(run[: len(run) // 2], caller)
            await self._apply(run[len(run) // 2 :], caller)

    async def _append(self, run: list[Event], caller: Caller) -> None:
        parts = [(event.identity, event.data) for event in run if isinstance(event.data, RowsToAppend)]
        batches, first = [Batch.model_construct(id=identity, rows=data.rows) for identity, data in parts], parts[0][1]
        request = Appending(project_id=first.project_id, table=first.table, batches=batches)
        await self.desk.bus.call(APPEND_ROWS, request, caller)

    async def _request(self, event: Event, caller: Caller) -> None:
        """Noted first, since the turn may end before the call returns. An operation's own receipt lasts only a day."""
        operation, payload, key = event.type.operation, encode(event.data), uuid4().hex
        assert operation
        pool, fingerprint = self.desk.pool, self.desk.vault.fingerprint(operation.name.encode() + payload)
        call_id = operation.call_id(caller.user_id, key)
        [noted] = await pool.fetch(_NOTE, self.client, event.identity, event.id, fingerprint, key, call_id)
        if noted["fingerprint"] != fingerprint:
            raise Conflict("An earlier event had this source and id, with other data. Give each event its own id.")
        if not noted["is_done"]:
            await self.desk.bus.call_json(operation, payload, caller, key=noted["idempotency_key"])
            done = "UPDATE requests SET is_done = true WHERE client = $1 AND identity = $2"
            await pool.execute(done, self.client, event.identity)

    async def _reject(self, event: Event | Unreadable, error: LeadlineError) -> None:
        """While the dead letters are full this fails, so the event waits, and is not lost."""
        message, streams, reason = event.message, self.desk.streams(self.client), error.body()
        # A reason may quote the event, and the two must fit into one message.
        if len(encode(reason)) > 10 * _LONGEST_REASON:
            reason.message, reason.details = reason.message[:_LONGEST_REASON], {}
        letter_id = uuid5(
            NAMESPACE_OID, f"{self.client} {message.metadata.sequence.stream} {message.metadata.timestamp}"
        )
        number = await DeadLetters(streams, self.desk.vault).add(message, reason, str(letter_id))
        if self.hears_rejections:
            data = Rejection(number=number, error=reason)
            news = telling.News("event.rejected", letter_id, datetime.now(UTC), str(number), data, event.id)
            await telling.send(self.desk, self.client, news)
        await message.ack()
        log.info("event rejected", client=self.client, number=number, code=error.code)


async def forget_old_requests(pool: Pool) -> None:
    await pool.execute("DELETE FROM requests WHERE at < now() - interval '30 days'")
