"""Sets up the demo's projects. Each has a database of its own, a login that can only read it, and its model."""

import io
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import asyncpg
from pydantic import SecretStr

from leadline.cli.demo import generator
from leadline.cli.failure import CommandFailed
from leadline.cli.terminal import progress
from leadline.contracts.access import Caller
from leadline.contracts.data import CONNECT_SOURCE, GET_SEMANTIC_MODEL, NewSource, OfModel, SemanticModel
from leadline.contracts.errors import NotFound
from leadline.contracts.knowledge import ADD_DOCUMENT, LIST_COLLECTIONS, Ingestion, NewDocument
from leadline.contracts.wire import Nothing
from leadline.runtime.bus import Bus
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings

PROJECT, RECORDS = "demo", "demo-records"
_AUTHOR = "(demo)"
"""No user can have this id, so the history tells the shipped model from an edited one."""
_HERE = Path(__file__).parent

Filler = Callable[["asyncpg.Connection"], Awaitable[None]]


async def install(settings: Settings, bus: Bus, admin: Caller, rows: int, now: datetime | None = None) -> None:
    async def fill(db: asyncpg.Connection) -> None:
        if await generator.is_empty(db):
            progress(f"Generating the demo: {generator.DAYS} days of a mobile game, about {rows:,} rows")
        await generator.fill(db, now or datetime.now(UTC), rows)

    await _connect(settings, bus, admin, PROJECT, "Demo (generated data)", _HERE, fill)


async def install_records(settings: Settings, bus: Bus, admin: Caller, now: datetime | None = None) -> list[Ingestion]:
    """What the built-in scenarios' examples are about. Its documents are added once, and in the background."""
    folder, script = _HERE / "records", (_HERE / "records" / "records.sql").read_text("utf-8")

    async def fill(db: asyncpg.Connection) -> None:
        await db.execute("SELECT set_config('leadline.today', $1, false)", f"{now or datetime.now(UTC):%F}")
        await db.execute(script)

    await _connect(settings, bus, admin, RECORDS, "Demo of scenarios", folder, fill)
    admin = admin.model_copy(update={"roles": {RECORDS: "admin"}})
    present, added = {each.scenario_id for each in (await bus.call(LIST_COLLECTIONS, Nothing(), admin)).items}, []
    for path in sorted(folder.glob("*/*.md")):
        if (collection := f"{RECORDS}.{path.parent.name}") not in present:
            upload = await bus.uploads(admin.user_id).put(uuid4(), path.name, io.BytesIO(path.read_bytes()))
            request = NewDocument(scenario_id=collection, project_id=RECORDS, upload=upload)
            added.append(await bus.call(ADD_DOCUMENT, request, admin))
    return added


async def _connect(
    settings: Settings, bus: Bus, admin: Caller, project_id: str, title: str, folder: Path, fill: Filler
) -> None:
    admin, name = admin.model_copy(update={"user_id": _AUTHOR}), f"leadline_{project_id.replace('-', '_')}"
    current = await _current_model(bus, admin, project_id)
    if current and not current.source.endswith(f"/{name}"):
        raise CommandFailed(f"The project '{project_id}' is one of your own. Start without --demo.")
    own = urlsplit(settings.database_url.get_secret_value())
    password = Vault(settings.secret_key).fingerprint(f"{project_id} login".encode()).hex()
    try:
        await _prepare_database(own.geturl(), name, password, fill)
    except asyncpg.InsufficientPrivilegeError:
        raise CommandFailed(
            "The demo needs a LEADLINE_DATABASE_URL whose user may create a database and a role."
        ) from None
    dsn = own._replace(netloc=f"{name}:{password}@{own.netloc.rpartition('@')[2]}", path=f"/{name}").geturl()
    # The model that comes with the demo follows Leadline's version. One that a user has changed is theirs.
    is_users = current is not None and current.author_id != admin.user_id
    request = NewSource(
        project_id=project_id,
        project_name=title,
        dsn=SecretStr(dsn),
        model=current.yaml if current and is_users else (folder / "model.yaml").read_text("utf-8"),
        replace=True,
    )
    await bus.call(CONNECT_SOURCE, request, admin)


async def _current_model(bus: Bus, admin: Caller, project_id: str) -> SemanticModel | None:
    try:
        return await bus.call(GET_SEMANTIC_MODEL, OfModel(project_id=project_id), admin)
    except NotFound:
        return None


async def _prepare_database(url: str, name: str, password: str, fill: Filler) -> None:
    server = await asyncpg.connect(url)
    try:
        if not await server.fetchval("SELECT true FROM pg_database WHERE datname = $1", name):
            await server.execute(f"CREATE DATABASE {name}")
        exists = await server.fetchval("SELECT true FROM pg_roles WHERE rolname = $1", name)
        await server.execute(f"{'ALTER' if exists else 'CREATE'} ROLE {name} LOGIN PASSWORD '{password}'")
    finally:
        await server.close()
    demo = await asyncpg.connect(url, database=name)
    try:
        await fill(demo)
        await demo.execute(f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {name}")
    finally:
        await demo.close()
