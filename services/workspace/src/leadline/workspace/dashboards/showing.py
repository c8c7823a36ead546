"""The operations that read a dashboard. Every query runs as the caller."""

from leadline.contracts import dashboards as api
from leadline.contracts.dashboards import DASHBOARD, Dashboard
from leadline.contracts.records import OfRecord, Record, RecordsOfProject
from leadline.contracts.tiles import RUN_TILES, Running, TileData, TilesData, TilesRequest
from leadline.contracts.wire import Page
from leadline.runtime.handlers import Call, Handlers
from leadline.workspace.dashboards import starting, store

handlers = Handlers[None]()


@handlers.of(DASHBOARD.get)
async def get(_: None, request: OfRecord, call: Call) -> Record[Dashboard]:
    return await store.read(request, call)


@handlers.of(DASHBOARD.list)
async def list_dashboards(_: None, request: RecordsOfProject, call: Call) -> Page[Record[Dashboard]]:
    await starting.draft_if_due(request.project_id, call)
    page: Page[Record[Dashboard]] = await store.plain.by_operation[DASHBOARD.list](None, request, call)
    page.items = [await starting.as_seen(record, call) for record in page.items]
    return page


@handlers.of(api.RUN_DASHBOARD)
async def run(_: None, request: api.DashboardRun, call: Call) -> api.DashboardData:
    return await data_of(request, call, request.tile_id)


@handlers.of(api.SUMMARIZE_DASHBOARD)
async def summarize(_: None, request: api.DashboardView, call: Call) -> api.DashboardSummary:
    data, language = await data_of(request, call), request.language
    return api.DashboardSummary(
        title=data.dashboard.body.title_in(language),
        version=data.dashboard.version,
        tabs={tab.id: tab.title_in(language) for tab in data.dashboard.body.tabs},
        tiles=[_in_words(tile) for tile in data.tiles],
    )


async def data_of(
    request: api.DashboardView, call: Call, tile_id: str | None = None, to_run: bool = True
) -> api.DashboardData:
    record = await store.read(request, call)
    tab, tile = store.tile_of(record.body, tile_id) if tile_id else (store.tab_of(record.body, request.tab_id), None)
    tiles, controls = [tile] if tile else tab.tiles, request.controls or record.body.controls
    asked = TilesRequest(
        **request.model_dump(include=set(Running.model_fields)), tiles=tiles, controls=controls, to_run=to_run
    )
    # An empty dashboard opens in a project that has no data yet.
    is_empty = not (tiles or controls.filters)
    data = TilesData(tiles=[], labels={}, hides_fields=False) if is_empty else await call.ask(RUN_TILES, asked)
    return api.DashboardData(dashboard=record, tab_id=tab.id, controls=controls, labels=data.labels, tiles=data.tiles)


def _in_words(tile: TileData) -> api.TileSummary:
    told = api.TileSummary(id=tile.id, title=tile.title, query=tile.query, summary="It is still running.")
    told.notes = [each.text for each in tile.unapplied]
    if result := tile.result:
        told.understood, told.summary, told.notes = result.understood.text, result.summary, told.notes + result.notes
    elif tile.error:
        told.summary = tile.error.message
    return told
