"""NATS: calls between services, durable work queues, and live events."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import nats.errors
import structlog
from faststream.nats import NatsBroker
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js.api import RetentionPolicy
from nats.js.object_store import ObjectStore
from opentelemetry import propagate

from leadline.contracts.access import Caller
from leadline.contracts.errors import DeadlineExceeded, ErrorBody, TooLarge, Unavailable
from leadline.contracts.operation import In, Operation, Out
from leadline.contracts.wire import encode
from leadline.runtime.secrets import Vault
from leadline.runtime.uploads import Uploads

log = structlog.get_logger(__name__)

WORK_STREAM = "leadline_work"
MAX_MESSAGE = 64 * 2**20
HEARTBEAT = 1.0
"""A handler that is still working says so this often, so that its death is noticed before the deadline."""
_SILENCE = 6.0
_INLINE = 512 * 2**10

Headers = dict[str, str]


@dataclass(frozen=True)
class Envelope:
    """What travels with every request, besides its trace."""

    caller: Caller
    deadline: float
    idempotency_key: str

    def headers(self) -> Headers:
        # Escaped to ASCII, so that nobody's name can break out of its header.
        fields = [self.caller.model_dump(), self.deadline, self.idempotency_key]
        headers = {"envelope": json.dumps(fields)}
        propagate.inject(headers)
        return headers

    @classmethod
    def read(cls, headers: Headers) -> "Envelope":
        caller, deadline, key = json.loads(headers["envelope"])
        return cls(Caller.model_validate(caller), deadline, key)


class Bus:
    _client: Client
    _objects: ObjectStore

    def __init__(self, url: str, name: str, vault: Vault) -> None:
        self.broker = NatsBroker(
            url,
            name=f"leadline-{name}",
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            error_cb=self._log_error,
            graceful_timeout=3,
            apply_types=False,
            logger=None,
        )
        self._vault = vault
        self._inbox = f"_INBOX.{uuid4().hex}"
        self._waiting: dict[str, asyncio.Queue[Msg]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(10):
                self._client = await self.broker.connect()
        except (TimeoutError, nats.errors.Error):
            raise Unavailable("NATS does not answer, or refuses the login. Check LEADLINE_NATS_URL.") from None
        try:
            self._stream = self._client.jetstream()
            await self._stream.add_stream(
                name=WORK_STREAM, subjects=["leadline.work.>"], retention=RetentionPolicy.WORK_QUEUE
            )
            self._objects = await self._stream.create_object_store("leadline_oversized", ttl=3600)
            await self._client.subscribe(f"{self._inbox}.*", cb=self._route_reply)
            await self.broker.start()
            await self._client.flush()
            yield
        finally:
            with suppress(nats.errors.Error):
                await self.broker.stop()

    async def call(
        self,
        operation: Operation[In, Out],
        request: In,
        caller: Caller,
        *,
        key: str | None = None,
        deadline: float | None = None,
    ) -> Out:
        reply = await self.call_json(operation, encode(request), caller, key=key, deadline=deadline)
        return operation.output.model_validate_json(reply)

    async def call_json(
        self,
        operation: Operation[Any, Any],
        payload: bytes,
        caller: Caller,
        *,
        key: str | None = None,
        deadline: float | None = None,
    ) -> bytes:
        """For those who only pass a request on: the serving side validates it."""
        if not self._client.is_connected:
            raise Unavailable("Leadline has lost its connection to NATS and is reconnecting. Try again shortly.")
        latest = time.time() + operation.timeout
        envelope = Envelope(caller, min(deadline or latest, latest), key or uuid4().hex)
        inbox = f"{self._inbox}.{uuid4().hex}"
        self._waiting[inbox] = replies = asyncio.Queue[Msg]()
        try:
            await self.publish(operation.subject, payload, envelope.headers(), reply=inbox)
            reply = await self._await_reply(operation, replies, envelope.deadline)
        finally:
            del self._waiting[inbox]
        body = await self.content(reply)
        if (reply.headers or {}).get("outcome") == "error":
            raise ErrorBody.model_validate_json(body).to_error()
        return body

    async def publish(self, subject: str, payload: bytes, headers: Headers, reply: str = "") -> None:
        """At most once. What is too large for a message goes through the object store, and expires."""
        if len(payload) > MAX_MESSAGE:
            raise TooLarge(f"A message cannot exceed {MAX_MESSAGE // 2**20} MiB. Ask for less at a time.")
        if len(payload) > _INLINE:
            headers = {**headers, "object": uuid4().hex}
            # The store is on disk, and a request may hold a password.
            await self._objects.put(headers["object"], await asyncio.to_thread(self._vault.seal, payload))
            payload = b""
        await self._client.publish(subject, payload, reply=reply, headers=headers or None)

    async def content(self, message: Msg) -> bytes:
        if name := (message.headers or {}).get("object"):
            return await asyncio.to_thread(self._vault.open, (await self._objects.get(name)).data or b"")
        return message.data

    def uploads(self, user_id: str) -> Uploads:
        return Uploads(self._stream, self._objects, user_id)

    async def enqueue(self, subject: str, payload: bytes, message_id: str | None = None) -> None:
        """Returns once the work queue has it."""
        await self._stream.publish(subject, payload, headers={"Nats-Msg-Id": message_id} if message_id else None)

    @asynccontextmanager
    async def listening(self, subject: str, receive: Callable[[bytes], None]) -> AsyncIterator[None]:
        async def deliver(message: Msg) -> None:
            receive(await self.content(message))

        subscription = await self._client.subscribe(subject, cb=deliver)
        try:
            yield
        finally:
            with suppress(nats.errors.Error):
                await subscription.unsubscribe()

    async def _await_reply(self, operation: Operation[Any, Any], replies: asyncio.Queue[Msg], deadline: float) -> Msg:
        service = operation.service
        while True:
            # The grace lets the handler's own, more exact, deadline error arrive first.
            left = deadline + 0.5 - time.time()
            try:
                async with asyncio.timeout(min(left, _SILENCE)):
                    message = await replies.get()
            except TimeoutError:
                # One that is still there has either given its heartbeats or noticed the deadline itself.
                if left < min(_SILENCE, 3 * HEARTBEAT):
                    raise DeadlineExceeded(f"The {service} service did not answer in time.") from None
                raise Unavailable(
                    f"The {service} service stopped answering. Try again.", service=service, interrupted=True
                ) from None
            headers = message.headers or {}
            if headers.get("Status") == "503":
                raise Unavailable(
                    f"The {service} service is not running. Start it with `leadline serve {service}`.",
                    service=service,
                )
            if headers.get("outcome") != "working":
                return message

    async def _route_reply(self, message: Msg) -> None:
        if replies := self._waiting.get(message.subject):
            replies.put_nowait(message)

    async def _log_error(self, error: Exception) -> None:
        log.warning("bus error", error=repr(error))
