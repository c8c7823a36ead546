from leadline.contracts import calendar as api
from leadline.contracts.errors import NotFound, TooLarge
from leadline.contracts.wire import Nothing
from leadline.runtime.database import Executor
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.settings import Settings

handlers = Handlers[Settings]()


async def entries(db: Executor, days: api.OfDays) -> list[api.CalendarEntry]:
    rows = await db.fetch(
        """SELECT * FROM calendar
           WHERE project_id = $1 AND "end" >= coalesce($2, "end") AND start <= coalesce($3, start)
           ORDER BY start, title""",
        days.project_id,
        days.start,
        days.end,
    )
    return [api.CalendarEntry.model_validate(dict(row)) for row in rows]


@handlers.of(api.LIST_CALENDAR)
async def list_calendar(_: Settings, request: api.OfDays, call: Call) -> api.Calendar:
    return api.Calendar(entries=await entries(call.db, request))


@handlers.of(api.ADD_CALENDAR_ENTRY)
async def add_calendar_entry(_: Settings, request: api.NewEntry, call: Call) -> api.CalendarEntry:
    row = await call.db.fetchrow(
        """INSERT INTO calendar (project_id, title, kind, start, "end")
           SELECT $1, $2, $3, $4, $5 WHERE (SELECT count(*) FROM calendar WHERE project_id = $1) < $6
           RETURNING *""",
        request.project_id,
        request.title,
        request.kind,
        request.start,
        request.end or request.start,
        api.MAX_ENTRIES,
    )
    if row is None:
        raise TooLarge(f"A calendar can have {api.MAX_ENTRIES:,} entries. Delete some old ones first.")
    return api.CalendarEntry.model_validate(dict(row))


@handlers.of(api.DELETE_CALENDAR_ENTRY)
async def delete_calendar_entry(_: Settings, request: api.OfEntry, call: Call) -> Nothing:
    delete = "DELETE FROM calendar WHERE project_id = $1 AND id = $2 RETURNING id"
    if not await call.db.fetchval(delete, request.project_id, request.id):
        raise NotFound(f"The calendar has no entry {request.id}.")
    return Nothing()
