"""Dashboards as records, and the small edit that changes a part of one."""

from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError

from leadline.contracts.dashboards import DASHBOARD, Dashboard, Tab
from leadline.contracts.errors import Conflict, InvalidInput, NotFound
from leadline.contracts.journeys import CHECK_SCOPE, Scope, ScopeRequest
from leadline.contracts.query import Filter, Period
from leadline.contracts.records import NewRecord, OfRecord, OfVersion, Record, RecordChange
from leadline.contracts.tiles import Tile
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


async def settle(project_id: str, new: Dashboard, old: Dashboard | None, call: Call) -> None:
    """Refuses controls that would fail every tile, and puts a segment's id for its name, which is each reader's own.

    What `old` has already stays as it is, since this editor need not be able to see it.
    """
    known = [*old.controls.filters, *(item for tile in old.tiles for item in tile.query.filters)] if old else []

    async def checked(filters: list[Filter], wanted: list[Filter], period: Period | None = None) -> list[Filter]:
        scope = Scope(filters=[item for item in wanted if item not in known], period=period)
        if scope.filters or isinstance(period, str):
            with suppress(NotFound):  # The project has no data yet.
                found = await call.ask(CHECK_SCOPE, ScopeRequest(project_id=project_id, scope=scope))
                return [found.filters[scope.filters.index(item)] if item in scope.filters else item for item in filters]
        return filters

    new.controls.filters = await checked(new.controls.filters, new.controls.filters, new.controls.period)
    for query in (tile.query for tile in new.tiles):
        query.filters = await checked(query.filters, [item for item in query.filters if item.op.endswith("segment")])


def tab_of(body: Dashboard, tab_id: str | None) -> Tab:
    if tab := next((tab for tab in body.tabs if tab_id in (None, tab.id)), None):
        return tab
    raise NotFound(f"This dashboard has no tab '{tab_id}'. Its tabs: {', '.join(tab.id for tab in body.tabs)}.")


def tile_of(body: Dashboard, tile_id: str) -> tuple[Tab, Tile]:
    if found := next(((tab, tile) for tab in body.tabs for tile in tab.tiles if tile.id == tile_id), None):
        return found
    raise NotFound(f"This dashboard has no tile '{tile_id}'.")
