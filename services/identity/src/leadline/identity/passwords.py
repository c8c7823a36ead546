"""Passwords: hashed with Argon2id, and guessed at only so often."""

import asyncio
import math
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from pydantic import SecretStr

from leadline.contracts.errors import TooManyAttempts
from leadline.identity import credentials
from leadline.runtime.database import Executor, Pool

_HASHER = PasswordHasher()
_THREADS = ThreadPoolExecutor(2, "argon2")
"""Few, because a hash takes 64 MiB, and their own, so that a flood of guesses holds up nothing else."""
_MOST_FOR_A_NAME = 10
_MOST_FROM_AN_ADDRESS = 100
_WINDOW = timedelta(minutes=15)
_COUNT = """
    INSERT INTO password_attempts AS old VALUES ($1, 1, now() + $2)
    ON CONFLICT (subject) DO UPDATE SET
        attempts = CASE WHEN old.expires_at < now() THEN 1 ELSE old.attempts + 1 END,
        expires_at = CASE WHEN old.expires_at < now() THEN excluded.expires_at ELSE old.expires_at END
    RETURNING attempts, expires_at - now()
"""


def _normal(password: SecretStr) -> str:
    """Keyboards and input methods encode the same characters differently."""
    return unicodedata.normalize("NFKC", password.get_secret_value())


def _matches(stored: str | None, password: SecretStr) -> bool:
    if stored is None:
        _HASHER.hash(_normal(password))  # So that it takes as long.
        return False
    try:
        return _HASHER.verify(stored, _normal(password))
    except VerifyMismatchError:
        return False


async def hash_of(password: SecretStr) -> str:
    return await asyncio.wrap_future(_THREADS.submit(_HASHER.hash, _normal(password)))


async def stored_for(db: Executor, user_id: str, *, lock: bool = False) -> str | None:
    sql = f"SELECT password_hash FROM users WHERE user_id = $1 AND is_active {'FOR NO KEY UPDATE' if lock else ''}"
    stored: str | None = await db.fetchval(sql, user_id)
    return stored


async def check(pool: Pool, user_id: str, password: SecretStr, address: str | None = None) -> str | None:
    """The stored hash, if the password is right. An attempt is counted first, so parallel ones gain nothing."""
    if address:
        await _count(pool, f"address {address}", _MOST_FROM_AN_ADDRESS)
    await _count(pool, f"name {user_id}", _MOST_FOR_A_NAME)
    stored = await stored_for(pool, user_id)
    if not await asyncio.wrap_future(_THREADS.submit(_matches, stored, password)):
        return None
    await _forgive(pool, user_id)
    await pool.execute("UPDATE password_attempts SET attempts = attempts - 1 WHERE subject = $1", f"address {address}")
    return stored


async def replace(db: Executor, user_id: str, hashed: str | None) -> None:
    """Whoever knew the old one is signed out."""
    await db.execute("UPDATE users SET password_hash = $2 WHERE user_id = $1", user_id, hashed)
    await credentials.revoke_all(db, user_id, keep_keys=True)
    await _forgive(db, user_id)


async def _count(pool: Pool, subject: str, most: int) -> None:
    [[attempts, left]] = await pool.fetch(_COUNT, subject, _WINDOW)
    if attempts > most:
        seconds = math.ceil(left.total_seconds())
        raise TooManyAttempts(
            f"Too many wrong passwords. Try again in {math.ceil(seconds / 60)} min, or ask for a sign-in link.",
            seconds=seconds,
        )


async def _forgive(db: Executor, user_id: str) -> None:
    await db.execute("DELETE FROM password_attempts WHERE subject = $1", f"name {user_id}")
