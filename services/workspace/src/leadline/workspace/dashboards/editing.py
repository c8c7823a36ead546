"""The operations that change a dashboard."""

from leadline.contracts import dashboards as api
from leadline.contracts.dashboards import DASHBOARD, Dashboard
from leadline.contracts.errors import Forbidden, InvalidInput, NotUnderstood
from leadline.contracts.records import GrantsChange, NewRecord, OfRecord, Record, RecordChange
from leadline.contracts.wire import Nothing
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.records import find_record
from leadline.runtime.resources import right_in, viewer, visible
from leadline.workspace.dashboards import starting, store, tiling
from leadline.workspace.dashboards.drafting import titled
from leadline.workspace.dashboards.wording import PHRASES

handlers = Handlers[None]()
Saved = Record[Dashboard]


@handlers.of(DASHBOARD.create)
async def create(_: None, request: NewRecord[Dashboard], call: Call) -> Saved:
    await store.settle(request.project_id, request.body, None, call)
    return await store.create(request.project_id, request.body, call)


@handlers.of(DASHBOARD.update)
async def update(_: None, request: RecordChange[Dashboard], call: Call) -> Saved:
    whole = await find_record(DASHBOARD, request, call)
    if (await starting.as_seen(whole, call)).body.tiles != whole.body.tiles:
        raise Forbidden("This would remove tiles that you cannot see. Change it a tile at a time, or duplicate it.")
    await store.settle(request.project_id, request.body, whole.body, call)
    return await starting.as_seen(await store.plain.by_operation[DASHBOARD.update](None, request, call), call)


@handlers.of(DASHBOARD.share)
async def share(_: None, request: GrantsChange, call: Call) -> Saved:
    return await starting.as_seen(await store.plain.by_operation[DASHBOARD.share](None, request, call), call)


@handlers.of(api.CONFIGURE_DASHBOARD)
async def configure(_: None, request: api.DashboardSettings, call: Call) -> Saved:
    def change(body: Dashboard) -> None:
        _rename(body, request.title)
        body.controls = request.controls or body.controls

    if request.controls:
        old = (await store.read(request, call)).body
        await store.settle(request.project_id, old.model_copy(update={"controls": request.controls}), old, call)
    return await store.edit(request, call, change)


@handlers.of(api.DUPLICATE_DASHBOARD)
async def duplicate(_: None, request: api.Duplication, call: Call) -> Saved:
    body, language = (await store.read(request, call)).body, request.language
    _rename(body, request.title or PHRASES[language]("copy_of", title=body.title_in(language)[:180]))
    return await store.create(request.project_id, body, call)


@handlers.of(api.GIVE_STARTER)
async def give_starter(_: None, request: api.Starter, call: Call) -> Nothing:
    await starting.give_once(request.project_id, request.body, call)
    return Nothing()


@handlers.of(api.ADD_TILE)
async def add_tile(_: None, request: api.NewTile, call: Call) -> Saved:
    tile = await tiling.new_tile(request, call)
    return await store.edit(request, call, lambda body: store.tab_of(body, request.tab_id).tiles.append(tile))


@handlers.of(api.PIN_TO_DASHBOARD)
async def pin(_: None, request: api.Pin, call: Call) -> api.Pinned:
    tile = await tiling.new_tile(request, call)
    record = await store.edit(await _pinned_to(request, call), call, lambda body: body.tabs[0].tiles.append(tile))
    answer = PHRASES[request.language]("pinned", title=record.body.title_in(request.language))
    return api.Pinned(dashboard_id=record.id, tile_id=record.body.tabs[0].tiles[-1].id, answer=answer)


@handlers.of(api.CHANGE_TILE)
async def change_tile(_: None, request: api.TileChange, call: Call) -> Saved:
    seen = await store.read(request, call)
    store.require_current(request, seen)
    tab, tile = store.tile_of(seen.body, request.tile_id)
    if request.query or request.query_text:
        tile = tile.model_copy(update={"query": (await tiling.new_tile(request, call)).query})
    tile = tiling.changed(tile.model_copy(update={"title": None}) if request.clears_title else tile, request)
    # A position counts the tiles that the caller sees.
    target = store.tab_of(seen.body, request.tab_id or tab.id)
    later = [each.id for each in target.tiles if each.id != tile.id][request.position :]

    def change(body: Dashboard) -> None:
        source, old = store.tile_of(body, tile.id)
        at, tiles = source.tiles.index(old), store.tab_of(body, target.id).tiles
        del source.tiles[at]
        if request.position is not None and later:
            at = [each.id for each in tiles].index(later[0])
        elif request.position is not None or target.id != tab.id:
            at = len(tiles)
        tiles.insert(at, tile)

    return await store.edit(request, call, change)


@handlers.of(api.REMOVE_TILE)
async def remove_tile(_: None, request: api.OfTile, call: Call) -> Saved:
    def change(body: Dashboard) -> None:
        tab, tile = store.tile_of(body, request.tile_id)
        tab.tiles.remove(tile)

    return await store.edit(request, call, change)


@handlers.of(api.ADD_TAB)
async def add_tab(_: None, request: api.NewTab, call: Call) -> Saved:
    return await store.edit(request, call, lambda body: body.tabs.append(api.Tab(title=request.title)))


@handlers.of(api.CHANGE_TAB)
async def change_tab(_: None, request: api.TabChange, call: Call) -> Saved:
    def change(body: Dashboard) -> None:
        _rename(tab := store.tab_of(body, request.tab_id), request.title)
        if request.position is not None:
            body.tabs.remove(tab)
            body.tabs.insert(request.position, tab)

    return await store.edit(request, call, change)


@handlers.of(api.REMOVE_TAB)
async def remove_tab(_: None, request: api.OfTab, call: Call) -> Saved:
    def change(body: Dashboard) -> None:
        body.tabs.remove(store.tab_of(body, request.tab_id))
        if not body.tabs:
            raise InvalidInput("A dashboard needs one tab. Add another first, or delete the dashboard.")

    return await store.edit(request, call, change)


def _rename(part: api.Titled, title: str | None) -> None:
    if title and title not in (part.title, *part.translations.values()):
        part.title, part.translations = title, {}


async def _pinned_to(request: api.Pin, call: Call) -> OfRecord:
    """Among those of one title, the caller's own comes first."""
    say, mine, user_id = PHRASES[request.language], Dashboard.model_validate(titled("mine")), call.caller.user_id
    is_mine = (request.dashboard or mine.title).lower() in map(str.lower, (mine.title, *mine.translations.values()))
    # Two pins at once make one dashboard.
    await call.db.execute("SELECT pg_advisory_xact_lock(hashtext($1))", f"pin {request.project_id} {user_id}")
    rows = await call.db.fetch(
        f"""SELECT id, project_id, owner_id, grants FROM records WHERE {visible("records")} AND kind = $5
            AND (lower(body->>'title') = lower($6)
                 OR lower($6) IN (SELECT lower(value) FROM jsonb_each_text(body->'translations')))
            ORDER BY position""",
        *viewer(call.caller, request.project_id),
        DASHBOARD.name,
        mine.title if is_mine else request.dashboard,
    )
    ids = [row["id"] for row in rows if row["owner_id"] == user_id]
    if is_mine:
        ids = ids[:1] or [(await store.create(request.project_id, mine, call)).id]
    ids = ids or [row["id"] for row in rows if right_in(row, call.caller) != "viewer"]
    if len(ids) != 1:
        raise NotUnderstood(say("several_dashboards" if ids else "no_such_dashboard", title=request.dashboard))
    return OfRecord(project_id=request.project_id, id=ids[0])
