"""Changes to documents. Each is one transaction that begins with `touch`."""

from collections.abc import Iterable

import asyncpg

from leadline.knowledge.embedding import Vectors
from leadline.knowledge.reading.parts import Reading, Unreadable
from leadline.runtime.database import Connection, Executor


async def touch(db: Executor, collection: str) -> None:
    """Tells every replica that the collection has changed, and holds off its other writers."""
    await db.execute(
        "INSERT INTO collections VALUES ($1) ON CONFLICT (name) DO UPDATE SET version = gen_random_uuid()", collection
    )


async def save(
    db: Connection, job: asyncpg.Record, reading: Reading, notes: list[str], model: str | None, vectors: Vectors | None
) -> None:
    """A new version takes over the id, owner and sharing of the old one, whose chunks go with it."""
    old = await db.fetchrow("DELETE FROM documents WHERE id = $1 RETURNING *", job["document_id"])
    if job["is_replacement"] and not old:
        raise Unreadable("was_deleted")
    await db.execute(
        """INSERT INTO documents (id, scenario_id, revision, name, digest, size, pages, chunks, notes, embedding_model,
                                  owner_id, project_id, everyone, created_at)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, coalesce($14, now()))""",
        *(job[column] for column in ("document_id", "scenario_id", "id", "name", "digest")),
        *(len(job["file"]), reading.pages, len(reading.pieces), notes, model),
        old["owner_id"] if old else job["user_id"],
        *((old or job)[column] for column in ("project_id", "everyone")),
        old["created_at"] if old else None,
    )
    await db.execute("INSERT INTO texts VALUES ($1, $2)", job["id"], reading.text)
    records: Iterable[tuple[object, ...]] = (
        (
            job["id"],
            at + 1,
            each.page,
            each.heading,
            each.content,
            each.terms,
            None if vectors is None else vectors[at].tobytes(),
        )
        for at, each in enumerate(reading.pieces)
    )
    columns = ["revision", "number", "page", "heading", "content", "terms", "vector"]
    await db.copy_records_to_table("chunks", records=records, columns=columns)
