"""The embedding model in force: the configured endpoint, or else the local one."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import structlog
from numpy.typing import NDArray

from leadline.analysis.language import Say
from leadline.contracts.errors import LeadlineError
from leadline.knowledge import local_model
from leadline.runtime import models
from leadline.runtime.bus import Bus
from leadline.runtime.settings import Settings

log = structlog.get_logger(__name__)

Vectors = NDArray[np.float32]

_BATCH = 10
_RETRY_SECONDS = 300
_LOAD_SECONDS = 120
_UNRELATED = (
    "How long should lentils simmer?",
    "The tenant must give notice before the lease ends.",
    "Which moons orbit Neptune?",
    "Restart the router if its light stays red.",
    "The striker scored twice after half-time.",
)


class NoModel(Exception):
    def __init__(self, key: str, error: str = "") -> None:
        self._key, self._error = key, error

    def reason(self, say: Say) -> str:
        return say(self._key, error=self._error) if self._key else self._error


@dataclass(frozen=True)
class Model:
    name: str
    """Vectors can be compared if this is the same."""
    reads_chinese: bool
    _embed: Callable[[Sequence[str]], Awaitable[Sequence[Any]]]

    async def embed(self, texts: Sequence[str], on_progress: Callable[[float], None] | None = None) -> Vectors:
        """Rows of length one. Raises NoModel."""
        batches = []
        for start in range(0, len(texts), _BATCH):
            try:
                batch = np.array(await self._embed(texts[start : start + _BATCH]), dtype="<f4")
            except LeadlineError as error:
                raise NoModel("", error.message) from None
            batches.append(batch / np.linalg.norm(batch, axis=1, keepdims=True).clip(1e-9))
            if on_progress:
                on_progress((start + len(batch)) / len(texts))
        return np.concatenate(batches)


class Embeddings:
    def __init__(self, bus: Bus, settings: Settings) -> None:
        self._bus, self._settings = bus, settings
        self._loading: asyncio.Task[local_model.LocalModel | str] | None = None
        self._began = 0.0
        self._floors: dict[str, float] = {}
        self._local = Model(local_model.NAME, False, self._embed_here)
        self._was_local = False

    async def current(self, user_id: str) -> Model:
        """An endpoint's tokens are charged to the user. Loads nothing yet. Raises NoModel."""
        endpoint = await models.find_embedder(self._bus, self._settings, user_id)
        self._was_local = endpoint is None
        if endpoint:
            # Two servers may give one name to different models.
            server = f"@{sha256(url.encode()).hexdigest()[:8]}" if (url := endpoint.routes[0].base_url) else ""
            return Model(endpoint.name + server, True, endpoint.embed)
        if self._settings.local_embeddings == "off":
            raise NoModel("model_off")
        return self._local

    def likely(self) -> Model | None:
        """The local model, if it is loaded and was last in force. It costs nothing to begin with it and be wrong."""
        loading = self._loading
        is_loaded = loading and loading.done() and not isinstance(loading.result(), str)
        return self._local if is_loaded and self._was_local else None

    async def floor(self, model: Model) -> float:
        """The cosine of texts that have nothing in common: about 0 for some models, and 0.7 for others."""
        if model.name not in self._floors:
            vectors = await model.embed(_UNRELATED)
            self._floors[model.name] = float((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].mean())
        return self._floors[model.name]

    async def _embed_here(self, texts: Sequence[str]) -> Sequence[Any]:
        loading, age = self._loading, time.monotonic() - self._began
        if not loading or (loading.done() and isinstance(loading.result(), str) and age > _RETRY_SECONDS):
            loading = self._loading = asyncio.create_task(asyncio.to_thread(self._load))
            self._began, age = time.monotonic(), 0
        if not loading.done() and not (await asyncio.wait([loading], timeout=max(0, _LOAD_SECONDS - age)))[0]:
            raise NoModel("model_slow")
        if isinstance(loaded := loading.result(), str):
            raise NoModel("model_missing", loaded)
        return await asyncio.to_thread(loaded.embed, texts)

    def _load(self) -> local_model.LocalModel | str:
        source = self._settings.local_embeddings
        try:
            return local_model.LocalModel(source if isinstance(source, Path) else None)
        except Exception as error:
            log.warning("no local embedding model", error=repr(error))
            return type(error).__name__
