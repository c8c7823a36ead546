"""Stores a message for a channel, in the caller's transaction."""

from dataclasses import dataclass
from uuid import NAMESPACE_URL, UUID, uuid5

import asyncpg

from leadline.contracts.channels import ChannelKind
from leadline.contracts.messages import Message
from leadline.contracts.wire import encode
from leadline.runtime.database import Executor

NUDGE = "leadline.work.deliveries"
LOGGED = """id, position, message_id, kind, about, title, channel_id, channel_name, sender_id, status, attempts, error,
            next_attempt_at, created_at, sent_at, body IS NOT NULL AS can_retry"""
SOONEST = "least(next_attempt_at, greatest(now(), held_until))"
"""When a waiting delivery can be tried, short of its pause but not of a wait that the other side asked for."""


@dataclass(frozen=True)
class Target:
    id: UUID
    name: str
    kind: ChannelKind | None = None

    @classmethod
    def of(cls, channel: asyncpg.Record) -> "Target":
        return cls(channel["id"], channel["name"], channel["kind"])

    @classmethod
    def mailbox_of(cls, user_id: str) -> "Target":
        return cls(uuid5(NAMESPACE_URL, f"mailto:{user_id}"), user_id, "mail")


def _needed_by(kind: ChannelKind | None, message: Message) -> Message:
    unused: dict[str, object] = {} if kind == "mail" else {"html": None, "charts": {}, "attachments": []}
    return message.model_copy(update=unused if kind == "webhook" else unused | {"data": {}})


async def enqueue(
    db: Executor, project_id: str, sender_id: str, target: Target, message: Message, refusal: str | None = None
) -> asyncpg.Record:
    """Gives the first delivery again if there is one, and says which in `is_new`. A `refusal` is logged as failed."""
    [row] = await db.fetch(
        f"""INSERT INTO deliveries (project_id, sender_id, channel_id, channel_name, message_id, kind, about, title,
                                    body, error, status, next_attempt_at)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, CASE WHEN $11 = 'pending' THEN now() END)
            ON CONFLICT (project_id, channel_id, message_id) DO UPDATE SET message_id = $5
            RETURNING {LOGGED}, xmax = 0 AS is_new""",
        project_id,
        sender_id,
        target.id,
        target.name,
        message.id,
        message.kind,
        message.about,
        message.title,
        None if refusal else encode(_needed_by(target.kind, message)),
        refusal,
        "failed" if refusal else "pending",
    )
    return row
