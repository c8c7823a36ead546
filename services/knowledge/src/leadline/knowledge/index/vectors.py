"""Chroma: a replica's own, or a server. It holds vectors and ids, and no text."""

import shutil
from collections.abc import Collection, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray


class Chroma:
    def __init__(self, place: Path | str) -> None:
        """In a folder, or at a server's URL."""
        self._client = self._own(place) if isinstance(place, Path) else _connect(place)

    def _own(self, root: Path) -> Any:
        """Two processes cannot share Chroma's files, so each takes the first numbered folder that is free."""
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        for number in count():
            with suppress(Timeout):
                self._lock = FileLock(root / f"{number}.lock").acquire(timeout=0)
                break
        try:
            return _connect(root / str(number))
        except BaseException:  # Damaged files make its Rust core panic, which is no Exception.
            shutil.rmtree(root / str(number), ignore_errors=True)
            return _connect(root / str(number))

    def shelf(self, name: str, model: str, afresh: bool = False) -> "Shelf":
        """What another model left under the name is dropped."""
        client, key = self._client, sha256(name.encode()).hexdigest()
        options = {"metadata": {"model": model}, "configuration": {"hnsw": {"space": "cosine"}}}
        collection = client.get_or_create_collection(key, embedding_function=None, **options)
        if afresh or collection.metadata["model"] != model:
            client.delete_collection(key)
            collection = client.create_collection(key, embedding_function=None, **options)
        return Shelf(collection)


def _connect(place: Path | str) -> Any:
    import chromadb
    from chromadb.api.shared_system_client import SharedSystemClient
    from chromadb.config import Settings

    SharedSystemClient.clear_system_cache()
    connect = chromadb.PersistentClient if isinstance(place, Path) else chromadb.HttpClient
    return connect(str(place), settings=Settings(anonymized_telemetry=False))


class Shelf:
    """One collection's vectors, all from one model."""

    def __init__(self, collection: Any) -> None:
        self._collection = collection

    def revisions(self) -> set[UUID]:
        firsts = self._collection.get(where={"number": 1}, include=["metadatas"])["metadatas"]
        return {UUID(first["revision"]) for first in firsts}

    def count(self) -> int:
        return int(self._collection.count())

    def add(self, chunks: Sequence[tuple[int, UUID, int, bytes]]) -> None:
        self._collection.upsert(
            ids=[str(chunk_id) for chunk_id, *_ in chunks],
            embeddings=[np.frombuffer(vector, "<f4") for *_, vector in chunks],
            metadatas=[{"revision": revision.hex, "number": number} for _, revision, number, _ in chunks],
        )

    def drop(self, revision: UUID) -> None:
        self._collection.delete(where={"revision": revision.hex})

    def nearest(self, vector: NDArray[np.float32], count: int, among: Collection[UUID] | None) -> list[int]:
        where = None if among is None else {"revision": {"$in": [revision.hex for revision in among]}}
        return list(map(int, self._collection.query([vector], n_results=count, where=where, include=[])["ids"][0]))
