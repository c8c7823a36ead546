import asyncio
import tempfile
from pathlib import Path

from leadline.contracts import knowledge as api
from leadline.contracts.errors import ErrorBody, InvalidInput, NotFound
from leadline.contracts.wire import Nothing, Page, Upload
from leadline.knowledge import access, ingesting, searching, store
from leadline.knowledge.desk import Desk
from leadline.knowledge.reading.parts import Unreadable
from leadline.knowledge.wording import PHRASES, notes_on, refusal
from leadline.runtime.database import page_of
from leadline.runtime.handlers import Call, Handlers

handlers: Handlers[Desk] = Handlers()
handlers.of(api.SEARCH_DOCUMENTS)(searching.search)

_INGESTION = "id, position, document_id, scenario_id, language, name, stage, progress, error"


async def _content_of(upload: Upload, call: Call) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        await call.bus.uploads(call.caller.user_id).fetch(upload, path := Path(folder, "upload"))
        return await asyncio.to_thread(path.read_bytes)


@handlers.of(api.EXTRACT_TEXT)
async def extract_text(desk: Desk, request: api.FileToRead, call: Call) -> api.FileText:
    name, say = request.upload.name, PHRASES[request.language]
    try:
        async with desk.extracting:
            reading = await desk.readers.read(name, await _content_of(request.upload, call))
    except Unreadable as problem:
        raise refusal(problem, name, say) from None
    return api.FileText(text=reading.text, notes=notes_on(reading, say))


@handlers.of(api.ADD_DOCUMENT)
async def add_document(desk: Desk, request: api.NewDocument, call: Call) -> api.Ingestion:
    caller, upload = call.caller, request.upload
    api.require_uploader(caller)
    access.require_sharer(caller, request)
    if request.replaces:
        old = await access.find(call, request.replaces, to_edit=True)
        if old["scenario_id"] != request.scenario_id:
            raise InvalidInput(f"{old['name']} is in '{old['scenario_id']}'. Send that as scenario_id.")
        if request.project_id or request.everyone:
            raise InvalidInput("A new version keeps the document's sharing. Change that with share_document.")
    content = await _content_of(upload, call)
    place = (request.scenario_id, caller.user_id, request.project_id, request.everyone, upload.name, upload.digest)
    # The same file again is the same document.
    same = await call.db.fetchval(
        """SELECT id FROM documents WHERE (scenario_id, owner_id, project_id, everyone, name, digest)
           IS NOT DISTINCT FROM ($1, $2, $3, $4, $5, $6)""",
        *place,
    )
    [row] = await call.db.fetch(
        f"""INSERT INTO ingestions (scenario_id, user_id, project_id, everyone, name, digest,
                                    id, document_id, is_replacement, language, file)
            VALUES ($1, $2, $3, $4, $5, $6, gen_random_uuid(), coalesce($7, gen_random_uuid()), $7 IS NOT NULL, $8, $9)
            RETURNING {_INGESTION}""",
        *(*place, request.replaces or same, request.language, content),
    )
    call.after_commit(ingesting.SUBJECT, b"")
    return api.Ingestion(**row)


@handlers.of(api.AWAIT_DOCUMENT)
async def await_document(desk: Desk, request: api.OfIngestion, call: Call) -> api.Document:
    sql, pause = f"SELECT {_INGESTION} FROM ingestions WHERE id = $1 AND user_id = $2", 0.01
    while True:
        if not (job := await call.db.fetchrow(sql, request.ingestion_id, call.caller.user_id)):
            raise NotFound(f"You have no ingestion {request.ingestion_id}.")
        if job["stage"] == "failed":
            raise ErrorBody(**job["error"]).to_error()
        if job["stage"] == "done":
            break
        await asyncio.sleep(pause := min(pause * 1.2, 0.5))
    await desk.catch_up(job["scenario_id"])
    document = api.Document(**await access.find(call, job["document_id"]))
    sql = f"SELECT count(*) FROM documents WHERE {access.READS} AND scenario_id = $3 AND name = $4"
    if await call.db.fetchval(sql, *access.reader(call.caller), document.scenario_id, document.name) > 1:
        document.notes.append(PHRASES[job["language"]]("same_name"))
    return document


