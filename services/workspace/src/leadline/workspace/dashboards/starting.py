"""The starter dashboard. Nobody wrote it or chose to share it, so it names nothing that is hidden from its reader."""

import asyncio
from contextlib import suppress

from leadline.contracts.access import Permission
from leadline.contracts.dashboards import DASHBOARD, Dashboard
from leadline.contracts.errors import LeadlineError, NotFound
from leadline.contracts.grants import Grants
from leadline.contracts.outlines import OUTLINE_REPORT, OutlineRequest
from leadline.contracts.records import Record
from leadline.contracts.tiles import RUN_TILES, TilesRequest
from leadline.runtime.handlers import Call
from leadline.workspace.dashboards.drafting import draft

OWNER = "(leadline)"
"""No user can have this id."""
_PATIENCE = 5


async def draft_if_due(project_id: str, call: Call) -> None:
    """The same whoever comes first. With no data yet, or a slow database, it is left for the next time."""
    if await call.db.fetchval("SELECT true FROM starters WHERE project_id = $1", project_id):
        return
    drafter = call.caller.model_copy(update={"roles": {project_id: "admin"}})
    with suppress(LeadlineError, TimeoutError):
        async with asyncio.timeout(_PATIENCE):
            outline = await call.bus.call(OUTLINE_REPORT, OutlineRequest(project_id=project_id), drafter)
        await give_once(project_id, draft(outline), call)


async def give_once(project_id: str, body: Dashboard, call: Call) -> None:
    await call.db.execute(
        """WITH first AS (INSERT INTO starters VALUES ($1) ON CONFLICT DO NOTHING RETURNING project_id)
           INSERT INTO records (project_id, kind, owner_id, body, grants)
           SELECT project_id, $2, $3, $4, $5 FROM first""",
        project_id,
        DASHBOARD.name,
        OWNER,
        body.model_dump(mode="json"),
        Grants(project="editor").model_dump(mode="json"),
    )


async def as_seen(record: Record[Dashboard], call: Call) -> Record[Dashboard]:
    """Decided at each reading, because a field may be hidden long after the draft."""
    if record.owner_id != OWNER or call.caller.may(Permission.MANAGE, record.project_id):
        return record
    request = TilesRequest(project_id=record.project_id, tiles=record.body.tiles, to_run=False)
    try:
        checked = await call.ask(RUN_TILES, request)
        shown = {tile.id for tile in checked.tiles if not (tile.error and checked.hides_fields)}
    except NotFound:
        shown = set()
    tabs = [tab.model_copy(update={"tiles": [t for t in tab.tiles if t.id in shown]}) for tab in record.body.tabs]
    return record.model_copy(update={"body": record.body.model_copy(update={"tabs": tabs})})
