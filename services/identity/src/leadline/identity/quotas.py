"""Tokens per user per day. A call reserves what it may need, and then settles for what it used."""

import math
import time
from dataclasses import dataclass

import structlog
from pydantic import ValidationError

from leadline.contracts.endpoints import QuotaChange, Reservation, Settlement, TokenUsage, UserUsage
from leadline.contracts.errors import QuotaExceeded
from leadline.contracts.identity import UsersWanted
from leadline.contracts.wire import Page
from leadline.identity import accounts
from leadline.runtime.database import Executor, page_of

log = structlog.get_logger(__name__)

_TODAY = "(now() AT TIME ZONE 'UTC')::date"
_RESETS_AT = f"({_TODAY} + 1)::timestamp AT TIME ZONE 'UTC' AS resets_at"
_QUOTA = "coalesce((SELECT daily_tokens FROM token_quotas WHERE user_id = $1), $2)"

# The day's row is locked by the upsert, so concurrent calls see each other's reservations. The commit does not
# wait for the disk: a crash of PostgreSQL itself can forget the last half second of them.
_RESERVE = f"""
    WITH quota AS (
        SELECT {_QUOTA} AS tokens, EXISTS (SELECT FROM token_reservations WHERE id = $3) AS is_repeat,
               set_config('synchronous_commit', 'off', true)
    ), charged AS (
        INSERT INTO token_usage AS usage (user_id, day, tokens)
        SELECT $1, {_TODAY}, $4::bigint + $5::bigint FROM quota WHERE NOT is_repeat AND ($4 > tokens) IS NOT TRUE
        ON CONFLICT (user_id, day) DO UPDATE SET tokens = usage.tokens + excluded.tokens
        WHERE (usage.tokens + $4 > (SELECT tokens FROM quota)) IS NOT TRUE
        RETURNING day
    ), reserved AS (
        INSERT INTO token_reservations SELECT $3, $1, day, $4 + $5 FROM charged
    )
    SELECT is_repeat OR EXISTS (SELECT FROM charged) FROM quota
"""
_OF_USERS = f"""
    SELECT user_id, name, position, coalesce(daily_tokens, $4) AS daily_tokens, {_RESETS_AT},
           daily_tokens IS NOT NULL AS has_own_quota, coalesce(used, 0) AS used, coalesce(days, '{{}}') AS days
    FROM (SELECT * FROM users WHERE ($5::text IS NULL OR user_id = $5) AND {accounts.WANTED}) AS users
    LEFT JOIN token_quotas USING (user_id), LATERAL (
        SELECT max(tokens) FILTER (WHERE day = {_TODAY}) AS used, jsonb_object_agg(day, tokens) AS days
        FROM token_usage WHERE user_id = users.user_id AND day > {_TODAY} - 30
    ) AS spent
    ORDER BY position
"""
_SETTLE = """
    WITH settled AS (DELETE FROM token_reservations WHERE id = $1 RETURNING *)
    UPDATE token_usage AS usage SET tokens = usage.tokens - settled.tokens + $2
    FROM settled WHERE (usage.user_id, usage.day) = (settled.user_id, settled.day)
"""


@dataclass(frozen=True)
class Quotas:
    default: int | None

    async def reserve(self, db: Executor, wanted: Reservation) -> None:
        """Granted if the prompt fits, so the day's last reply may run over."""
        values = wanted.user_id, self.default, wanted.id, wanted.input_tokens, wanted.output_tokens
        if not await db.fetchval(_RESERVE, *values):
            usage = await self.usage(db, wanted.user_id)
            raise QuotaExceeded(
                f"Your quota of {usage.daily_tokens or 0:,} model tokens a day has too little left for this. "
                "It starts again at midnight UTC, and an administrator can raise it with set_token_quota.",
                **usage.model_dump(mode="json", exclude={"user_id"}),
                seconds=math.ceil(usage.resets_at.timestamp() - time.time()),
            )

    async def usage(self, db: Executor, user_id: str) -> TokenUsage:
        [row] = await db.fetch(
            f"""SELECT {_QUOTA} AS daily_tokens, {_RESETS_AT},
                       coalesce((SELECT tokens FROM token_usage WHERE user_id = $1 AND day = {_TODAY}), 0) AS used""",
            user_id,
            self.default,
        )
        return TokenUsage(user_id=user_id, **row)

    async def of_users(self, db: Executor, wanted: UsersWanted, only: str | None) -> Page[UserUsage]:
        rows = await db.fetch(_OF_USERS, *accounts.values_of(wanted), self.default, only)
        return page_of(rows, wanted.limit, lambda row: UserUsage(**row))


async def set_quota(db: Executor, change: QuotaChange) -> None:
    await db.execute(
        "INSERT INTO token_quotas VALUES ($1, $2) ON CONFLICT (user_id) DO UPDATE SET daily_tokens = $2",
        change.user_id,
        change.daily_tokens,
    )


async def settle(db: Executor, payloads: list[bytes]) -> None:
    """Each by itself, since two replicas' batches would lock users' rows in different orders."""
    for payload in payloads:
        try:
            settlement = Settlement.model_validate_json(payload)
        except ValidationError:
            log.error("unreadable settlement", payload=payload[:200].decode(errors="replace"))
        else:
            await db.execute(_SETTLE, settlement.id, settlement.tokens)


async def forget_old(db: Executor) -> None:
    """What a dead process reserved stays charged."""
    await db.execute(f"DELETE FROM token_reservations WHERE day < {_TODAY} - 1")
