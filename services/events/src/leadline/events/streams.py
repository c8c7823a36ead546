"""One client's three streams, each bounded in size and in age."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args

from nats.js import JetStreamContext, errors
from nats.js.api import AckPolicy, DiscardPolicy, RetentionPolicy

from leadline.contracts.events import MAX_EVENT_BYTES
from leadline.contracts.subjects import READER, Lane, Lanes
from leadline.runtime.bus import Bus

_SIZE = {"max_bytes": 256 * 2**20, "max_msgs": 500_000}
_DAY = 24 * 3600
_QUEUE = {"retention": RetentionPolicy.WORK_QUEUE, "max_age": 7 * _DAY}
# A client that does not read must hold nobody up. What it sends is its only copy, so there the newest is refused.
_LIMITS: dict[Lane, dict[str, Any]] = {
    "in": _QUEUE | {"discard": DiscardPolicy.NEW, "max_msg_size": MAX_EVENT_BYTES},
    "out": _QUEUE | {"discard": DiscardPolicy.OLD, "duplicate_window": 600},
    "dead": {"max_age": 14 * _DAY, "discard": DiscardPolicy.NEW},
}
_INTAKE = "intake"


@dataclass(frozen=True)
class Streams(Lanes):
    bus: Bus

    @property
    def jetstream(self) -> JetStreamContext:
        return self.bus.jetstream

    async def open(self, is_active: bool) -> None:
        """A client that is not active can neither publish nor read. What waits for it is kept."""
        for lane, limits in _LIMITS.items():
            subject = self.subject(lane) if is_active or lane != "in" else f"leadline.closed.{self.client}"
            await self.bus.declare_stream(self.stream(lane), subjects=[subject], **_SIZE, **limits)
        if is_active:
            await self._add_consumer("out", READER, ack_wait=30)
        else:
            await self._delete_consumer("out", READER)

    async def from_the_start(self) -> JetStreamContext.PullSubscription:
        """A new consumer begins with what another left unacknowledged, so a failure does not change the order."""
        await self._delete_consumer("in", _INTAKE)
        await self._add_consumer("in", _INTAKE, ack_wait=_DAY)
        return await self.jetstream.pull_subscribe_bind(_INTAKE, self.stream("in"))

    async def count(self, lane: Lane) -> int:
        try:
            return (await self.jetstream.stream_info(self.stream(lane))).state.messages
        except errors.NotFoundError:
            return 0

    async def delete(self, *lanes: Lane) -> None:
        for lane in lanes or get_args(Lane):
            with suppress(errors.NotFoundError):
                await self.jetstream.delete_stream(self.stream(lane))

    async def _add_consumer(self, lane: Lane, name: str, ack_wait: float) -> None:
        try:
            await self.jetstream.consumer_info(self.stream(lane), name)
        except errors.NotFoundError:
            await self.jetstream.add_consumer(
                self.stream(lane), durable_name=name, ack_policy=AckPolicy.EXPLICIT, ack_wait=ack_wait
            )

    async def _delete_consumer(self, lane: Lane, name: str) -> None:
        with suppress(errors.NotFoundError):
            await self.jetstream.delete_consumer(self.stream(lane), name)
