"""Channels, and who may use and change them."""

from dataclasses import replace
from uuid import UUID, uuid4

import asyncpg

from leadline.analysis.language import detect_language
from leadline.contracts import channels as api
from leadline.contracts.access import Caller, Permission
from leadline.contracts.errors import Forbidden, InvalidInput, NotFound, TooLarge
from leadline.contracts.messages import CHECK_CHANNELS, Message, OfChannels
from leadline.contracts.wire import Nothing
from leadline.notifier import notices
from leadline.notifier.desk import Desk
from leadline.notifier.destinations import SECRETS, Destination
from leadline.notifier.queueing import NUDGE, SOONEST
from leadline.notifier.wording import PHRASES
from leadline.runtime.database import page_of
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[Desk]()

_OPEN_TO_CALLER = "project_id = $1 AND (owner_id = $2 OR $3 OR (shared AND $4))"


def _scope(project_id: str, caller: Caller) -> tuple[str, str, bool, bool]:
    manages, edits = caller.may(Permission.MANAGE, project_id), caller.may(Permission.EDIT, project_id)
    return project_id, caller.user_id, manages, edits


def _missing(channel_id: UUID) -> NotFound:
    return NotFound(f"There is no channel {channel_id} that you can use. `list_channels` shows those that you can.")


def _shown(row: asyncpg.Record, caller: Caller) -> api.Channel:
    manages = caller.may(Permission.MANAGE, row["project_id"])
    owns = row["owner_id"] == caller.user_id and caller.may(Permission.EDIT, row["project_id"])
    rights = {"may_edit": manages or owns, "may_redirect": manages or (owns and not row["guests"])}
    return api.Channel.model_validate(dict(row) | rights | {"signed": row["sealed_secret"] is not None})


async def find(call: Call, project_id: str, channel_id: UUID, lock: str = "") -> asyncpg.Record:
    select = f"SELECT * FROM channels WHERE {_OPEN_TO_CALLER} AND id = $5 {lock}"
    if row := await call.db.fetchrow(select, *_scope(project_id, call.caller), channel_id):
        return row
    raise _missing(channel_id)


async def choose(call: Call, request: OfChannels) -> dict[UUID, asyncpg.Record]:
    """Those of the channels that the caller may send to. From now on their owners cannot point them elsewhere."""
    chosen = f"{_OPEN_TO_CALLER} AND id = ANY($5)"
    values = (*_scope(request.project_id, call.caller), request.channel_ids)
    await call.db.execute(
        f"""UPDATE channels SET guests = array_append(guests, $2) WHERE id IN (
                SELECT id FROM channels WHERE {chosen} AND owner_id <> $2 AND $2 <> ALL(guests) ORDER BY id FOR UPDATE
            )""",
        *values,
    )
    return {row["id"]: row for row in await call.db.fetch(f"SELECT * FROM channels WHERE {chosen}", *values)}


async def _to_edit(call: Call, request: api.OfChannel) -> asyncpg.Record:
    row = await find(call, request.project_id, request.id, "FOR UPDATE")
    if not _shown(row, call.caller).may_edit:
        raise Forbidden(f"Only this channel's owner and the project's admins can do this. Ask {row['owner_id']}.")
    return row


def _secrets_in(request: api.NewChannel | api.ChannelChange) -> dict[str, str]:
    given = {name: getattr(request, name) for name in SECRETS}
    return {name: value.get_secret_value().strip() for name, value in given.items() if value is not None}


def _tidy(recipients: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, recipients))))


async def _columns(desk: Desk, destination: Destination) -> tuple[object, ...]:
    """After a check: host, the three sealed secrets, recipients and sender."""
    destination.check()
    if destination.kind != "mail":
        if destination.url:
            await desk.guard.check(destination.url)
    elif host := destination.host:
        await desk.guard.check(f"https://[{host}]" if ":" in host else f"https://{host}")
    elif not desk.mail_server:
        raise InvalidInput(PHRASES["en"]("no_mail_server"))
    secrets = (getattr(destination, name) for name in SECRETS)
    sealed = (desk.vault.seal(secret.encode()) if secret else None for secret in secrets)
    return destination.host, *sealed, destination.recipients, destination.sender or None


async def _hurry(call: Call, channel_id: UUID) -> None:
    """What waits for a changed channel need not sit out its pause."""
    await call.db.execute(
        f"UPDATE deliveries SET next_attempt_at = {SOONEST} WHERE channel_id = $1 AND status = 'pending'", channel_id
    )
    call.after_commit(NUDGE, b"")


@handlers.of(api.CREATE_CHANNEL)
async def create_channel(desk: Desk, request: api.NewChannel, call: Call) -> api.Channel:
    destination = Destination(
        request.kind, recipients=_tidy(request.recipients), sender=request.sender or "", **_secrets_in(request)
    )
    row = await call.db.fetchrow(
        """INSERT INTO channels (project_id, owner_id, name, kind, shared, notices,
                                 host, sealed_url, sealed_token, sealed_secret, recipients, sender)
           SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12
           WHERE (SELECT count(*) FROM channels WHERE project_id = $1) < $13 RETURNING *""",
        *(request.project_id, call.caller.user_id, request.name, request.kind, request.shared, request.notices),
        *await _columns(desk, destination),
        api.MAX_CHANNELS,
    )
    if row is None:
        raise TooLarge(f"A project can have {api.MAX_CHANNELS} channels. Delete some first.")
    return _shown(row, call.caller)


