"""A process from ready to stopped. All its parts share one drain, so its time to stop has one bound."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Coroutine
from typing import Any

import structlog

from leadline.runtime import metrics

log = structlog.get_logger(__name__)

_LAST_WORDS = 1.0
"""For a task that is cut off to say so, or to give up its lease."""


class Lifetime:
    def __init__(self, drain_seconds: float = 2, notice: int = 0) -> None:
        """`notice` is the seconds that a load balancer gets to see that the process is no longer ready."""
        self.notice = notice
        self.has_started = False
        self.checks: dict[str, Callable[[], Awaitable[object]]] = {}
        """Each raises unless its part can work."""
        self.gauges: list[Callable[[], Awaitable[object]]] = []
        """Each sets metrics that cost a round trip, and so are read only for a scrape."""
        self._seconds = drain_seconds
        self._deadline: float | None = None

    @property
    def is_draining(self) -> bool:
        return self._deadline is not None

    def begin_drain(self) -> None:
        self._deadline = self._deadline or time.monotonic() + self._seconds

    def hurry(self) -> None:
        self._deadline = time.monotonic()

    async def wait_until(self, is_done: Callable[[], bool]) -> None:
        """Or until the drain's time is up."""
        self.begin_drain()
        while not is_done() and time.monotonic() < (self._deadline or 0):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


class InHand(set[asyncio.Task[Any]]):
    """The tasks of one kind that a drain waits for."""

    def __init__(self, service: str, kind: str) -> None:
        super().__init__()
        self._labels = {"service": service, "kind": kind}
        metrics.IN_HAND.labels(**self._labels).set_function(self.__len__)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self.add(task := asyncio.create_task(work))
        task.add_done_callback(self.discard)
        return task

    async def finish(self, life: Lifetime) -> None:
        await life.wait_until(lambda: not self)
        if self:
            log.info("handing over", **self._labels, count=len(self))
        await cut_off(self)


def is_cut_off() -> bool:
    task = asyncio.current_task()
    return bool(task and task.cancelling())


async def cut_off(tasks: Collection[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await last_words(tasks)


async def last_words(tasks: Collection[asyncio.Task[Any]]) -> None:
    if tasks:
        await asyncio.wait(tasks, timeout=_LAST_WORDS)
