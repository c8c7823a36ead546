"""Chroma runs in a child process, started on first use, because a write to it holds up every thread of its own."""

import asyncio
import pickle
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from uuid import UUID

from leadline.knowledge.index.vectors import Chroma, Shelf
from leadline.runtime.children import Child, serve

T = TypeVar("T")

_SERVER_SECONDS = 30
"""Chroma's client would wait for a server for ever."""

_shelves: dict[str, Shelf] = {}


class ChromaFailed(Exception):
    def __init__(self, kind: str, details: str) -> None:
        super().__init__(details)
        self.kind = kind


class ChromaChild:
    def __init__(self, place: Path | str) -> None:
        self._place, self._child = place, Child(__name__, "HOME", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR")
        self.is_shared = isinstance(place, str)
        self.filling = asyncio.Semaphore(2)
        """For a server's shelves, each of which holds a connection to PostgreSQL while it is filled."""

    def is_damage(self, error: Exception) -> bool:
        """A server that is away, or whose shelf another replica has replaced, has nothing wrong with its files."""
        return not self.is_shared or (isinstance(error, ChromaFailed) and error.kind == "InternalError")

    async def open(self, name: str, model: str, afresh: bool) -> set[UUID]:
        """Gives the revisions that the collection's shelf holds."""
        revisions: set[UUID] = await self._run(_open, self._place, name, model, afresh)
        return revisions

    async def ask(self, name: str, method: Callable[..., T], *arguments: object) -> T:
        """Calls a method of an open shelf."""
        reply: T = await self._run(_ask, name, method, *arguments)
        return reply

    async def close(self) -> None:
        await self._child.close()

    async def _run(self, function: Callable[..., Any], *arguments: object) -> Any:
        request, seconds = pickle.dumps((function, arguments)), _SERVER_SECONDS if self.is_shared else None
        # A search that gives up must not take the index down.
        failure, reply = pickle.loads(await asyncio.shield(asyncio.wait_for(self._child.ask(request), seconds)))
        if failure:
            raise ChromaFailed(*failure)
        return reply


_chroma = cache(Chroma)


def _open(place: Path | str, name: str, model: str, afresh: bool) -> set[UUID]:
    _shelves[name] = _chroma(place).shelf(name, model, afresh)
    return _shelves[name].revisions()


def _ask(name: str, method: Callable[..., T], *arguments: object) -> T:
    return method(_shelves[name], *arguments)


def _answer(request: bytes) -> bytes:
    function, arguments = pickle.loads(request)
    try:
        return pickle.dumps((None, function(*arguments)))
    except BaseException as error:  # A panic of its Rust core is no Exception.
        return pickle.dumps(((type(error).__name__, repr(error)), None))


if __name__ == "__main__":
    serve(_answer)
