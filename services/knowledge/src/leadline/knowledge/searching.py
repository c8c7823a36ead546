"""A search. The indexes propose chunks, and PostgreSQL says which of them exist and may be read."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, field
from uuid import UUID

import asyncpg
import numpy as np

from leadline.analysis.language import Say, detect_language
from leadline.analysis.terms import is_han, terms_of, without_asking
from leadline.contracts.knowledge import Findings, Reference, Search
from leadline.knowledge import access, ranking
from leadline.knowledge.desk import Desk
from leadline.knowledge.embedding import Model, NoModel, Vectors
from leadline.knowledge.index.mirror import Mirror
from leadline.knowledge.wording import PHRASES
from leadline.runtime.handlers import Call

CHUNK = "chunks.id AS chunk_id, documents.id AS document_id, number, name AS source, page, heading, content"
_SPARE = 20
"""Each index proposes this many more than are wanted."""
_MODEL_SECONDS = 10
_INDEX_SECONDS = 3
_MOST_SCOPES = 200

_Begun = dict[str, asyncio.Task[Vectors]]
"""The question's embedding, by the name of the model that is making it."""


@dataclass(frozen=True)
class _Meaning:
    """What the vectors have to say. With no model, nothing."""

    model: str | None = None
    vector: Vectors | None = None
    floor: float = 0
    nearest: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def similarities(self, rows: list[asyncpg.Record]) -> dict[int, float]:
        """By chunk id, for those that this model embedded."""
        if (own := self.vector) is None:
            return {}
        rows = [row for row in rows if row["embedding_model"] == self.model and len(row["vector"]) == own.nbytes]
        vectors = np.frombuffer(b"".join(row["vector"] for row in rows), "<f4").reshape(-1, len(own))
        shares = (np.vecdot(vectors, own).astype(float) - self.floor) / max(1 - self.floor, 0.01)
        return dict(zip((row["chunk_id"] for row in rows), shares.tolist(), strict=True))


async def search(desk: Desk, request: Search, call: Call) -> Findings:
    """Embedding the question is most of the work, so where it can it begins first."""
    model = desk.embeddings.likely()
    if not (model and _reads(model, request.query)):
        return await _search(desk, request, call, {})
    early = asyncio.create_task(model.embed([request.query]))
    try:
        return await _search(desk, request, call, {model.name: early})
    finally:
        early.cancel()


async def _search(desk: Desk, request: Search, call: Call, begun: _Begun) -> Findings:
    say = PHRASES[request.language or detect_language(request.query)]
    mirror = await desk.mirror(request.scenario_id)
    if not mirror or not (scope := await _scope(mirror, request, call)):
        return Findings(found=False, mode="keyword", notes=[await _no_documents(request, call, say)], references=[])
    among = None if mirror.models.keys() <= scope else scope
    terms, count = list(dict.fromkeys(terms_of(without_asking(request.query), True))), request.top_k + _SPARE
    meaning, (bm25, rarities) = await asyncio.gather(
        _meaning(desk, mirror, request.query, count, among, call, say, begun),
        asyncio.to_thread(lambda: (mirror.keywords.best(terms, count, among), mirror.keywords.rarities(terms))),
    )
    rows = await call.db.fetch(
        f"""SELECT {CHUNK}, revision, terms, vector, embedding_model FROM chunks JOIN documents USING (revision)
            WHERE {access.READS} AND chunks.id = ANY($3)""",
        *access.reader(call.caller),
        [*bm25, *meaning.nearest],
    )
    # The indexes may have moved on since the scope was read.
    rows = [row for row in rows if row["revision"] in scope]
    # One that the keywords did not propose has some score below those that they did.
    unseen = min(bm25.values()) / 2 if len(bm25) == count else 0
    similar = meaning.similarities(rows)
    candidates = [ranking.Candidate(bm25.get(row["chunk_id"], unseen), similar.get(row["chunk_id"])) for row in rows]
    ranked = sorted(zip(ranking.scores(candidates), rows, candidates, strict=True), key=lambda x: (-x[0], x[1][0]))
    references = [
        Reference(**row, score=round(score, 4), relevant=ranking.is_relevant(each.similarity, row["terms"], rarities))
        for score, row, each in ranked[: request.top_k]
    ]
    found = any(reference.relevant for reference in references)
    notes = meaning.notes + ([] if found else [say("nothing_relevant")])
    return Findings(found=found, mode="hybrid" if meaning.model else "keyword", notes=notes, references=references)


async def _scope(mirror: Mirror, request: Search, call: Call) -> frozenset[UUID]:
    """The revisions to search."""
    reader, scopes = access.reader(call.caller), mirror.scopes
    key = (reader, tuple(request.document_ids or (request.project_id,)))
    if (scope := scopes.get(key)) is None:
        rows = await call.db.fetch(
            f"""SELECT revision FROM documents
                WHERE {access.READS} AND scenario_id = $3 AND CASE WHEN $4::uuid[] IS NOT NULL THEN id = ANY($4)
                    ELSE everyone OR coalesce(project_id = $5, true) END""",
            *(*reader, request.scenario_id, request.document_ids or None, request.project_id),
        )
        if len(scopes) >= _MOST_SCOPES:
            scopes.clear()
        scope = scopes[key] = frozenset(row["revision"] for row in rows)
    return scope


async def _meaning(
    desk: Desk,
    mirror: Mirror,
    query: str,
    count: int,
    among: Collection[UUID] | None,
    call: Call,
    say: Say,
    begun: _Begun,
) -> _Meaning:
    try:
        model = await desk.embeddings.current(call.caller.user_id)
        if not _reads(model, query):
            return _Meaning(notes=[say("english_only")])
        async with asyncio.timeout(_MODEL_SECONDS):
            [vector] = await (begun.get(model.name) or model.embed([query]))
            floor = await desk.embeddings.floor(model)
    except NoModel as error:
        return _Meaning(notes=[say("no_model", reason=error.reason(say))])
    except TimeoutError:
        return _Meaning(notes=[say("no_model", reason=say("model_slow"))])
    is_whole = await mirror.follow_vectors(model.name, _INDEX_SECONDS)
    nearest = await mirror.nearest(model.name, vector, count, among)
    models = set(mirror.models.values() if among is None else map(mirror.models.get, among))
    is_whole = is_whole and nearest is not None and models == {model.name}
    return _Meaning(model.name, vector, floor, nearest or [], [] if is_whole else [say("rebuilding")])


def _reads(model: Model, query: str) -> bool:
    """An English question may quote a Chinese name."""
    return model.reads_chinese or sum(1 for character in query if is_han(character)) < max(len(query.split()) / 2, 1)


async def collections_of(call: Call) -> list[asyncpg.Record]:
    return await call.db.fetch(
        f"SELECT scenario_id, count(*) AS documents FROM ({access.LISTED}) AS listed GROUP BY 1 ORDER BY 1",
        *access.rights_of(call.caller),
    )


async def _no_documents(request: Search, call: Call, say: Say) -> str:
    others = say("comma").join(row["scenario_id"] for row in (await collections_of(call))[:50])
    return say("no_documents", name=request.scenario_id, others=others or say("no_collections"))
