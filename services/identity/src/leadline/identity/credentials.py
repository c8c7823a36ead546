"""API keys, sign-in links and web sessions: random tokens, of which only a hash is stored."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID

from pydantic import SecretStr

from leadline.contracts.access import Caller
from leadline.contracts.errors import Conflict, NotFound, Unauthenticated
from leadline.contracts.identity import ApiKey
from leadline.identity.accounts import FIRST_ADMIN, USERS, read_user
from leadline.runtime.database import Executor, Pool

Kind = Literal["key", "link", "session"]

_LIFETIMES: dict[Kind, timedelta | None] = {
    "key": None,
    "link": timedelta(hours=24),
    "session": timedelta(days=30),
}
_LIVE = "(expires_at IS NULL OR expires_at > now())"


@dataclass(frozen=True)
class Issued:
    token: str
    key: ApiKey
    expires_at: datetime


def _hash(token: SecretStr) -> bytes:
    # A token has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.get_secret_value().encode()).digest()


async def issue(db: Executor, kind: Kind, user_id: str, name: str = "") -> Issued:
    token = f"ll_{secrets.token_urlsafe(32)}"
    [row] = await db.fetch(
        """INSERT INTO credentials (hash, kind, user_id, name, hint, expires_at)
           VALUES ($1, $2, $3, $4, $5, now() + $6::interval) RETURNING id AS key_id, *""",
        _hash(SecretStr(token)),
        kind,
        user_id,
        name,
        f"ll_…{token[-4:]}",
        _LIFETIMES[kind],
    )
    return Issued(token, ApiKey.model_validate(dict(row)), row["expires_at"])


async def authenticate(db: Executor, token: SecretStr) -> Caller:
    row = await db.fetchrow(
        f"{USERS} JOIN credentials USING (user_id) WHERE hash = $1 AND kind <> 'link' AND {_LIVE}",
        _hash(token),
    )
    if row is None:
        raise Unauthenticated(
            "This API key or session is unknown, revoked or expired. "
            "`leadline token` prints a key, and `leadline login` a sign-in link."
        )
    return read_user(row)


async def spend(db: Executor, kind: Kind, token: SecretStr) -> str | None:
    """Deletes the token and returns its user, to one caller only."""
    user_id: str | None = await db.fetchval(
        f"DELETE FROM credentials WHERE hash = $1 AND kind = $2 AND {_LIVE} RETURNING user_id",
        _hash(token),
        kind,
    )
    return user_id


async def list_keys(db: Executor, user_id: str) -> list[ApiKey]:
    rows = await db.fetch(
        """SELECT id AS key_id, * FROM credentials
           WHERE user_id = $1 AND kind IN ('key', 'admin_key') ORDER BY created_at""",
        user_id,
    )
    return [ApiKey.model_validate(dict(row)) for row in rows]


async def revoke_key(db: Executor, key_id: UUID, caller: Caller) -> None:
    kind = await db.fetchval(
        "DELETE FROM credentials WHERE id = $1 AND (user_id = $2 OR $3) RETURNING kind",
        key_id,
        caller.user_id,
        caller.is_admin,
    )
    if kind is None:
        raise NotFound(f"You have no API key {key_id}. list_api_keys shows yours.")
    if kind == "admin_key":
        raise Conflict("This key comes from LEADLINE_ADMIN_KEY. Set another there and restart to replace it.")


async def revoke_all(db: Executor, user_id: str) -> None:
    await db.execute("DELETE FROM credentials WHERE user_id = $1 AND kind <> 'admin_key'", user_id)


async def install_admin_key(pool: Pool, key: SecretStr) -> None:
    """Makes the configured key the first administrator's, in place of any configured before."""
    async with pool.acquire() as db, db.transaction():
        await db.execute(
            "INSERT INTO users (user_id, name, is_admin) VALUES ($1, $1, true) ON CONFLICT DO NOTHING",
            FIRST_ADMIN,
        )
        await db.execute("DELETE FROM credentials WHERE kind = 'admin_key' AND hash <> $1", _hash(key))
        await db.execute(
            """INSERT INTO credentials (hash, kind, user_id, name, hint)
               VALUES ($1, 'admin_key', $2, 'LEADLINE_ADMIN_KEY', '') ON CONFLICT DO NOTHING""",
            _hash(key),
            FIRST_ADMIN,
        )


async def forget_expired(pool: Pool) -> None:
    await pool.execute("DELETE FROM credentials WHERE expires_at < now()")
