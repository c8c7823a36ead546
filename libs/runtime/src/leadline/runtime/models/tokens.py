"""Estimating tokens, and charging them to a user's quota."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import nats.errors
import structlog

from leadline.contracts.access import SERVICE
from leadline.contracts.endpoints import RESERVE_TOKENS, SETTLE_SUBJECT, Reservation, Settlement
from leadline.contracts.errors import LeadlineError
from leadline.contracts.wire import encode
from leadline.runtime.bus import Bus
from leadline.runtime.patience import call_patiently

log = structlog.get_logger(__name__)

Message = dict[str, Any]
"""In OpenAI's format, and kept whole: providers want their own extra fields back."""
Tool = dict[str, Any]

_LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz "
_DIGITS = b"0123456789"
_ASCII = bytes(range(128))


def count_text(text: str) -> int:
    """Four letters make a token. A digit may be one, and a Chinese character, of three bytes, a little more."""
    raw = text.encode(errors="replace")
    letters, digits, plain = (len(raw) - len(raw.translate(None, kind)) for kind in (_LETTERS, _DIGITS, _ASCII))
    return round(0.25 * letters + 0.9 * digits + 0.6 * (plain - letters - digits) + 0.42 * (len(raw) - plain))


def count_tokens(messages: Sequence[Message], tools: Sequence[Tool] = ()) -> int:
    """A quick and slightly generous estimate, for any provider's tokenizer."""
    parts = [*(value for message in messages for value in message.values() if value), *tools]
    texts = (part if isinstance(part, str) else json.dumps(part, ensure_ascii=False) for part in parts)
    return 4 * len(messages) + count_text(" ".join(texts))


@dataclass
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Quota:
    bus: Bus
    user_id: str

    @asynccontextmanager
    async def reserving(self, expected: Usage, spent: Usage) -> AsyncIterator[None]:
        """Holds `expected` for the length of the block, then charges `spent`, however the block ends."""
        reservation = Reservation(id=uuid4(), user_id=self.user_id, **vars(expected))
        # Left to finish if the call is cancelled, so that the settlement cannot overtake it.
        reserved = asyncio.create_task(call_patiently(self.bus, RESERVE_TOKENS, reservation, SERVICE))
        try:
            await asyncio.shield(reserved)
            yield
        finally:
            settlement = Settlement(id=reservation.id, tokens=spent.input_tokens + spent.output_tokens)
            await asyncio.shield(self._settle(reserved, settlement))

    async def _settle(self, reserved: Awaitable[object], settlement: Settlement) -> None:
        # A reservation whose reply was lost may have been made, and settling one that was not does nothing.
        with suppress(LeadlineError):
            await reserved
        try:
            await self.bus.enqueue(SETTLE_SUBJECT, encode(settlement))
        except nats.errors.Error as error:
            log.warning("tokens stay charged as reserved", user_id=self.user_id, error=repr(error))
