"""Files on their way from a gateway to a service, in the JetStream object store. They expire after an hour."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any
from uuid import UUID, uuid5

from nats.js import errors
from nats.js.api import ObjectMeta, ObjectMetaOptions
from nats.js.object_store import ObjectStore

from leadline.contracts.errors import NotFound, TooLarge
from leadline.contracts.wire import Upload

_CHUNK = 768 * 2**10
"""Within a message's 1 MiB."""


@dataclass(frozen=True)
class Uploads:
    """One user's. Another's cannot be named, even with its id."""

    objects: ObjectStore
    user_id: str

    async def put(self, upload_id: UUID, name: str, content: IO[bytes]) -> Upload:
        meta = ObjectMeta(options=ObjectMetaOptions(max_chunk_size=_CHUNK))
        try:
            info = await self.objects.put(self._key(upload_id), content, meta)  # type: ignore[arg-type]
        except errors.APIError as error:
            raise TooLarge(f"NATS cannot store {name} ({error.description}). Check its free disk space.") from None
        return Upload(id=upload_id, name=name, digest=info.digest or "")

    async def fetch(self, upload: Upload, path: Path) -> None:
        gone = NotFound(f"The upload of {upload.name} has expired or been used. Send the file again.")
        file: Any
        with path.open("wb") as file:
            try:
                found = await self.objects.get(self._key(upload.id), file)
            except errors.NotFoundError:
                raise gone from None
        if found.info is None or found.info.digest != upload.digest:
            raise gone

    async def drop(self, upload: Upload) -> None:
        with suppress(errors.Error):
            await self.objects.delete(self._key(upload.id))

    def _key(self, upload_id: UUID) -> str:
        return uuid5(upload_id, self.user_id).hex
