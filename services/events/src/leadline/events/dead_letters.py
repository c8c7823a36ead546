"""Rejected events with their reasons. They are encrypted, since a bad event may hold anything, even a key."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from nats.aio.msg import Msg
from nats.js import errors
from nats.js.api import RawStreamMsg

from leadline.contracts.clients import DeadLetter
from leadline.contracts.errors import ErrorBody, TooLarge
from leadline.contracts.wire import encode
from leadline.events.streams import Streams
from leadline.runtime.secrets import Vault


@dataclass(frozen=True)
class Stored:
    heading: DeadLetter
    body: bytes

    def shown(self, characters: int | None = None) -> DeadLetter:
        return self.heading.model_copy(update={"event": self.body.decode(errors="replace")[:characters]})


@dataclass(frozen=True)
class DeadLetters:
    streams: Streams
    vault: Vault

    async def add(self, message: Msg, error: ErrorBody, message_id: str) -> int:
        heading = DeadLetter(number=0, at=datetime.now(UTC), subject=message.subject, error=error, event="")
        sealed = self.vault.seal(encode(heading) + b"\n" + message.data)
        subject = self.streams.subject("dead", "letter")
        return (await self.streams.jetstream.publish(subject, sealed, headers={"Nats-Msg-Id": message_id})).seq

    async def get(self, number: int) -> Stored | None:
        try:
            return self._opened(await self.streams.jetstream.get_msg(self.streams.stream("dead"), number))
        except errors.NotFoundError:
            return None

    async def after(self, number: int, limit: int) -> AsyncIterator[Stored]:
        """Not those that are added meanwhile, as by a replay."""
        jetstream, stream = self.streams.jetstream, self.streams.stream("dead")
        with suppress(errors.NotFoundError):
            last = (await jetstream.stream_info(stream)).state.last_seq
            for _ in range(limit):
                message = await jetstream.get_msg(stream, number + 1, self.streams.subject("dead"), next=True)
                if (number := message.seq or 0) > last:
                    return
                yield self._opened(message)

    async def chosen(self, numbers: list[int] | None) -> AsyncIterator[Stored]:
        if numbers is None:
            async for each in self.after(0, 1000):
                yield each
        for number in sorted(set(numbers or ())):
            if found := await self.get(number):
                yield found

    async def queue_again(self, letter: Stored) -> None:
        try:
            await self.streams.jetstream.publish(letter.heading.subject, letter.body)
        except errors.APIError as error:
            raise TooLarge(
                f"NATS refused dead letter {letter.heading.number} ({error.description}). Those before it are "
                "queued. Replay the rest once the client's events have been handled."
            ) from None

    async def delete(self, letter: Stored) -> None:
        await self.streams.jetstream.delete_msg(self.streams.stream("dead"), letter.heading.number)

    def _opened(self, message: RawStreamMsg) -> Stored:
        heading, _, body = self.vault.open(message.data or b"").partition(b"\n")
        return Stored(DeadLetter.model_validate_json(heading).model_copy(update={"number": message.seq}), body)