@handlers.of(api.LIST_CHANNELS)
async def list_channels(desk: Desk, request: api.ChannelsOfProject, call: Call) -> api.Channels:
    rows = await call.db.fetch(
        f"""SELECT * FROM channels WHERE {_OPEN_TO_CALLER} AND ($5::bigint IS NULL OR position < $5)
            ORDER BY position DESC LIMIT $6 + 1""",
        *_scope(request.project_id, call.caller),
        request.cursor,
        request.limit,
    )
    page = page_of(rows, request.limit, lambda row: _shown(row, call.caller))
    return api.Channels(items=page.items, next_cursor=page.next_cursor, has_mail_server=bool(desk.mail_server))


@handlers.of(api.GET_CHANNEL)
async def get_channel(_: Desk, request: api.OfChannel, call: Call) -> api.Channel:
    return _shown(await find(call, request.project_id, request.id), call.caller)


@handlers.of(api.UPDATE_CHANNEL)
async def update_channel(desk: Desk, request: api.ChannelChange, call: Call) -> api.Channel:
    before, given = await _to_edit(call, request), _secrets_in(request)
    destination = replace(
        Destination.of(before, desk.vault, **given),
        recipients=before["recipients"] if request.recipients is None else _tidy(request.recipients),
        sender=(before["sender"] if request.sender is None else request.sender) or "",
    )
    owns = before["owner_id"] == call.caller.user_id
    redirects = "url" in given or "token" in given or set(destination.recipients) != set(before["recipients"])
    if redirects and not _shown(before, call.caller).may_redirect:
        raise Forbidden(
            "Others send their data to this channel, so only the project's admins can change where it points. "
            "Ask one, or add a new channel."
        )
    if "url" in given and destination.token and "token" not in given:
        raise InvalidInput("The stored token is not sent to another URL. Give the token again.")
    if request.notices and not before["notices"] and not owns:
        raise Forbidden("Only a channel's owner can have their notices sent to it.")
    # Notices are their user's alone, and do not follow where someone else points the channel.
    keeps_notices = (before["notices"] if request.notices is None else request.notices) and (owns or not redirects)
    [row] = await call.db.fetch(
        """UPDATE channels SET name = coalesce($2, name), shared = coalesce($3, shared), notices = $4,
               host = $5, sealed_url = $6, sealed_token = $7, sealed_secret = $8, recipients = $9, sender = $10
           WHERE id = $1 RETURNING *""",
        *(request.id, request.name, request.shared, keeps_notices),
        *await _columns(desk, destination),
    )
    if redirects:
        await _redirect_deliveries(call, row)
        await _tell_of_redirection(desk, call, row)
    if redirects or given:
        await _hurry(call, request.id)
    return _shown(row, call.caller)


async def _redirect_deliveries(call: Call, channel: asyncpg.Record) -> None:
    # It was the old destination that asked for a wait. A send under way is past its time, and keeps its lease.
    await call.db.execute(
        """UPDATE deliveries SET held_until = now()
           WHERE channel_id = $1 AND status = 'pending' AND next_attempt_at > clock_timestamp()""",
        channel["id"],
    )
    if channel["owner_id"] != call.caller.user_id:
        await call.db.execute(
            """UPDATE deliveries SET status = 'failed', error = $2, body = NULL, next_attempt_at = NULL
               WHERE channel_id = $1 AND kind = 'notice' AND status <> 'sent'""",
            channel["id"],
            PHRASES[detect_language(channel["name"])]("redirected_title", channel=channel["name"]),
        )


async def _tell_of_redirection(desk: Desk, call: Call, channel: asyncpg.Record) -> None:
    say = PHRASES[detect_language(channel["name"])]
    message = Message(
        id=uuid4(),
        kind="notice",
        about=channel["id"],
        language=say.language,
        title=say("redirected_title", channel=channel["name"]),
        lines=[say("redirected_line", user=call.caller.user_id)],
        link=desk.link_to_log(channel["project_id"]),
    )
    for user_id in sorted({channel["owner_id"], *channel["guests"]} - {call.caller.user_id}):
        await notices.tell(desk, call.db, channel["project_id"], user_id, message)


@handlers.of(api.DELETE_CHANNEL)
async def delete_channel(_: Desk, request: api.OfChannel, call: Call) -> Nothing:
    await _to_edit(call, request)
    await call.db.execute("DELETE FROM channels WHERE id = $1", request.id)
    await call.db.execute("UPDATE deliveries SET body = NULL WHERE channel_id = $1 AND status = 'failed'", request.id)
    await _hurry(call, request.id)
    return Nothing()


@handlers.of(CHECK_CHANNELS)
async def check_channels(_: Desk, request: OfChannels, call: Call) -> Nothing:
    if missing := set(request.channel_ids) - (await choose(call, request)).keys():
        raise _missing(min(missing))
    return Nothing()
