"""A replica's own Chroma, inside its process. It holds vectors and ids, and no text. Every call here blocks."""

import shutil
import tempfile
import threading
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np
from filelock import FileLock, Timeout

from leadline.knowledge.embedding import Vectors


class Chroma:
    """Two processes cannot share Chroma's files, so each takes the first numbered folder that is free."""

    def __init__(self, root: Path | None) -> None:
        self._root, self._opening, self._held = root, threading.Lock(), ExitStack()
        self._client: Any = None

    def shelf(self, name: str, model: str, afresh: bool = False) -> "Shelf":
        """What another model left under the name is dropped."""
        client, key = self._open(), sha256(name.encode()).hexdigest()
        options = {"metadata": {"model": model}, "configuration": {"hnsw": {"space": "cosine"}}}
        collection = client.get_or_create_collection(key, embedding_function=None, **options)
        if afresh or collection.metadata["model"] != model:
            client.delete_collection(key)
            collection = client.create_collection(key, embedding_function=None, **options)
        return Shelf(collection, model)

    def close(self) -> None:
        self._held.close()

    def _open(self) -> Any:
        with self._opening:
            if self._client is None:
                folder = self._free_folder()
                try:
                    self._client = self._connect(folder)
                except BaseException:  # Damaged files make its Rust core panic, which is no Exception.
                    shutil.rmtree(folder, ignore_errors=True)
                    self._client = self._connect(folder)
                self._held.callback(self._client.close)
            return self._client

    def _connect(self, folder: Path) -> Any:
        import chromadb
        from chromadb.api.shared_system_client import SharedSystemClient

        try:
            return chromadb.PersistentClient(folder, chromadb.Settings(anonymized_telemetry=False))
        except BaseException:
            SharedSystemClient.clear_system_cache()
            raise

    def _free_folder(self) -> Path:
        root = self._root or Path(self._held.enter_context(tempfile.TemporaryDirectory(prefix="leadline-index-")))
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        for number in count():
            with suppress(Timeout):
                self._held.enter_context(FileLock(root / f"{number}.lock", timeout=0, thread_local=False))
                break
        return root / str(number)


class Shelf:
    """One collection's vectors, all from one model."""

    def __init__(self, collection: Any, model: str) -> None:
        self._collection, self.model = collection, model
        firsts = collection.get(where={"number": 1}, include=["metadatas"])["metadatas"]
        self.revisions = {UUID(first["revision"]) for first in firsts}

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

    def nearest(self, vector: Vectors, count: int, among: Collection[UUID] | None) -> list[int]:
        where = None if among is None else {"revision": {"$in": [revision.hex for revision in among]}}
        return list(map(int, self._collection.query([vector], n_results=count, where=where, include=[])["ids"][0]))
