"""`leadline migrate`: what each service does to its schema as it starts, for all of them and ahead of time."""

import os
from importlib.resources import files
from pathlib import Path

import asyncpg
from pogo_core.error import BadMigrationError

from leadline.cli.failure import CommandFailed
from leadline.cli.terminal import say
from leadline.contracts.registry import PINGS
from leadline.runtime import database


def _migrations(package: str) -> Path | None:
    """Found without importing the service's code, whose dependencies may not be installed."""
    folder = files(f"leadline.{package}") / "migrations"
    return Path(str(folder)) if folder.is_dir() else None


async def migrate() -> None:
    if not (url := os.environ.get("LEADLINE_DATABASE_URL")):
        raise CommandFailed("Set LEADLINE_DATABASE_URL. A local home needs no migrating: `leadline up` does that.")
    for schema in (service.replace("-", "_") for service in PINGS):
        try:
            async with database.create_pool(url, schema) as pool:
                await database.apply_migrations(pool, schema, _migrations(schema))
        except BadMigrationError as error:
            raise CommandFailed(f"{error} to the schema {schema}, which is as it was: {error.__cause__}") from None
        except (OSError, ValueError, asyncpg.PostgresError) as error:
            raise CommandFailed(
                f"Cannot use Leadline's own PostgreSQL ({error}). Check LEADLINE_DATABASE_URL."
            ) from None
        say(f"{schema} is up to date")
