"""Who may use an outside tool, and calls that are sent once at most."""

from typing import get_args

import asyncpg

from leadline.contracts import connections as api
from leadline.contracts.access import Role
from leadline.contracts.errors import Conflict, NeedsConfirmation, NotFound, TooLarge
from leadline.contracts.wire import InProject, encode
from leadline.mcp_gateway.client.tools import tools_in
from leadline.mcp_gateway.desk import Desk
from leadline.mcp_gateway.failures import outcome_unknown
from leadline.runtime.database import Pool
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[Desk]()

_ROLES = get_args(Role)
_LARGEST_CALL = 2**20
_TO_REACH = 20.0
_NO_RESULT = "An earlier try sent this call, and no result of it is on record"


async def _open_to_caller(call: Call, project_id: str, name: str | None = None) -> list[asyncpg.Record]:
    return await call.db.fetch(
        """SELECT * FROM connections
           WHERE enabled AND (projects = '{}' OR $1 = ANY(projects)) AND role = ANY($2) AND name = coalesce($3, name)
           ORDER BY name""",
        *(project_id, _ROLES[: _ROLES.index(call.caller.roles[project_id]) + 1], name),
    )


@handlers.of(api.LIST_OUTSIDE_TOOLS)
async def list_outside_tools(_: Desk, request: InProject, call: Call) -> api.OutsideTools:
    rows = [row for row in await _open_to_caller(call, request.project_id) if row["status"] == "connected"]
    return api.OutsideTools(tools=[tool for row in rows for tool in tools_in(row) if tool.use != "off"])


async def _permitted(request: api.OutsideCall, call: Call) -> tuple[asyncpg.Record, api.OutsideTool]:
    for row in await _open_to_caller(call, request.project_id, request.tool.partition(api.SEPARATOR)[0]):
        for tool in tools_in(row):
            if tool.name != request.tool or tool.use == "off":
                continue
            if request.schema_hash not in (None, tool.schema_hash):
                raise Conflict(f"{tool.name} has changed since the call was made, so nothing was sent. Make it again.")
            if tool.use != "trusted" and not request.confirmed:
                raise NeedsConfirmation(f"{tool.name} is not trusted, so a call needs the user's word: `confirmed`.")
            return row, tool
    raise NotFound(f"There is no outside tool '{request.tool}' that you may use. `list_outside_tools` shows those.")


@handlers.of(api.CALL_OUTSIDE_TOOL)
async def call_outside_tool(desk: Desk, request: api.OutsideCall, call: Call) -> api.OutsideReply:
    """That it was sent commits first. A repeat gets the stored reply, or learns that there is none."""
    if len(payload := encode(request)) > _LARGEST_CALL:
        raise TooLarge(f"A call to an outside tool cannot be larger than {_LARGEST_CALL // 2**20} MiB.")
    fingerprint = desk.vault.fingerprint(payload)
    if earlier := await call.db.fetchrow("SELECT * FROM outside_calls WHERE id = $1", call.id):
        if earlier["fingerprint"] != fingerprint:
            raise Conflict("This idempotency key was used for a different request. Use a new key.")
        if earlier["sealed_reply"] is None:
            raise outcome_unknown(_NO_RESULT)
        return api.OutsideReply.model_validate_json(desk.vault.open(earlier["sealed_reply"]))
    row, _ = await _permitted(request, call)
    await (link := desk.links.to(row)).ready(_TO_REACH)
    # That has stored its tools as they are now.
    row, tool = await _permitted(request, call)
    insert = "INSERT INTO outside_calls (id, fingerprint) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING true"
    if not await call.db.fetchval(insert, call.id, fingerprint):
        raise outcome_unknown(_NO_RESULT)
    reply = await link.call(tool.own_name, request.arguments, row["timeout"])
    sealed = desk.vault.seal(encode(reply))
    await call.db.execute("UPDATE outside_calls SET sealed_reply = $2 WHERE id = $1", call.id, sealed)
    return reply


async def forget_old(pool: Pool) -> None:
    await pool.execute("DELETE FROM outside_calls WHERE sent_at < now() - interval '1 day'")
