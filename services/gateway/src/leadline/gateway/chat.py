"""A turn over HTTP: as one reply, or as server-sent events."""

import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated
from uuid import UUID, uuid4
from weakref import WeakSet

from fastapi import Depends, FastAPI, Request, Response
from fastapi.sse import EventSourceResponse, format_sse_event

from leadline.contracts.chat import DECIDE, START_TURN, Done, Failed, Resumed
from leadline.contracts.errors import InvalidInput
from leadline.contracts.wire import encode
from leadline.gateway.replies import json_reply
from leadline.gateway.requests import authenticate, idempotency_key, read_input
from leadline.runtime.bus import Bus
from leadline.runtime.patience import pass_on
from leadline.runtime.turns import Follower

_HEARTBEAT = 15.0
_EVENT_ID = re.compile(r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}):([0-9]{1,9})")


@asynccontextmanager
async def _following(bus: Bus, request: Request) -> AsyncIterator[Follower]:
    """Starts the request's turn, or resumes the one that `Last-Event-ID` names."""
    caller = await authenticate(bus, request)
    if last_event_id := request.headers.get("last-event-id"):
        if not (parts := _EVENT_ID.fullmatch(last_event_id)):
            raise InvalidInput("Last-Event-ID must be the `id` of an event, in the form TURN_ID:NUMBER.")
        follower = Follower(bus, caller, UUID(parts[1]), after=int(parts[2]))
        async with follower.listening():
            await follower.catch_up()
            yield follower
    else:
        # The turn's id follows from the key, so listening can begin before its first event.
        key = idempotency_key(request) or uuid4().hex
        follower = Follower(bus, caller, START_TURN.call_id(caller.user_id, key), after=0)
        async with follower.listening():
            await pass_on(bus, START_TURN, await read_input(request), caller, key)
            yield follower


async def _as_sse(follower: Follower) -> AsyncIterator[bytes]:
    sent = time.monotonic()
    async for item in follower.events():
        if item is not None:
            yield format_sse_event(
                event="error" if isinstance(item.event, Failed) else "message",
                id=f"{follower.turn_id}:{item.seq}" if item.seq else None,
                data_str=item.event.model_dump_json(),
            )
        elif time.monotonic() - sent >= _HEARTBEAT:
            yield format_sse_event(event="heartbeat", data_str='{"type":"ping"}')
        else:
            continue
        sent = time.monotonic()


@asynccontextmanager
async def _confirming(bus: Bus, request: Request) -> AsyncIterator[Follower]:
    caller = await authenticate(bus, request)
    reply = await pass_on(bus, DECIDE, await read_input(request), caller, idempotency_key(request))
    resumed = Resumed.model_validate_json(reply)
    follower = Follower(bus, caller, resumed.turn_id, resumed.after)
    async with follower.listening():
        await follower.catch_up()
        yield follower


async def _as_one_reply(follower: Follower) -> Response:
    events = [item.event async for item in follower.events() if item and isinstance(item.event, Done | Failed)]
    match events[-1:]:
        case [Done() as done]:
            return json_reply(done.model_dump_json(exclude={"type"}).encode())
        case [Failed(result=result) as failed]:
            if result is None:
                raise failed.to_error()
            return json_reply(encode(result))
    raise InvalidInput("Last-Event-ID names the turn's last event, so nothing is left to send.")


def _as_stream(follower: Follower) -> Response:
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no", "X-Turn-Id": str(follower.turn_id)}
    return EventSourceResponse(_as_sse(follower), headers=headers)


def hand_over(app: FastAPI) -> None:
    for follower in app.state.followers:
        follower.hand_over()


def add_routes(app: FastAPI, bus: Bus) -> None:
    app.state.followers = WeakSet[Follower]()

    async def follow(request: Request) -> AsyncIterator[Follower]:
        async with _following(bus, request) as follower:
            app.state.followers.add(follower)
            yield follower

    async def confirm(request: Request) -> AsyncIterator[Follower]:
        async with _confirming(bus, request) as follower:
            app.state.followers.add(follower)
            yield follower

    @app.post("/agent/chat")
    async def chat(follower: Annotated[Follower, Depends(follow)]) -> Response:
        return await _as_one_reply(follower)

    @app.post("/agent/chat/stream")
    async def chat_stream(follower: Annotated[Follower, Depends(follow)]) -> Response:
        return _as_stream(follower)

    @app.post("/agent/chat/{session_id}/confirm")
    async def chat_confirm(request: Request, follower: Annotated[Follower, Depends(confirm)]) -> Response:
        wants_stream = "text/event-stream" in request.headers.get("accept", "")
        return _as_stream(follower) if wants_stream else await _as_one_reply(follower)
