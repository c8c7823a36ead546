"""Both ends of a turn that may be interrupted: a client that reconnects, and a model that can be asked twice."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from uuid import uuid4

import httpx
from aiohttp import web
from httpx_sse import EventSource

from support.cluster import PATIENCE
from support.model import KEY, says
from support.model_formats import OpenAI
from support.stack import Api, unique

LINES = """CREATE TABLE lines (id int PRIMARY KEY, quantity int, unit_price numeric);
           INSERT INTO lines SELECT n, n, 1.5 FROM generate_series(1, 100) AS n"""
QUANTITY, TAKINGS = 5050, 7575


@dataclass
class Client:
    """Follows one turn. Whenever it is cut off, it turns to another gateway, as a load balancer would have it."""

    cluster: object
    project_id: str
    message: str
    session_id: str = field(default_factory=lambda: unique("s"))
    seen: list = field(default_factory=list)
    """Each numbered event, as its id and its data."""
    deltas: list = field(default_factory=list)
    gateway: object = None
    reconnections: int = 0
    turn_id: str | None = None

    @property
    def types(self):
        return [data["type"] for _, data in self.seen]

    @property
    def last(self):
        return self.seen[-1][1]

    async def ask(self):
        body = {"project_id": self.project_id, "message": self.message, "session_id": self.session_id}
        return await self._follow("/agent/chat/stream", body)

    async def decide(self, action):
        body = {"action": action, "confirmation_id": self.last["confirmation"]["confirmation_id"]}
        return await self._follow(f"/agent/chat/{self.session_id}/confirm", body)

    async def call(self, operation, **fields):
        key = {"Idempotency-Key": uuid4().hex}

        async def attempt(api):
            reply = await api.attempt(operation, key, **fields)
            assert reply.status_code in (200, 503), reply.text
            return reply.json() if reply.is_success else None

        return await self._persist(attempt)

    async def check_events(self):
        """What arrived is what is stored: numbered from 1, with nothing missing, repeated or different."""
        stored = (await self.call("read_turn_events", turn_id=self.turn_id))["events"]
        assert [item["seq"] for item in stored] == list(range(1, len(stored) + 1))
        assert self.seen == [(f"{self.turn_id}:{item['seq']}", item["event"]) for item in stored]

    async def _follow(self, path, body):
        key, before = uuid4().hex, len(self.seen)

        async def attempt(api):
            headers, target = {"Accept": "text/event-stream", "Idempotency-Key": key}, path
            if len(self.seen) > before:
                # The cut may have come between the last event and the end of the reply.
                if self.types[-1] in ("done", "error"):
                    return self.last
                headers["Last-Event-ID"], target = self.seen[-1][0], "/agent/chat/stream"
            async with api.stream("POST", target, json=body, headers=headers) as reply:
                assert reply.status_code in (200, 503), await reply.aread()
                if not reply.is_success:
                    return None
                self.turn_id = reply.headers["x-turn-id"]
                async for event in EventSource(reply).aiter_sse():
                    data = json.loads(event.data)
                    if data["type"] == "block_delta":
                        self.deltas.append(data)
                    elif data["type"] != "ping":
                        self.seen.append((event.id, data))
            assert self.types[-1] in ("done", "error"), self.types
            return self.last

        return await self._persist(attempt)

    async def _persist(self, attempt):
        async with asyncio.timeout(PATIENCE):
            while True:
                self.gateway = self.cluster.pick("gateway")
                if url := self.gateway and self.gateway.url:
                    with suppress(httpx.TransportError):
                        async with Api(url, self.cluster.key) as api:
                            if (outcome := await attempt(api)) is not None:
                                return outcome
                    self.reconnections += 1
                await asyncio.sleep(0.2)


class SteadyModel:
    """Its reply depends only on how far the turn has come, so a step that is retried gets the same one."""

    def __init__(self):
        self.plans = {}
        self.callers = {}
        """For each message and round, the port of each connection that asked."""
        self.pause = 0

    def plan(self, *replies):
        """Returns a message that the parser cannot read, and that gets these replies."""
        message = f"what do you make of {unique('case')}?"
        self.plans[message] = replies
        return message

    async def complete(self, request):
        body, wire, reply = await request.json(), OpenAI(), says("Noted.")
        messages = body["messages"]
        for at, item in enumerate(messages):
            # Earlier questions may be quoted before the one in hand.
            found = re.findall(r"what do you make of case_\w+\?", str(item.get("content")))
            if found and item["role"] == "user":
                asked = found[-1], sum(later["role"] == "assistant" for later in messages[at:])
        if body.get("tools"):
            self.callers.setdefault(asked, []).append(request.transport.get_extra_info("peername")[1])
            reply = self.plans[asked[0]][asked[1]]
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        with suppress(ConnectionError):  # Its caller has been killed.
            await response.prepare(request)
            for number, word in enumerate(reply.text.split(" ") if reply.text else []):
                await response.write(wire.word(f" {word}" if number else word).encode())
                await (reply.hold.wait() if reply.hold else asyncio.sleep(self.pause))
            for event in wire.end(reply):
                await response.write(event.encode())
        return response


@asynccontextmanager
async def steady_model(admin):
    model, app = SteadyModel(), web.Application()
    app.router.add_post("/v1/chat/completions", model.complete)
    runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
        await admin.call("set_model_endpoint", model="openai/scripted", base_url=url, api_key=KEY)
        yield model
    finally:
        await runner.cleanup()
