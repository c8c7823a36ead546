"""What the handlers and the background jobs work with."""

import asyncio
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from leadline.knowledge.embedding import Embeddings, NoModel
from leadline.knowledge.index.child import ChromaChild
from leadline.knowledge.index.mirror import Mirror
from leadline.knowledge.reading.child import Readers
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings


class Desk:
    def __init__(self, service: Service, settings: Settings) -> None:
        self.pool, self.settings = service.pool, settings
        self.embeddings = Embeddings(service.bus, settings)
        self.readers, self.extracting = Readers(), asyncio.Semaphore(2)
        self._scratch = Path(tempfile.gettempdir(), f"leadline-index-{uuid4().hex}")
        server = str(settings.chroma_url or "").rstrip("/")
        self._chroma = ChromaChild(server or settings.index or self._scratch)
        self._mirrors: dict[str, Mirror] = {}

    async def mirror(self, name: str) -> Mirror | None:
        """With its keywords up to date. None if the collection never had a document."""
        if not (version := await self.pool.fetchval("SELECT version FROM collections WHERE name = $1", name)):
            return None
        if name not in self._mirrors:
            self._mirrors[name] = Mirror(name, self.pool, self._chroma)
        await self._mirrors[name].follow_keywords(version)
        return self._mirrors[name]

    async def catch_up(self, name: str, patience: float | None = None) -> None:
        if mirror := await self.mirror(name):
            with suppress(NoModel):
                model = await self.embeddings.current("")
                if model.name in mirror.models.values():
                    await mirror.follow_vectors(model.name, patience)

    async def close(self) -> None:
        for mirror in self._mirrors.values():
            mirror.stop()
        await self.readers.close()
        await self._chroma.close()
        shutil.rmtree(self._scratch, ignore_errors=True)
