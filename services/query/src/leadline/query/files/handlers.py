import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from zoneinfo import ZoneInfo

import asyncpg

from leadline.analysis.language import Phrases, Say
from leadline.contracts import files as api
from leadline.contracts.appending import APPEND_ROWS, Appended, Appending
from leadline.contracts.errors import InvalidFile, InvalidInput, LeadlineError, NeedsChoice, NotFound, Unavailable
from leadline.contracts.identity import CREATE_PROJECT, NewProject
from leadline.contracts.modelling import Revision
from leadline.contracts.wire import InProject, Nothing, Page, encode
from leadline.query import store
from leadline.query.answer.describe import working_examples
from leadline.query.answer.shape import to_cell
from leadline.query.answering import QueryService
from leadline.query.files import history
from leadline.query.files.appending import Appender
from leadline.query.files.changing import Change
from leadline.query.files.grouping import find_table
from leadline.query.files.loading import Loader
from leadline.query.files.modelled import with_new_spellings
from leadline.query.files.reading.reader import reading
from leadline.query.files.scratch import scratch_folder
from leadline.query.files.tables import listed, live, read_tables
from leadline.query.problems import PHRASES
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[QueryService]()

_TEXT = Phrases(Path(__file__).parent / "text")
_PREVIEW_ROWS = 10
_PROGRESS_SECONDS = 120


@asynccontextmanager
async def _changing(service: QueryService, call: Call, project_id: str, say: Say) -> AsyncIterator[Change]:
    # Each holds a connection to Leadline's own database throughout, and questions need those too.
    if service.load_slots.locked():
        raise Unavailable(say("too_many_loads"))
    async with service.load_slots:
        await store.lock(call.db, project_id)
        is_behind = await service.stores.is_unsettled(call.db, project_id)
        yield Change(service.projects, service.stores, call.db, project_id, call.caller.user_id, is_behind)


@handlers.of(api.LOAD_FILES)
async def load_files(service: QueryService, request: api.LoadRequest, call: Call) -> api.Loaded:
    """The uploads are kept for as long as the same request might be sent again."""
    uploads, is_spent = call.bus.uploads(call.caller.user_id), False
    try:
        async with _changing(service, call, request.project_id, _TEXT[request.language]) as change:
            try:
                loaded, is_spent = await _load(service, request, call, change), True
                return loaded
            finally:
                await service.cache.drop(f"loading:{request.project_id}")
    except LeadlineError as error:
        is_spent = not (isinstance(error, NeedsChoice) or error.retryable)
        if not is_spent:
            error.details["uploads"] = [item.model_dump(mode="json") for item in request.uploads]
        raise
    finally:
        await asyncio.gather(*(uploads.drop(upload) for upload in request.uploads if is_spent))


async def _load(service: QueryService, request: api.LoadRequest, call: Call, change: Change) -> api.Loaded:
    say, project_id = _TEXT[request.language], request.project_id

    async def report(progress: api.Progress) -> None:
        await service.cache.put(f"loading:{project_id}", encode(progress), _PROGRESS_SECONDS)

    notes: list[str] = []
    if not (loads := await change.loads_of(call.id)):
        loads, notes = await _fill_tables(request, call, change, report)
    await report(api.Progress(stage="modelling"))
    tables = {load.table for load in loads}
    revision = await change.settle(f"load_files {', '.join(sorted(tables))}", tables)
    examples: list[str] = []
    with suppress(NotFound):  # The model may have left these tables out.
        project = await service.as_owner(call, project_id)
        examples = await asyncio.to_thread(working_examples, project, PHRASES[request.language], tables)
    notes += _model_notes(revision, say)
    return api.Loaded(project_id=project_id, loads=loads, notes=notes, examples=examples)


async def _fill_tables(
    request: api.LoadRequest, call: Call, change: Change, report: Callable[[api.Progress], Awaitable[None]]
) -> tuple[list[api.Load], list[str]]:
    say = _TEXT[request.language]
    model = await change.model(say)
    await report(api.Progress(stage="reading"))
    with scratch_folder() as scratch:
        async with reading(scratch, request, request.language) as reader:
            named = [(upload.name, scratch / f"upload{at}") for at, upload in enumerate(request.uploads)]
            for upload, (_, path) in zip(request.uploads, named, strict=True):
                await call.bus.uploads(call.caller.user_id).fetch(upload, path)
            # The project's database is made ready meanwhile.
            opening = asyncio.create_task(reader.open(named))
            try:
                async with change.tables() as (files, login):
                    parts, notes = await opening
                    loader = Loader(request, reader, model, call.id, call.caller.user_id, say, report, notes)
                    loads = await loader.load(files, login, parts)
                    if request.project_id not in call.caller.roles:
                        await call.ask(CREATE_PROJECT, NewProject(project_id=request.project_id, exist_ok=True))
            except (asyncpg.DataError, asyncpg.ProgramLimitExceededError, asyncpg.DiskFullError) as error:
                raise InvalidFile(say("not_stored", reason=error)) from None
            finally:
                opening.cancel()
                await asyncio.gather(opening, return_exceptions=True)
    return loads, loader.notes


