"""Chroma runs in a child process, started on first use, because a write to it holds up every thread of its own."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from uuid import UUID

from leadline.knowledge.index.vectors import Chroma, Shelf

T = TypeVar("T")

_shelves: dict[str, Shelf] = {}


class ChromaChild:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._pool: ProcessPoolExecutor | None = None

    async def open(self, name: str, model: str, afresh: bool) -> set[UUID]:
        """Gives the revisions that the collection's shelf holds."""
        revisions: set[UUID] = await self._run(_open, self._root, name, model, afresh)
        return revisions

    async def ask(self, name: str, method: Callable[..., T], *arguments: object) -> T:
        """Calls a method of an open shelf."""
        reply: T = await self._run(_ask, name, method, *arguments)
        return reply

    async def close(self) -> None:
        if self._pool:
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)

    async def _run(self, function: Callable[..., Any], *arguments: object) -> Any:
        self._pool = pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
        try:
            return await asyncio.wrap_future(pool.submit(function, *arguments))
        except BrokenExecutor:
            self._pool = None if self._pool is pool else self._pool
            raise


def _follow_parent() -> None:
    def end_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_it, daemon=True).start()


_chroma = cache(Chroma)


def _open(root: Path, name: str, model: str, afresh: bool) -> set[UUID]:
    _shelves[name] = _chroma(root).shelf(name, model, afresh)
    return _shelves[name].revisions()


def _ask(name: str, method: Callable[..., T], *arguments: object) -> T:
    return method(_shelves[name], *arguments)
