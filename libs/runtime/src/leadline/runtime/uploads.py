"""Files on their way from a gateway to a service, in the JetStream object store. They expire after an hour."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO
from uuid import UUID, uuid5

import nats.errors
from nats.js import JetStreamContext, errors
from nats.js.api import ObjectInfo, ObjectMeta, ObjectMetaOptions
from nats.js.object_store import OBJ_STREAM_TEMPLATE, ObjectStore

from leadline.contracts.errors import NotFound, TooLarge
from leadline.contracts.wire import Upload
from leadline.runtime.streams import once_led

_CHUNK = 768 * 2**10
"""Within a message's 1 MiB."""
_LOOKS = 40


async def chunks_of(stream: JetStreamContext, info: ObjectInfo) -> AsyncIterator[bytes]:
    """nats-py's own `get` is seven times slower, as it answers flow control only on a timer, and it has no timeout."""
    name, subject = OBJ_STREAM_TEMPLATE.format(bucket=info.bucket), f"$O.{info.bucket}.C.{info.nuid}"
    after = 0
    for _ in range(info.chunks or 0):
        for look in range(_LOOKS, 0, -1):
            try:
                chunk = await once_led(partial(stream.get_msg, name, after + 1, subject, direct=True, next=True))
                break
            except errors.NotFoundError:
                # Any server of a cluster may answer, and this one may not have its copy yet.
                if look == 1:
                    raise
                await asyncio.sleep(0.05)
        after = chunk.seq or 0
        yield chunk.data or b""


@dataclass(frozen=True)
class Uploads:
    """One user's. Another's cannot be named, even with its id."""

    stream: JetStreamContext
    objects: ObjectStore
    user_id: str

    async def put(self, upload_id: UUID, name: str, content: IO[bytes]) -> Upload:
        async def attempt() -> ObjectInfo:
            content.seek(0)
            meta = ObjectMeta(options=ObjectMetaOptions(max_chunk_size=_CHUNK))
            return await self.objects.put(self._key(upload_id), content, meta)  # type: ignore[arg-type]

        try:
            info = await once_led(attempt)
        except errors.ServiceUnavailableError:
            raise
        except errors.APIError as error:
            raise TooLarge(f"NATS cannot store {name} ({error.description}). Check its free disk space.") from None
        return Upload(id=upload_id, name=name, digest=info.digest or "")

    async def fetch(self, upload: Upload, path: Path) -> None:
        gone = NotFound(f"The upload of {upload.name} has expired or been used. Send the file again.")
        try:
            info = await once_led(partial(self.objects.get_info, self._key(upload.id)))
            if info.digest != upload.digest:
                raise gone
            with path.open("wb") as file:
                async for chunk in chunks_of(self.stream, info):
                    await asyncio.to_thread(file.write, chunk)
        except errors.NotFoundError:
            raise gone from None

    async def drop(self, upload: Upload) -> None:
        """At best: the load that used it must not fail for this, and it expires anyway."""
        with suppress(nats.errors.Error):
            await self.objects.delete(self._key(upload.id))

    def _key(self, upload_id: UUID) -> str:
        return uuid5(upload_id, self.user_id).hex