def _model_notes(revision: Revision, say: Say) -> list[str]:
    return [*revision.notes, *(say("out_of_use", what=item) for item in revision.broken)]


@handlers.of(api.GET_LOAD_PROGRESS)
async def get_load_progress(service: QueryService, request: InProject, call: Call) -> api.Progress:
    # A load that was killed leaves its last report behind, but not its lock.
    if await store.try_lock(call.db, request.project_id):
        return api.Progress()
    return api.Progress.model_validate_json(await service.cache.get(f"loading:{request.project_id}") or b"{}")


async def _store_of(call: Call, project_id: str) -> str | None:
    """Once a first load has finished."""
    name: str | None = await call.db.fetchval("SELECT files_name FROM sources WHERE project_id = $1", project_id)
    return name


@handlers.of(APPEND_ROWS)
async def append_rows(service: QueryService, request: Appending, call: Call) -> Appended:
    """After a crash between the two commits, the repeat adds no row, and still drops the cached results."""
    project_id = request.project_id
    missing = NotFound(
        f"No table '{request.table}' was loaded. Load a file first, which gives its columns their types."
    )
    async with _changing(service, call, project_id, _TEXT["en"]):
        if (name := await _store_of(call, project_id)) is None:
            raise missing
        model, facts = await service.projects.whole(call.db, project_id)
        try:
            async with service.stores.kept_open(name) as files:
                if (table := find_table(request.table, tables := await read_tables(files))) is None:
                    raise missing
                appender = Appender(files, table, tables[table], model, call.caller.user_id, call.id)
                appended = await appender.append(request.batches)
        except (asyncpg.DataError, asyncpg.ProgramLimitExceededError) as error:
            raise InvalidInput(f"PostgreSQL cannot store these rows: {error}") from None
        except asyncpg.DiskFullError:
            raise Unavailable("PostgreSQL's disk is full. Make room, and send the rows again.") from None
        if learned := await asyncio.to_thread(with_new_spellings, model, facts, table, request.batches):
            await store.save_facts(call.db, project_id, learned)
        await store.note_data_change(call.db, project_id)
    return appended


@handlers.of(api.LIST_LOADS)
async def list_loads(service: QueryService, request: api.LoadsOf, call: Call) -> Page[api.Load]:
    if (name := await _store_of(call, request.project_id)) is None:
        return Page(items=[])
    async with service.stores.opened(name) as files:
        return await history.list_loads(files, request)


@handlers.of(api.UNDO_LOAD)
async def undo_load(service: QueryService, request: api.OfLoad, call: Call) -> api.Loaded:
    say = _TEXT[request.language]
    async with _changing(service, call, request.project_id, say) as change:
        if await _store_of(call, request.project_id) is None:
            raise NotFound(say("no_such_load", load=request.load_id))
        model = await change.model(say)
        async with change.tables() as (files, login):
            load = await history.undo(files, request.load_id, login, model, say)
        revision = await change.settle(f"undo_load {load.load_id}", {load.table})
    return api.Loaded(project_id=request.project_id, loads=[load], notes=_model_notes(revision, say))


@handlers.of(api.LIST_FILE_TABLES)
async def list_file_tables(service: QueryService, request: InProject, call: Call) -> api.FileTables:
    if (name := await _store_of(call, request.project_id)) is None:
        return api.FileTables(tables=[])
    tables = []
    async with service.stores.opened(name) as files:
        counts = await history.row_counts(files)
        for table, columns in (await read_tables(files)).items():
            shown = listed(column.name for column in columns)
            rows = await files.fetch(f"SELECT {shown} FROM {live(table)} LIMIT {_PREVIEW_ROWS}")
            preview = [[to_cell(value, True, ZoneInfo("UTC")) for value in row] for row in rows]
            tables.append(api.FileTable(name=table, columns=columns, rows=counts[table], preview=preview))
    return api.FileTables(tables=tables)


@handlers.of(api.DELETE_FILE_TABLE)
async def delete_file_table(service: QueryService, request: api.OfTable, call: Call) -> Nothing:
    say = _TEXT[request.language]
    missing = NotFound(say("no_such_table", table=request.table))
    async with _changing(service, call, request.project_id, say) as change:
        if await _store_of(call, request.project_id) is None:
            raise missing
        async with change.tables() as (files, _):
            # This call may have come before, and died between the two commits.
            if (table := await files.fetchval("SELECT table_name FROM deletions WHERE call_id = $1", call.id)) is None:
                if (table := find_table(request.table, await read_tables(files))) is None:
                    raise missing
                await history.delete_table(files, table)
                await files.execute("INSERT INTO deletions VALUES ($1, $2)", call.id, table)
        await change.settle(f"delete_file_table {table}", {table})
    return Nothing()


@handlers.of(api.FORGET_PROJECT_DATA)
async def forget_project_data(service: QueryService, request: InProject, call: Call) -> Nothing:
    await store.lock(call.db, request.project_id)
    await store.forget(call.db, request.project_id)
    await service.projects.forget(request.project_id)
    if name := await service.stores.find(call.db, request.project_id):
        await service.stores.drop(request.project_id, name)
    return Nothing()
