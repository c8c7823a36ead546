"""Following a turn: live events from the bus, with the stored ones filling every gap."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import UUID

from leadline.contracts.access import Caller
from leadline.contracts.chat import READ_TURN_EVENTS, Done, EventsAfter, Failed, NumberedEvent, live_subject
from leadline.contracts.errors import LeadlineError, Unavailable
from leadline.runtime.bus import Bus

_FIRST_LOOK = 0.5
_LONGEST_WAIT = 5.0
_PATIENCE = 30.0
"""How long the supervisor may be away, as for a restart, before the stream gives up."""


class Follower:
    def __init__(self, bus: Bus, caller: Caller, turn_id: UUID, after: int) -> None:
        self.turn_id = turn_id
        self._bus = bus
        self._caller = caller
        self._seq = after
        self._live: asyncio.Queue[NumberedEvent] = asyncio.Queue()
        self._stored: list[NumberedEvent] = []
        self._finished = False

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        def receive(payload: bytes) -> None:
            self._live.put_nowait(NumberedEvent.model_validate_json(payload))

        async with self._bus.listening(live_subject(self.turn_id), receive):
            yield

    async def catch_up(self) -> None:
        """Also proves that the turn is the caller's."""
        request = EventsAfter(turn_id=self.turn_id, after=self._seq)
        stored = await self._bus.call(READ_TURN_EVENTS, request, self._caller)
        self._stored, self._finished = stored.events, stored.finished

    def hand_over(self) -> None:
        """Ends with an error that has no number, as the turn itself goes on."""
        place = f"{self.turn_id}:{self._seq}"
        stopping = Unavailable(
            f"This gateway is stopping, but the turn goes on. Send the request again with `Last-Event-ID: {place}`.",
            last_event_id=place,
        )
        self._live.put_nowait(NumberedEvent(seq=None, event=Failed(**stopping.body().model_dump())))

    async def events(self) -> AsyncIterator[NumberedEvent | None]:
        """Each numbered event once and in order, ending in `done` or `error`. None marks a quiet moment."""
        wait, answered = _FIRST_LOOK, time.monotonic()
        while self._stored or not self._finished:
            is_stored = bool(self._stored)
            item = self._stored.pop(0) if is_stored else await self._next_live(wait)
            if item is None or (item.seq or 0) > self._seq + 1:
                wait = min(2 * wait, _LONGEST_WAIT)
                try:
                    await self.catch_up()
                    answered = time.monotonic()
                except LeadlineError as error:
                    if not error.retryable or time.monotonic() - answered > _PATIENCE:
                        yield NumberedEvent(seq=None, event=Failed(**error.body().model_dump()))
                        return
                yield None
            elif item.seq is None or item.seq > self._seq:
                self._seq, answered = item.seq or self._seq, time.monotonic()
                yield item
                if self._ends_with(item, is_stored):
                    return

    def _ends_with(self, item: NumberedEvent, is_stored: bool) -> bool:
        """A `done` that asked for a confirmation is not the end, if that has been given since."""
        has_gone_on = is_stored and (self._stored or not self._finished)
        return isinstance(item.event, Done | Failed) and not has_gone_on

    async def _next_live(self, wait: float) -> NumberedEvent | None:
        try:
            async with asyncio.timeout(wait):
                return await self._live.get()
        except TimeoutError:
            return None
