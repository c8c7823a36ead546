"""What a user is told about their own things: in the web app, by mail, and on channels of their choice."""

from uuid import uuid4

from leadline.contracts import channels as api
from leadline.contracts.messages import TELL_USER, Message, NewNotice
from leadline.contracts.wire import Nothing
from leadline.notifier.desk import Desk
from leadline.notifier.destinations import is_address
from leadline.notifier.queueing import NUDGE, Target, enqueue
from leadline.notifier.wording import PHRASES
from leadline.runtime.database import Executor, page_of
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[Desk]()


async def tell(desk: Desk, db: Executor, project_id: str, user_id: str, message: Message) -> None:
    is_new = await db.fetchval(
        """INSERT INTO notices (id, user_id, project_id, about, title, lines, link) VALUES ($1, $2, $3, $4, $5, $6, $7)
           ON CONFLICT DO NOTHING RETURNING true""",
        *(message.id, user_id, project_id, message.about, message.title, message.lines, message.link),
    )
    if not is_new:
        return
    channels = await db.fetch(
        "SELECT * FROM channels WHERE project_id = $1 AND owner_id = $2 AND notices AND id IS DISTINCT FROM $3",
        *(project_id, user_id, message.about),
    )
    targets = [Target.of(channel) for channel in channels]
    is_mailed = any(user_id in channel["recipients"] for channel in channels)
    if desk.mail_server and is_address(user_id) and not is_mailed:
        targets.append(Target.mailbox_of(user_id))
    for target in targets:
        await enqueue(db, project_id, user_id, target, message.model_copy(update={"kind": "notice"}))


async def tell_of_failure(
    desk: Desk, db: Executor, project_id: str, user_id: str, target: Target, message: Message, error: str
) -> None:
    """A broken channel costs one notice an hour while that is unread, and not one for each message."""
    if message.kind in ("notice", "test"):
        return
    say = PHRASES[message.language]
    advice = say("undelivered_advice")
    if await db.fetchval(
        """SELECT true FROM notices WHERE user_id = $1 AND about = $2 AND $3 = ANY(lines)
           AND read_at IS NULL AND created_at > now() - interval '1 hour'""",
        *(user_id, target.id, advice),
    ):
        return
    notice = Message(
        id=uuid4(),
        kind="notice",
        about=target.id,
        language=message.language,
        title=say("undelivered_title", title=message.title[:300]),
        lines=[say("undelivered_line", channel=target.name), error, advice],
        link=desk.link_to_log(project_id),
    )
    await tell(desk, db, project_id, user_id, notice)


@handlers.of(TELL_USER)
async def tell_user(desk: Desk, request: NewNotice, call: Call) -> Nothing:
    await tell(desk, call.db, request.project_id, request.user_id, request.message)
    call.after_commit(NUDGE, b"")
    return Nothing()


@handlers.of(api.LIST_NOTICES)
async def list_notices(_: Desk, request: api.NoticesWanted, call: Call) -> api.Notices:
    user_id = call.caller.user_id
    rows = await call.db.fetch(
        """SELECT * FROM notices WHERE user_id = $1 AND (NOT $2 OR read_at IS NULL)
           AND ($3::bigint IS NULL OR position < $3) ORDER BY position DESC LIMIT $4 + 1""",
        *(user_id, request.unread, request.cursor, request.limit),
    )
    page = page_of(rows, request.limit, lambda row: api.Notice.model_validate(dict(row)))
    unread = await call.db.fetchval("SELECT count(*) FROM notices WHERE user_id = $1 AND read_at IS NULL", user_id)
    return api.Notices(items=page.items, next_cursor=page.next_cursor, unread=unread)


@handlers.of(api.MARK_NOTICES_READ)
async def mark_notices_read(_: Desk, request: api.NoticesRead, call: Call) -> Nothing:
    await call.db.execute(
        "UPDATE notices SET read_at = now() WHERE user_id = $1 AND id = ANY($2) AND read_at IS NULL",
        *(call.caller.user_id, request.ids),
    )
    return Nothing()
