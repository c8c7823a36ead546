"""The projects in memory, each rebuilt when any replica changes it."""

import asyncio
from collections import defaultdict

from leadline.query import store
from leadline.query.parse.lexicon import Lexicon
from leadline.query.project import Project
from leadline.query.semantic.building import build_model
from leadline.query.semantic.document import read_document
from leadline.query.semantic.facts import Facts
from leadline.query.semantic.model import Model
from leadline.query.sources.dsn import Dsn
from leadline.query.sources.postgres import Source
from leadline.runtime.database import Executor
from leadline.runtime.secrets import Vault


def _build(stored: store.Stored) -> tuple[Model, Lexicon]:
    model = build_model(read_document(stored.yaml), Facts.model_validate_json(stored.facts))
    return model, Lexicon(model)


class Projects:
    def __init__(self, vault: Vault, query_timeout: float) -> None:
        self.vault = vault
        self._query_timeout = query_timeout
        self._loaded: dict[str, Project] = {}
        self._loading: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._closing: set[asyncio.Task[None]] = set()

    def open(self, dsn: Dsn) -> Source:
        return Source(dsn, self._query_timeout)

    async def get(self, db: Executor, project_id: str) -> Project:
        revision = await store.revision(db, project_id)
        async with self._loading[project_id]:
            known = self._loaded.get(project_id)
            if known and known.revision == revision:
                return known
            if (stored := await store.read(db, project_id)) is None:
                raise store.no_source(project_id)
            model, lexicon = await asyncio.to_thread(_build, stored)
            source = self._source(stored.dsn(self.vault), known.source if known else None)
            self._loaded[project_id] = Project(project_id, stored.version, stored.revision, source, model, lexicon)
            return self._loaded[project_id]

    async def close(self) -> None:
        await asyncio.gather(*(project.source.aclose() for project in self._loaded.values()))

    def _source(self, dsn: Dsn, before: Source | None) -> Source:
        if before and before.dsn == dsn:
            return before
        if before:
            task = asyncio.create_task(self._retire(before))
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)
        return self.open(dsn)

    async def _retire(self, source: Source) -> None:
        """Later, because a question that is under way may have more statements to send."""
        await asyncio.sleep(4 * self._query_timeout)
        await source.aclose()
