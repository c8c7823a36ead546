"""Sources and the versions of their models, as stored."""

from dataclasses import dataclass
from uuid import UUID

from leadline.contracts.data import SemanticModel
from leadline.contracts.errors import NotFound
from leadline.contracts.modelling import ModelVersion, VersionsOf
from leadline.contracts.wire import Page, encode
from leadline.query.semantic.facts import Facts
from leadline.query.sources.dsn import Dsn, read_dsn
from leadline.runtime.database import Executor, page_of
from leadline.runtime.secrets import Vault


@dataclass(frozen=True)
class Origin:
    """Where a project's data is."""

    dsn: Dsn | None = None
    files: str | None = None


@dataclass(frozen=True)
class Stored:
    sealed_dsn: bytes | None
    files_name: str | None
    label: str
    revision: UUID
    version: int
    yaml: str
    working_yaml: str
    """Without what is broken."""
    edited: bool
    facts: bytes
    drafts: bytes
    broken: list[tuple[list[str | int], str]]

    def origin(self, vault: Vault) -> Origin:
        return Origin(read_dsn(vault.open(self.sealed_dsn).decode()) if self.sealed_dsn else None, self.files_name)


@dataclass(frozen=True)
class Binding:
    """A version of the model, fitted to the data."""

    origin: Origin
    label: str
    version: int
    working_yaml: str | None
    facts: Facts
    drafts: bytes
    broken: list[tuple[list[str | int], str]]


def no_source(project_id: str) -> NotFound:
    return NotFound(
        f"Project '{project_id}' has no data yet. Run `leadline load FILE --project {project_id}` "
        f"or `leadline connect DSN --project {project_id}`."
    )


async def lock(db: Executor, project_id: str) -> None:
    """Until the transaction ends, so that changes to one project take turns."""
    await db.execute("SELECT pg_advisory_xact_lock(1, hashtext($1))", project_id)


async def try_lock(db: Executor, project_id: str) -> bool:
    return bool(await db.fetchval("SELECT pg_try_advisory_xact_lock(1, hashtext($1))", project_id))


async def revisions(db: Executor, project_id: str) -> tuple[UUID, UUID]:
    """Of the source with its model, and of its data."""
    row = await db.fetchrow("SELECT revision, data_revision FROM sources WHERE project_id = $1", project_id)
    if row is None:
        raise no_source(project_id)
    return row["revision"], row["data_revision"]


async def note_data_change(db: Executor, project_id: str) -> None:
    await db.execute("UPDATE sources SET data_revision = DEFAULT WHERE project_id = $1", project_id)


async def save_facts(db: Executor, project_id: str, facts: Facts) -> None:
    sql = "UPDATE sources SET facts = $2, revision = DEFAULT WHERE project_id = $1"
    await db.execute(sql, project_id, encode(facts))


async def read(db: Executor, project_id: str) -> Stored | None:
    row = await db.fetchrow(
        """SELECT sealed_dsn, files_name, label, revision, version, yaml, coalesce(working_yaml, yaml) AS working_yaml,
                  edited, facts, drafts, broken
           FROM sources JOIN models USING (project_id) WHERE project_id = $1 AND version = model_version""",
        project_id,
    )
    return Stored(**row) if row else None


async def read_model(db: Executor, project_id: str, version: int | None) -> SemanticModel:
    row = await db.fetchrow(
        """SELECT project_id, version, label AS source, edited, author_id, yaml,
                  jsonb_path_query_array(CASE WHEN version = model_version THEN broken ELSE '[]' END, '$[*][1]')
                      AS broken
           FROM sources JOIN models USING (project_id)
           WHERE project_id = $1 AND version = coalesce($2, model_version)""",
        project_id,
        version,
    )
    if row is None:
        raise (NotFound(f"The model of '{project_id}' has no version {version}.") if version else no_source(project_id))
    return SemanticModel.model_validate(dict(row))


async def list_versions(db: Executor, request: VersionsOf) -> Page[ModelVersion]:
    rows = await db.fetch(
        """SELECT version, version AS position, author_id, created_at AS at, reason FROM models
           WHERE project_id = $1 AND ($2::bigint IS NULL OR version < $2) ORDER BY version DESC LIMIT $3""",
        request.project_id,
        request.cursor,
        request.limit + 1,
    )
    return page_of(rows, request.limit, lambda row: ModelVersion.model_validate(dict(row)))


async def add_version(db: Executor, project_id: str, yaml: str, edited: bool, author_id: str, reason: str) -> int:
    version: int = await db.fetchval(
        """INSERT INTO models (project_id, version, yaml, edited, author_id, reason)
           SELECT $1, coalesce(max(version), 0) + 1, $2, $3, $4, $5 FROM models WHERE project_id = $1
           RETURNING version""",
        project_id,
        yaml,
        edited,
        author_id,
        reason,
    )
    return version


async def save(db: Executor, project_id: str, binding: Binding, vault: Vault) -> None:
    dsn = binding.origin.dsn
    await db.execute(
        """INSERT INTO sources
               (project_id, sealed_dsn, files_name, label, model_version, working_yaml, facts, drafts, broken)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
           ON CONFLICT (project_id) DO UPDATE
           SET sealed_dsn = $2, files_name = $3, label = $4, model_version = $5, working_yaml = $6, facts = $7,
               drafts = $8, broken = $9, revision = DEFAULT""",
        project_id,
        vault.seal(dsn.url.encode()) if dsn else None,
        binding.origin.files,
        binding.label,
        binding.version,
        binding.working_yaml,
        encode(binding.facts),
        binding.drafts,
        binding.broken,
    )


async def forget(db: Executor, project_id: str) -> None:
    for table in ("sources", "models", "choices", "confirmed_answers"):
        await db.execute(f"DELETE FROM {table} WHERE project_id = $1", project_id)
