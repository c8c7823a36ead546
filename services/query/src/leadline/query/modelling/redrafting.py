"""Drafting one of a project's sources again, into the model as it stands."""

from dataclasses import replace

from leadline.contracts.modelling import Revision
from leadline.query.draft.drafting import Draft, Scope, draft_model
from leadline.query.interchange.settling import settle
from leadline.query.modelling.editor import Editor
from leadline.query.modelling.merging import assumed_base, hide_new_columns, merge, withhold
from leadline.query.packs.refreshing import refresh_packs
from leadline.query.semantic.facts import Facts
from leadline.query.semantic.schema import ModelSpec
from leadline.query.sources.catalog import Catalog, read_own_catalog
from leadline.query.sources.federated import FILES_SCHEMA, Federated


async def with_database(editor: Editor, spec: ModelSpec, schemas: list[str]) -> tuple[ModelSpec, list[str]]:
    assert editor.source
    source = editor.source.database if isinstance(editor.source, Federated) else editor.source
    base, catalog = editor.drafts.database, await editor.catalog()
    own = {key: relation for key, relation in catalog.items() if not (editor.origin.files and key[0] == FILES_SCHEMA)}
    readable = {schema for schema, _ in own}
    schemas = schemas or [schema for schema in editor.drafts.schemas if schema in readable]
    draft = await draft_model(own, source, replace(_scope(spec), schemas=schemas))
    if base is None:
        facts = Facts.model_validate_json(editor.before.facts).tables.values() if editor.before else ()
        seen = {(t.relation.schema_name, t.relation.name): {c.name for c in t.relation.columns} for t in facts}
        base = assumed_base(draft.spec, spec, seen)
    is_first = not (editor.before and editor.before.sealed_dsn)
    notes = [*draft.notes, *_withheld(base, spec, draft.spec)]
    spec, editor.drafts.database = merge(base, spec, draft.spec)
    editor.drafts.schemas = schemas
    if is_first and spec.time_zone == "UTC":
        spec.time_zone = draft.spec.time_zone
    return spec, notes


async def with_files(editor: Editor, spec: ModelSpec, catalog: Catalog) -> tuple[ModelSpec, list[str]]:
    assert editor.source
    own = {key: relation for key, relation in catalog.items() if key[0] == FILES_SCHEMA}
    draft = (
        await draft_model(own, editor.source, replace(_scope(spec), is_files=True)) if own else Draft(ModelSpec(), [])
    )
    base = editor.drafts.files or ModelSpec()
    notes = [*draft.notes, *_withheld(base, spec, draft.spec)]
    merged, editor.drafts.files = merge(base, spec, draft.spec)
    if hidden := hide_new_columns(spec, merged):
        notes.append(
            f"Hidden: {', '.join(hidden[:20])}. This may be a hidden column by another name. If it is not, delete its "
            "hidden_from in the model."
        )
    return merged, notes


def _withheld(base: ModelSpec, ours: ModelSpec, draft: ModelSpec) -> list[str]:
    if not (names := withhold(base, ours, draft)):
        return []
    return [
        f"Left out of the model: {', '.join(names[:20])}. This may be a copy or the new name of something that has "
        "access rules. To use it, copy that entry in the model, rules included, or point the entry to the new name."
    ]


async def after_load(editor: Editor, reason: str, tables: set[str] | None) -> Revision:
    """Reads again only these tables of the files, or else all of them. The connected database may even be down."""
    assert editor.source
    stored = Facts.model_validate_json(editor.before.facts).tables.values() if editor.before else ()
    editor.read = {(t.relation.schema_name, t.relation.name): t.relation for t in stored}
    editor.read = {key: relation for key, relation in editor.read.items() if key[0] != FILES_SCHEMA}
    editor.read |= await read_own_catalog(editor.source)
    for key in [key for key in editor.known if key[0] == FILES_SCHEMA and (tables is None or key[1] in tables)]:
        del editor.known[key]
    found = await settle(editor, spec := editor.spec, editor.read)
    spec, notes = await with_files(editor, spec, editor.read)
    notes += await refresh_packs(editor, spec, files_only=True)
    return await editor.save(spec, reason, may_break=True, is_edit=False, notes=[*found, *notes])


async def everything(editor: Editor, spec: ModelSpec, schemas: list[str]) -> tuple[ModelSpec, list[str]]:
    editor.known.clear()
    catalog = await editor.catalog()
    notes = await settle(editor, spec, {key: item for key, item in catalog.items() if not schemas or key[0] in schemas})
    if editor.origin.dsn:
        spec, more = await with_database(editor, spec, schemas)
        notes += more
    if editor.origin.files:
        spec, more = await with_files(editor, spec, catalog)
        notes += more
    return spec, [*notes, *await refresh_packs(editor, spec)]


def _scope(spec: ModelSpec) -> Scope:
    return Scope(ids={table.location(name): name for name, table in reversed(spec.tables.items())})
