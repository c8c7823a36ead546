"""Where a project's files are kept: a database of its own, read through a login that can reach no other."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

import asyncpg

from leadline.contracts.errors import LeadlineError
from leadline.query.sources.dsn import Dsn, read_dsn
from leadline.runtime.database import Connection, use_json
from leadline.runtime.secrets import Vault

LABEL = "uploaded files"


def connection_options(schema: str, database: str | None) -> dict[str, Any]:
    settings = {"search_path": schema, "application_name": "leadline-files", "DateStyle": "ISO"}
    # Tables change their shape under the same statements, so none is kept prepared.
    return {"database": database, "server_settings": settings, "statement_cache_size": 0}


@asynccontextmanager
async def connected(url: str, schema: str, database: str | None = None) -> AsyncIterator[Connection]:
    connection = await asyncpg.connect(url, **connection_options(schema, database))
    try:
        await use_json(connection)
        yield connection
    finally:
        connection.terminate()


class FileServer:
    def __init__(self, url: str, vault: Vault) -> None:
        self.url = url
        """For a user who may create databases and roles."""
        self._vault = vault

    def password(self, store: str) -> str:
        return self._vault.fingerprint(f"login {store}".encode()).hex()

    def reader(self, store: str) -> Dsn:
        """`store` names both the database and its login."""
        own, password = urlsplit(self.url), self.password(store)
        url = own._replace(netloc=f"{store}:{password}@{own.netloc.rpartition('@')[2]}", path=f"/{store}").geturl()
        return Dsn(read_dsn(url).url, LABEL, password)

    async def create(self, name: str) -> None:
        """Each step can be repeated, since they cannot share a transaction."""
        try:
            async with connected(self.url, "public") as server:
                exists = await server.fetchval("SELECT true FROM pg_roles WHERE rolname = $1", name)
                verb, password = "ALTER" if exists else "CREATE", self.password(name)
                await server.execute(f"{verb} ROLE {name} LOGIN PASSWORD '{password}'")
                if not await server.fetchval("SELECT true FROM pg_database WHERE datname = $1", name):
                    await server.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8'")
                await server.execute(f"REVOKE ALL ON DATABASE {name} FROM PUBLIC")
                await server.execute(f"GRANT CONNECT ON DATABASE {name} TO {name}")
        except asyncpg.InsufficientPrivilegeError:
            raise LeadlineError(
                "Loading files needs a PostgreSQL user who may create databases and roles. Give that right to "
                "the user of LEADLINE_DATABASE_URL, or name another in LEADLINE_FILES_URL."
            ) from None

    async def drop(self, name: str) -> None:
        async with connected(self.url, "public") as server:
            await server.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
            await server.execute(f"DROP ROLE IF EXISTS {name}")
