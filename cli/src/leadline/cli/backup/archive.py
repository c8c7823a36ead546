"""What a backup holds, and the PostgreSQL that it is taken from or put into."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Annotated, Literal

import asyncpg
from pydantic import BaseModel, Field, SecretStr

from leadline.cli.failure import CommandFailed
from leadline.cli.home import Home
from leadline.cli.stack import postgres, programs
from leadline.cli.stack.children import Children
from leadline.runtime.secrets import Vault

MANIFEST, STATE = "manifest.json", "leadline.dump"
FOLDERS, KEYS = ("skills", "scenarios"), ("secret_key", "admin_key")


class Manifest(BaseModel):
    format: Literal[1] = 1
    version: str
    taken_at: datetime
    stores: list[Annotated[str, Field(pattern=r"^leadline_files_[0-9a-f]+$")]]
    """The databases of loaded files, each in a dump of its name."""
    key_check: str
    keys: dict[str, str]
    """Those that the home generated. One that the operator sets is theirs to keep."""


def given(name: str) -> str | None:
    return os.environ.get(f"LEADLINE_{name.upper()}") or None


def check_of(secret_key: str) -> str:
    return Vault(SecretStr(secret_key)).fingerprint(b"backup").hex()


@asynccontextmanager
async def private_postgres(home: Home) -> AsyncIterator[str]:
    """Alone, so that no service runs what is due. Hold the home's lock."""
    children = Children(home)
    children.end_leftovers()
    try:
        yield await postgres.start(home, children, await programs.conda_programs())
    finally:
        children.stop()


async def fetch(url: str, sql: str, *values: object) -> list[asyncpg.Record]:
    try:
        connection = await asyncpg.connect(url, timeout=10)
    except (OSError, ValueError, asyncpg.PostgresError) as error:
        raise CommandFailed(f"Cannot use Leadline's own PostgreSQL ({error}). Check LEADLINE_DATABASE_URL.") from None
    try:
        return await connection.fetch(sql, *values)
    finally:
        await connection.close()


async def holds_leadline(url: str) -> bool:
    return bool(await fetch(url, "SELECT FROM pg_namespace WHERE nspname IN ('identity', 'query')"))


async def present(url: str, databases: list[str]) -> list[str]:
    return [name for (name,) in await fetch(url, "SELECT datname FROM pg_database WHERE datname = ANY($1)", databases)]
