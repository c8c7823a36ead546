"""A dangerous call from an AI client is stored, shown to its user as it will run, and carried out once approved."""

import json
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

import asyncpg
from pydantic import SecretStr, ValidationError

from leadline.contracts import confirmations as api
from leadline.contracts.errors import Conflict, InvalidInput, LeadlineError, NotFound
from leadline.contracts.modelling import Edit, Revision
from leadline.contracts.operation import Operation
from leadline.contracts.registry import OPERATIONS
from leadline.contracts.wire import Input, encode
from leadline.mcp_gateway.desk import Desk
from leadline.mcp_gateway.replies import for_a_model
from leadline.runtime.confirming import call_in_words
from leadline.runtime.database import Pool
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[Desk]()

_LONGEST_DIFF = 20_000


def _shown(request: Input) -> dict[str, Any]:
    """Secrets are masked, but for a URL's host, without which nobody could judge where their data will go."""
    fields = request.model_dump(mode="json", exclude_defaults=True)
    for name, value in request:
        if isinstance(value, SecretStr) and name == "url":
            try:
                fields[name] = f"{urlsplit(value.get_secret_value().strip()).hostname}/…"
            except ValueError:
                raise InvalidInput("The URL is not valid.") from None
    return fields


def _read(desk: Desk, row: asyncpg.Record) -> api.McpConfirmation:
    request = OPERATIONS[row["operation"]].input.model_validate_json(desk.vault.open(row["sealed_request"]))
    has_expired = row["status"] == "waiting" and row["expires_at"] <= datetime.now(UTC)
    return api.McpConfirmation(
        confirmation_id=row["id"],
        call_id=str(row["id"]),
        tool_name=row["operation"],
        arguments=_shown(request),
        summary=row["summary"],
        diff=row["diff"],
        expires_at=row["expires_at"],
        status="expired" if has_expired else row["status"],
        url=f"{desk.settings.public_url.rstrip('/')}{api.CONFIRM_PAGE}?id={row['id']}",
        reply=row["sealed_reply"] and json.loads(desk.vault.open(row["sealed_reply"])),
        error=row["error"],
    )


async def _find(request: api.OfConfirmation, call: Call) -> asyncpg.Record:
    select = "SELECT * FROM confirmations WHERE id = $1 AND user_id = $2"
    if row := await call.db.fetchrow(select, request.confirmation_id, call.caller.user_id):
        return row
    raise NotFound("You have no such confirmation. It may be long past, or belong to another user.")


async def _previewed(operation: Operation[Any, Any], request: Input, call: Call) -> tuple[Input, str, str]:
    """A change to the semantic model is approved against the version that was shown, and conflicts with any later."""
    if isinstance(request, Edit):
        revision = await call.ask(operation, request.model_copy(update={"preview": True}))
        if isinstance(revision, Revision):
            pinned = request.model_copy(update={"version": revision.version or None})
            return pinned, revision.summary or operation.description, revision.diff[:_LONGEST_DIFF]
    return request, await call_in_words(call.bus, call.caller, operation, request), ""


@handlers.of(api.HOLD_CALL)
async def hold_call(desk: Desk, held: api.HeldCall, call: Call) -> api.McpConfirmation:
    if (operation := OPERATIONS.get(held.operation)) is None:
        raise NotFound(f"There is no operation '{held.operation[:80]}'.")
    try:
        request = operation.input.model_validate_json(json.dumps(held.arguments))
    except ValidationError as error:
        raise InvalidInput.of(error) from None
    operation.admit(call.caller, getattr(request, "project_id", None))
    request, summary, diff = await _previewed(operation, request, call)
    payload = encode(request)
    [row] = await call.db.fetch(
        """INSERT INTO confirmations (user_id, operation, fingerprint, sealed_request, summary, diff, expires_at)
           VALUES ($1, $2, $3, $4, $5, $6, now() + make_interval(secs => $7))
           ON CONFLICT (user_id, operation, fingerprint) WHERE status = 'waiting'
           DO UPDATE SET expires_at = excluded.expires_at RETURNING *""",
        *(call.caller.user_id, operation.name, desk.vault.fingerprint(payload), desk.vault.seal(payload)),
        *(summary, diff, desk.settings.confirmation_ttl),
    )
    return _read(desk, row)


@handlers.of(api.GET_CONFIRMATION)
async def get_confirmation(desk: Desk, request: api.OfConfirmation, call: Call) -> api.McpConfirmation:
    return _read(desk, await _find(request, call))


@handlers.of(api.DECIDE_CONFIRMATION)
async def decide_confirmation(desk: Desk, verdict: api.Verdict, call: Call) -> api.McpConfirmation:
    """The decision commits first. After a crash, approving again finishes the call under the same key."""
    decided = "approved" if verdict.action == "approve" else "rejected"
    await call.db.execute(
        """UPDATE confirmations SET status = $3
           WHERE id = $1 AND user_id = $2 AND status = 'waiting' AND expires_at > now()""",
        *(verdict.confirmation_id, call.caller.user_id, decided),
    )
    row = await _find(verdict, call)
    if row["status"] == "waiting":
        raise Conflict("This confirmation has expired, and nothing was done. Make the call again.")
    if row["status"] != decided:
        raise Conflict(f"This call was {row['status']} already.")
    if decided == "approved" and row["sealed_reply"] is None and row["error"] is None:
        await _carry_out(desk, row, call)
    return _read(desk, await _find(verdict, call))


async def _carry_out(desk: Desk, row: asyncpg.Record, call: Call) -> None:
    operation, payload = OPERATIONS[row["operation"]], desk.vault.open(row["sealed_request"])
    try:
        reply = await call.bus.call_json(operation, payload, call.caller, key=str(row["id"]), deadline=call.deadline)
    except LeadlineError as error:
        if error.retryable:
            raise
        await call.db.execute("UPDATE confirmations SET error = $2 WHERE id = $1", row["id"], error.body().model_dump())
    else:
        sealed = desk.vault.seal(json.dumps(for_a_model(operation.output.model_validate_json(reply))).encode())
        await call.db.execute("UPDATE confirmations SET sealed_reply = $2 WHERE id = $1", row["id"], sealed)


async def forget_old(pool: Pool) -> None:
    """Before the receipts go that keep an approved call from running twice."""
    await pool.execute("DELETE FROM confirmations WHERE expires_at < now() - interval '20 hours'")
