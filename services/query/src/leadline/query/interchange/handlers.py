import asyncio

import yaml

from leadline.contracts import interchange as api
from leadline.contracts.errors import NotFound
from leadline.contracts.identity import CREATE_PROJECT, NewProject
from leadline.contracts.wire import InProject
from leadline.query import store
from leadline.query.answering import QueryService
from leadline.query.interchange import importing, to_ossie
from leadline.query.interchange.settling import settle
from leadline.query.modelling.editor import editing
from leadline.query.semantic.building import build_model
from leadline.query.semantic.document import read_document
from leadline.query.semantic.facts import Facts
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[QueryService]()


@handlers.of(api.IMPORT_SEMANTIC_MODEL)
async def import_semantic_model(service: QueryService, request: api.ModelImport, call: Call) -> api.Imported:
    async with editing(service.projects, call, request, from_nothing=True) as editor:
        catalog, is_draft = await editor.catalog(), not (editor.before and editor.before.edited)
        made = await asyncio.to_thread(importing.convert, request.files, editor.spec, is_draft, catalog)
        for table, fields in made.tables.items():
            editor.drafts.imported[table] = list(dict.fromkeys([*editor.drafts.imported.get(table, []), *fields]))
        editor.drafts.timed_by |= made.timed_by
        notes = [*made.notes, *await settle(editor, made.spec, catalog)]
        revision = await editor.save(made.spec, f"import_semantic_model {made.format}", may_break=True, notes=notes)
    if revision.saved and request.project_id not in call.caller.roles:
        await call.ask(CREATE_PROJECT, NewProject(project_id=request.project_id, exist_ok=True))
    counts = {"tables": len(made.tables), "metrics": made.metrics}
    return api.Imported.model_validate(dict(revision) | counts | {"format": made.format, "omitted": made.omitted})


@handlers.of(api.EXPORT_SEMANTIC_MODEL)
async def export_semantic_model(_: QueryService, request: InProject, call: Call) -> api.Exported:
    if (stored := await store.read(call.db, request.project_id)) is None:
        raise store.no_source(request.project_id)
    return await asyncio.to_thread(_exported, request.project_id, stored)


def _exported(project_id: str, stored: store.Stored) -> api.Exported:
    model = build_model(read_document(stored.working_yaml), Facts.model_validate_json(stored.facts))
    if not model.tables:
        raise NotFound(f"No table of '{project_id}' has data, so its types are unknown. Load or connect it first.")
    document, omitted = to_ossie.export(project_id, model, read_document(stored.yaml).spec)
    omitted += [
        api.Omission(place=".".join(map(str, at)), reason=f"it is out of use: {why}") for at, why in stored.broken
    ]
    text = yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True, width=120)
    return api.Exported(file_name=f"{project_id}.ossie.yaml", yaml=text, omitted=omitted)
