"""Search, tags and sharing over the resources of every service that holds some."""

import asyncio
from collections import Counter
from typing import Any

from leadline.contracts import resources as api
from leadline.contracts.errors import Unavailable
from leadline.contracts.operation import In, Operation
from leadline.contracts.wire import InProject
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.resources import handle_resources

handlers = Handlers[Any]()
handle_resources(handlers, "workspace")


@handlers.of(api.SEARCH_RESOURCES)
async def search(_: object, request: api.ResourceSearch, call: Call) -> api.Resources:
    async def of(service: str) -> api.Resources:
        try:
            return await call.ask(api.HOLDERS[service].search, request)
        except Unavailable:
            if request.kind:
                raise
            return api.Resources(items=[], unavailable=[kind for kind, own in api.SERVICE_OF.items() if own == service])

    parts = await asyncio.gather(*map(of, [api.SERVICE_OF[request.kind]] if request.kind else api.HOLDERS))
    found = sorted((each for part in parts for each in part.items), key=lambda each: each.created_at, reverse=True)
    # Those of one instant stay on one page, since that instant is the cursor.
    items = [each for each in found if each.created_at >= found[: request.limit][-1].created_at]
    is_all = len(items) == len(found) <= request.limit
    unavailable = [kind for part in parts for kind in part.unavailable]
    return api.Resources(items=items, next_before=None if is_all else items[-1].created_at, unavailable=unavailable)


@handlers.of(api.LIST_TAGS)
async def list_tags(_: object, request: InProject, call: Call) -> api.TagCounts:
    parts = await asyncio.gather(*(call.ask(holder.count_tags, request) for holder in api.HOLDERS.values()))
    return api.TagCounts(tags=dict(sum((Counter(part.tags) for part in parts), Counter[str]()).most_common()))


@handlers.of(api.TAG_RESOURCE)
async def tag(_: object, request: api.Tagging, call: Call) -> api.Resource:
    return await _change(api.HOLDERS[api.SERVICE_OF[request.kind]].tag, request, call)


@handlers.of(api.SHARE_RESOURCE)
async def share(_: object, request: api.Regranting, call: Call) -> api.Resource:
    return await _change(api.HOLDERS[api.SERVICE_OF[request.kind]].share, request, call)


async def _change(operation: Operation[In, api.Resource], request: In, call: Call) -> api.Resource:
    """Over the bus, a change of its own would hold one connection while it waited for a second."""
    if own := handlers.by_operation.get(operation):
        changed: api.Resource = await own(None, request, call)
        return changed
    return await call.bus.call(operation, request, call.caller, key=str(call.id))
