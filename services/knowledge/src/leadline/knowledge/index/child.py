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

_shelves: dict[str, Shelf] = {}


class ChromaChild:
    def __init__(self, root: Path) -> None:
        self._root, self._child = root, Child(__name__, "HOME", "TMPDIR")

    async def open(self, name: str, model: str, afresh: bool) -> set[UUID]:
        """Gives the revisions that the collection's shelf holds."""
        revisions: set[UUID] = await self._run(_open, self._root, name, model, afresh)
        return revisions

    async def ask(self, name: str, method: Callable[..., T], *arguments: object) -> T:
        """Calls a method of an open shelf."""
        reply: T = await self._run(_ask, name, method, *arguments)
        return reply

    async def close(self) -> None:
        await self._child.close()

    async def _run(self, function: Callable[..., Any], *arguments: object) -> Any:
        # A search that gives up must not take the index down.
        failure, reply = pickle.loads(await asyncio.shield(self._child.ask(pickle.dumps((function, arguments)))))
        if failure:
            raise RuntimeError(failure)
        return reply


_chroma = cache(Chroma)


def _open(root: Path, name: str, model: str, afresh: bool) -> set[UUID]:
    _shelves[name] = _chroma(root).shelf(name, model, afresh)
    return _shelves[name].revisions()


def _ask(name: str, method: Callable[..., T], *arguments: object) -> T:
    return method(_shelves[name], *arguments)


def _answer(request: bytes) -> bytes:
    function, arguments = pickle.loads(request)
    try:
        return pickle.dumps((None, function(*arguments)))
    except BaseException as error:  # A panic of its Rust core is no Exception.
        return pickle.dumps((repr(error), None))


if __name__ == "__main__":
    serve(_answer)
