"""The record of incidents. It holds figures read with a rule's owner's rights, so it is as private as the rule."""

from datetime import UTC, datetime

import asyncpg

from leadline.contracts import alerts as api
from leadline.contracts.errors import Conflict, NotFound
from leadline.contracts.records import OfRecord
from leadline.contracts.wire import Nothing, Page
from leadline.runtime.database import page_of
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.settings import Settings
from leadline.watcher import store
from leadline.watcher.handlers.rules import VISIBLE, scope
from leadline.watcher.telling import PHRASES
from leadline.watcher.worker import WAKE

handlers = Handlers[Settings]()

_INCIDENTS = f"""
    SELECT incidents.*, rules.project_id, rules.title AS rule_title, rules.language
    FROM incidents JOIN rules ON rules.id = rule_id WHERE {VISIBLE}
"""


def _incident(row: asyncpg.Record) -> api.Incident:
    case = store.case_of(row)
    status = "resolved" if not case.is_open else "acknowledged" if case.is_acknowledged else "open"
    events = sorted([*case.events, *map(api.Event.model_validate, row["failures"])], key=lambda event: event.at)
    return api.Incident.model_validate(dict(row) | dict(case) | {"status": status, "events": events})


async def _find(request: OfRecord, call: Call) -> asyncpg.Record:
    row = await call.db.fetchrow(
        f"{_INCIDENTS} AND incidents.id = $4", *scope(request.project_id, call.caller), request.id
    )
    if row is None:
        raise NotFound(f"There is no incident {request.id} that you can see.")
    return row


async def _held(request: OfRecord, call: Call) -> asyncpg.Record:
    """A check that is under way has read the incident as it was, so it is dropped and done again."""
    rule_id = (await _find(request, call))["rule_id"]
    await call.db.execute("UPDATE rules SET epoch = epoch + 1, leased_until = NULL WHERE id = $1", rule_id)
    call.tell(WAKE, b"")
    return await _find(request, call)


@handlers.of(api.LIST_ALERT_INCIDENTS)
async def list_alert_incidents(_: Settings, request: api.IncidentsOfProject, call: Call) -> Page[api.Incident]:
    rows = await call.db.fetch(
        f"""{_INCIDENTS} AND ($4::uuid IS NULL OR rule_id = $4) AND ($5::boolean IS NULL OR is_open = $5)
            AND ($6::bigint IS NULL OR incidents.position < $6) ORDER BY incidents.position DESC LIMIT $7 + 1""",
        *scope(request.project_id, call.caller),
        request.rule_id,
        request.status and request.status == "open",
        request.cursor,
        request.limit,
    )
    return page_of(rows, request.limit, _incident)


@handlers.of(api.GET_ALERT_INCIDENT)
async def get_alert_incident(_: Settings, request: OfRecord, call: Call) -> api.Incident:
    return _incident(await _find(request, call))


@handlers.of(api.ACKNOWLEDGE_ALERT_INCIDENT)
async def acknowledge_alert_incident(_: Settings, request: api.Acknowledgement, call: Call) -> api.Incident:
    await _held(request, call)
    await call.db.execute(
        """UPDATE incidents SET acknowledged_by = coalesce(acknowledged_by, $2),
               acknowledged_at = coalesce(acknowledged_at, now()), note = coalesce(nullif($3, ''), note)
           WHERE id = $1""",
        request.id,
        call.caller.user_id,
        request.note,
    )
    return _incident(await _find(request, call))


@handlers.of(api.RESOLVE_ALERT_INCIDENT)
async def resolve_alert_incident(_: Settings, request: api.Acknowledgement, call: Call) -> api.Incident:
    row = await _held(request, call)
    if (case := store.case_of(row)).is_open:
        case.end("by_hand", PHRASES[row["language"]]("ended_by_hand", user=call.caller.user_id), datetime.now(UTC))
        await store.save_cases(call.db, [(row["rule_id"], case, True)])
        await call.db.execute("UPDATE rules SET due_at = now() WHERE id = $1", row["rule_id"])
    await call.db.execute(
        "UPDATE incidents SET note = coalesce(nullif($2, ''), note) WHERE id = $1", request.id, request.note
    )
    return _incident(await _find(request, call))


@handlers.of(api.DELETE_ALERT_INCIDENT)
async def delete_alert_incident(_: Settings, request: OfRecord, call: Call) -> Nothing:
    if (await _held(request, call))["is_open"]:
        raise Conflict("This incident is still open. Resolve it first.")
    await call.db.execute("DELETE FROM incidents WHERE id = $1", request.id)
    return Nothing()
