"""The projects in memory, each rebuilt when any replica changes it, with a view for each policy in use."""

import asyncio
from collections import OrderedDict, defaultdict
from dataclasses import dataclass, field, replace
from uuid import UUID

from leadline.contracts.access import Caller
from leadline.contracts.errors import NotFound
from leadline.query import store
from leadline.query.datacenter.client import DataCenter
from leadline.query.files.access import FileServer
from leadline.query.parse.lexicon import Lexicon
from leadline.query.project import Project
from leadline.query.segments.overlay import Overlays
from leadline.query.semantic.binding import values_within
from leadline.query.semantic.building import build_model
from leadline.query.semantic.document import read_document
from leadline.query.semantic.facts import Facts
from leadline.query.semantic.model import Model
from leadline.query.semantic.policy import Policy, restricted_model, restrictions
from leadline.query.semantic.schema import ModelSpec
from leadline.query.sources.federated import Federated
from leadline.query.sources.postgres import Source
from leadline.runtime.database import Executor
from leadline.runtime.secrets import Vault

_MAX_VIEWS = 64


@dataclass
class _Loaded:
    stored: store.Stored
    source: Source | DataCenter
    model: Model
    facts: Facts
    views: OrderedDict[str, Project] = field(default_factory=OrderedDict)


def _build(stored: store.Stored) -> tuple[Model, Facts]:
    facts = Facts.model_validate_json(stored.facts)
    return build_model(read_document(stored.working_yaml), facts), facts


def _unbound(project_id: str) -> str:
    return (
        f"No table of the model of '{project_id}' has data yet. Load or connect it, "
        f"or see what is wrong with `leadline model check --project {project_id}`."
    )


class Projects:
    def __init__(self, vault: Vault, file_server: FileServer, query_timeout: float) -> None:
        self.vault = vault
        self.file_server = file_server
        self.query_timeout = query_timeout
        self._loaded: dict[str, _Loaded] = {}
        self._building: dict[object, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._overlays = Overlays()
        self._closing: set[asyncio.Task[None]] = set()

    def open(self, origin: store.Origin) -> Source | DataCenter | None:
        dsn, timeout = origin.dsn, self.query_timeout
        if origin.files:
            files = self.file_server.reader(origin.files)
            return Federated(files, Source(dsn, timeout), timeout) if dsn else Source(files, timeout)
        return (DataCenter if dsn.is_datacenter else Source)(dsn, timeout) if dsn else None

    async def get(self, db: Executor, project_id: str, caller: Caller, region: str | None = None) -> Project:
        return await self._overlays.over(await self.view(db, project_id, caller, region), db, caller)

    async def view(self, db: Executor, project_id: str, caller: Caller, region: str | None = None) -> Project:
        """Without the segments that its members have made."""
        revision, data_revision = await store.revisions(db, project_id)
        loaded = await self._at(db, project_id, revision)
        policy = Policy.of(loaded.model, caller, project_id, region)
        if (key := policy.key) not in loaded.views:
            async with self._building[project_id, "views"]:
                loaded.views[key] = loaded.views.get(key) or await _view(project_id, loaded, policy)
        loaded.views.move_to_end(key)
        if len(loaded.views) > _MAX_VIEWS:
            loaded.views.popitem(last=False)
        return replace(loaded.views[key], cache_scope=f"{loaded.stored.revision}:{data_revision}:{key}")

    async def whole(self, db: Executor, project_id: str) -> tuple[ModelSpec, Facts]:
        """Under no policy."""
        loaded = await self._at(db, project_id, (await store.revisions(db, project_id))[0])
        return loaded.model.spec, loaded.facts

    async def forget(self, project_id: str) -> None:
        if loaded := self._loaded.pop(project_id, None):
            await loaded.source.aclose()

    async def close(self) -> None:
        await asyncio.gather(*(loaded.source.aclose() for loaded in self._loaded.values()))

    async def _at(self, db: Executor, project_id: str, revision: UUID) -> _Loaded:
        async with self._building[project_id]:
            loaded = self._loaded.get(project_id)
            if loaded is None or loaded.stored.revision != revision:
                loaded = self._loaded[project_id] = await self._load(db, project_id, loaded)
        return loaded

    async def _load(self, db: Executor, project_id: str, before: _Loaded | None) -> _Loaded:
        if (stored := await store.read(db, project_id)) is None:
            raise store.no_source(project_id)
        model, facts = await asyncio.to_thread(_build, stored)
        origin = stored.origin(self.vault)
        if not model.tables:
            raise NotFound(_unbound(project_id)) if stored.broken else store.no_source(project_id)
        if before and before.stored.origin(self.vault) == origin:
            return _Loaded(stored, before.source, model, facts)
        if before:
            task = asyncio.create_task(self._retire(before.source))
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)
        source = self.open(origin)
        assert source
        return _Loaded(stored, source, model, facts)

    async def _retire(self, source: Source | DataCenter) -> None:
        """Later, because a question that is under way may have more statements to send."""
        await asyncio.sleep(4 * self.query_timeout)
        await source.aclose()


async def _view(project_id: str, loaded: _Loaded, policy: Policy) -> Project:
    model, facts, source = loaded.model, loaded.facts, loaded.source
    limits = await asyncio.to_thread(restrictions, model, policy)
    private = {name: limit.rows for name, limit in limits.items() if limit.is_private}
    if private and isinstance(source, Source):
        # Even the list of a dimension's values says something about other people's rows.
        own = await asyncio.gather(
            *(values_within(model.spec.tables[n], facts.tables[n], rows, source) for n, rows in private.items())
        )
        facts = Facts(tables=facts.tables | dict(zip(private, own, strict=True)))
    if limits or policy.hidden:
        model = await asyncio.to_thread(restricted_model, model, facts, policy, limits)
    lexicon = await asyncio.to_thread(Lexicon, model)
    return Project(project_id, loaded.stored.version, loaded.stored.label, source, policy, model, facts, lexicon)
