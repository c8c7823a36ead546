"""A tab as a report's plan, on one of the report service's subscriptions."""

from leadline.analysis.language import Say
from leadline.contracts.dashboards import SUBSCRIBE_TO_DASHBOARD, DashboardData, Subscribing
from leadline.contracts.errors import InvalidInput
from leadline.contracts.plans import Plan, Step
from leadline.contracts.query import Filter
from leadline.contracts.subscriptions import CREATE_SUBSCRIPTION, NewSubscription, Subscription
from leadline.contracts.tiles import Tile, TileData
from leadline.runtime.handlers import Call, Handlers
from leadline.workspace.dashboards import showing, store
from leadline.workspace.dashboards.wording import PHRASES

handlers = Handlers[None]()
_LONGEST_TITLE = 200


@handlers.of(SUBSCRIBE_TO_DASHBOARD)
async def subscribe(_: None, request: Subscribing, call: Call) -> Subscription:
    plan = _plan(await showing.data_of(request, call, to_run=False), PHRASES[request.language])
    new = NewSubscription(**request.model_dump(include=set(NewSubscription.model_fields)), plan=plan)
    return await call.bus.call(CREATE_SUBSCRIPTION, new, call.caller, key=str(call.id))


def _plan(data: DashboardData, say: Say) -> Plan:
    body = data.dashboard.body
    tab = store.tab_of(body, data.tab_id)
    if broken := next((each for each in data.tiles if each.error), None):
        assert broken.error
        raise InvalidInput(say("broken_tile", title=broken.title, reason=broken.error.message))
    if not tab.tiles:
        raise InvalidInput(say("nothing_to_send"))
    left_out = [item.filter for each in data.tiles for item in each.unapplied]
    shared = [item for item in data.controls.filters if item not in left_out]
    rest = {at: item for at, item in enumerate(data.controls.filters) if item not in shared}
    titles = [part.title_in(say.language) for part in ((body, tab) if body.tabs[1:] else (body,))]
    return Plan(
        title=" · ".join(titles)[:_LONGEST_TITLE],
        period=data.controls.period,
        filters=shared,
        steps=[_step(tile, each, rest, say) for tile, each in zip(tab.tiles, data.tiles, strict=True)],
    )


def _step(tile: Tile, data: TileData, rest: dict[int, Filter], say: Say) -> Step:
    """A report's cards do not say which rows they are about, so a figure that differs from the rest is a table."""
    own, left_out = tile.query, [item.filter for item in data.unapplied]
    added = {at: item for at, item in rest.items() if item not in left_out}
    compare = data.query.compare if data.query and own.compare else []
    query = own.model_copy(update={"filters": [*own.filters, *added.values()], "compare": compare})
    scope = [*data.scope, *(data.applied[at] for at in added)]
    if tile.show == "kpi" and query.model_dump(exclude_defaults=True).keys() == {"metrics"} and not data.unapplied:
        return Step(id=tile.id, kind="figures", query=query)
    remarks = say("comma").join((*scope, *(item.text for item in data.unapplied)))
    title = say("remarked", title=data.title[:100], remarks=remarks) if remarks else data.title
    return Step(id=tile.id, title=(title[:1].upper() + title[1:])[:_LONGEST_TITLE], query=query)
