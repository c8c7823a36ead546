"""Giving a project its database."""

import asyncio
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from dataclasses import replace

from leadline.contracts.data import NewSource
from leadline.contracts.errors import Conflict, InvalidQuery, InvalidSource, SourceFailed
from leadline.contracts.identity import CREATE_PROJECT, NewProject
from leadline.query import store
from leadline.query.datacenter.client import DataCenter
from leadline.query.modelling import redrafting
from leadline.query.modelling.editor import REMOTE_MODEL, Editor, opened
from leadline.query.modelling.merging import Drafts
from leadline.query.projects import Projects
from leadline.query.semantic.building import build_model
from leadline.query.semantic.document import edit_document, read_document
from leadline.query.semantic.facts import Facts
from leadline.query.semantic.schema import ModelSpec
from leadline.query.sources.dsn import Dsn, read_dsn
from leadline.runtime.handlers import Call


async def connect(projects: Projects, request: NewSource, call: Call) -> list[str]:
    """Returns notes for the user. The database is drafted again, and edits are kept."""
    dsn = read_dsn(request.dsn.get_secret_value())
    await store.lock(call.db, request.project_id)
    before = await store.read(call.db, request.project_id)
    earlier = before.origin(projects.vault) if before else store.Origin()
    if earlier.dsn and not request.replace and earlier.dsn.label != dsn.label:
        raise Conflict(
            f"Project '{request.project_id}' already reads {earlier.dsn.label}. "
            "Use another project, or --replace to change its database."
        )
    notes: list[str] = []
    if dsn.is_datacenter:
        await _adopt(projects, request, call, dsn, before)
    else:
        origin = store.Origin(dsn, earlier.files)
        async with opened(projects, call.db, request.project_id, call.caller.user_id, before, origin) as editor:
            with _reaching():
                await editor.catalog()
            notes = await _model(editor, request)
    await call.ask(CREATE_PROJECT, NewProject(project_id=request.project_id, name=request.project_name, exist_ok=True))
    return notes


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except (SourceFailed, InvalidQuery) as error:
        raise InvalidSource(error.message) from None


async def _model(editor: Editor, request: NewSource) -> list[str]:
    editor.known.clear()
    if text := request.model:
        if not editor.before or editor.before.yaml != text:
            editor.drafts = Drafts()
        if request.time_zone:
            given = (await asyncio.to_thread(read_document, text)).spec
            text = edit_document(text, given, given.model_copy(update={"time_zone": request.time_zone}))
        return (await editor.save(text, "connect_source")).broken
    spec = editor.spec
    if request.replace:
        spec, editor.drafts = ModelSpec(time_zone=spec.time_zone), Drafts()
        editor.before = editor.before and replace(editor.before, edited=False)
    spec, notes = await redrafting.everything(editor, spec, request.schemas)
    spec.time_zone = request.time_zone or spec.time_zone
    revision = await editor.save(spec, "connect_source", may_break=True, is_edit=False)
    return [*notes, *(f"Out of use until the model or the data is mended: {item}" for item in revision.broken)]


async def _adopt(projects: Projects, request: NewSource, call: Call, dsn: Dsn, before: store.Stored | None) -> None:
    async with aclosing(DataCenter(dsn, projects.query_timeout)) as source:
        with _reaching():
            catalog = await source.catalog()
    if request.model or request.time_zone or request.schemas:
        raise InvalidSource(REMOTE_MODEL)
    if before and before.files_name:
        raise InvalidSource("A project with files cannot read from a DataCenter too. Use another project.")

    def checked_facts() -> Facts:
        if before and any(table.row_filters for table in read_document(before.yaml).spec.tables.values()):
            raise InvalidSource(f"This project has row filters. {REMOTE_MODEL}")
        try:
            facts = Facts.model_validate({"tables": catalog.facts})
            build_model(read_document(catalog.model, "the DataCenter's model"), facts)
        except (ValueError, KeyError):
            raise InvalidSource("The DataCenter's catalogue does not match its own model.") from None
        return facts

    facts, project_id = await asyncio.to_thread(checked_facts), request.project_id
    if before and before.yaml == catalog.model:
        version = before.version
    else:
        version = await store.add_version(
            call.db, project_id, catalog.model, False, call.caller.user_id, "connect_source"
        )
    binding = store.Binding(store.Origin(dsn), dsn.label, version, None, facts, b"{}", [])
    await store.save(call.db, project_id, binding, projects.vault)
