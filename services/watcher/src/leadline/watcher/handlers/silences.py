"""Silences. One mutes a rule, all its maker's rules in a project, or, if an admin says so, everybody's."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import asyncpg

from leadline.contracts import alerts as api
from leadline.contracts.access import Permission
from leadline.contracts.data import DESCRIBE_DATA, DescribeRequest
from leadline.contracts.errors import Conflict, InvalidInput, NotFound, TooLarge
from leadline.contracts.records import OfRecord
from leadline.contracts.wire import InProject, Nothing
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.settings import Settings
from leadline.watcher import silences
from leadline.watcher.handlers.rules import find_rule, make_due, scope
from leadline.watcher.timetable import Timetable

handlers = Handlers[Settings]()

# Takes the project, the user, and whether the user manages the project.
_MAY_CHANGE = "project_id = $1 AND (owner_id = $2 OR $3)"


async def _timetable(project_id: str, call: Call) -> Timetable:
    return Timetable("day", ZoneInfo((await call.ask(DESCRIBE_DATA, DescribeRequest(project_id=project_id))).time_zone))


def _info(row: asyncpg.Record, table: Timetable) -> api.SilenceInfo:
    silence, now = api.Silence.model_validate(row["silence"]), datetime.now(UTC)
    is_over = silence.end and table.instant(silence.end) <= now
    state = "active" if silences.until([silence], table, now) else "over" if is_over else "waiting"
    return api.SilenceInfo.model_validate(dict(row) | {"state": state, "time_zone": table.zone.key})


async def _checked(silence: api.Silence, project_id: str, table: Timetable, call: Call) -> object:
    """As it is stored: a one-off silence has both its ends, in the project's zone."""
    if silence.everyone:
        call.caller.require(Permission.MANAGE, project_id)
    if silence.rule_id:
        await find_rule(call, project_id, silence.rule_id)
    if silence.end:
        start, end = (
            table.instant(silence.start or datetime.now(UTC).replace(microsecond=0)),
            table.instant(silence.end),
        )
        if end <= start:
            raise InvalidInput(
                f"The silence would end before it starts, at {start:%Y-%m-%d %H:%M} in {table.zone.key}."
            )
        silence = silence.model_copy(update={"start": start, "end": end})
    return silence.model_dump(mode="json")


async def _release(request: OfRecord, row: asyncpg.Record | None, call: Call) -> asyncpg.Record:
    """What the silence held back may now go out."""
    if row is None:
        raise NotFound(f"There is no silence {request.id} that you can change.")
    await make_due(
        call,
        (request.project_id, row["owner_id"], call.caller.may(Permission.MANAGE, request.project_id)),
        None,
        owing=True,
    )
    return row


@handlers.of(api.CREATE_ALERT_SILENCE)
async def create_alert_silence(_: Settings, request: api.NewSilence, call: Call) -> api.SilenceInfo:
    project_id, table = request.project_id, await _timetable(request.project_id, call)
    silence = await _checked(request.silence, project_id, table, call)
    await call.db.execute(
        "DELETE FROM silences WHERE project_id = $1 AND (silence->>'end')::timestamptz < now() - interval '30 days'",
        project_id,
    )
    if await call.db.fetchval("SELECT count(*) FROM silences WHERE project_id = $1", project_id) >= api.MAX_SILENCES:
        raise TooLarge(f"A project can have {api.MAX_SILENCES:,} silences. Delete some.")
    [row] = await call.db.fetch(
        "INSERT INTO silences (project_id, owner_id, rule_id, silence) VALUES ($1, $2, $3, $4) RETURNING *",
        project_id,
        call.caller.user_id,
        request.silence.rule_id,
        silence,
    )
    return _info(row, table)


@handlers.of(api.LIST_ALERT_SILENCES)
async def list_alert_silences(_: Settings, request: InProject, call: Call) -> api.Silences:
    rows = await call.db.fetch(
        """SELECT * FROM silences WHERE project_id = $1 AND (
               owner_id = $2 OR $3 OR (silence->'everyone')::boolean
               OR rule_id IN (SELECT id FROM rules WHERE owner_id = $2)
           ) ORDER BY position DESC""",
        *scope(request.project_id, call.caller),
    )
    table = await _timetable(request.project_id, call) if rows else None
    return api.Silences(silences=[_info(row, table) for row in rows if table])


@handlers.of(api.UPDATE_ALERT_SILENCE)
async def update_alert_silence(_: Settings, request: api.SilenceChange, call: Call) -> api.SilenceInfo:
    table = await _timetable(request.project_id, call)
    row = await call.db.fetchrow(
        f"""UPDATE silences SET rule_id = $5, silence = $6, version = version + 1
            WHERE {_MAY_CHANGE} AND id = $4 RETURNING *""",
        *scope(request.project_id, call.caller),
        request.id,
        request.silence.rule_id,
        await _checked(request.silence, request.project_id, table, call),
    )
    if row and row["version"] != request.version + 1:
        raise Conflict(f"This silence is no longer at version {request.version}. Read it again, then retry.")
    return _info(await _release(request, row, call), table)


@handlers.of(api.DELETE_ALERT_SILENCE)
async def delete_alert_silence(_: Settings, request: OfRecord, call: Call) -> Nothing:
    statement = f"DELETE FROM silences WHERE {_MAY_CHANGE} AND id = $4 RETURNING *"
    await _release(
        request, await call.db.fetchrow(statement, *scope(request.project_id, call.caller), request.id), call
    )
    return Nothing()
