import asyncio

from leadline.analysis.charts import chart_of
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.tiles import RUN_TILES, Tile, TileData, TilesData, TilesRequest
from leadline.query.answer.desk import Desk
from leadline.query.answering import QueryService
from leadline.query.compile.periods import date_period
from leadline.query.problems import PHRASES, Problem
from leadline.query.tiles import fitting
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.wrapper import as_leadline_error

handlers = Handlers[QueryService]()


@handlers.of(RUN_TILES)
async def run_tiles(service: QueryService, request: TilesRequest, call: Call) -> TilesData:
    project = await service.projects.get(call.db, request.project_id, call.caller)
    desk = service.desk(project, PHRASES[request.language], request.now, request.fresh)
    try:
        if request.controls.period:
            date_period(request.controls.period, desk.clock)
    except Problem as problem:
        raise InvalidQuery(problem.message(desk.say)) from None
    tiles = await asyncio.gather(*(_data_of(tile, request, desk) for tile in request.tiles))
    labels = {item.field: label for item in request.controls.filters if (label := fitting.label_of(item, desk))}
    return TilesData(tiles=tiles, labels=labels, hides_fields=bool(project.policy.hidden))


async def _data_of(tile: Tile, request: TilesRequest, desk: Desk) -> TileData:
    """Its failure is its own. A query that outlasts the wait goes on, and the next request joins it."""
    query, say = tile.query, fitting.PHRASES[request.language]
    data = TileData(id=tile.id, title=tile.title or ", ".join(query.metrics or query.dimensions) or str(query.rows_of))
    try:
        fitted = await fitting.fit(tile, request.controls, desk)
        data.title = tile.title or fitting.title_of(fitted.checked, desk)
        data.query, data.scope = fitted.checked.query, fitted.scope
        data.applied, data.unapplied = fitted.applied, fitted.unapplied
        if request.to_run:
            async with asyncio.timeout(request.wait_seconds):
                data.result = result = await desk.run(fitted.checked, fitted.notes)
            if query.limit and result.row_count >= query.limit:
                data.scope.append(say("tile_limit", count=query.limit))
            if tile.show != "auto" and tile.show != "kpi":
                result.chart = chart_of(result, tile.show)
                if result.rows and not result.chart and tile.show != "table":
                    result.notes.append(say("tile_no_chart"))
    except TimeoutError:
        data.is_pending = True
    except Exception as error:
        data.error = as_leadline_error(error).body()
    return data
