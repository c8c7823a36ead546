"""Stored connections, as administrators manage them."""

import asyncpg

from leadline.contracts import connections as api
from leadline.contracts.errors import Conflict, InvalidInput, NotFound, TooLarge
from leadline.contracts.wire import Nothing
from leadline.mcp_gateway.client.links import CHANGED
from leadline.mcp_gateway.client.target import Target
from leadline.mcp_gateway.client.tools import tools_in
from leadline.mcp_gateway.desk import Desk
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[Desk]()


def _shown(desk: Desk, row: asyncpg.Record) -> api.Connection:
    target = Target.open(row["sealed_target"], desk.vault)
    where = {"host": target.host, "header_names": list(target.headers), "command": target.command}
    state = {} if row["enabled"] else {"status": "off", "error": None}
    return api.Connection.model_validate(dict(row) | where | state | {"tools": tools_in(row)})


async def _find(request: api.OfConnection, call: Call, lock: str = "") -> asyncpg.Record:
    if row := await call.db.fetchrow(f"SELECT * FROM connections WHERE name = $1 {lock}", request.name):
        return row
    raise NotFound(f"There is no MCP connection '{request.name}'. `list_mcp_connections` shows them all.")


def _pointed(target: Target, request: api.NewConnection | api.ConnectionChange) -> Target:
    url = target.url if request.url is None else request.url.get_secret_value().strip()
    headers = {name: value.get_secret_value().strip() for name, value in (request.headers or {}).items()}
    return Target(
        target.transport, url, target.headers if request.headers is None else headers, request.command or target.command
    )


@handlers.of(api.CREATE_CONNECTION)
async def create_connection(desk: Desk, request: api.NewConnection, call: Call) -> api.Connection:
    target = _pointed(Target(request.transport), request)
    await target.check(desk.settings)
    if await call.db.fetchval("SELECT count(*) FROM connections") >= api.MAX_CONNECTIONS:
        raise TooLarge(f"There can be {api.MAX_CONNECTIONS} MCP connections. Delete some first.")
    row = await call.db.fetchrow(
        """INSERT INTO connections (name, transport, sealed_target, role, projects, timeout, enabled)
           VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING RETURNING *""",
        *(request.name, request.transport, target.seal(desk.vault)),
        *(request.role, request.projects, request.timeout, request.enabled),
    )
    if row is None:
        raise Conflict(f"There is an MCP connection '{request.name}' already. Choose another name, or update that one.")
    call.tell(CHANGED, b"")
    return _shown(desk, row)


@handlers.of(api.LIST_CONNECTIONS)
async def list_connections(desk: Desk, request: Nothing, call: Call) -> api.Connections:
    rows = await call.db.fetch("SELECT * FROM connections ORDER BY name")
    return api.Connections(items=[_shown(desk, row) for row in rows], commands=list(desk.settings.mcp_commands))


@handlers.of(api.UPDATE_CONNECTION)
async def update_connection(desk: Desk, request: api.ConnectionChange, call: Call) -> api.Connection:
    row = await _find(request, call, "FOR UPDATE")
    before = Target.open(row["sealed_target"], desk.vault)
    if (target := _pointed(before, request)) != before:
        await target.check(desk.settings)
    if (target.url, target.command) != (before.url, before.command):
        if before.headers and request.headers is None:
            raise InvalidInput("The stored headers are not sent to another URL. Give them again, or {} for none.")
        await call.db.execute(
            "UPDATE connections SET tools = '[]', tools_hash = NULL, synced_at = NULL, uses = $2 WHERE name = $1",
            request.name,
            {tool: use for tool, use in row["uses"].items() if use == "off"},
        )
    if target != before or request.enabled not in (None, row["enabled"]):
        await call.db.execute(
            """UPDATE connections SET version = DEFAULT, status = DEFAULT, error = NULL, sealed_target = $2
               WHERE name = $1""",
            request.name,
            target.seal(desk.vault),
        )
        call.tell(CHANGED, b"")
    [row] = await call.db.fetch(
        """UPDATE connections SET role = coalesce($2, role), projects = coalesce($3, projects),
               timeout = coalesce($4, timeout), enabled = coalesce($5, enabled)
           WHERE name = $1 RETURNING *""",
        *(request.name, request.role, request.projects, request.timeout, request.enabled),
    )
    return _shown(desk, row)


@handlers.of(api.DELETE_CONNECTION)
async def delete_connection(_: Desk, request: api.OfConnection, call: Call) -> Nothing:
    await _find(request, call)
    await call.db.execute("DELETE FROM connections WHERE name = $1", request.name)
    call.tell(CHANGED, b"")
    return Nothing()


@handlers.of(api.SYNC_CONNECTION)
async def sync_connection(desk: Desk, request: api.OfConnection, call: Call) -> api.Connection:
    if (row := await _find(request, call))["enabled"]:
        await desk.links.to(row).look()
    return _shown(desk, await _find(request, call))


@handlers.of(api.SET_TOOL_USE)
async def set_tool_use(desk: Desk, request: api.ToolUse, call: Call) -> api.Connection:
    tools = {tool.name: tool for tool in tools_in(await _find(request, call, "FOR UPDATE"))}
    if (tool := tools.get(request.tool)) is None:
        raise NotFound(f"'{request.name}' has no such tool. It has: {', '.join(tools) or 'none yet'}.")
    if request.schema_hash not in (None, tool.schema_hash):
        raise Conflict(f"{tool.name} has changed since you saw it. Read it again, then retry.")
    choice = {tool.name: tool.schema_hash if request.use == "trusted" else request.use}
    [row] = await call.db.fetch(
        "UPDATE connections SET uses = uses || $2 WHERE name = $1 RETURNING *", request.name, choice
    )
    return _shown(desk, row)
