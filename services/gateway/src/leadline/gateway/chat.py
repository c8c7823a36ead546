"""A turn over HTTP: as one reply, or as server-sent events."""

import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated
from uuid import UUID, uuid4

from fastapi import Depends, FastAPI, Request, Response
from fastapi.sse import EventSourceResponse, format_sse_event

from leadline.contracts.chat import START_TURN, Done, Failed
from leadline.contracts.errors import InvalidInput
from leadline.contracts.wire import encode
from leadline.gateway.replies import json_reply
from leadline.gateway.requests import authenticate, idempotency_key, read_input
from leadline.gateway.turns import Follower
from leadline.runtime.bus import Bus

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
            await bus.call_json(START_TURN, await read_input(request), caller, key=key)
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


def add_routes(app: FastAPI, bus: Bus) -> None:
    async def follow(request: Request) -> AsyncIterator[Follower]:
        async with _following(bus, request) as follower:
            yield follower

    @app.post("/agent/chat")
    async def chat(follower: Annotated[Follower, Depends(follow)]) -> Response:
        async for item in follower.events():
            match item.event if item else None:
                case Done() as done:
                    return json_reply(done.model_dump_json(exclude={"type"}).encode())
                case Failed(result=None) as failed:
                    raise failed.to_error()
                case Failed(result=result) if result:
                    return json_reply(encode(result))
        raise InvalidInput("Last-Event-ID names the turn's last event, so nothing is left to send.")

    @app.post("/agent/chat/stream")
    async def chat_stream(follower: Annotated[Follower, Depends(follow)]) -> Response:
        headers = {
            "Cache-Control": "no-store",
            "X-Accel-Buffering": "no",
            "X-Turn-Id": str(follower.turn_id),
        }
        return EventSourceResponse(_as_sse(follower), headers=headers)