@handlers.of(api.LIST_INGESTIONS)
async def list_ingestions(desk: Desk, request: api.OfCollection, call: Call) -> Page[api.Ingestion]:
    rows = await call.db.fetch(
        f"""SELECT {_INGESTION} FROM ingestions WHERE user_id = $1 AND scenario_id = $2
            AND ($3::bigint IS NULL OR position < $3) ORDER BY position DESC LIMIT $4 + 1""",
        *(call.caller.user_id, request.scenario_id, request.cursor, request.limit),
    )
    return page_of(rows, request.limit, lambda row: api.Ingestion(**row))


@handlers.of(api.LIST_COLLECTIONS)
async def list_collections(desk: Desk, request: Nothing, call: Call) -> api.Collections:
    return api.Collections(items=[api.Collection(**row) for row in await searching.collections_of(call)])


@handlers.of(api.LIST_DOCUMENTS)
async def list_documents(desk: Desk, request: api.OfCollection, call: Call) -> Page[api.Document]:
    rows = await call.db.fetch(
        f"""{access.LISTED} AND scenario_id = $5 AND ($6::bigint IS NULL OR position < $6)
            ORDER BY position DESC LIMIT $7 + 1""",
        *(*access.rights_of(call.caller), request.scenario_id, request.cursor, request.limit),
    )
    return page_of(rows, request.limit, lambda row: api.Document(**row))


@handlers.of(api.GET_DOCUMENT)
async def get_document(desk: Desk, request: api.OfDocument, call: Call) -> api.Document:
    return api.Document(**await access.find(call, request.document_id))


@handlers.of(api.READ_DOCUMENT)
async def read_document(desk: Desk, request: api.ChunksWanted, call: Call) -> Page[api.Chunk]:
    """The cursor is a chunk's id, so it cannot lead from one version of a document into the next."""
    rows = await call.db.fetch(
        f"""SELECT {searching.CHUNK}, chunks.id AS position FROM chunks JOIN documents USING (revision)
            WHERE {access.READS} AND documents.id = $3 AND number > CASE WHEN $4::bigint IS NULL THEN 0
                ELSE (SELECT number FROM chunks WHERE id = $4 AND revision = documents.revision) END
            ORDER BY number LIMIT $5 + 1""",
        *(*access.reader(call.caller), request.document_id, request.cursor, request.limit),
    )
    if not rows:
        if request.cursor is None:
            raise access.missing(request.document_id)
        raise NotFound(
            "The document has been replaced or deleted, or the cursor is not its own. Read it from the start."
        )
    return page_of(rows, request.limit, lambda row: api.Chunk(**row))


@handlers.of(api.SHARE_DOCUMENT)
async def share_document(desk: Desk, request: api.SharingChange, call: Call) -> api.Document:
    access.require_sharer(call.caller, request)
    document = await access.find(call, request.document_id, to_edit=True)
    await store.touch(call.db, document["scenario_id"])
    sql = "UPDATE documents SET project_id = $2, everyone = $3 WHERE id = $1"
    await call.db.execute(sql, request.document_id, request.project_id, request.everyone)
    return api.Document(**dict(document) | {"project_id": request.project_id, "everyone": request.everyone})


@handlers.of(api.DELETE_DOCUMENT)
async def delete_document(desk: Desk, request: api.OfDocument, call: Call) -> Nothing:
    await store.touch(call.db, (await access.find(call, request.document_id, to_edit=True))["scenario_id"])
    await call.db.execute("DELETE FROM documents WHERE id = $1", request.document_id)
    return Nothing()
