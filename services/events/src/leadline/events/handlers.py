from typing import get_args

import asyncpg

from leadline.contracts import clients as api
from leadline.contracts.access import Permission
from leadline.contracts.errors import Conflict, NotFound
from leadline.contracts.wire import Nothing, Page, Paged
from leadline.events.dead_letters import DeadLetters
from leadline.events.desk import Desk
from leadline.events.keeping import CHANGED
from leadline.runtime.database import page_of
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[Desk]()

_EXCERPT = 1000


async def _shown(desk: Desk, row: asyncpg.Record) -> api.EventClient:
    streams = desk.streams(row["name"])
    return api.EventClient(
        **row,
        is_active=await desk.holder_of(row["key_id"]) is not None,
        incoming=await streams.count("in"),
        outgoing=await streams.count("out"),
        dead_letters=await streams.count("dead"),
    )


async def _find(request: api.OfClient, call: Call) -> asyncpg.Record:
    if (row := await call.db.fetchrow("SELECT * FROM clients WHERE name = $1", request.name)) is None:
        raise NotFound(f"There is no event client '{request.name}'. list_event_clients shows them.")
    return row


async def _take_turns(request: api.OfClient, call: Call) -> None:
    await call.db.execute("SELECT pg_advisory_xact_lock(12, hashtext($1))", request.name)


@handlers.of(api.SET_EVENT_CLIENT)
async def set_event_client(desk: Desk, request: api.ClientChange, call: Call) -> api.EventClient:
    call.caller.require(Permission.CREDENTIALS)
    if (holder := await desk.holder_of(request.key_id)) is None:
        raise NotFound(f"There is no API key {request.key_id} that works. create_api_key gives one, and its key_id.")
    await _take_turns(request, call)
    streams, scope = (
        desk.streams(request.name),
        holder.scope.model_dump() if holder.is_confined and holder.scope else None,
    )
    before = await call.db.fetchrow(
        "SELECT user_id, scope, receives FROM clients WHERE name = $1 FOR NO KEY UPDATE", request.name
    )
    if (receives := request.receives) is None:
        receives = before["receives"] if before else list(get_args(api.Told))
    [row] = await call.db.fetch(
        """INSERT INTO clients (name, key_id, user_id, scope, receives) VALUES ($1, $2, $3, $4, $5)
           ON CONFLICT (name) DO UPDATE SET key_id = $2, user_id = $3, scope = $4, receives = $5 RETURNING *""",
        *(request.name, request.key_id, holder.user_id, scope, sorted(set(receives))),
    )
    if before is None:
        await streams.delete()
    elif (before["user_id"], before["scope"]) != (holder.user_id, scope):
        # What waits there was read with other rights.
        await streams.delete("out")
    await streams.open(is_active=True)
    call.tell(CHANGED, b"")
    return await _shown(desk, row)


@handlers.of(api.LIST_EVENT_CLIENTS)
async def list_event_clients(desk: Desk, request: Paged, call: Call) -> Page[api.EventClient]:
    rows = await call.db.fetch(
        "SELECT * FROM clients WHERE position > $1 ORDER BY position LIMIT $2 + 1", request.cursor or 0, request.limit
    )
    shown = {row["name"]: await _shown(desk, row) for row in rows[: request.limit]}
    return page_of(rows, request.limit, lambda row: shown[row["name"]])


@handlers.of(api.DELETE_EVENT_CLIENT)
async def delete_event_client(desk: Desk, request: api.OfClient, call: Call) -> Nothing:
    await _take_turns(request, call)
    await _find(request, call)
    await call.db.execute("DELETE FROM clients WHERE name = $1", request.name)
    await desk.streams(request.name).delete()
    call.tell(CHANGED, b"")
    return Nothing()


async def _letters(desk: Desk, request: api.OfClient, call: Call) -> DeadLetters:
    await _find(request, call)
    return DeadLetters(desk.streams(request.name), desk.vault)


@handlers.of(api.LIST_DEAD_LETTERS)
async def list_dead_letters(desk: Desk, request: api.DeadLettersOf, call: Call) -> Page[api.DeadLetter]:
    letters, limit = await _letters(desk, request, call), request.limit
    items = [each.shown(_EXCERPT) async for each in letters.after(request.cursor or 0, limit + 1)]
    return Page(items=items[:limit], next_cursor=items[limit - 1].number if items[limit:] else None)


@handlers.of(api.GET_DEAD_LETTER)
async def get_dead_letter(desk: Desk, request: api.OfDeadLetter, call: Call) -> api.DeadLetter:
    if (letter := await (await _letters(desk, request, call)).get(request.number)) is None:
        raise NotFound(f"The client '{request.name}' has no dead letter {request.number}.")
    return letter.shown()


@handlers.of(api.REPLAY_DEAD_LETTERS)
async def replay_dead_letters(desk: Desk, request: api.SomeDeadLetters, call: Call) -> api.Cleared:
    if await desk.holder_of((await _find(request, call))["key_id"]) is None:
        raise Conflict("This client's API key was revoked, or has expired. Give it another with set_event_client.")
    return await _clear(desk, request, call, replay=True)


@handlers.of(api.DELETE_DEAD_LETTERS)
async def delete_dead_letters(desk: Desk, request: api.SomeDeadLetters, call: Call) -> api.Cleared:
    return await _clear(desk, request, call, replay=False)


async def _clear(desk: Desk, request: api.SomeDeadLetters, call: Call, replay: bool) -> api.Cleared:
    await _take_turns(request, call)
    letters, numbers = await _letters(desk, request, call), []
    async for letter in letters.chosen(request.numbers):
        if replay:
            await letters.queue_again(letter)
        await letters.delete(letter)
        numbers.append(letter.heading.number)
    return api.Cleared(numbers=numbers)
