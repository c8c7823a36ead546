"""Changing a project's source or model. Nothing is saved that has not been checked against the database."""

import asyncio
from contextlib import aclosing
from dataclasses import dataclass

from leadline.contracts.data import ModelChange, NewSource, ZoneChange
from leadline.contracts.datacenter import MetricsCatalog
from leadline.contracts.errors import Conflict, InvalidModel, InvalidQuery, InvalidSource, SourceFailed
from leadline.contracts.identity import CREATE_PROJECT, NewProject
from leadline.query import store
from leadline.query.datacenter.client import DataCenter
from leadline.query.draft.drafting import draft_model
from leadline.query.projects import Projects
from leadline.query.semantic.binding import bind
from leadline.query.semantic.building import build_model
from leadline.query.semantic.document import read_document, with_time_zone, write_document
from leadline.query.semantic.facts import Facts
from leadline.query.sources.catalog import Catalog, read_catalog
from leadline.query.sources.dsn import Dsn, read_dsn
from leadline.query.sources.postgres import Source
from leadline.runtime.handlers import Call

_REMOTE_MODEL = (
    "A DataCenter computes with its own model, so it cannot enforce a row filter or any other change made here. "
    "Make the change there, for the API key's user, and connect again."
)


@dataclass(frozen=True)
class _Text:
    yaml: str
    edited: bool


async def connect(projects: Projects, request: NewSource, call: Call) -> list[str]:
    """Returns notes for the user. An edited model is kept, and a draft is made again."""
    dsn = read_dsn(request.dsn.get_secret_value())
    await store.lock(call.db, request.project_id)
    before = await store.read(call.db, request.project_id)
    async with aclosing(projects.open(dsn)) as source:
        try:
            catalog = await (source.catalog() if isinstance(source, DataCenter) else read_catalog(source))
        except (SourceFailed, InvalidQuery) as error:
            raise InvalidSource(error.message) from None
        if before and not request.replace and before.label != dsn.label:
            raise Conflict(
                f"Project '{request.project_id}' already reads {before.label}. "
                "Use another project, or --replace to change its database."
            )
        notes: list[str] = []
        if isinstance(catalog, MetricsCatalog):
            text, facts = await asyncio.to_thread(_adopt, catalog, request, before)
        else:
            assert isinstance(source, Source)
            text, notes = await _choose_model(request, before, catalog, source)
            facts = await _check(text.yaml, catalog, source)
    await call.ask(CREATE_PROJECT, NewProject(project_id=request.project_id, name=request.project_name, exist_ok=True))
    await _save(projects, call, request.project_id, dsn, text, facts, before)
    return notes


def _adopt(catalog: MetricsCatalog, request: NewSource, before: store.Stored | None) -> tuple[_Text, Facts]:
    if request.model or request.time_zone or request.schemas:
        raise InvalidSource(_REMOTE_MODEL)
    if before and any(table.row_filters for table in read_document(before.yaml).spec.tables.values()):
        raise InvalidSource(f"This project has row filters. {_REMOTE_MODEL}")
    try:
        facts = Facts.model_validate({"tables": catalog.facts})
        build_model(read_document(catalog.model, "the DataCenter's model"), facts)
    except (ValueError, KeyError):
        raise InvalidSource("The DataCenter's catalogue does not match its own model.") from None
    return _Text(catalog.model, edited=False), facts


async def _choose_model(
    request: NewSource, before: store.Stored | None, catalog: Catalog, source: Source
) -> tuple[_Text, list[str]]:
    notes = []
    if before and before.edited and not request.replace:
        if request.model is None:
            notes.append("The edited model was kept. To draft a new one over it, use --replace.")
        text = _Text(request.model or before.yaml, edited=True)
    elif request.model:
        text = _Text(request.model, edited=True)
    else:
        earlier = await asyncio.to_thread(read_document, before.yaml) if before else None
        zone = request.time_zone or (earlier.spec.time_zone if earlier else None)
        draft = await draft_model(catalog, source, request.schemas, zone)
        return _Text(await asyncio.to_thread(write_document, draft.spec), edited=False), draft.notes
    if request.time_zone:
        await asyncio.to_thread(read_document, text.yaml)
        text = _Text(with_time_zone(text.yaml, request.time_zone), edited=True)
    return text, notes


async def apply(projects: Projects, request: ModelChange, call: Call) -> None:
    before = await _editable(projects, call, request.project_id)
    if before.version != request.version:
        raise Conflict(f"The model is now at version {before.version}. Read it again, and redo your change on it.")
    dsn = before.dsn(projects.vault)
    async with aclosing(projects.open(dsn)) as source:
        assert isinstance(source, Source)
        facts = await _check(request.yaml, await read_catalog(source), source, request.file_name)
    await _save(projects, call, request.project_id, dsn, _Text(request.yaml, edited=True), facts, before)


async def set_time_zone(projects: Projects, request: ZoneChange, call: Call) -> None:
    before = await _editable(projects, call, request.project_id)
    text = _Text(await asyncio.to_thread(with_time_zone, before.yaml, request.time_zone), before.edited)
    facts = Facts.model_validate_json(before.facts)
    await _save(projects, call, request.project_id, before.dsn(projects.vault), text, facts, before)


async def _editable(projects: Projects, call: Call, project_id: str) -> store.Stored:
    await store.lock(call.db, project_id)
    if (stored := await store.read(call.db, project_id)) is None:
        raise store.no_source(project_id)
    if stored.dsn(projects.vault).is_datacenter:
        raise InvalidModel(_REMOTE_MODEL)
    return stored


async def _check(yaml: str, catalog: Catalog, source: Source, file_name: str = "model.yaml") -> Facts:
    document = await asyncio.to_thread(read_document, yaml, file_name)
    facts = await bind(document, catalog, source)
    await asyncio.to_thread(build_model, document, facts)
    return facts


async def _save(
    projects: Projects,
    call: Call,
    project_id: str,
    dsn: Dsn,
    text: _Text,
    facts: Facts,
    before: store.Stored | None,
) -> None:
    if before and before.yaml == text.yaml:
        version = before.version
    else:
        version = await store.add_version(call.db, project_id, text.yaml, text.edited, call.caller.user_id)
    await store.save_source(call.db, project_id, projects.vault.seal(dsn.url.encode()), dsn.label, version, facts)
