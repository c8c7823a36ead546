"""NATS: calls between services, durable work queues, and live events."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Self
from uuid import uuid4

import nats.errors
import structlog
from faststream.nats import NatsBroker
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js import JetStreamContext
from nats.js.api import DiscardPolicy, RetentionPolicy
from nats.js.object_store import ObjectStore
from opentelemetry import propagate

from leadline.contracts.access import Caller
from leadline.contracts.errors import DeadlineExceeded, ErrorBody, TooLarge, Unavailable
from leadline.contracts.operation import In, Operation, Out
from leadline.contracts.wire import encode
from leadline.runtime import metrics, streams
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings
from leadline.runtime.uploads import Uploads, chunks_of

log = structlog.get_logger(__name__)

WORK_STREAM = "leadline_work"
MAX_MESSAGE = 64 * 2**20
HEARTBEAT = 1.0
"""A handler that is still working says so this often, so that its death is noticed before the deadline."""
_SILENCE = 6.0
_INLINE = 512 * 2**10
_OBJECTS = "leadline_oversized"
_MOST_QUEUED = 1_000_000
_RECONNECTING = 1.0
"""How long a call waits for the connection. In a cluster, the next server takes a few milliseconds."""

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
    jetstream: JetStreamContext

    def __init__(self, url: str, name: str, vault: Vault, replicas: int = 1) -> None:
        self.broker = NatsBroker(
            url.replace(",", " ").split(),
            name=f"leadline-{name}",
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            # A server whose machine has gone closes nothing, and the default would notice after six minutes.
            ping_interval=5,
            reconnected_cb=self._note_reconnection,
            error_cb=self._log_error,
            graceful_timeout=3,
            apply_types=False,
            logger=None,
        )
        self._vault = vault
        self._replicas = replicas
        self._inbox = f"_INBOX.{uuid4().hex}"
        self._waiting: dict[str, asyncio.Queue[Msg]] = {}

    @classmethod
    def of(cls, settings: Settings, name: str) -> Self:
        return cls(settings.nats_url.get_secret_value(), name, Vault(settings.secret_key), settings.stream_replicas)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(10):
                self._client = await self.broker.connect()
        except (TimeoutError, nats.errors.Error):
            raise Unavailable("NATS does not answer, or refuses the login. Check LEADLINE_NATS_URL.") from None
        try:
            self.jetstream = self._client.jetstream()
            await self.declare_streams()
            self._objects = ObjectStore(_OBJECTS, f"OBJ_{_OBJECTS}", self.jetstream)
            await self._client.subscribe(f"{self._inbox}.*", cb=self._route_reply)
            await self.broker.start()
            await self._client.flush()
            yield
        finally:
            with suppress(nats.errors.Error):
                await self.broker.stop()

    async def declare_stream(self, name: str, **config: Any) -> None:
        await streams.declare(self.jetstream, name, self._replicas, **config)

    async def declare_streams(self) -> None:
        await self.declare_stream(
            WORK_STREAM,
            subjects=["leadline.work.>"],
            retention=RetentionPolicy.WORK_QUEUE,
            max_msgs=_MOST_QUEUED,
            discard=DiscardPolicy.NEW,
        )
        # As `create_object_store` makes it, which cannot add copies to one that exists.
        await self.declare_stream(
            f"OBJ_{_OBJECTS}",
            subjects=[f"$O.{_OBJECTS}.C.>", f"$O.{_OBJECTS}.M.>"],
            max_age=3600,
            discard=DiscardPolicy.NEW,
            allow_rollup_hdrs=True,
            allow_direct=True,
        )

    async def require_connection(self) -> None:
        give_up = time.monotonic() + _RECONNECTING
        while not self._client.is_connected:
            if time.monotonic() > give_up:
                raise Unavailable("Leadline has lost its connection to NATS and is reconnecting. Try again shortly.")
            await asyncio.sleep(0.02)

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
        await self.require_connection()
        latest = time.time() + operation.timeout
        envelope = Envelope(caller, min(deadline or latest, latest), key or uuid4().hex)
        inbox = f"{self._inbox}.{uuid4().hex}"
        self._waiting[inbox] = replies = asyncio.Queue[Msg]()
        try:
            reply = None
            # A replica that is stopping hands back what it could not finish, and no longer listens.
            while reply is None or (reply.headers or {}).get("outcome") == "handed back":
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
            sealed = await asyncio.to_thread(self._vault.seal, payload)
            await streams.once_led(partial(self._objects.put, headers["object"], sealed))
            payload = b""
        await self._client.publish(subject, payload, reply=reply, headers=headers or None)

    async def content(self, message: Msg) -> bytes:
        if name := (message.headers or {}).get("object"):
            info = await streams.once_led(partial(self._objects.get_info, name))
            chunks = [chunk async for chunk in chunks_of(self.jetstream, info)]
            return await asyncio.to_thread(self._vault.open, b"".join(chunks))
        return message.data

    def uploads(self, user_id: str) -> Uploads:
        return Uploads(self.jetstream, self._objects, user_id)

    async def enqueue(self, subject: str, payload: bytes, message_id: str | None = None) -> None:
        """Returns once the work queue has it. Without an id, a try whose receipt was lost leaves it there twice."""
        headers = {"Nats-Msg-Id": message_id} if message_id else None
        await streams.once_led(partial(self.jetstream.publish, subject, payload, headers=headers))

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

    async def _note_reconnection(self) -> None:
        metrics.RECONNECTIONS.inc()

    async def _log_error(self, error: Exception) -> None:
        log.warning("bus error", error=repr(error))
