"""Sets up the project `demo`: a database of its own, a login that can only read it, and its model."""

from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
from pydantic import SecretStr

from leadline.cli.demo import generator
from leadline.cli.failure import CommandFailed
from leadline.cli.terminal import progress
from leadline.contracts.access import Caller
from leadline.contracts.data import CONNECT_SOURCE, GET_SEMANTIC_MODEL, NewSource, OfModel, SemanticModel
from leadline.contracts.errors import NotFound
from leadline.runtime.bus import Bus
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings

PROJECT = "demo"
_NAME = "leadline_demo"
_AUTHOR = "(demo)"
"""No user can have this id, so the history tells the shipped model from an edited one."""
_MODEL = Path(__file__).parent / "model.yaml"


async def install(settings: Settings, bus: Bus, admin: Caller, rows: int, now: datetime | None = None) -> None:
    admin = admin.model_copy(update={"user_id": _AUTHOR})
    current = await _current_model(bus, admin)
    if current and not current.source.endswith(f"/{_NAME}"):
        raise CommandFailed(f"The project '{PROJECT}' is one of your own. Start without --demo.")
    own = urlsplit(settings.database_url.get_secret_value())
    password = Vault(settings.secret_key).fingerprint(b"demo login").hex()
    try:
        await _prepare_database(own.geturl(), password, rows, now or datetime.now(UTC))
    except asyncpg.InsufficientPrivilegeError:
        raise CommandFailed(
            "The demo needs a LEADLINE_DATABASE_URL whose user may create a database and a role."
        ) from None
    dsn = own._replace(netloc=f"{_NAME}:{password}@{own.netloc.rpartition('@')[2]}", path=f"/{_NAME}").geturl()
    # The model that comes with the demo follows Leadline's version. One that a user has changed is theirs.
    is_users = current is not None and current.author_id != admin.user_id
    request = NewSource(
        project_id=PROJECT,
        project_name="Demo (generated data)",
        dsn=SecretStr(dsn),
        model=current.yaml if current and is_users else _MODEL.read_text("utf-8"),
        replace=True,
    )
    await bus.call(CONNECT_SOURCE, request, admin)


async def _current_model(bus: Bus, admin: Caller) -> SemanticModel | None:
    try:
        return await bus.call(GET_SEMANTIC_MODEL, OfModel(project_id=PROJECT), admin)
    except NotFound:
        return None


async def _prepare_database(url: str, password: str, rows: int, now: datetime) -> None:
    server = await asyncpg.connect(url)
    try:
        if not await server.fetchval("SELECT true FROM pg_database WHERE datname = $1", _NAME):
            await server.execute(f"CREATE DATABASE {_NAME}")
        exists = await server.fetchval("SELECT true FROM pg_roles WHERE rolname = $1", _NAME)
        await server.execute(f"{'ALTER' if exists else 'CREATE'} ROLE {_NAME} LOGIN PASSWORD '{password}'")
    finally:
        await server.close()
    demo = await asyncpg.connect(url, database=_NAME)
    try:
        if await generator.is_empty(demo):
            progress(f"Generating the demo: {generator.DAYS} days of a mobile game, about {rows:,} rows")
        await generator.fill(demo, now, rows)
        await demo.execute(f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {_NAME}")
    finally:
        await demo.close()
