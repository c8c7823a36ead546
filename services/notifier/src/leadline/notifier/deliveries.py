"""Taking messages in, and the log of what became of them."""

import asyncio
import time

import asyncpg

from leadline.contracts import channels as api
from leadline.contracts.access import Caller, Permission
from leadline.contracts.errors import Conflict, NotFound
from leadline.contracts.happenings import happened
from leadline.contracts.messages import SEND_MESSAGE, Deliveries, Delivery, Message, Sending
from leadline.contracts.wire import Page
from leadline.notifier import channels, notices
from leadline.notifier.desk import Desk
from leadline.notifier.queueing import LOGGED, NUDGE, SOONEST, Target, enqueue
from leadline.notifier.wording import PHRASES
from leadline.runtime.database import Pool, page_of
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[Desk]()

# A title may hold what only its sender may see, so owning the channel gives no right to read it.
_VISIBLE = "project_id = $1 AND (sender_id = $2 OR ($3 AND kind <> 'notice'))"


def _scope(project_id: str, caller: Caller) -> tuple[str, str, bool]:
    return project_id, caller.user_id, caller.may(Permission.MANAGE, project_id)


def _logged(row: asyncpg.Record) -> api.LoggedDelivery:
    return api.LoggedDelivery.model_validate(dict(row))


@handlers.of(SEND_MESSAGE)
async def send_message(desk: Desk, request: Sending, call: Call) -> Deliveries:
    project_id, user_id, message = request.project_id, call.caller.user_id, request.message
    say, usable, rows = PHRASES[message.language], await channels.choose(call, request), {}
    # In one order, so that two calls with the same message cannot deadlock.
    for channel_id in sorted(set(request.channel_ids)):
        if channel_id in usable:
            rows[channel_id] = await enqueue(call.db, project_id, user_id, Target.of(usable[channel_id]), message)
            continue
        known_as = await call.db.fetchval(
            f"SELECT channel_name FROM deliveries WHERE {_VISIBLE} AND channel_id = $4 ORDER BY position DESC LIMIT 1",
            *_scope(project_id, call.caller),
            channel_id,
        )
        target = Target(channel_id, known_as or say("unknown_channel"))
        rows[channel_id] = row = await enqueue(call.db, project_id, user_id, target, message, say("gone"))
        if row["is_new"]:
            await notices.tell_of_failure(desk, call.db, project_id, user_id, target, message, say("gone"))
            call.after_commit(*happened("delivery.failed", project_id, user_id, row["id"]))
    call.after_commit(NUDGE, b"")
    in_order = dict.fromkeys(request.channel_ids)
    return Deliveries(deliveries=[Delivery.model_validate(dict(rows[channel_id])) for channel_id in in_order])


@handlers.of(api.TEST_CHANNEL)
async def test_channel(desk: Desk, request: api.ChannelTest, call: Call) -> api.LoggedDelivery:
    target, say = Target.of(await channels.find(call, request.project_id, request.id)), PHRASES[request.language]
    message = Message(
        id=call.id,
        kind="test",
        language=request.language,
        title=say("test_title"),
        lines=[say("test_line", channel=target.name, project=request.project_id)],
        link=desk.link_to_log(request.project_id),
    )
    # Tests go past the channel's queue, so they must not pile up.
    under_way = await call.db.fetchrow(
        f"""SELECT {LOGGED} FROM deliveries
           WHERE channel_id = $1 AND sender_id = $2 AND kind = 'test' AND status = 'pending'""",
        target.id,
        call.caller.user_id,
    )
    row = under_way or await enqueue(call.db, request.project_id, call.caller.user_id, target, message)
    await call.bus.enqueue(NUDGE, b"")
    while row["status"] == "pending" and time.time() < call.deadline - 1:
        await asyncio.sleep(0.05)
        [row] = await call.db.fetch(f"SELECT {LOGGED} FROM deliveries WHERE id = $1", row["id"])
    return _logged(row)


@handlers.of(api.LIST_DELIVERIES)
async def list_deliveries(_: Desk, request: api.DeliveriesOfProject, call: Call) -> Page[api.LoggedDelivery]:
    rows = await call.db.fetch(
        f"""SELECT {LOGGED} FROM deliveries
            WHERE {_VISIBLE} AND ($4::uuid IS NULL OR channel_id = $4) AND ($5::uuid IS NULL OR about = $5)
              AND ($6::text IS NULL OR status = $6) AND ($7::bigint IS NULL OR position < $7)
            ORDER BY position DESC LIMIT $8 + 1""",
        *_scope(request.project_id, call.caller),
        *(request.channel_id, request.about, request.status, request.cursor, request.limit),
    )
    return page_of(rows, request.limit, _logged)


async def _find(request: api.OfDelivery, call: Call, lock: str = "") -> asyncpg.Record:
    row = await call.db.fetchrow(
        f"SELECT {LOGGED} FROM deliveries WHERE {_VISIBLE} AND id = $4 {lock}",
        *_scope(request.project_id, call.caller),
        request.id,
    )
    if row is None:
        raise NotFound(f"There is no delivery {request.id} that you can see.")
    return row


@handlers.of(api.GET_DELIVERY)
async def get_delivery(_: Desk, request: api.OfDelivery, call: Call) -> api.LoggedDelivery:
    return _logged(await _find(request, call))


@handlers.of(api.RETRY_DELIVERY)
async def retry_delivery(_: Desk, request: api.OfDelivery, call: Call) -> api.LoggedDelivery:
    row = await _find(request, call, "FOR UPDATE")
    if row["status"] == "sent":
        raise Conflict("This message has been delivered, and is not sent twice.")
    if not row["can_retry"]:
        raise Conflict("This message is no longer kept. Send the report or alert again.")
    if row["channel_id"] != Target.mailbox_of(row["sender_id"]).id:
        await channels.find(call, request.project_id, row["channel_id"])
    [row] = await call.db.fetch(
        f"""UPDATE deliveries SET status = 'pending', next_attempt_at = {SOONEST},
                attempts_before_retry = CASE status WHEN 'failed' THEN attempts ELSE attempts_before_retry END
            WHERE id = $1 RETURNING {LOGGED}""",
        request.id,
    )
    call.after_commit(NUDGE, b"")
    return _logged(row)


async def forget_old(pool: Pool) -> None:
    await pool.execute(
        """UPDATE deliveries SET body = NULL
           WHERE status = 'failed' AND body IS NOT NULL AND created_at < now() - interval '7 days';
           DELETE FROM deliveries WHERE status <> 'pending' AND created_at < now() - interval '90 days';
           DELETE FROM notices WHERE read_at < now() - interval '90 days'"""
    )
