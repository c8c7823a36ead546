"""API keys, links, invitations and web sessions: random tokens, of which only a hash is stored."""

import hashlib
import secrets
from datetime import UTC, datetime, timedelta
from typing import Literal
from uuid import UUID

from pydantic import SecretStr

from leadline.contracts.access import Caller, Scope
from leadline.contracts.credentials import ApiKey, Invitee, IssuedApiKey, NewApiKey, Token
from leadline.contracts.errors import Conflict, InvalidInput, NotFound, Unauthenticated
from leadline.identity.accounts import FIRST_ADMIN, USERS, as_caller
from leadline.runtime.database import Executor, Pool

Kind = Literal["link", "invitation", "session"]

_LIFETIMES: dict[Kind, timedelta] = {
    "link": timedelta(hours=24),
    "invitation": timedelta(days=7),
    "session": timedelta(days=30),
}
_LIVE = "(expires_at IS NULL OR expires_at > now())"
_HOLDER = f"""
    SELECT holder.*, hash, scope AS key_scope, (used_at > now() - interval '5 minutes') IS NOT TRUE AS is_unnoted
    FROM credentials JOIN ({USERS}) AS holder USING (user_id)
    WHERE kind IN ('admin_key', 'key', 'session') AND is_active AND {_LIVE}
"""
# It waits for no revocation that holds the row.
_NOTE_USE = """
    UPDATE credentials SET used_at = now()
    WHERE id = (SELECT id FROM credentials WHERE hash = $1 FOR UPDATE SKIP LOCKED)
"""


def _hash(token: SecretStr) -> bytes:
    # A token has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.get_secret_value().encode()).digest()


async def _new_token(db: Executor, user_id: str) -> str:
    """The lock makes a deactivation either come first, or delete this credential too."""
    if not await db.fetchval("SELECT is_active FROM users WHERE user_id = $1 FOR NO KEY UPDATE", user_id):
        raise Conflict(f"The user '{user_id}' is deactivated. Reactivate them first.")
    return f"ll_{secrets.token_urlsafe(32)}"


async def issue(db: Executor, kind: Kind, user_id: str) -> Token:
    token = await _new_token(db, user_id)
    expires_at = await db.fetchval(
        """INSERT INTO credentials (hash, kind, user_id, name, hint, expires_at)
           VALUES ($1, $2, $3, '', '', now() + $4::interval) RETURNING expires_at""",
        *(_hash(SecretStr(token)), kind, user_id, _LIFETIMES[kind]),
    )
    if kind == "session":
        await db.execute("UPDATE users SET signed_in_at = now(), is_invited = false WHERE user_id = $1", user_id)
    return Token(token=token, expires_at=expires_at)


async def issue_key(db: Executor, user_id: str, wanted: NewApiKey) -> IssuedApiKey:
    if wanted.expires_at and wanted.expires_at <= datetime.now(UTC):
        raise InvalidInput("expires_at has passed already.")
    scope = wanted.model_dump(include=set(Scope.model_fields)) if wanted.confines or wanted.expires_at else None
    token = await _new_token(db, user_id)
    [row] = await db.fetch(
        """INSERT INTO credentials (hash, kind, user_id, name, hint, expires_at, scope)
           VALUES ($1, 'key', $2, $3, $4, $5, $6) RETURNING id AS key_id, *""",
        *(_hash(SecretStr(token)), user_id, wanted.name, f"ll_…{token[-4:]}", wanted.expires_at, scope),
    )
    return IssuedApiKey(key=token, **row)


async def authenticate(db: Executor, token: SecretStr) -> Caller:
    return await _holder(db, "hash = $1", _hash(token))


async def resolve_key(db: Executor, key_id: UUID) -> Caller:
    return await _holder(db, "credentials.id = $1 AND kind <> 'session'", key_id)


async def _holder(db: Executor, condition: str, value: object) -> Caller:
    row = await db.fetchrow(f"{_HOLDER} AND {condition}", value)
    if row is None:
        raise Unauthenticated(
            "This API key or session is unknown, revoked or expired. "
            "`leadline token` prints a key, and `leadline login` a sign-in link."
        )
    if row["is_unnoted"]:
        await db.execute(_NOTE_USE, row["hash"])
    return as_caller(row).within(None if row["key_scope"] is None else Scope(**row["key_scope"]))


async def invitee_of(db: Executor, token: SecretStr) -> Invitee | None:
    row = await db.fetchrow(
        f"""SELECT user_id, users.name FROM credentials JOIN users USING (user_id)
            WHERE hash = $1 AND kind = 'invitation' AND {_LIVE}""",
        _hash(token),
    )
    return Invitee(**row) if row else None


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


async def revoke_all(db: Executor, user_id: str, *, keep_keys: bool = False) -> None:
    """The time is this machine's, as that within a JWT is."""
    await db.execute("UPDATE users SET jwts_revoked_at = $2 WHERE user_id = $1", user_id, datetime.now(UTC))
    await db.execute(
        "DELETE FROM credentials WHERE user_id = $1 AND kind <> 'admin_key' AND NOT (kind = 'key' AND $2)",
        *(user_id, keep_keys),
    )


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
    """An expired key stays listed for a month, so that its user can see why a program has stopped."""
    await pool.execute(
        """DELETE FROM credentials WHERE expires_at < now() - interval '30 days' * (kind = 'key')::int;
           DELETE FROM revoked_jwts WHERE expires_at < now() - interval '1 hour';
           DELETE FROM password_attempts WHERE expires_at < now()"""
    )
