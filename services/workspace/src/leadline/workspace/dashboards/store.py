"""Dashboards as records, and the small edit that changes a part of one."""

from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError

from leadline.contracts.dashboards import DASHBOARD, Dashboard, Tab
from leadline.contracts.errors import Conflict, InvalidInput, NotFound
from leadline.contracts.records import NewRecord, OfRecord, OfVersion, Record, RecordChange
from leadline.contracts.tiles import RUN_TILES, Controls, Tile, TilesRequest
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.records import find_record, handle_records
from leadline.workspace.dashboards.starting import as_seen

plain = Handlers[None]()
"""With no regard for what a starter dashboard withholds."""
handle_records(plain, DASHBOARD)


async def read(request: OfRecord, call: Call) -> Record[Dashboard]:
    return await as_seen(await find_record(DASHBOARD, request, call), call)


async def create(project_id: str, body: Dashboard, call: Call) -> Record[Dashboard]:
    new = NewRecord[Dashboard](project_id=project_id, body=body)
    created: Record[Dashboard] = await plain.by_operation[DASHBOARD.create](None, new, call)
    return created


async def edit(request: OfRecord, call: Call, change: Callable[[Dashboard], object]) -> Record[Dashboard]:
    """A request with no version only adds, and so waits its turn and overwrites nothing."""
    await call.db.execute("SELECT FROM records WHERE id = $1 FOR UPDATE", request.id)
    record = await find_record(DASHBOARD, request, call)
    require_current(request, record)
    change(record.body)
    try:
        body = Dashboard.model_validate(record.body.model_dump())
    except ValidationError as error:
        raise InvalidInput.of(error) from None
    whole = RecordChange[Dashboard](project_id=request.project_id, id=record.id, version=record.version, body=body)
    return await as_seen(await plain.by_operation[DASHBOARD.update](None, whole, call), call)


def require_current(request: OfRecord, record: Record[Dashboard]) -> None:
    if isinstance(request, OfVersion) and request.version != record.version:
        raise Conflict(f"This dashboard is at version {record.version}, not {request.version}. Read it again.")


async def check_period(project_id: str, controls: Controls, call: Call) -> None:
    """One that cannot be read would fail every tile."""
    if isinstance(controls.period, str):
        with suppress(NotFound):  # The project has no data yet.
            await call.ask(RUN_TILES, TilesRequest(project_id=project_id, tiles=[], controls=controls))


def tab_of(body: Dashboard, tab_id: str | None) -> Tab:
    if tab := next((tab for tab in body.tabs if tab_id in (None, tab.id)), None):
        return tab
    raise NotFound(f"This dashboard has no tab '{tab_id}'. Its tabs: {', '.join(tab.id for tab in body.tabs)}.")


def tile_of(body: Dashboard, tile_id: str) -> tuple[Tab, Tile]:
    if found := next(((tab, tile) for tab in body.tabs for tile in tab.tiles if tile.id == tile_id), None):
        return found
    raise NotFound(f"This dashboard has no tile '{tile_id}'.")
