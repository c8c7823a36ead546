"""Gives new vectors to documents that have none, or those of another model. Keywords find them meanwhile."""

from contextlib import suppress
from functools import partial

import asyncpg

from leadline.knowledge import store
from leadline.knowledge.desk import Desk
from leadline.knowledge.embedding import NoModel
from leadline.knowledge.ingesting import renewing
from leadline.knowledge.reading.parts import with_heading

_LATER = "UPDATE documents SET embed_after = now() + make_interval(secs => $1)"
_CLAIM = f"""
    {_LATER}
    WHERE id = (SELECT id FROM documents WHERE embedding_model IS DISTINCT FROM $2 AND embed_after <= now()
                ORDER BY embed_after LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING revision, scenario_id, owner_id
"""
_LEASES_AFTER_A_FAILURE = 6


async def embed_the_outdated(desk: Desk) -> None:
    """A failure ends the round, so a model that is down is tried once in each."""
    if not await desk.pool.fetchval("SELECT true FROM documents LIMIT 1"):
        return
    lease, changed = desk.settings.turn_lease, set()
    with suppress(NoModel):
        while row := await desk.pool.fetchrow(_CLAIM, lease, (await desk.embeddings.current("")).name):
            postpone = partial(desk.pool.execute, f"{_LATER} WHERE revision = $2")
            try:
                async with renewing(partial(postpone, lease, row["revision"]), lease):
                    await _embed(desk, row)
            except NoModel:
                await postpone(_LEASES_AFTER_A_FAILURE * lease, row["revision"])
                raise
            changed.add(row["scenario_id"])
    for name in changed:
        await desk.catch_up(name)


async def _embed(desk: Desk, document: asyncpg.Record) -> None:
    chunks = await desk.pool.fetch("SELECT id, heading, content FROM chunks WHERE revision = $1", document["revision"])
    if not chunks:
        return
    model = await desk.embeddings.current(document["owner_id"])
    vectors = await model.embed([with_heading(chunk["heading"], chunk["content"]) for chunk in chunks])
    async with desk.pool.acquire() as db, db.transaction():
        await store.touch(db, document["scenario_id"])
        await db.execute(
            "UPDATE documents SET embedding_model = $2, embed_after = now() WHERE revision = $1",
            document["revision"],
            model.name,
        )
        await db.executemany(
            "UPDATE chunks SET vector = $2 WHERE id = $1",
            [(chunk["id"], vector.tobytes()) for chunk, vector in zip(chunks, vectors, strict=True)],
        )
