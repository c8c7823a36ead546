"""What every part of the events service works with."""

from dataclasses import dataclass
from uuid import UUID

from leadline.contracts.access import SERVICE, Caller
from leadline.contracts.credentials import RESOLVE_KEY, OfApiKey
from leadline.contracts.errors import Unauthenticated
from leadline.events.streams import Streams
from leadline.runtime.bus import Bus
from leadline.runtime.database import Pool
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings


@dataclass(frozen=True)
class Desk:
    settings: Settings
    bus: Bus
    pool: Pool
    vault: Vault

    def streams(self, client: str) -> Streams:
        return Streams(client, self.bus)

    async def holder_of(self, key_id: UUID) -> Caller | None:
        """With their rights of this moment, unless the key has been revoked or has expired."""
        try:
            return await self.bus.call(RESOLVE_KEY, OfApiKey(key_id=key_id), SERVICE)
        except Unauthenticated:
            return None
