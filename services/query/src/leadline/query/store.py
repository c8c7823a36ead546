"""Sources and the versions of their models, as stored."""

from dataclasses import dataclass
from uuid import UUID

from leadline.contracts.data import SemanticModel
from leadline.contracts.errors import NotFound
from leadline.contracts.wire import encode
from leadline.query.semantic.facts import Facts
from leadline.query.sources.dsn import Dsn, read_dsn
from leadline.runtime.database import Executor
from leadline.runtime.secrets import Vault


@dataclass(frozen=True)
class Stored:
    sealed_dsn: bytes
    label: str
    revision: UUID
    version: int
    yaml: str
    edited: bool
    facts: bytes

    def dsn(self, vault: Vault) -> Dsn:
        return read_dsn(vault.open(self.sealed_dsn).decode())


def no_source(project_id: str) -> NotFound:
    return NotFound(f"Project '{project_id}' has no data yet. Run `leadline connect DSN --project {project_id}`.")


async def lock(db: Executor, project_id: str) -> None:
    """Until the transaction ends, so that changes to one project take turns."""
    await db.execute("SELECT pg_advisory_xact_lock(1, hashtext($1))", project_id)


async def revisions(db: Executor, project_id: str) -> tuple[UUID, UUID]:
    """Of the source with its model, and of its data."""
    row = await db.fetchrow("SELECT revision, data_revision FROM sources WHERE project_id = $1", project_id)
    if row is None:
        raise no_source(project_id)
    return row["revision"], row["data_revision"]


async def note_data_change(db: Executor, project_id: str) -> None:
    await db.execute("UPDATE sources SET data_revision = DEFAULT WHERE project_id = $1", project_id)


async def read(db: Executor, project_id: str) -> Stored | None:
    row = await db.fetchrow(
        """SELECT sealed_dsn, label, revision, version, yaml, edited, facts
           FROM sources JOIN models USING (project_id) WHERE project_id = $1 AND version = model_version""",
        project_id,
    )
    return Stored(**row) if row else None


async def read_model(db: Executor, project_id: str, version: int | None) -> SemanticModel:
    row = await db.fetchrow(
        """SELECT project_id, version, label AS source, edited, author_id, yaml
           FROM sources JOIN models USING (project_id)
           WHERE project_id = $1 AND version = coalesce($2, model_version)""",
        project_id,
        version,
    )
    if row is None:
        raise (NotFound(f"The model of '{project_id}' has no version {version}.") if version else no_source(project_id))
    return SemanticModel.model_validate(dict(row))


async def add_version(db: Executor, project_id: str, yaml: str, edited: bool, author_id: str) -> int:
    version: int = await db.fetchval(
        """INSERT INTO models (project_id, version, yaml, edited, author_id)
           SELECT $1, coalesce(max(version), 0) + 1, $2, $3, $4 FROM models WHERE project_id = $1
           RETURNING version""",
        project_id,
        yaml,
        edited,
        author_id,
    )
    return version


async def save_source(db: Executor, project_id: str, sealed_dsn: bytes, label: str, version: int, facts: Facts) -> UUID:
    saved: UUID = await db.fetchval(
        """INSERT INTO sources (project_id, sealed_dsn, label, model_version, facts) VALUES ($1, $2, $3, $4, $5)
           ON CONFLICT (project_id) DO UPDATE
           SET sealed_dsn = $2, label = $3, model_version = $4, facts = $5, revision = DEFAULT
           RETURNING revision""",
        project_id,
        sealed_dsn,
        label,
        version,
        encode(facts),
    )
    return saved
