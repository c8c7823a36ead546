"""The one way to change a project's source or model. Nothing is saved that has not been checked against the data."""

import asyncio
import difflib
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from leadline.analysis.yaml_tree import Mistake, Place
from leadline.contracts.errors import Conflict, InvalidModel
from leadline.contracts.modelling import Edit, Revision
from leadline.query import store
from leadline.query.modelling.checking import Fitted, fit
from leadline.query.modelling.merging import Drafts, changes
from leadline.query.projects import Projects
from leadline.query.semantic.binding import KnownFacts, known_facts
from leadline.query.semantic.document import edit_document, read_document, write_document
from leadline.query.semantic.facts import Facts
from leadline.query.semantic.schema import ModelSpec
from leadline.query.sources.catalog import Catalog, read_catalog
from leadline.query.sources.postgres import Source
from leadline.runtime.database import Executor
from leadline.runtime.handlers import Call

REMOTE_MODEL = (
    "A DataCenter computes with its own model, so it cannot enforce a row filter or any other change made here. "
    "Make the change there, for the API key's user, and connect again."
)


@dataclass
class Editor:
    """Holds the project's lock. Give `save` a changed copy of `spec`, or a whole text."""

    projects: Projects
    db: Executor
    project_id: str
    author_id: str
    before: store.Stored | None
    origin: store.Origin
    source: Source | None
    """None while the project has no data."""
    saved_spec: ModelSpec
    drafts: Drafts
    known: KnownFacts
    """Whatever is left in here is not read from the data again."""
    is_preview: bool = False
    fitted: Fitted | None = None
    """What `save` last checked."""
    read: Catalog | None = field(default=None, repr=False)

    @property
    def spec(self) -> ModelSpec:
        """A copy, with what is broken too."""
        return self.saved_spec.model_copy(deep=True)

    async def catalog(self) -> Catalog:
        if self.read is None:
            self.read = await read_catalog(self.source) if self.source else {}
        return self.read

    async def save(
        self,
        model: ModelSpec | str,
        reason: str,
        *,
        may_break: bool = False,
        is_edit: bool = True,
        file_name: str = "model.yaml",
        notes: Iterable[str] = (),
    ) -> Revision:
        """Raises `InvalidModel` for any new mistake, unless `may_break`: then that part is kept, out of use."""
        before = self.before
        text = model if isinstance(model, str) else await asyncio.to_thread(self._written, model)
        document = await asyncio.to_thread(read_document, text, file_name)
        if is_edit and not document.spec.tables:
            raise document.error([Mistake(("tables",), "a model needs at least one table")])

        def allowed(place: Place) -> bool:
            return may_break or self._was_broken(place, document.spec)

        self.fitted = fitted = await fit(document, await self.catalog(), self.source, self.known, allowed)
        version = before.version if before else 0
        if not self.is_preview:
            if not before or before.yaml != text:
                edited = is_edit or bool(before and before.edited)
                version = await store.add_version(self.db, self.project_id, text, edited, self.author_id, reason)
            await store.save(self.db, self.project_id, await self._binding(fitted, version), self.projects.vault)
        return Revision(
            project_id=self.project_id,
            version=version,
            saved=not self.is_preview,
            yaml=text,
            diff=await asyncio.to_thread(_diff, before.yaml if before else "", text),
            changes=await asyncio.to_thread(changes, self.saved_spec, document.spec),
            broken=list(map(str, fitted.broken)),
            notes=list(notes),
        )

    def _written(self, spec: ModelSpec) -> str:
        if self.before and self.before.edited:
            return edit_document(self.before.yaml, self.saved_spec, spec)
        return write_document(spec)

    def _was_broken(self, place: Place, spec: ModelSpec) -> bool:
        """And has not been given a new definition, which would have to work."""
        if place[0] == "metrics" and spec.metrics.get(str(place[1])) != self.saved_spec.metrics.get(str(place[1])):
            return False
        return any(list(place) == known for known, _ in self.before.broken) if self.before else False

    async def _binding(self, fitted: Fitted, version: int) -> store.Binding:
        working = await asyncio.to_thread(write_document, fitted.model.spec) if fitted.broken else None
        broken = [(list(mistake.place), str(mistake)) for mistake in fitted.broken]
        label = self.source.label if self.source else ""
        drafts = self.drafts.model_dump_json(exclude_defaults=True, by_alias=True).encode()
        return store.Binding(self.origin, label, version, working, fitted.facts, drafts, broken)


def _diff(old: str, new: str) -> str:
    return "\n".join(list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=2))[2:])


def _remembered(before: store.Stored | None) -> tuple[ModelSpec, Drafts, KnownFacts]:
    if before is None:
        return ModelSpec(), Drafts(), {}
    spec = read_document(before.yaml).spec
    working = spec if before.working_yaml == before.yaml else read_document(before.working_yaml).spec
    drafts = Drafts.model_validate_json(before.drafts)
    if not before.edited and drafts == Drafts():
        drafts.database = spec
    return spec, drafts, known_facts(working, Facts.model_validate_json(before.facts))


@asynccontextmanager
async def opened(
    projects: Projects, db: Executor, project_id: str, author_id: str, before: store.Stored | None, origin: store.Origin
) -> AsyncIterator[Editor]:
    """For those who hold the lock already, and may give the project another origin."""
    async with AsyncExitStack() as stack:
        source = projects.open(origin)
        if source:
            stack.push_async_callback(source.aclose)
        if not isinstance(source, Source | None):
            raise InvalidModel(REMOTE_MODEL)
        remembered = await asyncio.to_thread(_remembered, before)
        yield Editor(projects, db, project_id, author_id, before, origin, source, *remembered)


@asynccontextmanager
async def editing(
    projects: Projects, call: Call, request: Edit, *, from_nothing: bool = False
) -> AsyncIterator[Editor]:
    """`from_nothing` allows a project that has no model yet."""
    await store.lock(call.db, request.project_id)
    before = await store.read(call.db, request.project_id)
    if before is None and not from_nothing:
        raise store.no_source(request.project_id)
    if before and request.version not in (None, before.version):
        raise Conflict(f"The model is now at version {before.version}. Read it again, and redo your change on it.")
    origin = before.origin(projects.vault) if before else store.Origin()
    async with opened(projects, call.db, request.project_id, call.caller.user_id, before, origin) as editor:
        editor.is_preview = request.preview
        yield editor
