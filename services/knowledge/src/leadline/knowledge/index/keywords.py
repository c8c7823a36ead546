"""BM25 over one collection's chunks, in memory. Only `change` takes long."""

import math
from collections.abc import Collection, Iterable, Sequence
from uuid import UUID

import tantivy
from tantivy import Occur, Query


class Keywords:
    def __init__(self) -> None:
        builder = tantivy.SchemaBuilder()
        builder.add_unsigned_field("id", indexed=True, fast=True)
        builder.add_text_field("revision", tokenizer_name="raw", index_option="basic")
        builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
        self._schema = builder.build()
        self._index = tantivy.Index(self._schema)
        self._index.config_reader("manual")

    def change(self, gone: Collection[UUID], chunks: Iterable[tuple[int, UUID, str]]) -> None:
        writer = self._index.writer(heap_size=64_000_000, num_threads=1)
        for revision in gone:
            writer.delete_documents_by_term("revision", revision.hex)
        for chunk_id, revision, terms in chunks:
            entry = tantivy.Document(revision=revision.hex, terms=terms)
            entry.add_unsigned("id", chunk_id)
            writer.add_document(entry)
        writer.commit()
        writer.wait_merging_threads()
        self._index.reload()

    def best(self, terms: Sequence[str], count: int, among: Collection[UUID] | None) -> dict[int, float]:
        """Scores by chunk id."""
        query = Query.boolean_query(
            [(Occur.Should, Query.term_query(self._schema, "terms", term, "freq")) for term in terms]
        )
        if among is not None:
            allowed = Query.term_set_query(self._schema, "revision", [revision.hex for revision in among])
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, Query.const_score_query(allowed, 0))])
        searcher = self._index.searcher()
        hits = searcher.search(query, count, count=False).hits
        ids = searcher.fast_field_values("id", [address for _, address in hits])
        return {int(chunk_id or 0): score for chunk_id, (score, _) in zip(ids, hits, strict=True)}

    def rarities(self, terms: Sequence[str]) -> dict[str, float | None]:
        """From 0 to 1, which is that of a term in a single chunk. None for a term that is in no chunk."""
        searcher = self._index.searcher()
        total = max(searcher.num_docs, 1)
        counts = {term: searcher.doc_freq("terms", term) for term in terms}
        return {term: math.log1p(total / n) / math.log1p(total) if n else None for term, n in counts.items()}
