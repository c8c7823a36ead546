"""The record of incidents. It holds figures read with a rule's owner's rights, so not all who see the rule see it."""

from datetime import UTC, datetime

import asyncpg

from leadline.contracts import alerts as api
from leadline.contracts.access import Right
from leadline.contracts.errors import Conflict, Forbidden, NotFound
from leadline.contracts.records import OfRecord
from leadline.contracts.wire import Nothing, Page
from leadline.runtime.database import page_of
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.resources import viewer, visible
from leadline.runtime.settings import Settings
from leadline.watcher import store
from leadline.watcher.handlers.rules import find_rule, sees_everything
from leadline.watcher.telling import PHRASES
from leadline.watcher.worker import WAKE

handlers = Handlers[Settings]()

_INCIDENTS = f"""
    SELECT incidents.*, rules.project_id, rules.title AS rule_title, rules.language
    FROM incidents JOIN rules ON rules.id = rule_id WHERE {visible("rules")} AND (rules.owner_id = $2 OR $5)
"""


async def _reader(project_id: str, call: Call) -> tuple[object, ...]:
    """The parameters of `_INCIDENTS`. The query service is asked only if a rule is shared with the caller."""
    own = viewer(call.caller, project_id)
    if not call.caller.owns_figures_of(call.caller.user_id) and not await sees_everything(call, project_id):
        raise Forbidden("Incidents were read with more rights than this key's role has. Use one with no `role`.")
    has_others = await call.db.fetchval(
        f"SELECT true FROM rules WHERE {visible('rules')} AND owner_id <> $2 LIMIT 1", *own
    )
    return *own, bool(has_others) and await sees_everything(call, project_id)


def _incident(row: asyncpg.Record) -> api.Incident:
    case = store.case_of(row)
    status = "resolved" if not case.is_open else "acknowledged" if case.is_acknowledged else "open"
    events = sorted([*case.events, *map(api.Event.model_validate, row["failures"])], key=lambda event: event.at)
    return api.Incident.model_validate(dict(row) | dict(case) | {"status": status, "events": events})


async def _find(request: OfRecord, call: Call) -> asyncpg.Record:
    row = await call.db.fetchrow(
        f"{_INCIDENTS} AND incidents.id = $6", *await _reader(request.project_id, call), request.id
    )
    if row is None:
        raise NotFound(f"There is no incident {request.id} that you can see.")
    return row


async def _held(request: OfRecord, call: Call, right: Right = "editor") -> asyncpg.Record:
    """A check that is under way has read the incident as it was, so it is dropped and done again."""
    rule_id = (await _find(request, call))["rule_id"]
    await find_rule(call, request.project_id, rule_id, right)
    await call.db.execute("UPDATE rules SET epoch = epoch + 1, leased_until = NULL WHERE id = $1", rule_id)
    call.tell(WAKE, b"")
    return await _find(request, call)


@handlers.of(api.LIST_ALERT_INCIDENTS)
async def list_alert_incidents(_: Settings, request: api.IncidentsOfProject, call: Call) -> Page[api.Incident]:
    rows = await call.db.fetch(
        f"""{_INCIDENTS} AND ($6::uuid IS NULL OR rule_id = $6) AND ($7::boolean IS NULL OR is_open = $7)
            AND ($8::bigint IS NULL OR incidents.position < $8) ORDER BY incidents.position DESC LIMIT $9 + 1""",
        *await _reader(request.project_id, call),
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
    if (await _held(request, call, "owner"))["is_open"]:
        raise Conflict("This incident is still open. Resolve it first.")
    await call.db.execute("DELETE FROM incidents WHERE id = $1", request.id)
    return Nothing()
