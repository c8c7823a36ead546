"""Taking work from JetStream: only as much as there is room for, so that the rest is left to other replicas."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import nats.errors
import structlog
from nats.aio.msg import Msg

from leadline.contracts.errors import Unavailable
from leadline.runtime import metrics
from leadline.runtime.bus import WORK_STREAM, Bus
from leadline.runtime.lifetime import InHand, is_cut_off
from leadline.runtime.wrapper import outage_in

log = structlog.get_logger(__name__)


@dataclass
class Queue:
    bus: Bus
    subject: str
    handle: Callable[[list[Msg]], Awaitable[None]]
    workers: int = 1
    batch: int = 1

    @property
    def _durable(self) -> str:
        return self.subject.replace(".", "_")

    async def consume(self, in_hand: InHand) -> None:
        """Until it is cancelled, which leaves the work in hand running."""
        room = asyncio.Semaphore(self.workers)
        while not is_cut_off():
            try:
                await self._pull(in_hand, room)
            except nats.errors.Error as error:
                log.warning("queue unavailable", subject=self.subject, error=repr(error))
            # A cluster is choosing a leader, or NATS has come back without its files.
            await asyncio.sleep(0.5)
            with suppress(Unavailable):
                await self.bus.declare_streams()

    async def measure(self) -> None:
        info = await self.bus.jetstream.consumer_info(WORK_STREAM, self._durable)
        metrics.BACKLOG.labels(self._durable).set(info.num_pending or 0)

    async def _pull(self, in_hand: InHand, room: asyncio.Semaphore) -> None:
        subscription = await self.bus.jetstream.pull_subscribe(self.subject, self._durable, WORK_STREAM)
        try:
            # On Python 3.11, the `wait_for` in a fetch may swallow a cancellation.
            while not is_cut_off():
                # Only this loop takes room, so what is free before the fetch is free after it.
                async with room:
                    pass
                with suppress(TimeoutError):
                    # A batch that is not full waits out its timeout.
                    messages = await subscription.fetch(self.batch, timeout=2 if self.batch == 1 else 0.5)
                    await room.acquire()
                    in_hand.start(self._work(messages)).add_done_callback(lambda _: room.release())
        finally:
            with suppress(nats.errors.Error):
                await subscription.unsubscribe()

    async def _work(self, messages: list[Msg]) -> None:
        outcome = "failed"
        try:
            for stray in (message for message in messages if message.subject != self.subject):
                # In a cluster whose leader was killed, NATS 2.9 may redeliver another queue's message to this one.
                await self.bus.enqueue(stray.subject, stray.data)
                await stray.ack()
            if own := [message for message in messages if message.subject == self.subject]:
                await self.handle(own)
            outcome = "ok"
        except Exception as error:
            # After an outage the work is taken up again, so that needs nobody's attention.
            if outage_in(error) or isinstance(error, Unavailable):
                log.warning("work failed", subject=self.subject, error=repr(error))
            else:
                log.error("work failed", subject=self.subject, exc_info=error)
        metrics.WORK.labels(self._durable, outcome).inc(len(messages))
