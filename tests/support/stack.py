"""A whole Leadline in the test's own process, on real servers."""

import asyncio
import json
import shlex
import socket
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from pathlib import Path
from uuid import uuid4

import asyncpg
import httpx
from httpx_sse import aconnect_sse
from pydantic import SecretStr

from leadline.cli import serving
from leadline.cli.home import Home
from leadline.cli.stack import servers
from leadline.contracts.registry import OPERATIONS, PINGS
from leadline.runtime.settings import Settings

SHOP_SQL = Path(__file__).with_name("shop.sql").read_text("utf-8")
NOTIFIER_SETTINGS = {"private_hosts": ["127.0.0.1"], "delivery_pause": 0.05}
"""It may reach the tests' inboxes, and retries soon."""
OUTSIDE = [sys.executable, "-P", str(Path(__file__).with_name("outside.py"))]
MCP_SETTINGS = {"private_hosts": ["127.0.0.1"], "mcp_commands": {"outside": SecretStr(shlex.join(OUTSIDE))}}
"""It may reach the tests' MCP servers, and start one."""
KNOWLEDGE_SETTINGS = {"local_embeddings": "off"}
"""No test fetches a model."""


def unique(prefix):
    return f"{prefix}_{uuid4().hex[:10]}"


async def eventually(condition, timeout=20):
    """Waits until the awaitable condition gives something true, and returns that."""
    async with asyncio.timeout(timeout):
        while not (value := await condition()):
            await asyncio.sleep(0.05)
    return value


def comparable(rows):
    """Rows from JSON and rows from the database, in one form."""

    def cell(value):
        if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
            return float(f"{float(value):.12g}")
        return value.isoformat() if isinstance(value, date) else value

    return [[cell(value) for value in row] for row in rows]


def same_rows(actual, expected):
    return sorted(comparable(actual), key=repr) == sorted(comparable(expected), key=repr)


class Api(httpx.AsyncClient):
    def __init__(self, url, key=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        super().__init__(base_url=url, headers=headers, timeout=60, verify=False, trust_env=False)

    async def attempt(self, operation, /, headers=None, **fields):
        route = OPERATIONS[operation].route
        path = route.path.format_map({name: fields.pop(name) for name in route.parameters})
        content = {"json": fields} if route.has_body else {"params": fields}
        return await self.request(route.method, path, headers=headers, **content)

    async def call(self, operation, /, headers=None, **fields):
        reply = await self.attempt(operation, headers, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    async def upload(self, project_id, files, headers=None, **options):
        """`files` maps names to text or bytes."""
        parts = [("file", item) for item in files.items()]
        path, fields = f"/v1/projects/{project_id}/files", {"options": json.dumps(options)}
        return await self.post(path, files=parts, data=fields, headers=headers)

    async def load(self, project_id, files, **options):
        reply = await self.upload(project_id, files, **options)
        assert reply.status_code == 200, reply.text
        return reply.json()

    async def rows(self, project_id, sql):
        return (await self.call("query_data", project_id=project_id, sql=sql))["rows"]

    async def ask(self, project_id, question, **fields):
        return await self.call("query_data", project_id=project_id, query_text=question, **fields)

    async def chat(self, project_id, message, **fields):
        reply = await self.post("/agent/chat", json={"project_id": project_id, "message": message, **fields})
        assert reply.status_code == 200, reply.text
        return reply.json()

    async def events(self, headers=None, **body):
        """Each as (name, id, data)."""
        async with aconnect_sse(self, "POST", "/agent/chat/stream", json=body, headers=headers or {}) as stream:
            async for event in stream.aiter_sse():
                yield event.event, event.id, event.json()


@dataclass
class Stack:
    settings: Settings
    url: str
    admin: Api
    _running: dict = field(default_factory=dict)
    own_settings: dict = field(
        default_factory=lambda: {
            "notifier": NOTIFIER_SETTINGS,
            "knowledge": KNOWLEDGE_SETTINGS,
            "mcp-gateway": MCP_SETTINGS,
        }
    )
    """By service, what differs from `settings` at its next start."""

    async def start(self, name):
        self._running[name] = stack = AsyncExitStack()
        own = self.own_settings.get(name)
        settings = self.settings.model_copy(update=own) if own else self.settings
        await stack.enter_async_context(serving.services_running([name], settings))

    async def stop(self, name):
        await self._running.pop(name).aclose()

    @asynccontextmanager
    async def without(self, name):
        await self.stop(name)
        try:
            yield
        finally:
            await self.start(name)

    def dsn(self, database="leadline"):
        return self.settings.database_url.get_secret_value().replace("/leadline?", f"/{database}?")

    async def sql(self, database, statement, *values):
        connection = await asyncpg.connect(self.dsn(database))
        try:
            return await connection.fetch(statement, *values)
        finally:
            await connection.close()

    @asynccontextmanager
    async def locked(self, database, table):
        """Whatever reads the table waits."""
        connection = await asyncpg.connect(self.dsn(database))
        try:
            await connection.execute(f"BEGIN; LOCK {table}")
            yield
        finally:
            await connection.close()

    async def database(self, script, name=None):
        name = name or unique("db")
        await self.sql("postgres", f'CREATE DATABASE "{name}"')
        connection = await asyncpg.connect(self.dsn(name))
        await connection.execute(script)
        await connection.close()
        return name

    async def project(self, script, name=None, **options):
        """A new database, connected to a project of the same name."""
        name = await self.database(script, name)
        await self.admin.call("connect_source", project_id=name, dsn=self.dsn(name), **options)
        return name

    async def user(self, attributes=None, **roles):
        user_id = unique("user")
        await self.admin.call("create_user", user_id=user_id, roles=roles, attributes=attributes or {})
        api = Api(self.url, (await self.admin.call("create_api_key", user_id=user_id))["key"])
        api.user_id = user_id
        return api


@asynccontextmanager
async def running_stack(folder, urls=None):
    """On private servers, unless `urls` has the variables that name others."""
    home = Home(folder)
    with home.locked(), serving.listen("127.0.0.1", 0) as listener:
        # uvloop sets this itself. Without it, each reply's body waits 40 ms for the client to acknowledge its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = serving.url_of(listener)
        # No LEADLINE_* variable of the developer's may point the tests at real servers or a real model.
        async with servers.running(home, url, environment=urls or {}) as reach:
            settings = Settings(**reach, public_url=url, model=None, turn_lease=1.5, model_timeout=3, query_timeout=5)
            stack = Stack(settings, url, Api(url, reach["admin_key"]))
            try:
                for name in PINGS:
                    await stack.start(name)
                async with serving.services_running(["gateway"], settings, listener):
                    await eventually(lambda: _is_healthy(stack))
                    yield stack
            finally:
                for name in list(stack._running):
                    await stack.stop(name)


async def _is_healthy(stack):
    try:
        return (await stack.admin.get("/agent/health")).is_success
    except httpx.TransportError:
        return False
